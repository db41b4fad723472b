"""Common slips, each with the number that it would give."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ..arithmetic import Magnitude, log10, power_of_ten, printable
from ..given import Mixture
from ..lab import Ngram
from ..model import Model
from ..results import Evaluation, Factor, Score
from ..training import CountedModel

_BASES = {"2": 2.0, "e": math.e, "10": 10.0}
_MOST_NGRAMS = 200_000  # these are tried one n-gram at a time


class Slip(NamedTuple):
    explanation: str
    value: Any  # a number, or one for each cell of a worksheet


def ngram_slips(model: Model, ngrams: Sequence[Ngram]) -> Iterator[Slip]:
    """Slips in the formula itself. Each gives a value for every n-gram."""
    if len(ngrams) > _MOST_NGRAMS:
        return
    formulas: dict[str, Callable[[Ngram], Any]] = {}
    if model.order > 1:
        formulas["the context and the word were reversed"] = lambda n: model.probability(n[::-1])
    if isinstance(model, CountedModel) and not model.recursive:
        formulas |= _additive_slips(model)
    for explanation, formula in formulas.items():
        try:
            values = {ngram: formula(ngram) for ngram in set(ngrams)}
        except (ZeroDivisionError, ValueError):  # with this slip there would be no number
            continue
        yield Slip(explanation, [values[ngram] for ngram in ngrams])


def _additive_slips(model: CountedModel) -> dict[str, Callable[[Ngram], Any]]:
    name, pack = model.smoothing.name, model.packing.pack
    k = model.setup.number(model.smoothing.parameters[0] if name == "add-k" else name != "mle")
    v = model.vocabulary_size
    tables = {order: model.setup.raw(order) for order in range(1, model.order + 1)}
    totals = {order: sum(table.values()) for order, table in tables.items()}
    distinct = {order: len(table.values()) for order, table in tables.items()}

    def count(ngram: Ngram) -> Any:
        return tables[len(ngram)].get(pack(ngram))

    def context(ngram: Ngram) -> Any:
        return model.context_counts([pack(ngram)], len(ngram))[0]

    joint = "joint for conditional: divided by the number of all n-grams"
    formulas = {
        joint: lambda n: (count(n) + k) / (totals[len(n)] + k * v),
        "the context was reversed: divided by the word's count, not the context's": (
            lambda n: (count(n) + k) / (count(n[-1:]) + k * v)
        ),
        "divided by the number of tokens, not by the context's count": (
            lambda n: (count(n) + k) / (totals[1] - model.counts.sentences * model.ends + k * v)
        ),
    }
    if k:
        formulas = {
            "V was left out of the denominator": lambda n: (count(n) + k) / context(n),
            "nothing was added to the count": lambda n: count(n) / (context(n) + k * v),
            "the denominator grew only by what the count did, not V times that": (
                lambda n: (count(n) + k) / (context(n) + k)
            ),
            "V was not multiplied by K": lambda n: (count(n) + k) / (context(n) + v),
            **formulas,
            f"{joint}, with V the distinct n-grams, as in the lab": (
                lambda n: (count(n) + k) / (totals[len(n)] + k * distinct[len(n)])
            ),
        }
    return formulas


def number_slips(
    model: Model, ngrams: Sequence[Ngram], value: Magnitude, evaluation: Evaluation | None
) -> Iterator[Slip]:
    """For a probability, or with `evaluation` for a perplexity."""
    for explanation, probabilities in ngram_slips(model, ngrams):
        score = Score(list(map(Factor, ngrams, probabilities)))
        slipped = power_of_ten(-score.log10 / evaluation.length) if evaluation else score.magnitude
        yield Slip(explanation, slipped)
    yield from _perplexity_slips(evaluation) if evaluation else _logarithm_slips(value)


def _logarithm_slips(value: Magnitude) -> Iterator[Slip]:
    for name, base in _BASES.items():
        logarithm = log10(value) / math.log10(base)
        yield Slip(f"the wrong log base: a logarithm in base {name}, not 10", logarithm)
        yield Slip(f"the negative logarithm in base {name}", -logarithm)


def _perplexity_slips(evaluation: Evaluation) -> Iterator[Slip]:
    mean = -evaluation.log10 / evaluation.length
    for name, base in _BASES.items():
        entropy = mean / math.log10(base)
        yield Slip(f"the cross-entropy in log base {name}, not raised to a power", entropy)
        for other, power in _BASES.items():
            if other != name:
                explanation = f"the wrong log base: logarithms in base {name}, a power of {other}"
                yield Slip(explanation, power_of_ten(entropy * math.log10(power)))
    yield Slip("the exponent's minus sign was left out", power_of_ten(-mean))
    yield Slip("the Nth root was not taken", power_of_ten(-evaluation.log10))
    if (without := evaluation.perplexity_without_unknown) is not None:
        yield Slip("the unknown words were left out", without)


def mixture_slips(mixture: Mixture) -> Iterator[Slip]:
    likelihoods = [score.probability for score in mixture.scores]
    yield Slip("the priors were left out", printable(sum(likelihoods)))
    yield Slip("the priors were taken as equal", printable(sum(likelihoods) / len(likelihoods)))
    for number, likelihood in enumerate(likelihoods, 1):
        yield Slip(f"model {number} alone", printable(likelihood))
    yield from _logarithm_slips(printable(mixture.probability))
