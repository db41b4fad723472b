"""Linear interpolation (Jelinek and Mercer): a weighted sum of every order's relative frequency.

The sum is taken an order at a time. Each order's `weight` is its share of the weight that is left
for it and the orders below, so skipping an order passes its weight down in proportion.
"""

from collections.abc import Sequence
from fractions import Fraction

from ..arithmetic import Number
from ..counting.packing import Key
from ..counting.scoring import Choice, Step
from .parts import Setup, pass_down


def interpolated(count: int, lower: Number, total: Number, weight: Number) -> Number:
    return weight * count / total + (1 - weight) * lower


def weight_lost(count: int, lower: Number, weight: Number) -> Number:
    """By hand, an unseen context contributes zero and its weight goes unused."""
    return (1 - weight) * lower


def share(weights: Sequence[Fraction], order: int) -> Fraction:
    """`weights` starts with 1/V's, so that an order's number is its index."""
    return weights[order] / sum(weights[: order + 1])


def interpolated_step(setup: Setup, order: int) -> Step:
    denominator, weight = setup.denominator(order), setup.number(share(setup.parameters, order))
    passes = setup.conventions.unseen_context == "pass"
    unseen: Choice = (pass_down, ()) if passes else (weight_lost, (weight,))

    def rule(context: Key, counts: list[int]) -> Choice:
        total = denominator(context, counts)
        return (interpolated, (total, weight)) if total else unseen

    return Step(setup.raw(order), rule, setup.counts_suffice)
