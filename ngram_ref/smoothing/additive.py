"""Relative frequency, and the estimators that add a constant to every count."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..arithmetic import Denominator, Number
from ..counting.packing import Key
from ..counting.scoring import Choice, Step
from ..counting.table import Table
from .parts import Setup, nothing


def mle(count: int, lower: Number, total: Number) -> Number:
    """The word's share of all that followed the context."""
    return count / total


def add_one(count: int, lower: Number, total: Number, vocabulary: int) -> Number:
    """Pretend that every word followed the context once more."""
    return (count + 1) / (total + vocabulary)


def add_k(count: int, lower: Number, total: Number, k: Number, vocabulary: int) -> Number:
    """Pretend that every word followed the context k more times."""
    return (count + k) / (total + k * vocabulary)


def mle_step(setup: Setup, order: int, table: Table | None = None) -> Step:
    denominator = setup.denominator(order, _as_written(setup))

    def rule(context: Key, counts: list[int]) -> Choice:
        total = denominator(context, counts)
        return (mle, (total,)) if total else (nothing, ())

    return Step(table or setup.raw(order), rule, setup.counts_suffice)


def add_k_step(setup: Setup, order: int) -> Step:
    denominator, vocabulary = setup.denominator(order, _as_written(setup)), setup.vocabulary
    k = setup.number(setup.parameters[0]) if setup.parameters else None

    def rule(context: Key, counts: list[int]) -> Choice:
        total = denominator(context, counts)
        return (add_one, (total, vocabulary)) if k is None else (add_k, (total, k, vocabulary))

    return Step(setup.raw(order), rule, setup.counts_suffice)


def _as_written(setup: Setup) -> Callable[[Any], Number]:
    return Denominator if setup.number is Fraction else float
