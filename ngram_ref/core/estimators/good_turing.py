"""Good-Turing estimates. Throughout, n[r] is the number of items seen exactly r times."""

import math
from collections.abc import Mapping
from fractions import Fraction


def adjusted_count(r: int, n: Mapping[int, int]) -> Fraction:
    """Turing's r*."""
    return Fraction((r + 1) * n.get(r + 1, 0), n[r])


def total(n: Mapping[int, int]) -> int:
    """N: how many items there are, repeats included."""
    return sum(r * items for r, items in n.items())


def unseen_share(n: Mapping[int, int]) -> Fraction:
    """The probability that the next item is a new one: N1 / N."""
    return Fraction(n.get(1, 0), total(n))


def fitted_slope(n: Mapping[int, int]) -> float | None:
    """The slope of log Z against log r, where Z spreads n[r] over the gap round r.

    None where there is only one count, and so no line to fit.
    """
    counts = sorted(n)
    if len(counts) < 2:
        return None
    around = [0, *counts, 2 * counts[-1] - counts[-2]]
    xs = [math.log(r) for r in counts]
    ys = [math.log(2 * n[r] / (t - q)) for q, r, t in zip(around, counts, around[2:])]
    mean = math.fsum(xs) / len(xs)
    spread = math.fsum((x - mean) ** 2 for x in xs)
    return math.fsum((x - mean) * y for x, y in zip(xs, ys)) / spread


def simple_good_turing(n: Mapping[int, int], slope: float) -> dict[int, float]:
    """The probability of one item seen r times, by Gale and Sampson (1995).

    Turing's r* is used until it is within 1.96 standard deviations of the fitted line's.
    """
    estimates = {}
    on_the_line = False
    for r in sorted(n):
        fitted, turing = (r + 1) * ((r + 1) / r) ** slope, float(adjusted_count(r, n))
        above = n.get(r + 1, 0)
        deviation = (r + 1) / n[r] * math.sqrt(above * (1 + above / n[r]))
        on_the_line = on_the_line or not above or abs(turing - fitted) <= 1.96 * deviation
        estimates[r] = fitted if on_the_line else turing
    scale = (1 - unseen_share(n)) / math.fsum(n[r] * estimates[r] for r in n)
    return {r: scale * estimate for r, estimate in estimates.items()}
