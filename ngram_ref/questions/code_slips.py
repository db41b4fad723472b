"""The mistakes that only code makes, each with what the function would return."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.arithmetic import Number, from_log10, in_base, log10, power_of_ten
from ..core.model import Model
from ..core.text.markers import END, START, UNKNOWN
from ..explaining.alternatives import other_sizes
from ..explaining.causes import Cause
from .product import Product

_FLOORS = [10.0**-exponent for exponent in (*range(3, 21), 30, 50, 100, 300)]


def known_tokens(model: Model) -> set[str]:
    return {*model.counts.words, START, END}


def code_slips(question: Product[Any], is_perplexity: bool) -> Iterator[Cause]:
    parts = question.parts()
    for size, what, _ in other_sizes(question.model):
        if size:
            (value,) = question.changed({"vocab_size": size}).values(parts)
            yield Cause(f"You used {what} in place of V.", value)
    for places in range(2, 9):
        rounded = round(float(parts[0].answer), places)
        yield Cause(f"You rounded the result to {places} places. Return it whole.", rounded)
    factors = _Factors(question, is_perplexity)
    yield from factors.ways_round_zero()
    yield from factors.growing_vocabulary()
    yield from factors.other_lengths()


class _Factors:
    """An example's probabilities, and what the function returns if they are changed."""

    def __init__(self, question: Product[Any], is_perplexity: bool) -> None:
        self._question = question
        self._is_perplexity = is_perplexity
        self._model = question.model
        self._ngrams = list(question.ngrams())
        self._factors = self._model.probabilities(self._ngrams)

    def _result(self, factors: Sequence[Number], length: int | None = None) -> float:
        total = math.fsum(map(log10, factors))
        if self._is_perplexity:
            length = len(factors) if length is None else length
            return power_of_ten(-total / length) if length else math.inf
        base = self._question.base
        return in_base(total, base) if base else float(from_log10(total))

    def ways_round_zero(self) -> Iterator[Cause]:
        """The logarithm of 0 raises an error, so many programs avoid a probability of 0."""
        factors, model = self._factors, self._model
        if all(factors):
            return
        stand_ins = {"1": 1.0, "1/V": 1 / model.vocabulary_size}
        stand_ins |= {f"{floor:g}": floor for floor in _FLOORS}
        for name, number in stand_ins.items():
            text = f"You used {name} in place of a probability of 0."
            if number == 1:
                text = "You passed over each probability of 0, as if it were 1."
            yield Cause(text, self._result([factor or number for factor in factors]))
        if self._is_perplexity:
            kept = [factor for factor in factors if factor]
            yield Cause("You left out the tokens that have probability 0.", self._result(kept))
        once = [1 / (model.context_count(ngram[:-1]) or 1) for ngram in self._ngrams]
        as_seen_once = [factor or other for factor, other in zip(factors, once)]
        yield Cause("You gave an unseen n-gram a count of 1.", self._result(as_seen_once))

    def growing_vocabulary(self) -> Iterator[Cause]:
        """Looking a word up in a defaultdict adds it, and many programs take its length as V."""
        model = self._model
        if not model.settings.uses_vocabulary_size:
            return
        known = known_tokens(model)
        added: set[str] = set()
        factors = []
        for ngram, factor in zip(self._ngrams, self._factors):
            added.update(word for word in ngram[-2:-1] or ngram if word not in known)
            if added:
                grown = self._question.changed({"vocab_size": model.vocabulary_size + len(added)})
                (factor,) = grown.model.probabilities([ngram])
            factors.append(factor)
        if added:
            text = (
                "Your V grows with each unknown word that you meet. Looking a word up in a "
                "defaultdict adds it, so compute V once, after training."
            )
            yield Cause(text, self._result(factors))

    def other_lengths(self) -> Iterator[Cause]:
        if not self._is_perplexity:
            return
        tokens = {token for ngram in self._ngrams for token in ngram}
        known = known_tokens(self._model)
        with_unknown = {token if token in known else UNKNOWN for token in tokens}
        text = (
            "You took N to be the number of distinct tokens. Count every token that is predicted."
        )
        for name, kinds in [("as written", tokens), ("with <unk>", with_unknown)]:
            for markers, length in [("", len(kinds)), (" alone", len(kinds - {START, END}))]:
                yield Cause(text, self._result(self._factors, length), name=f"N: {name}{markers}")
