"""What every estimator is made of.

An estimator is a formula for P(w | h), and a rule that finds the formula's numbers for a context.
A `Step` joins the rule to one order's counts.

Every formula starts with the same two arguments:

    count   c(h w)
    lower   P(w | h′), the estimate from the next shorter context; below unigrams, 1/V

Formulas use only + − × ÷, so each runs unchanged on floats, on exact fractions, and on the
symbols with which `--explain` shows the working.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..arithmetic import Number
from ..conventions import Conventions
from ..counting.counts import Counts
from ..counting.packing import Key
from ..counting.scoring import Step
from ..counting.table import Table


@dataclass
class Setup:
    """All that an estimator may consult."""

    counts: Counts
    conventions: Conventions
    vocabulary: int
    counts_start: bool  # whether V counts <s>
    parameters: tuple[Fraction, ...]
    number: Callable[[Any], Number]  # Fraction or float
    step: Callable[[int], Step]  # this estimator at another order
    row_totals: dict[Key, int] | None = None  # an excerpt's own c(h)
    fallbacks: set[tuple[int, str]] = field(default_factory=set)  # each order and rule used

    def raw(self, order: int) -> Table:
        return self.counts.raw(order, self.counts_start)

    @property
    def counts_suffice(self) -> bool:
        """Whether c(h) is just the sum of the followers' counts."""
        return self.row_totals is None and self.conventions.denominator == "continuations"

    def denominator(
        self, order: int, number: Callable[[Any], Number] | None = None
    ) -> Callable[[Key, list[int]], Number]:
        """How to find c(h), given the context and its followers' counts."""
        number, totals = number or self.number, self.row_totals
        if totals is not None:
            return lambda context, _: number(totals[context])
        if self.conventions.denominator == "occurrences" and order > 1 and self.counts.stream:
            shorter, packing = self.counts.raw(order - 1, count_start=True), self.counts.packing
            return lambda context, _: number(shorter.get(packing.as_ngram(context)))
        return lambda _, counts: number(sum(counts))

    def is_plain(self, order: int) -> bool:
        """Whether this is a unigram level with no floor of 1/V beneath it."""
        return order == 1 and self.conventions.floor == "none"


def pass_down(count: int, lower: Number) -> Number:
    """A context that was never seen leaves everything to the shorter one."""
    return lower


def nothing(count: int, lower: Number) -> Number:
    """With no count to divide by, and nothing to fall back on, the estimate is zero."""
    return 0 * lower
