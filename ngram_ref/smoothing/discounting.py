"""Estimators that take a little from each seen word, and share it out by the shorter context."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from ..arithmetic import Number
from ..counting.packing import Key
from ..counting.scoring import Choice, Step
from ..counting.table import Table
from .additive import mle_step
from .parts import Setup, pass_down

FALLBACK_DISCOUNTS = (Fraction(1, 2), Fraction(1), Fraction(3, 2))


def witten_bell(count: int, lower: Number, total: Number, types: int) -> Number:
    """The more kinds of word a context has had, the likelier it is to have a new one."""
    return (count + types * lower) / (total + types)


def absolute(count: int, lower: Number, total: Number, types: int, discount: Number) -> Number:
    """Take the same discount from every seen word. Over adjusted counts, this is Kneser-Ney."""
    return (max(count - discount, 0) + discount * types * lower) / total


def modified_kneser_ney(
    count: int, lower: Number, total: Number, n1: int, n2: int, n3: int, d: tuple[Number, ...]
) -> Number:
    """Kneser-Ney with one discount for words seen once, one for twice and one for more."""
    return (count - d[min(count, 3)] + (d[1] * n1 + d[2] * n2 + d[3] * n3) * lower) / total


def modified_discounts(t: Mapping[int, int]) -> tuple[Fraction, ...] | None:
    """Chen and Goodman's D1, D2 and D3+, where t[k] n-grams have an adjusted count of k.

    None where the counts are too few to give usable ones.
    """
    if not (t[1] and t[2] and t[3]):
        return None
    y = Fraction(t[1], t[1] + 2 * t[2])
    discounts = tuple(k - (k + 1) * y * t[k + 1] / t[k] for k in (1, 2, 3))
    return discounts if all(0 < d <= k for k, d in enumerate(discounts, 1)) else None


def witten_bell_step(setup: Setup, order: int) -> Step:
    def seen(total: Number, counts: list[int]) -> Choice:
        return witten_bell, (total, len(counts))

    return _step(setup, setup.raw(order), seen)


def absolute_step(setup: Setup, order: int, table: Table | None = None) -> Step:
    discount = setup.number(setup.parameters[0])

    def seen(total: Number, counts: list[int]) -> Choice:
        return absolute, (total, len(counts), discount)

    return _step(setup, table or setup.raw(order), seen)


def kneser_ney_step(setup: Setup, order: int) -> Step:
    return absolute_step(setup, order, setup.counts.adjusted(order))


def modified_kneser_ney_step(setup: Setup, order: int) -> Step:
    table = setup.counts.adjusted(order)
    discounts = modified_discounts(table.count_of_counts)
    if discounts is None and not setup.is_plain(order):
        setup.fallbacks.add((order, "fixed-discounts"))
    d = tuple(map(setup.number, (0, *(discounts or FALLBACK_DISCOUNTS))))

    def seen(total: Number, counts: list[int]) -> Choice:
        n1, n2 = counts.count(1), counts.count(2)
        return modified_kneser_ney, (total, n1, n2, len(counts) - n1 - n2, d)

    return _step(setup, table, seen)


def _step(setup: Setup, table: Table, seen: Callable[[Number, list[int]], Choice]) -> Step:
    if setup.is_plain(table.order):
        return mle_step(setup, table.order, table)
    number = setup.number

    def rule(context: Key, counts: list[int]) -> Choice:
        return seen(number(sum(counts)), counts) if counts else (pass_down, ())

    return Step(table, rule, counts_suffice=True)
