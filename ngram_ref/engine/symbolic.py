"""Symbolic values, which tell whether a shortcut is right for a formula that may have been edited.

Mostly the engine calls the real formula on the real numbers. Two shortcuts need more: predicting
needs a formula that is linear in `shorter`, and tuning runs one on many contexts at once. Both
call the formula on the values of this file. Each value does only what is right for every number
that it stands for, and refuses all else. So an answer holds for all those numbers, and after a
refusal the caller takes the plain way.

>>> line = attempt(as_line, lambda x: (2 + 3 * x) / 4)
>>> line.intercept, line.slope
(0.5, 0.75)
>>> print(attempt(as_line, lambda x: max(x, 0.001)), attempt(as_line, lambda x: x * x))
None None
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")
Operation = Callable[[Any, Any], Any]


class Refusal(Exception):
    """A shortcut does not apply. Refusals are counted, in case a formula catches one."""

    made = 0

    def __init__(self) -> None:
        Refusal.made += 1


def attempt(shortcut: Callable[..., T], *arguments: Any) -> T | None:
    """Return the shortcut's result, or None if it is refused or fails.

    No error is lost: if the formula itself is faulty, the plain way will raise the error again.
    """
    refusals = Refusal.made
    try:
        result = shortcut(*arguments)
    except Exception:
        return None
    return result if Refusal.made == refusals else None


def _refuse(*_: Any) -> NoReturn:
    raise Refusal


_REFUSED: Any = _refuse


class Opaque:
    """A value that a formula may pass along, but may not test, convert or compute with."""

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _REFUSED
    __float__ = __index__ = __round__ = __trunc__ = __hash__ = __format__ = _REFUSED
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _REFUSED
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __rpow__ = _REFUSED
    __neg__ = __pos__ = __abs__ = __len__ = __iter__ = __getitem__ = __getattr__ = _REFUSED


def _element_wise(operation: Operation, reflected: bool = False) -> Any:
    """Make the method of Vector that applies an operator to each element."""

    def method(vector: "Vector", other: Any) -> Any:
        others: Iterable[Any]
        if isinstance(other, Vector):
            others = other.elements
        elif isinstance(other, Opaque):
            return NotImplemented
        else:
            others = repeat(other)
        try:
            if reflected:
                return Vector(list(map(operation, others, vector.elements)))
            return Vector(list(map(operation, vector.elements, others)))
        except ArithmeticError:  # a formula that caught it would treat every element as faulty
            raise Refusal from None

    return method


class Vector(Opaque):
    """A vector with element-wise arithmetic. An `if` on it needs all its elements to agree."""

    def __init__(self, elements: Sequence[Any]) -> None:
        self.elements = elements

    def __bool__(self) -> bool:
        if all(self.elements):
            return True
        if any(self.elements):
            raise Refusal
        return False

    __add__ = __radd__ = _element_wise(operator.add)
    __mul__ = __rmul__ = _element_wise(operator.mul)
    __sub__ = _element_wise(operator.sub)
    __rsub__ = _element_wise(operator.sub, reflected=True)
    __truediv__ = _element_wise(operator.truediv)
    __rtruediv__ = _element_wise(operator.truediv, reflected=True)
    __eq__ = _element_wise(operator.eq)
    __ne__ = _element_wise(operator.ne)
    __lt__ = _element_wise(operator.lt)
    __le__ = _element_wise(operator.le)
    __gt__ = _element_wise(operator.gt)
    __ge__ = _element_wise(operator.ge)
    __hash__ = _REFUSED


class Line(Opaque):
    """intercept + slope × x, for an unknown x. The two coefficients are numbers or Vectors."""

    def __init__(self, intercept: Any, slope: Any) -> None:
        self.intercept = intercept
        self.slope = slope

    def __add__(self, other: Any) -> "Line":
        if isinstance(other, Line):
            return Line(self.intercept + other.intercept, self.slope + other.slope)
        return Line(self.intercept + other, self.slope)

    def __mul__(self, other: Any) -> "Line":
        if isinstance(other, Line):
            raise Refusal
        return Line(self.intercept * other, self.slope * other)

    def __truediv__(self, other: Any) -> "Line":
        if isinstance(other, Line):
            raise Refusal
        return Line(self.intercept / other, self.slope / other)

    def __sub__(self, other: Any) -> Any:
        return self + other * -1

    def __rsub__(self, other: Any) -> Any:
        return self * -1 + other

    __radd__ = __add__
    __rmul__ = __mul__


def _comparison(operation: Operation) -> Any:
    """Make the method of SeenCount that compares it with a number."""

    def method(_count: "SeenCount", other: Any) -> Any:
        if other < 1:  # then every count compares with it as 1 does
            return operation(1, other)
        raise Refusal

    return method


class SeenCount(Line):
    """The unknown count of a seen word. It is at least 1, which settles `if count > 0`."""

    def __init__(self) -> None:
        super().__init__(intercept=0, slope=1)

    def __bool__(self) -> bool:
        return True

    __eq__ = _comparison(operator.eq)
    __ne__ = _comparison(operator.ne)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __hash__ = _REFUSED


def as_line(function: Callable[[Any], Any], unknown: Line | None = None) -> Line:
    """Return the line that a function of one number follows. Fails unless it is linear."""
    if unknown is None:
        unknown = Line(intercept=0, slope=1)
    result = function(unknown)
    if isinstance(result, Line):
        return result
    return Line(intercept=result, slope=0)
