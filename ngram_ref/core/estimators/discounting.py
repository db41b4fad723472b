"""Estimators that take a little from each seen word, and share it out by the shorter context."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from ..arithmetic import Number
from ..counts import Counts
from .estimator import Estimator, Formula, History, Level, Parameter, Symbol

FALLBACK_DISCOUNTS = (Fraction(1, 2), Fraction(1), Fraction(3, 2))


def witten_bell(count: int, shorter: Number, total: Number, types: int) -> Number:
    """The more kinds of word a context has had, the likelier it is to have a new one.

    Chen and Goodman (1998), section 2.5.

    >>> witten_bell(count=2, shorter=Fraction(1, 10), total=3, types=2)  # (2 + 0.2) / 5
    Fraction(11, 25)
    """
    return (count + types * shorter) / (total + types)


def absolute(count: int, shorter: Number, total: Number, types: int, discount: Number) -> Number:
    """Take the same discount from every seen word. Over adjusted counts, this is Kneser-Ney.

    Chen and Goodman (1998), sections 2.6 and 2.7.

    >>> absolute(2, shorter=Fraction(1, 10), total=3, types=2, discount=Fraction(1, 2))  # 1.6 / 3
    Fraction(8, 15)
    """
    kept: Number = at_least_zero(count - discount)
    return (kept + discount * types * shorter) / total


def concentrated(
    count: int, shorter: Number, total: Number, types: int, discount: Number, concentration: Number
) -> Number:
    """The same, with some more counts that all go to the shorter context.

    The Pitman-Yor form of Kneser-Ney: Teh (2006), with one table for each word.

    >>> concentrated(2, Fraction(1, 10), 3, 2, Fraction(1, 2), concentration=1)  # (1.5 + 0.2) / 4
    Fraction(17, 40)
    """
    kept: Number = at_least_zero(count - discount)
    return (kept + (concentration + discount * types) * shorter) / (total + concentration)


def at_least_zero(value: Any) -> Any:
    """max(value, 0), which the working's symbols can write down."""
    return value.at_least_zero() if hasattr(value, "symbols") else value if value > 0 else 0


def modified_kneser_ney(
    count: int, shorter: Number, total: Number, n1: int, n2: int, n3: int, d: tuple[Number, ...]
) -> Number:
    """Kneser-Ney with one discount for the n1 words seen once, one for twice and one for more.

    Chen and Goodman (1998), section 3.

    >>> d = (0, Fraction(1, 2), 1, Fraction(3, 2))
    >>> modified_kneser_ney(2, Fraction(1, 10), total=3, n1=1, n2=1, n3=0, d=d)  # (1 + 0.15) / 3
    Fraction(23, 60)
    """
    return (count - d[min(count, 3)] + (d[1] * n1 + d[2] * n2 + d[3] * n3) * shorter) / total


def modified_discounts(t: Mapping[int, int]) -> tuple[Fraction, ...] | None:
    """D1, D2 and D3, where t[k] n-grams have a count of k. None if the counts are too few.

    Chen and Goodman (1998), equation 26.

    >>> [str(each) for each in modified_discounts({1: 10, 2: 5, 3: 2, 4: 1})]  # Y = 1/2
    ['1/2', '7/5', '2']
    """
    if not (t[1] and t[2] and t[3]):
        return None
    y = Fraction(t[1], t[1] + 2 * t[2])
    discounts = tuple(k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3))
    return discounts if all(discount > 0 for discount in discounts) else None


def witten_bell_rule(history: History, level: Level) -> Formula | None:
    return partial(witten_bell, total=history.total, types=history.types) if history.types else None


def absolute_rule(history: History, level: Level) -> Formula | None:
    if not history.types:
        return None
    formula: Any = concentrated if "concentration" in level.parameters else absolute
    return partial(formula, total=history.total, types=history.types, **level.parameters)


def modified_rule(history: History, level: Level) -> Formula | None:
    if not history.types:
        return None
    n1, n2, d = history.counts.count(1), history.counts.count(2), level.parameters["d"]
    n3 = history.types - n1 - n2
    return partial(modified_kneser_ney, total=history.total, n1=n1, n2=n2, n3=n3, d=d)


def _discounts_of_order(level: Level, counts: Counts, _: object) -> dict[str, Any]:
    discounts = modified_discounts(counts.count_of_counts(level.order))
    if discounts is None:
        level.fallbacks.add("fixed-discounts")
    return {"d": tuple(map(level.number, (0, *(discounts or FALLBACK_DISCOUNTS))))}


D = Parameter("discount", "D", "D is the discount.", Fraction(3, 4), at_most=1, search=(1e-3, 1))
THETA = Parameter("concentration", "θ", "θ is the concentration.", may_be_zero=True)
_COUNTS = ". The lower orders use continuation counts, except for an n-gram that starts with <s>"

WITTEN_BELL = Estimator("witten-bell", witten_bell_rule, "interpolated Witten-Bell smoothing")
ABSOLUTE = Estimator(
    "absolute", absolute_rule, "interpolated absolute discounting", parameters=(D,)
)
KNESER_NEY = Estimator(
    "kneser-ney",
    absolute_rule,
    f"interpolated Kneser-Ney smoothing{_COUNTS}",
    parameters=(D, THETA),
    adjusted=True,
)
MODIFIED_KNESER_NEY = Estimator(
    "modified-kneser-ney",
    modified_rule,
    f"Chen and Goodman's modified Kneser-Ney smoothing{_COUNTS}",
    prepare=_discounts_of_order,
    adjusted=True,
    notation={
        "d": Symbol(
            "D{index}", "D1, D2 and D3 are the discounts for counts of 1, 2, and 3 or more.", True
        ),
        "n1": Symbol("N1({context})", "N1(h) is the number of words seen once after h."),
        "n2": Symbol("N2({context})", "N2(h) is the number seen twice."),
        "n3": Symbol("N3({context})", "N3(h) is the number seen more often."),
    },
    fallbacks={
        "fixed-discounts": "the counts are too few to estimate discounts, so we use 0.5, 1 and 1.5"
    },
)
