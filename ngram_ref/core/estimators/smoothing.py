"""Every estimator by name, and what a value of `smoothing`, such as add-k:0.5, may say."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ..arithmetic import parse_number, plain_number
from ..errors import NgramError, about, not_one_of, quoted
from . import additive, backoff, discounting, interpolated
from .estimator import Estimator, Parameter

ESTIMATORS = {
    each.name: each
    for each in [
        additive.MLE,
        additive.ADD_ONE,
        additive.ADD_K,
        additive.ADD_K_BACKOFF,
        interpolated.INTERPOLATED,
        discounting.WITTEN_BELL,
        discounting.ABSOLUTE,
        discounting.KNESER_NEY,
        discounting.MODIFIED_KNESER_NEY,
        backoff.KATZ,
        backoff.STUPID_BACKOFF,
    ]
}
OTHER_NAMES = {"laplace": "add-one", "lidstone": "add-k"}
_SMALLEST, _LARGEST = Fraction(1, 10**100), Fraction(10**100)  # well within a float's range


class Smoothing(NamedTuple):
    """An estimator with its numbers."""

    estimator: Estimator
    parameters: dict[str, Fraction]
    weights: tuple[Fraction, ...] = ()  # 1/V's, then order 1's, and so on

    def __str__(self) -> str:
        """As `smoothing` takes it."""
        values = [plain_number(weight) for weight in reversed(self.weights[1:])]
        values += [f"uniform={plain_number(weight)}" for weight in self.weights[:1] if weight]
        for place, (name, *_) in enumerate(self.estimator.parameters):
            if name in self.parameters:
                named = f"{name}=" if place or self.weights else ""
                values.append(named + plain_number(self.parameters[name]))
        return f"{self.estimator.name}:{','.join(values)}" if values else self.estimator.name


@lru_cache(maxsize=64)
def parse_smoothing(text: str, order: int, to_tune: bool = False) -> Smoothing:
    """
    >>> print(parse_smoothing("Kneser-Ney", order=3), parse_smoothing("interpolated", order=1))
    kneser-ney:0.75 interpolated:0.5,uniform=0.5
    """
    name, colon, given = text.strip().lower().partition(":")
    name = OTHER_NAMES.get(name, name)
    if name not in ESTIMATORS:
        raise not_one_of("`smoothing`", name, ESTIMATORS)
    estimator = ESTIMATORS[name]
    parts = [part.rpartition("=") for part in given.split(",")] if colon else []
    unnamed = [_number(value) for key, _, value in parts if not key]
    named = {key.strip(): _number(value) for key, _, value in parts if key}
    weights: tuple[Fraction, ...] = ()
    if estimator.weighted:
        weights, unnamed = _weights(unnamed, named.pop("uniform", None), order), []
    elif unnamed and estimator.parameters:
        named[estimator.parameters[0].name] = unnamed.pop(0)
    parameters = {
        each.name: _checked(name, each, value)
        for each in estimator.parameters
        if (value := named.pop(each.name, each.default)) is not None
    }
    if unnamed or named:
        takes = " and ".join(each.name for each in estimator.parameters) or "no parameter"
        raise NgramError(f"{name} takes {takes}, and cannot use all of {quoted(given)}.")
    for each in estimator.parameters:
        if each.required and each.name not in parameters and not to_tune:
            raise NgramError(
                f"{name} needs its {each.symbol}, as in {name}:0.5, or held-out text in `tune`."
            )
    return Smoothing(estimator, parameters, weights)


def _number(text: str) -> Fraction:
    with about("`smoothing`"):
        value = parse_number(text)
        if value and not _SMALLEST <= abs(value) <= _LARGEST:
            raise NgramError(f"{quoted(text)} is out of range. Use 1e-100 to 1e100.")
    return value


def _checked(name: str, parameter: Parameter, value: Fraction) -> Fraction:
    bounds = {f"{parameter.symbol} > 0": value > 0}
    if parameter.may_be_zero:
        bounds = {f"{parameter.symbol} ≥ 0": value >= 0}
    if parameter.at_most:
        bounds[f"{parameter.symbol} ≤ {parameter.at_most}"] = value <= parameter.at_most
    if parameter.below:
        bounds[f"{parameter.symbol} < {parameter.below}"] = value < parameter.below
    if not all(bounds.values()):
        raise NgramError(f"{name} needs {' and '.join(bounds)}, not {plain_number(value)}.")
    return value


def _weights(given: list[Fraction], uniform: Fraction | None, order: int) -> tuple[Fraction, ...]:
    if not given and uniform is None:
        return (Fraction(1, order + 1),) * (order + 1)
    if len(given) != order:
        raise NgramError(
            f"A model of order {order} needs one weight for each order, highest first, and you "
            f"gave {len(given)}. A weight for 1/V goes last, as uniform=0.1."
        )
    weights = (uniform or Fraction(0), *reversed(given))
    if min(weights) < 0 or sum(weights) != 1:
        raise NgramError(
            "The weights must not be negative, and must sum to exactly 1; these sum to "
            f"{float(sum(weights)):.12g}. Fractions such as 1/3 are allowed."
        )
    if not weights[0] + weights[1]:
        raise NgramError("The unigram or uniform needs some weight, for contexts never seen.")
    return weights
