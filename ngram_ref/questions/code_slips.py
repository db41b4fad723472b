"""The mistakes that only code makes, each with what the function would return."""

import math
from collections.abc import Iterator
from typing import Any

from ..core.arithmetic import from_log10, in_base, log10, power_of_ten
from ..explaining.alternatives import other_sizes
from ..explaining.causes import Cause
from .product import Product

_FLOORS = [10.0**-exponent for exponent in (*range(3, 21), 30, 50, 100, 300)]


def code_slips(question: Product[Any], is_perplexity: bool) -> Iterator[Cause]:
    parts = question.parts()
    for size, what, _ in other_sizes(question.model):
        if size:
            (value,) = question.changed({"vocab_size": size}).values(parts)
            yield Cause(f"You used {what} in place of V.", value)
    for places in range(2, 9):
        rounded = round(float(parts[0].answer), places)
        yield Cause(f"You rounded the result to {places} places. Return it whole.", rounded)
    yield from _ways_round_zero(question, is_perplexity)


def _ways_round_zero(question: Product[Any], is_perplexity: bool) -> Iterator[Cause]:
    """The logarithm of 0 raises an error, so many programs avoid a probability of 0."""
    factors = question.model.probabilities(question.ngrams())
    logs = [log10(factor) for factor in factors if factor]
    zeros = len(factors) - len(logs)
    if not zeros:
        return

    def result(total: float, length: int = len(factors)) -> float:
        if is_perplexity:
            return power_of_ten(-total / length) if length else math.inf
        return in_base(total, question.base) if question.base else float(from_log10(total))

    total = math.fsum(logs)
    skipped = "You passed over each probability of 0, as if it were 1."
    yield Cause(skipped, result(total))
    if is_perplexity:
        yield Cause("You left out the tokens that have probability 0.", result(total, len(logs)))
    for floor in _FLOORS:
        floored = result(total + zeros * math.log10(floor))
        yield Cause(f"You used {floor:g} in place of a probability of 0.", floored)
