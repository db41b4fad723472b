"""The two searches behind `tune`: for one number, and for interpolation's weights."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from operator import mul

from .interpolated import shares_of, weights_of

_MOST_ROUNDS = 1000
_WEIGHT_UNIT = Fraction(1, 10**6)


def least(loss: Callable[[float], float], low: float, high: float) -> Fraction:
    """Golden-section search on a logarithmic scale, finished by fitting a parabola.

    >>> least(lambda x: math.log(x / 0.2) ** 2, 0.001, 1)
    Fraction(1, 5)
    """
    at = cache(lambda x: loss(min(max(math.exp(x), low), high)))
    left, right = math.log(low), math.log(high)
    best = left + (right - left) * (math.sqrt(5) - 1) / 2
    while right - left > 0.05:
        other = left + right - best  # the mirror image of the best point so far
        if at(other) < at(best):
            best, other = other, best
        left, right = (other, right) if other < best else (left, other)
    points = [best, left, right]
    before, after = (at(best) - at(left)) / (best - left), (at(right) - at(best)) / (right - best)
    if after > before:  # the slope grows, so somewhere it is zero
        vertex = (left + best - before * (right - left) / (after - before)) / 2
        points.append(min(max(vertex, left), right))
    return Fraction(f"{math.exp(min(points, key=at)):.3e}")


def best_weights(
    weights: Sequence[Fraction], events: Iterable[tuple[Sequence[float], int]]
) -> tuple[Fraction, ...]:
    """Expectation maximisation, from the weights given.

    An event is its estimates (1/V's, then that of each order it has), and how often it occurs.
    Picture it walking down from its longest context, and stopping at each order with that order's
    share. A share's next value is the expected stops over the expected visits.
    """
    by_length: dict[int, list[tuple[float, ...]]] = {}
    for estimates, times in events:
        by_length.setdefault(len(estimates), []).append((times, *estimates))
    groups = [list(zip(*rows)) for rows in by_length.values()]
    shares = list(map(float, shares_of(weights)))
    for _ in range(_MOST_ROUNDS):
        stops, visits = [0.0] * len(shares), [0.0] * len(shares)
        for counts, *columns in groups:
            reach = weights_of(shares[: len(columns)])
            totals = [0.0] * len(counts)
            for weight, column in zip(reach, columns):
                totals = [total + weight * p for total, p in zip(totals, column)]
            scales = [count / total if total else 0.0 for count, total in zip(counts, totals)]
            at_or_below = 0.0
            for order, (weight, column) in enumerate(zip(reach, columns)):
                expected = weight * sum(map(mul, column, scales))
                at_or_below += expected
                stops[order] += expected
                visits[order] += at_or_below
        before = shares
        shares = [s / v if v else old for s, v, old in zip(stops, visits, shares)]
        if math.dist(before, shares) < 1e-5:
            break
    # Round to short decimals that sum to one, and let no weight that was there vanish.
    rounded = [
        max(round(new / _WEIGHT_UNIT), 1) * _WEIGHT_UNIT if old else old
        for new, old in zip(weights_of(shares), weights)
    ]
    rounded[rounded.index(max(rounded))] += 1 - sum(rounded)
    return tuple(rounded)
