"""Chooses the parameters that give held-out text its lowest perplexity.

This file sets up the problem. The searches themselves are in estimators/tuning.py.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction

from .errors import NgramError
from .estimators.additive import ADD_K, MLE
from .estimators.smoothing import ESTIMATORS, Smoothing
from .estimators.tuning import best_weights, least
from .model import Model
from .settings import Settings
from .text.markers import Ngram, unwrapped_sentences

Build = Callable[[Settings], Model]  # builds a model over the training text's counts


def tuned_settings(build: Build, settings: Settings, text: Iterable[Iterable[str]]) -> Settings:
    """Return a copy of the settings, with the parameters that suit the held-out text best."""
    held_out = unwrapped_sentences(text, "Held-out sentence")
    if not any(held_out):
        raise NgramError("The held-out text is empty. Give at least one sentence.")
    estimator = settings.smoothing.estimator
    if estimator.weighted:
        return _tune_weights(build, settings, held_out)
    if estimator.search is not None:
        return _tune_parameter(build, settings, held_out, estimator.search)
    tunable = [name for name, each in ESTIMATORS.items() if each.weighted or each.search]
    raise NgramError(
        f"{estimator.name} has nothing that `tune` can choose. Use {', '.join(tunable)}."
    )


def _tune_parameter(
    build: Build, settings: Settings, held_out: list[list[str]], bounds: tuple[float, float]
) -> Settings:
    """Search for the best value of the estimator's first parameter, such as k or the discount."""
    estimator = settings.smoothing.estimator
    name = estimator.parameters[0].name
    low, high = bounds

    def with_value(value: float | Fraction) -> Settings:
        parameters = settings.smoothing.parameters | {name: Fraction(value)}
        return replace(settings, smoothing=Smoothing(estimator, parameters))

    likelihood = build(with_value(low)).likelihood(held_out)

    def loss(value: float) -> float:
        return -likelihood(build(with_value(value)))

    return with_value(least(loss, low, high))


def _tune_weights(build: Build, settings: Settings, held_out: list[list[str]]) -> Settings:
    """Find interpolation's best weights by expectation maximisation."""
    events = _count_events(build, settings, held_out)
    weights = best_weights(settings.smoothing.weights, events.items())
    return replace(settings, smoothing=settings.smoothing._replace(weights=weights))


def _count_events(
    build: Build, settings: Settings, held_out: list[list[str]]
) -> Counter[tuple[float, ...]]:
    """Describe each held-out n-gram by the estimates that are mixed for it, and count those.

    The estimates are 1/V, then the unigram's, then the bigram's, and so on.
    """
    parameters = settings.smoothing.parameters
    adds_k = "k" in parameters
    unmixed = Smoothing(ADD_K if adds_k else MLE, parameters)
    model = build(replace(settings, smoothing=unmixed))
    ngrams = Counter(model.text_ngrams(held_out))

    needed = list({suffix for ngram in ngrams for suffix in _suffixes(ngram)})
    estimates = dict(zip(needed, map(float, model.probabilities(needed))))
    if settings.conventions.unseen_context == "pass" and not adds_k:
        # An order whose context was never seen takes no part in the mix.
        contexts = {ngram[:-1] for ngram in needed}
        seen = {context for context in contexts if model.context_count(context)}
        estimates = {ngram: p for ngram, p in estimates.items() if ngram[:-1] in seen}

    uniform = 1 / model.vocabulary_size
    events: Counter[tuple[float, ...]] = Counter()
    for ngram, times in ngrams.items():
        by_order = [estimates[suffix] for suffix in _suffixes(ngram) if suffix in estimates]
        events[(uniform, *by_order)] += times
    return events


def _suffixes(ngram: Ngram) -> list[Ngram]:
    """List an n-gram's last word, its last two words, and so on up to all of it."""
    return [ngram[-length:] for length in range(1, len(ngram) + 1)]
