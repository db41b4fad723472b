"""What a student wrote, read as a number; and when that number counts as right."""

import ast
import math
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..arithmetic import Magnitude, Number, parse_number
from ..errors import MAX_DIGITS, NgramError, about, quoted

LEAST_DIGITS = 2
_NEAR = Fraction(1, 10**6)  # relative; a 32-bit float is this near
_SIGNS = str.maketrans("×·⋅∙÷−–[]⁻⁰¹²³⁴⁵⁶⁷⁸⁹⁄", "****/--()-0123456789/")
_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*%?"


class Tolerance(NamedTuple):
    """How far from the answer a number may lie: by an amount, or by a share of the answer."""

    amount: Fraction = Fraction(0)
    relative: bool = False

    @classmethod
    def parse(cls, text: str | None) -> "Tolerance":
        if text is None:
            return cls()
        with about("`tolerance`"):
            amount = parse_number(text)
        if amount < 0:
            raise NgramError("`tolerance` cannot be negative. Write it like 0.005 or 2%.")
        return cls(amount, "%" in text)

    def __str__(self) -> str:
        return f"{float(100 * self.amount):g}%" if self.relative else f"{float(self.amount):g}"

    def in_words(self) -> str:
        near = f", or any number within {self} of the answer" if self.amount else ""
        return f"a fraction, or a decimal rounded to at least two significant digits{near}"


class Written(NamedTuple):
    """One number of an answer. Only a plain decimal may be a rounding."""

    value: Number
    is_decimal: bool = False
    continues: bool = False  # as 0.2727... does

    @property
    def digits(self) -> int:
        """The significant ones. Zeros at the end are not, since a spreadsheet drops them."""
        return _digits_and_last_place(Fraction(self.value))[0]

    @property
    def last_place(self) -> Fraction:
        digits, place = _digits_and_last_place(Fraction(self.value))
        return place / 10 if digits < LEAST_DIGITS else place

    def agrees(self, exact: Number, tolerance: Tolerance) -> bool:
        if math.inf in (abs(self.value), abs(exact)):
            return self.value == exact
        if not tolerance.amount and _are_far_apart(self.value, exact):
            return False
        error = abs(Fraction(self.value) - Fraction(exact))
        if error <= tolerance.amount * (abs(Fraction(exact)) if tolerance.relative else 1):
            return True
        if not self.is_decimal and isinstance(self.value, Fraction) and isinstance(exact, Fraction):
            return False
        if error <= _NEAR * abs(Fraction(exact)):
            return True
        if not (self.is_decimal and self.value):
            return False
        return error <= self.last_place / 2 or (self.continues and self.is_cut_from(exact))

    def is_cut_from(self, exact: Number) -> bool:
        beyond = (Fraction(exact) - Fraction(self.value)) * (1 if exact > 0 else -1)
        return 0 <= beyond < self.last_place


def _are_far_apart(written: Number, value: Number) -> bool:
    """A quick test in floats, which spares most candidates the fractions."""
    with suppress(OverflowError):
        near, size = float(written), float(value)
        return 1e-300 < abs(size) < 1e300 and abs(near - size) > abs(size) / 10
    return False


def _digits_and_last_place(value: Fraction) -> tuple[int, Fraction]:
    """Of a number that was written as a decimal."""
    places = value.denominator.bit_length()
    whole = abs(value.numerator) * 10**places // value.denominator
    for step in (512, 32, 1):
        while whole and not whole % 10**step:
            whole, places = whole // 10**step, places - step
    return len(str(whole)), Fraction(10) ** -places


class Answer(NamedTuple):
    text: str
    parts: list[Written]  # several in a chain such as 3/11 = 0.273
    tolerance: Tolerance = Tolerance()
    fault: str = ""  # why it has no parts

    @classmethod
    def parse(cls, text: str, tolerance: Tolerance = Tolerance()) -> "Answer":  # noqa: B008
        """
        >>> Answer.parse("P(cat | a) = (2+1)/(2+9) ≈ 0.27").agrees(Fraction(3, 11))
        True
        """
        if len(text) > 2 * MAX_DIGITS:
            raise NgramError(f"{quoted(text)} is too long. Give just the number.")
        # A remark or a second spelling may follow in brackets: 3/11 (0.273).
        bare = re.sub(r"(?<=[\d%])\s+\(([^()]*)\)$", _bracketed, text.strip().lstrip("'"))
        parts = [part.strip() for part in re.split(r"(?i)[=≈~≃≅]|^(?:approx\.?|about)", bare)]
        parts = list(filter(None, parts)) or [text]
        if parts[1:] and re.fullmatch(r"[^\W\d][\w ]*(\(.*\))?", parts[0]):
            del parts[0]  # the name of what is asked
        return cls(text, list(map(_written, parts)), tolerance)

    @property
    def is_negative(self) -> bool:
        return bool(self.parts) and self.parts[0].value < 0

    @property
    def is_rough(self) -> bool:
        """Whether it has so few digits that many numbers would round to it."""
        return all(p.is_decimal and p.value and p.digits <= LEAST_DIGITS for p in self.parts)

    @property
    def depth(self) -> int:
        """The heaviest cause that its digits can vouch for. The fewer, the simpler it must be."""
        depths = []
        for part in self.parts:
            if part.is_decimal:
                depths.append(part.digits - 2)
            else:  # a fraction must be met exactly, so its digits say more
                value = Fraction(part.value) if abs(part.value) != math.inf else Fraction(0)
                depths.append(round(math.log10(abs(value.numerator * value.denominator) + 1)) + 1)
        evidence = max(depths, default=0)
        return 1 if evidence < 2 else 2 if evidence < 4 else 3 if evidence < 6 else 6

    def without_tolerance(self) -> "Answer":
        """For telling causes: with a tolerance, many more would fit by chance."""
        return self._replace(tolerance=Tolerance())

    def equals(self, value: Magnitude) -> bool:
        """Whether it is the value itself, and no rounding of it."""
        parts = [part._replace(is_decimal=False) for part in self.parts]
        exact = value if isinstance(value, Decimal) else float(value)
        return Answer(self.text, parts).agrees(exact)

    def is_cut_from(self, value: Magnitude) -> bool:
        """Whether its digits are the value's first ones, where rounding would give others."""
        last, exact = self.parts[-1], value if isinstance(value, float) else Fraction(value)
        is_finite = math.inf not in (abs(exact), abs(last.value))
        return is_finite and last.is_decimal and last.digits > 1 and last.is_cut_from(exact)

    def agrees(self, value: Magnitude) -> bool:
        """A fraction must be equal. A decimal may be a rounding to two or more significant digits.

        >>> [Answer.parse(text).agrees(Fraction(1, 11)) for text in ("2/22", "9.1%", "0.09", "0")]
        [True, True, False, False]
        """
        exact = value if isinstance(value, float) else Fraction(value)
        if not self.parts or exact != exact:
            return False
        return all(part.agrees(exact, self.tolerance) for part in self.parts)


def _bracketed(match: re.Match[str]) -> str:
    return "" if re.search(r"[^\W\d]{2}", match[1]) else f" = {match[1]}"


def _written(text: str) -> Written:
    if infinite := re.fullmatch(r"(?i)([-−]?)(?:inf|infinity|infinite|∞)", text):
        return Written(-math.inf if infinite[1] else math.inf)
    plain = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^(\g<0>)", text).translate(_SIGNS).replace("**", "^")
    plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)  # a decimal comma
    plain = re.sub(r"(?<=[\d)])\s*[xX]\s*(?=[\d(.])|(?<=\))\s*(?=\()", "*", plain)
    plain, continues = re.subn(r"(?:\.\.+|…)(?=\s*%?$)", "", plain)
    scientific = re.sub(r"\s*\*\s*10\s*\^\s*\(?([-+]?\d+)\)?$", r"e\1", plain)
    if re.fullmatch(f"[-+]?{_DECIMAL}", scientific, re.ASCII):
        return Written(parse_number(scientific), True, bool(continues))
    numbers = [parse_number(each) for each in re.findall(_DECIMAL, plain, re.ASCII)]
    try:
        if not re.fullmatch(r"[-+*/^()\s]*", re.sub(_DECIMAL, "", plain, flags=re.ASCII)):
            raise SyntaxError
        places = iter(range(len(numbers)))
        code = re.sub(_DECIMAL, lambda _: f" {next(places)} ", plain).replace("^", "**")
        return Written(_worked_out(ast.parse(code.strip(), mode="eval").body, numbers))
    except ZeroDivisionError:
        raise NgramError(f"{quoted(text)} divides by zero.") from None
    except (SyntaxError, OverflowError, ValueError, RecursionError, MemoryError):
        raise NgramError(
            f"{quoted(text)} is not a number. Write it like 3/14, 0.214 or 21.4%."
        ) from None


def _worked_out(node: ast.expr, numbers: list[Fraction]) -> Any:
    """Arithmetic is parsed and never run. Each constant in it is a place in `numbers`."""
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return numbers[node.value]
    if isinstance(node, ast.UnaryOp):
        return _worked_out(node.operand, numbers) * (-1 if isinstance(node.op, ast.USub) else 1)
    if not isinstance(node, ast.BinOp) or isinstance(node.op, ast.FloorDiv):
        raise SyntaxError
    left, right = _worked_out(node.left, numbers), _worked_out(node.right, numbers)
    if not isinstance(node.op, ast.Pow):
        result = _OPERATIONS[type(node.op)](left, right)
    elif right % 1 or isinstance(left, float):
        result = math.pow(left, right)
    elif abs(right) * (left.numerator * left.denominator).bit_length() < 100_000:
        result = left**right
    else:
        raise OverflowError
    if isinstance(result, float) and not math.isfinite(result):
        raise OverflowError
    return result
