"""The one search for causes: a question's slips, and combinations of other settings."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.errors import NgramError
from ..experiments.text import Changes
from ..explaining.causes import Alternative, Cause
from ..progress import progress
from ..questions.about_models import ModelQuestion
from ..questions.question import AnyQuestion, Part
from .budget import Budget

Pick = Callable[[list[Cause]], list[Cause]]
_COMMONEST = (["markers"], ["smoothing"])  # a wrong V, and no smoothing


class Search:
    """It keeps each changed copy of the question, so one search can serve a whole class."""

    def __init__(self, question: AnyQuestion) -> None:
        self.question = question
        self.exhaustive = True  # whether the last search tried all that it wanted to
        self._copies: dict[Hashable, AnyQuestion] = {}
        self._paid: set[Hashable] = set()

    def simplest(self, parts: Sequence[Part], depth: int, pick: Pick) -> list[Cause]:
        """Return the simplest matching causes, the likeliest first.

        `pick` chooses among the causes of weight 1; if it takes none, among those of weight 2;
        and so on up to `depth`. Each cause has a value for every part.
        """
        self.exhaustive = True
        slips = list(self.question.slips(parts))
        for weight, changes in enumerate(self.layers(parts, depth), 1):
            causes = [slip for slip in slips if slip.weight == weight] + changes
            causes.sort(key=lambda cause: list(cause.changes) not in _COMMONEST)
            if picked := pick(causes):
                return picked
        return []

    def values(self, cause: Cause, parts: Sequence[Part]) -> list[Any]:
        """Return what a cause gives for other parts too; nothing, if it does not apply to all."""
        if cause.changes:
            try:
                return self._under(cause.changes).values(parts)
            except NgramError:
                return []
        alike = (slip for slip in self.question.slips(parts) if slip.identity == cause.identity)
        return next((list(slip.value) for slip in alike), [])

    def _under(self, changes: Changes) -> AnyQuestion:
        key = frozenset(changes.items())
        if key not in self._copies:
            if isinstance(self.question, ModelQuestion):
                changes = {**changes, "exact": False}  # floats are quick
            self._copies[key] = self.question.changed(changes)
        return self._copies[key]

    @cached_property
    def _alternatives(self) -> list[Alternative]:
        return self.question.alternatives()

    def layers(self, parts: Sequence[Part], depth: int) -> Iterator[list[Cause]]:
        """Yield the changes of settings of weight 1, then those of weight 2, and so on.

        A change that leaves the values as they were is neither offered nor built on, unless they
        are 0 or infinite and so hide everything.
        """
        alternatives = self._alternatives
        if not alternatives:
            yield from ([] for _ in range(depth))
            return
        budget = Budget(self.question, parts, depth, self._paid)
        tried = {_meaning(self.question)}
        # By weight, each set of alternatives to try, with the values before its last change
        waiting: dict[int, dict[frozenset[int], list[Any]]] = defaultdict(dict)
        unchanged = self._under({}).values(parts)
        for place, alternative in enumerate(alternatives):
            waiting[alternative.weight][frozenset([place])] = unchanged
        for weight in range(1, depth + 1):
            layer = []
            for places, before in waiting.pop(weight, {}).items():
                chosen = [alternatives[place] for place in sorted(places)]
                changes = {name: value for each in chosen for name, value in each.changes.items()}
                after = self._attempt(changes, parts, budget, tried)
                if after is None:
                    continue
                if not all(map(_same, after, before)):
                    text = self._explanation(chosen, changes)
                    omits_method = any(each.omits_method for each in chosen)
                    layer.append(Cause(text, after, changes, weight, omits_method=omits_method))
                elif not all(abs(value) in (0, math.inf) for value in after):
                    continue
                for place, other in enumerate(alternatives):
                    if chosen[0].combines and other.combines and not changes.keys() & other.changes:
                        waiting[weight + other.weight].setdefault(places | {place}, after)
            budget.end_single_mistakes()
            yield layer

    def _attempt(
        self, changes: Changes, parts: Sequence[Part], budget: Budget, tried: set[Hashable]
    ) -> list[Any] | None:
        """Return the values under these changes; None if those fail, repeat or cost too much."""
        try:
            if budget.is_spent or not budget.pay_for(self._under(changes)):
                self.exhaustive = False
                return None
            progress.stage = "Trying other settings"
            copy = self._under(changes)
            meaning = _meaning(copy)
            if meaning in tried:
                return None
            tried.add(meaning)
            return copy.values(parts)
        except NgramError:
            return None

    def _explanation(self, chosen: list[Alternative], changes: Changes) -> str:
        texts = []
        copy = self._under(changes)
        for alternative in chosen:
            if isinstance(alternative.explanation, str):
                texts.append(alternative.explanation)
            elif isinstance(copy, ModelQuestion):
                texts.append(alternative.explanation(copy.model))
        return " ".join(texts)


def _meaning(question: AnyQuestion) -> Hashable:
    """Many spellings mean the same, as n-1 and 1 do for bigrams."""
    if not isinstance(question, ModelQuestion):
        return tuple(question.experiment.splitting)
    settings = question.model.settings
    rest = replace(settings.conventions, start=0, end=0, markers="none")
    return settings.counting, question.model.markers, rest, str(settings.smoothing)


def _same(one: Any, other: Any) -> bool:
    if one == other:
        return True
    is_finite = type(one) is type(other) and abs(one) < math.inf
    return bool(is_finite and abs(one - other) * 10**11 < abs(one))


def distinct(causes: Iterable[Cause]) -> list[Cause]:
    """Keep the first of those that a student would read as the same."""
    firsts: dict[str, Cause] = {}
    for cause in causes:
        firsts.setdefault(cause.explanation, cause)
    return list(firsts.values())
