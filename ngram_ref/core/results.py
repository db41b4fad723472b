"""What a model's queries return."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import mul, not_
from typing import NamedTuple

from .arithmetic import SMALLEST_LOG10, Magnitude, Number, from_log10, log10, power_of_ten, product
from .notebook import html_table
from .text.markers import Ngram


class Factor(NamedTuple):
    ngram: Ngram
    probability: Number


@dataclass(frozen=True)
class Score:
    """A sentence's probability: the product of its factors."""

    factors: list[Factor]

    @cached_property
    def probability(self) -> Number:
        return product([factor.probability for factor in self.factors])

    @cached_property
    def log10(self) -> float:
        """From the factors, since the product of a long sentence is too small for a float."""
        return math.fsum([log10(factor.probability) for factor in self.factors])

    @property
    def magnitude(self) -> Magnitude:
        """The probability in a form that prints, however long the sentence."""
        return self.probability if self.log10 > SMALLEST_LOG10 else from_log10(self.log10)

    def _repr_html_(self) -> str:
        return html_table(["n-gram", "probability"], [*self.factors, ("all", self.magnitude)])


class Predictions(list[tuple[str, Number]]):
    """Words with their probabilities, the likeliest first."""

    def _repr_html_(self) -> str:
        return html_table(["word", "probability"], self)


class Events(NamedTuple):
    """The distinct n-grams that a held-out text asks a model to predict."""

    probabilities: list[Number]
    times: list[int]  # how often each is asked
    unknown: Iterable[bool]  # whether its word is outside the vocabulary
    ending: Iterable[bool]  # whether its word is </s>
    sequences: int  # how many were padded at the start


class Evaluation:
    """How well a model predicts held-out text."""

    def __init__(self, events: Events, length: int) -> None:
        probabilities, times, unknown, *_ = events
        self.events = sum(times)
        self.length = length  # the N of the formula
        self.zeros = 0 if all(probabilities) else sum(compress(times, map(not_, probabilities)))
        are_plain = not self.zeros and type(probabilities[0]) is float
        self._logs = list(map(mul, map(math.log10 if are_plain else log10, probabilities), times))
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
        """One over the probability per token: P(text) to the power −1/N."""
        return power_of_ten(-self.log10 / self.length)

    @property
    def perplexity_without_unknown(self) -> float | None:
        """With unknown words' events out of both the sum and N. None if that leaves nothing."""
        length = self.length - self.unknown
        total = math.fsum(compress(self._logs, self._known))
        return power_of_ten(-total / length) if length > 0 else None

    @property
    def log10_without_zeros(self) -> float:
        return math.fsum(filter(math.isfinite, self._logs))

    @property
    def cross_entropy(self) -> float:
        """In bits."""
        return -self.log10 / self.length * math.log2(10) + 0.0

    def figures(self) -> dict[str, object]:
        names = "perplexity perplexity_without_unknown cross_entropy events unknown zeros"
        return {name: getattr(self, name) for name in names.split()}

    def __repr__(self) -> str:
        return f"Evaluation({self.figures()})"


class Mixture(NamedTuple):
    """A text under several models, of which one produced it."""

    priors: Sequence[Number]
    likelihoods: Sequence[Number]

    @property
    def joints(self) -> list[Number]:
        return list(map(mul, self.priors, self.likelihoods))

    @property
    def probability(self) -> Number:
        return sum(self.joints)

    @property
    def posteriors(self) -> list[Number | None]:
        """Bayes' rule. There are none for a text that no model can produce."""
        marginal = self.probability
        return [joint / marginal if marginal else None for joint in self.joints]
