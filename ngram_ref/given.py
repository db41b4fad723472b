"""Models whose probabilities are given, not estimated: by a table, or by an ARPA file."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from .arithmetic import Number
from .conventions import Conventions
from .counting.packing import Key, Packing
from .counting.scoring import Step
from .counting.table import Table
from .model import Model
from .results import Score


def given(listed: Number | None, lower: Number) -> Number:
    """The probability as listed, and zero for one that is not."""
    return 0 * lower if listed is None else listed


def backed_off(listed: Number | None, lower: Number, backoff: Number) -> Number:
    """The probability as listed; else the shorter context's, times this one's back-off weight."""
    return backoff * lower if listed is None else listed


class GivenModel(Model):
    """`listed` has the probabilities of each order, lowest first. ARPA adds `backoffs`."""

    def __init__(
        self,
        packing: Packing,
        conventions: Conventions,
        markers: Sequence[str],
        listed: Sequence[Table],
        backoffs: Mapping[Key, float] | None = None,
    ) -> None:
        def make_step(order: int) -> Step:
            if backoffs is None or order == 1:
                return Step(listed[order - 1], lambda context, _: (given, ()))
            weight = backoffs.get
            return Step(listed[order - 1], lambda context, _: (backed_off, (weight(context, 1.0),)))

        super().__init__(packing, conventions, markers, make_step, exact=backoffs is None)
        self.recursive = backoffs is not None
        self._numbers = listed, backoffs

    def under(self, conventions: Conventions) -> "GivenModel":
        return GivenModel(self.packing, conventions, self.markers, *self._numbers)


class Mixture(NamedTuple):
    """A sentence under several models, of which one produced it."""

    priors: Sequence[Fraction]
    scores: Sequence[Score]

    @property
    def joints(self) -> list[Number]:
        return [prior * score.probability for prior, score in zip(self.priors, self.scores)]

    @property
    def probability(self) -> Number:
        return sum(self.joints)

    @property
    def posteriors(self) -> list[Number | None]:
        """Bayes' rule. There are none for a sentence that no model can produce."""
        marginal = self.probability
        return [joint / marginal if marginal else None for joint in self.joints]
