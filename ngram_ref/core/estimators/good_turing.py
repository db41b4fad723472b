"""Good-Turing estimates. Throughout, n[r] is the number of items seen exactly r times."""

import math
from collections.abc import Mapping
from fractions import Fraction


def adjusted_count(r: int, n: Mapping[int, int]) -> Fraction:
    """Compute Turing's r* = (r + 1) × n[r + 1] / n[r], which stands in for a count of r."""
    return Fraction((r + 1) * n.get(r + 1, 0), n[r])


def total(n: Mapping[int, int]) -> int:
    """Count all the items, repeats included. This is N."""
    return sum(r * items for r, items in n.items())


def unseen_share(n: Mapping[int, int]) -> Fraction:
    """Estimate the probability that the next item is a new one: N1 / N."""
    return Fraction(n.get(1, 0), total(n))


def fitted_slope(n: Mapping[int, int]) -> float | None:
    """Fit a line to log Z against log r by least squares, and return its slope.

    Large counts are far apart, so Z spreads n[r] over the gap between r's two neighbours.
    Return None where there is only one count, and so no line to fit.
    """
    counts = sorted(n)
    if len(counts) < 2:
        return None
    lower_neighbours = [0, *counts[:-1]]
    last_gap = counts[-1] - counts[-2]
    upper_neighbours = [*counts[1:], counts[-1] + last_gap]
    xs = []
    ys = []
    for lower, r, upper in zip(lower_neighbours, counts, upper_neighbours):
        z = 2 * n[r] / (upper - lower)
        xs.append(math.log(r))
        ys.append(math.log(z))
    mean = math.fsum(xs) / len(xs)
    spread = math.fsum((x - mean) ** 2 for x in xs)
    return math.fsum((x - mean) * y for x, y in zip(xs, ys)) / spread


def simple_good_turing(n: Mapping[int, int], slope: float) -> dict[int, float]:
    """Estimate, for each r, the probability of one item seen r times, by Gale and Sampson (1995).

    Turing's r* is used until it is within 1.96 standard deviations of the fitted line's.
    """
    estimates = {}
    on_the_line = False
    for r in sorted(n):
        fitted = (r + 1) * ((r + 1) / r) ** slope
        turing = float(adjusted_count(r, n))
        n_next = n.get(r + 1, 0)
        deviation = (r + 1) / n[r] * math.sqrt(n_next * (1 + n_next / n[r]))
        if n_next == 0 or abs(turing - fitted) <= 1.96 * deviation:
            on_the_line = True  # for this count and every larger one
        estimates[r] = fitted if on_the_line else turing
    # The seen items share whatever the unseen ones do not get.
    scale = (1 - unseen_share(n)) / math.fsum(n[r] * estimates[r] for r in n)
    return {r: scale * estimate for r, estimate in estimates.items()}
