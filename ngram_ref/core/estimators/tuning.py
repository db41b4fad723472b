"""The two searches behind `tune`: for one number, and for interpolation's weights."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from operator import mul
from typing import Any

from .interpolated import shares_of, weights_of

_MOST_ROUNDS = 1000
_WEIGHT_UNIT = Fraction(1, 10**6)


def likelihood_of(sentences: list[list[str]]) -> Callable[[Any], float]:
    """Return the function that tuning maximises: from a model to the log10 of this text.

    Events of probability zero are left out, since no parameter changes them.
    """
    return lambda model: model.evaluate(sentences).log10_without_zeros


def least(loss: Callable[[float], float], low: float, high: float) -> Fraction:
    """Find the value from `low` to `high` with the least loss, to four significant digits.

    This is golden-section search on a logarithmic scale, finished by fitting a parabola.

    >>> least(lambda x: math.log(x / 0.2) ** 2, 0.001, 1)
    Fraction(1, 5)
    """

    @cache
    def loss_at(logarithm: float) -> float:
        value = min(max(math.exp(logarithm), low), high)  # rounding must not leave the bounds
        return loss(value)

    left = math.log(low)
    right = math.log(high)
    best = left + (right - left) * (math.sqrt(5) - 1) / 2
    while right - left > 0.05:
        other = left + right - best  # the mirror image of the best point so far
        if loss_at(other) < loss_at(best):
            best, other = other, best
        # The minimum cannot lie beyond the worse of the two points.
        if other < best:
            left = other
        else:
            right = other

    points = [best, left, right]
    slope_before = (loss_at(best) - loss_at(left)) / (best - left)
    slope_after = (loss_at(right) - loss_at(best)) / (right - best)
    if slope_after > slope_before:  # the parabola through the three points has a lowest point
        vertex = (left + best - slope_before * (right - left) / (slope_after - slope_before)) / 2
        points.append(min(max(vertex, left), right))
    value = math.exp(min(points, key=loss_at))
    return Fraction(f"{value:.3e}")


def best_weights(
    weights: Sequence[Fraction], events: Iterable[tuple[Sequence[float], int]]
) -> tuple[Fraction, ...]:
    """Improve the given weights by expectation maximisation, until they settle.

    An event is its estimates (1/V's, then that of each order it has), and how often it occurs.
    """
    # Events with the same number of estimates form a table, which we keep column by column.
    rows_by_length: dict[int, list[tuple[float, ...]]] = {}
    for estimates, times in events:
        rows_by_length.setdefault(len(estimates), []).append((times, *estimates))
    tables = [list(zip(*rows)) for rows in rows_by_length.values()]

    shares = [float(share) for share in shares_of(weights)]
    for _ in range(_MOST_ROUNDS):
        before = shares
        shares = _improved_shares(before, tables)
        if math.dist(before, shares) < 1e-5:
            break
    return _rounded(weights_of(shares), weights)


def _improved_shares(shares: list[float], tables: list[list[tuple[float, ...]]]) -> list[float]:
    """Do one round of expectation maximisation.

    Picture an event walking down from its longest context, and stopping at each order with that
    order's share. A share's next value is the expected stops over the expected visits.
    """
    stops = [0.0] * len(shares)
    visits = [0.0] * len(shares)
    for counts, *columns in tables:  # a column has one order's estimate for each event
        weights = weights_of(shares[: len(columns)])
        mixed = [0.0] * len(counts)  # each event's probability
        for weight, column in zip(weights, columns):
            mixed = [so_far + weight * p for so_far, p in zip(mixed, column)]
        scales = [count / p if p else 0.0 for count, p in zip(counts, mixed)]
        at_or_below = 0.0
        for order, column in enumerate(columns):
            expected_stops = weights[order] * sum(map(mul, column, scales))
            at_or_below += expected_stops
            stops[order] += expected_stops
            visits[order] += at_or_below

    improved = list(shares)
    for order in range(len(shares)):
        if visits[order]:
            improved[order] = stops[order] / visits[order]
    return improved


def _rounded(weights: list[float], given: Sequence[Fraction]) -> tuple[Fraction, ...]:
    """Round the weights to six decimals that sum to one. Only one given as zero ends as zero."""
    rounded = []
    for weight, given_weight in zip(weights, given):
        units = max(round(weight / _WEIGHT_UNIT), 1) if given_weight else 0
        rounded.append(units * _WEIGHT_UNIT)
    largest = rounded.index(max(rounded))
    rounded[largest] += 1 - sum(rounded)
    return tuple(rounded)
