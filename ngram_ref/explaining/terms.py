"""Numbers that remember how they were computed. An estimator's own formula runs on them."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..reports.blocks import Expression


def _operations(sign: str, compute: Callable[..., Any]) -> tuple[Any, Any]:
    """With the term on the left, and on the right."""
    return (
        lambda term, other: Term.applied(sign, compute, term, other),
        lambda term, other: Term.applied(sign, compute, other, term),
    )


def _comparison(compare: Callable[[Any, Any], bool]) -> Any:
    return lambda term, other: compare(term.value, getattr(other, "value", other))


class Term:
    """A value, with its arithmetic written twice: in symbols, and with the numbers put in."""

    def __init__(self, value: Any, symbols: object, numbers: object = None) -> None:
        self.value = Fraction(value) if isinstance(value, Fraction) else value
        self.symbols = symbols
        self.numbers = value if numbers is None else numbers

    @classmethod
    def applied(cls, name: str, compute: Callable[..., Any], *operands: object) -> "Term":
        terms = [each if isinstance(each, Term) else cls(each, each) for each in operands]
        return cls(
            compute(*[Fraction(t.value) if type(t.value) is int else t.value for t in terms]),
            Expression(name, *[term.symbols for term in terms]),
            Expression(name, *[term.numbers for term in terms]),
        )

    __add__, __radd__ = _operations("+", operator.add)
    __sub__, __rsub__ = _operations("−", operator.sub)
    __mul__, __rmul__ = _operations("×", operator.mul)
    __truediv__, __rtruediv__ = _operations("/", operator.truediv)
    __pow__, __rpow__ = _operations("^", operator.pow)

    # A formula may branch on its numbers. Only the branch taken is written down.
    __eq__, __lt__, __le__ = map(_comparison, (operator.eq, operator.lt, operator.le))
    __gt__, __ge__ = map(_comparison, (operator.gt, operator.ge))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __index__(self) -> int:
        return int(self.value)

    def at_least_zero(self) -> "Term":
        return Term.applied("max", max, self, 0)
