"""Exact numbers: reading them, keeping them as written, and their logarithms."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .errors import MAX_DIGITS, MAX_EXPONENT, NgramError, quoted

Number = Fraction | float
Magnitude = Number | Decimal  # a Decimal stands for what is too small for a float
SMALLEST_LOG10 = -300
LOG_BASES = {"2": 2.0, "10": 10.0, "e": math.e}


class Ratio(Fraction):
    """A fraction that remembers how a student would write it: 3/15, not 1/5."""

    __slots__ = ("over",)
    over: int

    @classmethod
    def of(cls, value: Fraction, over: Fraction | int) -> "Ratio":
        """The value written over this denominator, scaled up if it must be to stay whole."""
        ratio = cls(value.numerator, value.denominator)
        ratio.over = math.lcm(over.numerator, value.denominator)
        return ratio

    def __reduce__(self) -> tuple[Any, ...]:
        return Ratio.of, (Fraction(self), self.over)


class Denominator(Fraction):
    """A total that makes a Ratio of whatever is divided by it."""

    __slots__ = ()

    def __add__(self, other: Any) -> Any:
        return Denominator(super().__add__(other))

    def __rtruediv__(self, numerator: Any) -> Any:
        return Ratio.of(super().__rtruediv__(numerator), self)


def as_written(total: Number) -> Number:
    """A denominator under which an exact result stays unreduced, as a student would write it."""
    return total if type(total) is float else Denominator(total)


def plain_number(value: Fraction) -> str:
    """A decimal where a short one is exact, and else the fraction."""
    decimal = Decimal(f"{float(value):.12g}")
    return format(decimal, "f") if decimal == value else str(value)


def fraction_text(value: Fraction, longest: int = MAX_DIGITS) -> str | None:
    """The fraction as written, or None where it is too long to be of use."""
    numerator, denominator = value.numerator, value.denominator
    # Python refuses to print a huge integer, so measure it first.
    if numerator.bit_length() + denominator.bit_length() > 4 * longest:
        return None
    if over := getattr(value, "over", 0):
        text = f"{numerator * (over // denominator)}/{over}"
    else:
        text = f"{numerator}/{denominator}" if denominator > 1 else str(numerator)
    return text if len(text) <= longest else None


def log10(value: Magnitude) -> float:
    """The logarithm, also of zero and of a fraction too small for a float."""
    if not value:
        return -math.inf
    if isinstance(value, Decimal):
        return float(value.log10())
    if isinstance(value, float) or 1e-300 < value < 1e300:
        return math.log10(value)
    return math.log10(value.numerator) - math.log10(value.denominator)


def in_base(logarithm: float, base: str) -> float:
    """From base 10."""
    return logarithm / math.log10(LOG_BASES[base])


def from_log10(logarithm: float) -> Magnitude:
    """Below the range of a float, to the digits that its logarithm can tell."""
    if logarithm > SMALLEST_LOG10:
        return 10**logarithm
    if logarithm == -math.inf:
        return Fraction(0)
    exponent = math.floor(logarithm)
    return Decimal(f"{10 ** (logarithm - exponent):.8f}e{exponent}")


def printable(value: Number) -> Magnitude:
    return value if log10(value) > SMALLEST_LOG10 else from_log10(log10(value))


def power_of_ten(exponent: float) -> float:
    return math.inf if exponent > 308 else 10**exponent


def likeliest_first(probability: Number) -> Any:
    """A key to sort by."""
    if isinstance(probability, Fraction):
        return -float(probability), -probability  # most comparisons end at the float
    return -float(f"{probability:.11e}")  # rounding error must not break a true tie


def add_up(values: Sequence[Number]) -> Number:
    """A sum that does not depend on the order of its terms, even in floats."""
    return math.fsum(values) if values and isinstance(values[0], float) else sum(values)


def product(factors: Sequence[Number]) -> Number:
    """Multiply by halves, so that a long exact product has few huge steps."""
    if len(factors) < 16:
        return math.prod(factors)
    middle = len(factors) // 2
    return product(factors[:middle]) * product(factors[middle:])


def parse_number(text: str) -> Fraction:
    """Read a fraction, a decimal or a percentage exactly.

    >>> parse_number("27.3%")
    Fraction(273, 1000)
    """
    if len(text) > MAX_DIGITS:
        raise NgramError(f"{quoted(text)} is too long: a number has at most {MAX_DIGITS} digits.")
    above, slash, below = text.partition("/")
    denominator = _parse_decimal(below, text) if slash else 1
    if not denominator:
        raise NgramError(f"{quoted(text)} divides by zero.")
    return _parse_decimal(above, text) / denominator


def _parse_decimal(part: str, text: str) -> Fraction:
    pattern = r"([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE]([-+]?\d+))?)\s*(%?)"
    match = re.fullmatch(pattern, part.strip().replace("−", "-"), re.ASCII)
    if not match:
        raise NgramError(f"{quoted(text)} is not a number. Write it like 3/14, 0.214 or 21.4%.")
    if abs(int(match[2] or 0)) > MAX_EXPONENT:
        raise NgramError(f"{quoted(text)} is out of range: an exponent is at most {MAX_EXPONENT}.")
    return Fraction(match[1]) / (100 if match[3] else 1)
