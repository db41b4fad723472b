"""What a model's queries return."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import mul
from typing import NamedTuple

from .arithmetic import SMALLEST_LOG10, Magnitude, Number, from_log10, log10, power_of_ten, product
from .notebook import html_table
from .text.markers import Ngram


class Factor(NamedTuple):
    """One factor of the chain rule: the probability of an n-gram's last word after the others."""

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
        """The sum of the factors' logarithms. Their product may be too small for a float."""
        return math.fsum([log10(factor.probability) for factor in self.factors])

    @property
    def magnitude(self) -> Magnitude:
        """The probability in a form that prints, however long the sentence."""
        if self.log10 > SMALLEST_LOG10:
            return self.probability
        return from_log10(self.log10)

    def _repr_html_(self) -> str:
        return html_table(["n-gram", "probability"], [*self.factors, ("all", self.magnitude)])


class Predictions(list[tuple[str, Number]]):
    """Words with their probabilities, the likeliest first."""

    def _repr_html_(self) -> str:
        return html_table(["word", "probability"], self)


class Events(NamedTuple):
    """The distinct n-grams that a held-out text asks a model to predict."""

    probabilities: list[Number]
    times: list[int]  # how often each occurs
    unknown: Iterable[bool]  # whether its word is outside the vocabulary
    ending: Iterable[bool]  # whether its word is </s>
    sequences: int  # how many sentences were padded with <s>


class Evaluation:
    """How well a model predicts held-out text."""

    def __init__(self, events: Events, length: int) -> None:
        probabilities = events.probabilities
        self._times = events.times
        self._unknown = events.unknown
        self.events = sum(events.times)  # how many tokens were predicted
        self.length = length  # the N of the formula

        self.zeros = 0  # how many of those tokens had probability zero
        if not all(probabilities):
            self.zeros = sum(times for p, times in zip(probabilities, events.times) if not p)

        # Python's own log10 is quicker than ours, but takes neither zero nor a tiny fraction.
        are_positive_floats = not self.zeros and type(probabilities[0]) is float
        logarithms = map(math.log10 if are_positive_floats else log10, probabilities)
        self._logs = list(map(mul, logarithms, events.times))  # log10(p) × occurrences
        self.log10 = math.fsum(self._logs)  # of the whole text's probability

    @cached_property
    def _known(self) -> list[bool]:
        """For each distinct n-gram, whether its word is in the vocabulary."""
        return [not is_unknown for is_unknown in self._unknown]

    @cached_property
    def unknown(self) -> int:
        """How many of the predicted tokens are outside the vocabulary."""
        return self.events - sum(compress(self._times, self._known))

    @property
    def perplexity(self) -> float:
        """One over the probability per token: P(text) to the power −1/N."""
        return power_of_ten(-self.log10 / self.length)

    @property
    def perplexity_without_unknown(self) -> float | None:
        """The perplexity with unknown words left out of the sum and of N. None if all are."""
        length = self.length - self.unknown
        total = math.fsum(compress(self._logs, self._known))
        return power_of_ten(-total / length) if length > 0 else None

    @property
    def log10_without_zeros(self) -> float:
        """The text's log10, with the tokens of probability zero left out."""
        return math.fsum(filter(math.isfinite, self._logs))

    @property
    def cross_entropy(self) -> float:
        """The bits per token: log2 of the perplexity."""
        bits = -self.log10 / self.length * math.log2(10)
        return bits + 0.0  # this turns −0.0 into 0.0

    def figures(self) -> dict[str, object]:
        """Return the figures by name, as the `perplexity` command reports them."""
        return {
            "perplexity": self.perplexity,
            "perplexity_without_unknown": self.perplexity_without_unknown,
            "cross_entropy": self.cross_entropy,
            "events": self.events,
            "unknown": self.unknown,
            "zeros": self.zeros,
        }

    def __repr__(self) -> str:
        return f"Evaluation({self.figures()})"


class Mixture(NamedTuple):
    """A text under several models, of which one produced it."""

    priors: Sequence[Number]
    likelihoods: Sequence[Number]

    @property
    def joints(self) -> list[Number]:
        """P(model) × P(text | model), for each model."""
        return [prior * likelihood for prior, likelihood in zip(self.priors, self.likelihoods)]

    @property
    def probability(self) -> Number:
        """P(text), whichever model produced it."""
        return sum(self.joints)

    @property
    def posteriors(self) -> list[Number | None]:
        """P(model | text) by Bayes' rule. Each is None if no model can produce the text."""
        marginal = self.probability
        return [joint / marginal if marginal else None for joint in self.joints]
