"""A request under other options, for the diagnosis to try."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from ..collector import free_old_models
from ..errors import NgramError
from ..model import Model
from ..progress import progress
from ..teaching.alternatives import model_alternatives, text_alternatives
from ..teaching.diagnosis import Search, Trial
from ..training import CountedModel
from .models import Models


def model_search(
    models: Models, model: Model, answer: Callable[[Models, Model], Any], events: int
) -> Search:
    tokens = len(model.counts.stream) if isinstance(model, CountedModel) else 0
    passes = model.order * (1 + model.recursive)
    tuning = 20 * tokens * ("tune" in models.request.given)

    def counting(variant: Models) -> Hashable:
        return variant.counting if tokens else variant.tokenization

    def meaning(variant: Models, other: Model) -> Hashable:
        """Many spellings mean the same, as n-1 and 1 do for bigrams."""
        rest = replace(other.conventions, start=0, end=0, markers="none")
        smoothing = variant.request.get("smoothing")
        return counting(variant), other.starts, other.ends, other.markers, rest, smoothing

    counted, tried = {counting(models)}, {meaning(models, model)}

    def attempt(settings: dict[str, Any]) -> Trial:
        # The cost is in rough steps, not in seconds, so that every machine finds the same.
        cost = (40 if model.exact else 4) * passes * events + tokens // 50 + tuning
        free_old_models()
        try:
            variant = models.changed(settings)
            other = variant.model(model.exact)
            progress.stage = "Trying other settings"
            cost += (2 + passes) * tokens * (counting(variant) not in counted)
            counted.add(counting(variant))
            is_idle = "start" in settings.get("markers", "") and not other.starts
            if is_idle or (meant := meaning(variant, other)) in tried:
                return Trial(None, 0)
            tried.add(meant)
            return Trial(answer(variant, other), cost)
        except NgramError:  # these settings do not go together
            return Trial(None, cost)

    combined, alone = model_alternatives(model, models.request.options.keys())
    return Search([*text_alternatives(models.tokenization), *combined], alone, attempt)
