"""Choosing an estimator's parameters so as to minimise perplexity on held-out text."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import repeat
from operator import mul

from .collector import free_old_models
from .conventions import Conventions
from .counting.counts import Counts
from .counting.packing import Key
from .counting.scoring import Step
from .counting.table import Shard
from .errors import NgramError
from .smoothing.additive import mle_step
from .smoothing.catalogue import Smoothing
from .smoothing.interpolated import share
from .training import CountedModel

_MOST_ROUNDS = 1000
_WEIGHT_UNIT = Fraction(1, 10**6)


def tuned(
    counts: Counts,
    smoothing: Smoothing,
    conventions: Conventions,
    held_out: Iterable[Iterable[str]],
) -> Smoothing:
    """Events of probability zero under any parameters are left out: they cannot guide us."""
    plain = CountedModel(counts, Smoothing("mle"), conventions)
    events, _ = plain.events(held_out)
    if smoothing.name == "interpolated":
        return Smoothing(smoothing.name, _tuned_weights(plain, smoothing.parameters, events))
    parameter = smoothing.estimator.parameter
    if parameter is None or parameter.search is None:
        raise NgramError(
            f"{smoothing.name} has nothing that --tune can choose. Use --smoothing add-k, "
            "interpolated, absolute, kneser-ney or katz."
        )

    def loss(value: float) -> float:
        free_old_models()
        model = CountedModel(counts, Smoothing(smoothing.name, (Fraction(value),)), conventions)
        return -math.fsum(
            count * math.log(p)
            for order, (keys, times) in events.items()
            for count, p in zip(times, model.estimate(keys, order))
            if p
        )

    best = _least(loss, *parameter.search)
    return Smoothing(smoothing.name, (Fraction(f"{best:.3e}"),))


def _least(loss: Callable[[float], float], low: float, high: float) -> float:
    """Golden-section search on a logarithmic scale, finished by fitting a parabola."""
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
    return math.exp(min(points, key=at))


def _tuned_weights(
    plain: CountedModel, weights: tuple[Fraction, ...], events: dict[int, Shard]
) -> tuple[Fraction, ...]:
    """Expectation maximisation, from the weights given.

    Picture each event walking down from the longest context it has, and stopping at each order
    with that order's share. A share's next value is the expected stops over the expected visits.
    """
    shares = [1.0, *(float(share(weights, order)) for order in range(1, plain.order + 1))]
    groups = _frequencies(plain, events)
    for _ in range(_MOST_ROUNDS):
        stops, visits = [0.0] * len(shares), [0.0] * len(shares)
        for times, *columns in groups:
            reach = _weights_of(shares[: len(columns)])
            totals = [0.0] * len(columns[0])
            for weight, column in zip(reach, columns):
                totals = [total + weight * p for total, p in zip(totals, column)]
            scales = [n / total if total else 0.0 for n, total in zip(times, totals)]
            below = 0.0
            for order, (weight, column) in enumerate(zip(reach, columns)):
                expected = weight * sum(map(mul, column, scales))
                below += expected
                stops[order] += expected
                visits[order] += below
        before = shares
        shares = [s / v if v else old for s, v, old in zip(stops, visits, shares)]
        if math.dist(before, shares) < 1e-5:
            break
    # Round to short decimals that sum to one, and let no weight that was there vanish.
    rounded = [
        max(round(new / _WEIGHT_UNIT), 1) * _WEIGHT_UNIT if old else old
        for new, old in zip(_weights_of(shares), weights)
    ]
    rounded[rounded.index(max(rounded))] += 1 - sum(rounded)
    return tuple(rounded)


def _weights_of(shares: list[float]) -> list[float]:
    weights: list[float] = []
    for each in shares:
        weights = [*map(mul, weights, repeat(1 - each)), each]
    return weights


def _frequencies(plain: CountedModel, events: dict[int, Shard]) -> list[list[list[float]]]:
    """Events grouped by how many orders they use, as columns: how often, 1/V, and each order."""
    groups: dict[int, list[tuple[float, ...]]] = {}
    unseen = None if plain.conventions.unseen_context == "pass" else 0.0
    for order, (keys, times) in events.items():
        columns = [
            _relative_frequencies(mle_step(plain.setup, each), keys, unseen)
            for each in range(1, order + 1)
        ]
        for row in zip(times, repeat(plain.uniform), *columns):
            used = row[: row.index(None)] if None in row else row
            groups.setdefault(len(used), []).append(used)
    return [list(map(list, zip(*rows))) for rows in groups.values()]


def _relative_frequencies(step: Step, keys: list[Key], unseen: float | None) -> list[float | None]:
    # In an unseen context the estimate is 0 × lower, so a lower of NaN marks those contexts.
    estimates = step.estimate(keys, repeat(math.nan))
    return [unseen if math.isnan(p) else float(p) for p in estimates]
