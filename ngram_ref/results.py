"""What a model's queries return."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from .arithmetic import SMALLEST_LOG10, Magnitude, Number, from_log10, log10, power_of_ten, product
from .notebook import Displayed


class Factor(NamedTuple):
    ngram: tuple[str, ...]
    probability: Number


@dataclass(frozen=True)
class Score(Displayed):
    """A sentence's probability: the product of its factors."""

    factors: list[Factor]

    @cached_property
    def probability(self) -> Number:
        return product([factor.probability for factor in self.factors])

    @cached_property
    def log10(self) -> float:
        """From the factors, since the product of a long sentence underflows a float."""
        return math.fsum([log10(factor.probability) for factor in self.factors])

    @property
    def magnitude(self) -> Magnitude:
        """The probability in a form that prints, however long the sentence."""
        return self.probability if self.log10 > SMALLEST_LOG10 else from_log10(self.log10)

    @property
    def transitions(self) -> Counter[tuple[str, ...]]:
        """How often the sentence uses each n-gram."""
        return Counter(factor.ngram for factor in self.factors)

    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        return Factor._fields, [*self.factors, ("product", self.probability)]


class Predictions(list[tuple[str, Number]], Displayed):
    """Words with their probabilities, the likeliest first."""

    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        return ("word", "probability"), self


@dataclass(frozen=True)
class Evaluation(Displayed):
    """How well a model predicts held-out text."""

    log10: float  # of the whole text's probability
    length: int  # the N that it is divided by
    events: int
    unknown: int
    zeros: int
    log10_without_unknown: float

    @classmethod
    def of(cls, probabilities: list[Number], unknown: list[bool], length: int) -> "Evaluation":
        zeros = 0 if all(probabilities) else probabilities.count(0)
        plain = not zeros and type(probabilities[0]) is float
        logs = list(map(math.log10 if plain else log10, probabilities))
        known = math.fsum(compress(logs, [not each for each in unknown]))
        total = math.fsum([known, *compress(logs, unknown)])
        return cls(total, length, len(logs), sum(unknown), zeros, known)

    @property
    def perplexity(self) -> float:
        return power_of_ten(-self.log10 / self.length)

    @property
    def perplexity_without_unknown(self) -> float | None:
        """With unknown words' events out of both the sum and N. None if that leaves nothing."""
        length = self.length - self.unknown
        return power_of_ten(-self.log10_without_unknown / length) if length else None

    @property
    def cross_entropy(self) -> float:
        """In bits."""
        return -self.log10 / self.length * math.log2(10) + 0.0

    def figures(self) -> dict[str, object]:
        names = "perplexity perplexity_without_unknown cross_entropy events unknown zeros"
        return {name: getattr(self, name) for name in names.split()}

    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        return ("figure", "value"), self.figures().items()
