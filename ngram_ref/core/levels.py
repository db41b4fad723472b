"""Works out an estimator's parameters, such as its discount, at each order of a model."""

from collections.abc import Callable
from typing import Any

from .arithmetic import Number
from .counts import Counts
from .estimators.additive import MLE
from .estimators.estimator import Estimator, Level
from .settings import Settings


def make_level(
    order: int,
    settings: Settings,
    counts: Counts,
    vocabulary_size: int,
    number: Callable[[Any], Number],
) -> Level:
    """Gather what all the contexts of one order share. `number` is Fraction or float."""
    estimator = _estimator_at(order, settings)
    level = Level(estimator, order, vocabulary_size, settings.conventions, number)
    for name, value in settings.smoothing.parameters.items():
        level.parameters[name] = number(value)
    if estimator.prepare is not None:
        level.parameters |= estimator.prepare(level, counts, settings.smoothing.weights)
    return level


def _estimator_at(order: int, settings: Settings) -> Estimator:
    """Return the chosen estimator, or plain relative frequency for unigrams left unsmoothed."""
    estimator = settings.smoothing.estimator
    has_no_floor = "floor" in estimator.conventions and settings.conventions.floor == "none"
    if order == 1 and (has_no_floor or not estimator.gives_probabilities):
        return MLE
    return estimator
