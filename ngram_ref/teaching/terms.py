"""Numbers that remember how they were computed. An estimator's own formula runs on them."""

import operator
from collections.abc import Callable
from fractions import Fraction
from types import FunctionType
from typing import Any

from ..report import Expression


def _operation(sign: str, compute: Callable[..., Any], reflected: bool = False) -> Any:
    def method(self: "Term", other: object) -> "Term":
        return Term.applied(sign, compute, *((other, self) if reflected else (self, other)))

    return method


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

    __add__, __radd__ = _operation("+", operator.add), _operation("+", operator.add, True)
    __sub__, __rsub__ = _operation("−", operator.sub), _operation("−", operator.sub, True)
    __mul__, __rmul__ = _operation("×", operator.mul), _operation("×", operator.mul, True)
    __truediv__ = _operation("/", operator.truediv)
    __rtruediv__ = _operation("/", operator.truediv, True)

    def __bool__(self) -> bool:
        return bool(self.value)


def on_terms(formula: Callable[..., Any]) -> Callable[..., Term]:
    """The same code, where `max` is written down and `min`, which picks an index, is not."""
    replaced = {
        "max": lambda *operands: Term.applied("max", max, *operands),
        "min": lambda *operands: min(getattr(each, "value", each) for each in operands),
    }
    return FunctionType(formula.__code__, formula.__globals__ | replaced)
