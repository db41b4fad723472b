"""Common slips, each with the number that it would give."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..core.arithmetic import (
    LOG_BASES,
    Magnitude,
    Number,
    in_base,
    log10,
    plain_number,
    power_of_ten,
    printable,
)
from ..core.errors import NgramError
from ..core.estimators import good_turing
from ..core.model import Model
from ..core.results import Evaluation, Factor, Mixture, Score
from ..core.text.display import conditional, label
from ..core.text.markers import END, START, Ngram
from ..experiments.lab_tables import LabTables
from ..listed import ListedModel
from .causes import Cause

MOST_NGRAMS = 20_000  # slips are tried one n-gram at a time


class Numbers(NamedTuple):
    """What stands in (count + k) / (total + k × V), and what students put there in its place."""

    name: str
    times: int
    total: int
    k: Fraction
    vocabulary: int
    others: dict[str, tuple[int, int]]  # each slip's total and V

    def slips(self) -> dict[str, tuple[Number, Number]]:
        """Each one's numerator and denominator."""
        _, count, total, k, v, others = self
        once = "You added to the denominator once, and not once for each of the V words."
        return {
            "You left V out of the denominator.": (count + k, total),
            "You added nothing to the count.": (count, total + k * v),
            once: (count + k, total + k),
            "You did not multiply V by K.": (count + k, total + v * bool(k)),
            **{text: (count + k, other + k * size) for text, (other, size) in others.items()},
        }


def formula_slips(cells: Sequence[Numbers]) -> Iterator[Cause]:
    """Each gives a value for every cell, and is told with the numbers of the first."""
    first, found = cells[0], [cell.slips() for cell in cells]
    right = _fraction(first.times + first.k, first.total + first.k * first.vocabulary)
    for text, example in found[0].items():
        if all(each[text][1] for each in found):
            values = [float(Fraction(each[text][0]) / each[text][1]) for each in found]
            numbers = f" That makes {first.name} = {_fraction(*example)}, in place of {right}."
            yield Cause(text + numbers * (_fraction(*example) != right), values, name=text)


def _fraction(above: Number, below: Number) -> str:
    return "/".join(plain_number(Fraction(each)) for each in (above, below))


def ngram_slips(model: Model, ngrams: Sequence[Ngram]) -> Iterator[Cause]:
    """Slips in the formula itself. Each gives a value for every n-gram."""
    estimator, parameters, _ = model.settings.smoothing
    if not estimator.backs_off and not isinstance(model, ListedModel):
        k = parameters.get("k", Fraction(estimator.uses_vocabulary))
        yield from formula_slips(list(map(_numbers_of(model, k), ngrams)))
    with suppress(NgramError):  # a table may not give them
        names = conditional(ngrams[0][::-1]), conditional(ngrams[0])
        text = "You swapped the word and its context: {} in place of {}.".format(*names)
        yield Cause(text, model.probabilities([ngram[::-1] for ngram in ngrams]), name="swapped")


def _numbers_of(model: Model, k: Fraction) -> Callable[[Ngram], Numbers]:
    v, counts = model.vocabulary_size, model.counts
    counts = counts if START in model.markers else counts.without_start
    sizes = cache(counts.count_of_counts)
    tokens = sum(counts.after(()).values()) - counts[END,]
    joint = "You divided by the number of all the n-grams, not by the context's count"

    @cache
    def numbers(ngram: Ngram) -> Numbers:
        total, distinct = good_turing.total(sizes(len(ngram))), sizes(len(ngram)).total()
        others = {
            "You divided by the word's count, not by the context's.": (model.count(ngram[-1:]), v),
            "You divided by the number of tokens, not by the context's count.": (tokens, v),
            f"{joint}.": (total, v),
            f"{joint}, and took V to be the distinct n-grams.": (total, distinct),
        }
        count, context = model.count(ngram), model.context_count(ngram[:-1])
        return Numbers(conditional(ngram), count, context, k, v, others)

    return numbers


def product_slips(
    model: Model, ngrams: Sequence[Ngram], length: int | None = None
) -> Iterator[Cause]:
    """For a product of factors or, given its N, for a perplexity."""

    def result(factors: Sequence[Number], left_out: int = 0) -> Magnitude:
        score = Score([Factor((), each) for each in factors])
        return power_of_ten(-score.log10 / max(length - left_out, 1)) if length else score.magnitude

    if not 0 < len(ngrams) <= MOST_NGRAMS:
        return
    factors = list(map(float, model.probabilities(ngrams)))
    endings = {n for n, ngram in enumerate(ngrams) if ngram[-1] == END}
    openings = {n for n, ngram in enumerate(ngrams) if ngram[-2:-1] == (START,)}
    for places, what in [(endings, END), (openings, "the first word"), (endings | openings, "")]:
        if places and len(places) < len(ngrams) and (what or (endings and openings)):
            firsts = (ngrams[min(each)] for each in (openings, endings) if each & places)
            names = " and ".join(map(conditional, firsts))
            text = f"You left out {f'the factor for {what}, ' if what else ''}{names}."
            kept = [factor for n, factor in enumerate(factors) if n not in places]
            yield Cause(text, result(kept, len(places)), name=f"without {what}")
            if length:
                text += f" You still counted it in N = {length}."
                yield Cause(text, result(kept), name=f"without {what}, in N")
    for cause in ngram_slips(model, ngrams):
        yield cause._replace(value=result(cause.value))
    for digits in (3, 2, 4) if factors[1:] else ():
        for style, unit in [("g", "significant digits"), ("f", "decimal places")]:
            text = f"You rounded each factor to {digits} {unit} before multiplying."
            if all(rounded := [float(f"{each:.{digits}{style}}") for each in factors]):
                yield Cause(f"{text} Round only at the end.", result(rounded))
    if factors[1:] and not length:
        yield Cause("You added the factors. Multiply them.", math.fsum(factors), weight=2)


def logarithm_slips(value: Magnitude, base: str | None) -> Iterator[Cause]:
    """`base` is that of the logarithm which is asked for, or None if the value itself is."""
    if base:
        yield Cause("You gave the probability, not its logarithm.", value, {"log_base": None})
    for name in LOG_BASES:
        logarithm = in_base(log10(value), name)
        if not base:
            yield Cause(
                "You gave the logarithm, not the probability.", logarithm, {"log_base": name}
            )
        elif name != base:
            text = f"You used another log base: {name}. Here it is {base}."
            yield Cause(text, logarithm, {"log_base": name})
        yield Cause(f"You gave minus the logarithm, in base {name}.", -logarithm, weight=2)


def perplexity_slips(evaluation: Evaluation, each_sentence: Sequence[float]) -> Iterator[Cause]:
    mean, n = -evaluation.log10 / evaluation.length, evaluation.length
    if each_sentence[1:]:
        text = "You averaged the sentences' perplexities. Take all the tokens as one text."
        yield Cause(text, math.fsum(each_sentence) / len(each_sentence))
    text = f"You left out the minus sign of the power −1/{n}."
    yield Cause(text, power_of_ten(-mean), name="sign")
    text = f"You did not take the root. The power is −1/{n}, not −1."
    yield Cause(text, power_of_ten(-evaluation.log10), name="root")
    if (without := evaluation.perplexity_without_unknown) is not None:
        yield Cause("You left out the unknown words. Here they are scored too.", without)
    for name in LOG_BASES:
        entropy = in_base(mean, name)
        text = f"You stopped at the cross-entropy. The perplexity is {name} to that power."
        yield Cause(text, entropy)
        for other, power in LOG_BASES.items():
            text = f"You took logarithms in log base {name}, but raised {other} to the power."
            weight = 2 if "10" in (name, other) else 1
            yield Cause(text, power_of_ten(entropy * math.log10(power)), weight=weight)


def mixture_slips(mixture: Mixture) -> Iterator[Cause]:
    likelihoods = mixture.likelihoods
    yield Cause("You left out the priors.", printable(sum(likelihoods)))
    yield Cause("You took the priors as equal.", printable(sum(likelihoods) / len(likelihoods)))
    for number, likelihood in enumerate(likelihoods, 1):
        yield Cause(f"You used model {number} alone.", printable(likelihood))


def posterior_slips(mixture: Mixture, names: list[str], chosen: int) -> Iterator[Cause]:
    likelihoods = mixture.likelihoods
    share, joint = likelihoods[chosen] / sum(likelihoods), mixture.joints[chosen]
    yield Cause("You left out the priors, or took them as equal.", share)
    yield Cause("You did not divide prior × likelihood by its sum over the classes.", joint)
    yield Cause("You gave the likelihood, not the posterior.", likelihoods[chosen])
    for name, posterior in zip(names, mixture.posteriors):
        yield Cause(f"You gave the posterior of {name}.", posterior)


def lab_slips(tables: LabTables, cells: Sequence[tuple[Ngram, str]]) -> Iterator[Cause]:
    """Each cell is an n-gram, and the column in which its probability stands."""
    context_count = cache(lambda context: tables.followers(context).total())
    _, tokens, words, _ = tables.tally(1)
    numbers = []
    for ngram, column in cells:
        _, n, v, counts = tables.tally(len(ngram))
        context = context_count(ngram[:-1])
        others = {
            "You used N in place of V.": (n, n),
            "You took V to be the distinct words. Here it is the distinct n-grams.": (n, words),
            "You took N to be the tokens. Here it is the n-grams of that order.": (tokens, v),
            "You divided by the context's count. The lab divides by N.": (context, words),
        }
        k = Fraction(column == "add_one")
        numbers.append(Numbers(f"P({label(ngram)})", counts[ngram], n, k, v, others))
    yield from formula_slips(numbers)
    swapped = [(c + 1 - k) / (n + (1 - k) * v) for _, c, n, k, v, _ in numbers]
    yield Cause("You mixed up the unsmoothed probabilities and the add-one ones.", swapped)
