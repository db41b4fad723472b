"""When a number that a student wrote counts as right."""

import math
from fractions import Fraction
from typing import NamedTuple

from ..arithmetic import Magnitude, Typed, parse_number

LEAST_DIGITS = 2
_FLOAT_ERROR = Fraction(1, 10**12)  # relative: what a long chain of float steps may lose


class Answer(NamedTuple):
    text: str
    typed: Typed | None  # None is infinity, a perplexity's right answer after a zero

    @classmethod
    def parse(cls, text: str) -> "Answer":
        infinite = text.strip().lower() in ("inf", "infinity", "infinite", "∞")
        return cls(text, None if infinite else parse_number(text))

    @property
    def is_negative(self) -> bool:
        return self.typed is not None and self.typed.value < 0

    @property
    def is_rough(self) -> bool:
        """Whether it has so few digits that many numbers would round to it."""
        return bool(self.typed and self.typed.digits and self.typed.digits <= LEAST_DIGITS)

    def agrees(self, value: Magnitude) -> bool:
        """A fraction must be equal. A decimal may be a rounding to two or more significant digits.

        >>> [Answer.parse(text).agrees(Fraction(1, 11)) for text in ("2/22", "9.1%", "0.09", "0")]
        [True, True, False, False]
        """
        if isinstance(value, float) and not math.isfinite(value):
            return self.typed is None and value == math.inf
        if self.typed is None:
            return False
        written, digits, last_place = self.typed
        exact = Fraction(value)
        is_exact = digits is None and isinstance(value, Fraction)
        allowed = 0 if is_exact else abs(exact) * _FLOAT_ERROR
        if digits and digits >= LEAST_DIGITS:
            # The zeros that end a whole number may only hold its places: 290 for 293.3.
            while last_place >= 1 and digits > LEAST_DIGITS and not written % (10 * last_place):
                digits, last_place = digits - 1, 10 * last_place
            allowed += last_place / 2
        return abs(written - exact) <= allowed
