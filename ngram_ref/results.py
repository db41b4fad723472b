"""What a model's queries return."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import mul, not_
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


class Evaluation(Displayed):
    """How well a model predicts held-out text."""

    def __init__(
        self, probabilities: list[Number], times: list[int], unknown: Iterable[bool], extra: int
    ) -> None:
        """Each distinct n-gram has a probability, a count, and perhaps an unknown word."""
        self.events = sum(times)
        self.length = self.events + extra  # the N of the formula
        self.zeros = 0 if all(probabilities) else sum(compress(times, map(not_, probabilities)))
        plain = not self.zeros and type(probabilities[0]) is float
        self._logs = list(map(mul, map(math.log10 if plain else log10, probabilities), times))
        self.log10 = math.fsum(self._logs)  # of the whole text's probability
        self._times, self._unknown = times, unknown

    @cached_property
    def _known(self) -> list[bool]:
        return list(map(not_, self._unknown))

    @cached_property
    def unknown(self) -> int:
        return self.events - sum(compress(self._times, self._known))

    @property
    def perplexity(self) -> float:
        return power_of_ten(-self.log10 / self.length)

    @property
    def perplexity_without_unknown(self) -> float | None:
        """With unknown words' events out of both the sum and N. None if that leaves nothing."""
        length = self.length - self.unknown
        total = math.fsum(compress(self._logs, self._known))
        return power_of_ten(-total / length) if length else None

    @property
    def cross_entropy(self) -> float:
        """In bits."""
        return -self.log10 / self.length * math.log2(10) + 0.0

    def figures(self) -> dict[str, object]:
        names = "perplexity perplexity_without_unknown cross_entropy events unknown zeros"
        return {name: getattr(self, name) for name in names.split()}

    def __repr__(self) -> str:
        return f"Evaluation({self.figures()})"

    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        return ("figure", "value"), self.figures().items()
