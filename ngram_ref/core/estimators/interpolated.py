"""Linear interpolation: a weighted sum of every order's relative frequency."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from ..arithmetic import Number
from .additive import K, add_k
from .estimator import Estimator, Formula, History, Level


def interpolated(count: int, shorter: Number, total: Number, share: Number) -> Number:
    """Mix this order's relative frequency, which gets `share`, with the lower orders' estimate.

    Jelinek-Mercer smoothing: Chen and Goodman (1998), section 2.3.

    >>> interpolated(count=2, shorter=Fraction(1, 10), total=3, share=Fraction(3, 5))  # 0.4 + 0.04
    Fraction(11, 25)
    """
    return share * count / total + (1 - share) * shorter


def interpolated_add_k(
    count: int, shorter: Number, total: Number, share: Number, k: Number, vocabulary: int
) -> Number:
    """Interpolate with add-k's estimate in place of the relative frequency.

    >>> interpolated_add_k(2, Fraction(1, 10), Fraction(3), Fraction(1, 2), k=1, vocabulary=7)
    Fraction(1, 5)
    """
    return share * add_k(count, total, k, vocabulary) + (1 - share) * shorter


def shares_of(weights: Sequence[Any]) -> list[Any]:
    """Convert the textbook's weights (λ) to the `share` that `interpolated` takes at each order.

    Both lists start with the entry for 1/V, then the unigram's, then the bigram's, and so on.
    An order's share is its weight, divided by the sum of its own and all the lower weights.
    So if a context was never seen, the lower orders divide its weight in proportion to theirs.

    >>> shares_of([0.25, 0.25, 0.5])
    [1, 0.5, 0.5]
    """
    shares: list[Any] = [1]
    for order in range(1, len(weights)):
        shares.append(weights[order] / sum(weights[: order + 1]))
    return shares


def weights_of(shares: Sequence[Any]) -> list[Any]:
    """Convert shares back to weights.

    >>> weights_of([1, 0.5, 0.5])
    [0.25, 0.25, 0.5]
    """
    weights: list[Any] = []
    for share in shares:
        weights = [weight * (1 - share) for weight in weights]  # the lower orders get the rest
        weights.append(share)
    return weights


# ---- Wiring: each rule fills a context's numbers into a formula. estimator.py explains it.


def interpolated_rule(history: History, level: Level) -> Formula | None:
    total = history.total
    share = level.parameters["share"]
    if "k" in level.parameters:
        k = level.parameters["k"]
        return partial(
            interpolated_add_k, total=total, share=share, k=k, vocabulary=level.vocabulary
        )
    if total:
        return partial(interpolated, total=total, share=share)

    # The context was never seen, and courses disagree on what this order gives.
    if level.conventions.unseen_context == "pass":
        return None
    if level.conventions.unseen_context == "uniform":  # with no counts, add-k gives 1/V
        return partial(
            interpolated_add_k, total=total, share=share, k=1, vocabulary=level.vocabulary
        )
    return partial(interpolated, total=1, share=share)  # by hand, 0/0 is taken as 0


def _share_of_order(level: Level, _: object, weights: Sequence[Fraction]) -> dict[str, Any]:
    """Compute one order's share from the weights."""
    return {"share": level.number(shares_of(weights)[level.order])}


INTERPOLATED = Estimator(
    "interpolated",
    interpolated_rule,
    "linear interpolation of every order's estimate",
    conventions=("denominator", "unseen_context"),
    parameters=(K._replace(required=False),),
    weighted=True,
    prepare=_share_of_order,
    details=(
        "Each order's estimate is its relative frequency, or its add-k estimate if this rule "
        "names a K. Where a word has too short a context for an order, leave that order out, and "
        "scale the other weights to sum to 1."
    ),
)
