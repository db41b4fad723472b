"""How easily a cause could fit a student's numbers by chance."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..core.arithmetic import log10
from ..explaining.causes import Cause
from .answers import Answer

_NEAR = 0.1  # values within this share of each other are neighbours
_SMALL_DENOMINATOR = 10_000


def chance_of_fit(cause: Cause, fitted: Mapping[int, Answer], tried: Sequence[Cause]) -> float:
    """Estimate the share of arbitrary numbers with these digits that a cause would fit.

    That is how densely the tried values lie round this one, times the width of each number.
    `fitted` has the answers that the cause gives, under the places of their values.
    """
    widths = {answer.text: _width(answer, cause.value[place]) for place, answer in fitted.items()}
    return _density(cause, min(fitted), tried) * math.prod(widths.values())


def chance_of_fraction(cause: Cause, place: int, tried: Sequence[Cause]) -> float:
    """Estimate the same for a value that is a small fraction, as many other mistakes give too."""
    value = cause.value[place]
    if not 1 / _SMALL_DENOMINATOR < abs(value) < _SMALL_DENOMINATOR:
        return 0
    fraction = Fraction(abs(value)).limit_denominator(_SMALL_DENOMINATOR)
    if not math.isclose(fraction, abs(value), rel_tol=1e-12):
        return 0
    return _density(cause, place, tried) / (fraction.numerator * fraction.denominator)


def _width(answer: Answer, value: Any) -> float:
    """A long number fits a value that is merely very near, and then its last digits say nothing."""
    if not answer.width or not 0 < abs(value) < math.inf:
        return answer.width
    error = abs(_position(answer.parts[-1].value) - _position(value))
    return max(answer.width, 2 * error)


def _density(cause: Cause, place: int, tried: Sequence[Cause]) -> float:
    """Count the different values near the cause's, for each unit of relative distance."""
    if cause.step:
        return 1 / cause.step
    own = _position(cause.value[place])
    positions = {_position(each.value[place]) for each in tried if not each.step}
    neighbours = [each for each in positions - {own} if abs(each - own) < _NEAR]
    return (1 + len(neighbours)) / (2 * _NEAR)


def _position(value: Any) -> float:
    """Return the natural logarithm of its size, so that a distance is a share."""
    return round(log10(abs(value)) * math.log(10), 9)
