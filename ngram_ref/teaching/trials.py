"""A request under other options, within a budget of work, for the diagnosis to try."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from ..core.errors import NgramError
from ..core.model import Model
from ..engine.training import CLASSROOM_SIZE
from ..progress import progress
from ..requests.models import RequestedModel
from .alternatives import model_alternatives, text_alternatives
from .causes import Alternative, Cause, Changes, combinations

Asked = TypeVar("Asked", bound=RequestedModel)

# Work is counted in rough microseconds, and not timed, so that every machine finds the same.
_BUDGET = 200_000
_BUDGET_FOR_MANY_DIGITS = 900_000  # a number from a program may hide many changes
# On a large corpus the budget is so many runs of the command: for single mistakes, and in all.
_RUNS_FOR_ONE_MISTAKE, _RUNS = 8, 2


class Trials(Generic[Asked]):
    def __init__(self, asked: Asked, model: Model) -> None:
        self.asked, self.model = asked, model
        self.exhaustive = True  # whether the last search tried all that it wanted to
        self._models: dict[Hashable, tuple[Asked, Model] | None] = {}
        self._done: set[Hashable] = set()

    @cached_property
    def alternatives(self) -> list[Alternative]:
        def model_under(changes: Changes) -> Model:
            return (self.under(changes) or (None, self.model))[1]

        of_model = model_alternatives(self.model, self.asked.request.options, model_under)
        return [*text_alternatives(self.asked.tokenization), *of_model]

    def under(self, changes: Changes) -> tuple[Asked, Model] | None:
        """None if these settings do not go together. Trials compute in floats, which are quick."""
        key = frozenset(changes.items())
        if key not in self._models:
            try:
                changed = self.asked.changed(dict(changes))
                self._models[key] = changed, changed.model(exact=False)
            except NgramError:
                self._models[key] = None
        return self._models[key]

    def layers(
        self, ask: Callable[[Asked, Model], Any], events: int, depth: int
    ) -> Iterator[list[Cause]]:
        """`ask` gives the question's value, for which it needs this many probabilities."""
        own_work = self._work(self.asked, events)
        self._done.update(own_work)
        one_run = sum(own_work.values())
        budget = max(_BUDGET if depth < 4 else _BUDGET_FOR_MANY_DIGITS, _RUNS * one_run)
        spent, limit = 0.0, max(budget, _RUNS_FOR_ONE_MISTAKE * one_run)
        tried = {_meaning(self.model)}
        self.exhaustive = True

        def attempt(changes: Changes) -> Any:
            nonlocal spent
            if spent >= limit:
                self.exhaustive = False
                return None
            try:
                work = self._work(self.asked.changed(dict(changes)), events)
                cost = sum(work[each] for each in work if each is None or each not in self._done)
                if spent + cost > limit:
                    self.exhaustive = False
                    return None
                spent += cost
                self._done.update(work)
                trial, progress.stage = self.under(changes), "Trying other settings"
                if trial is None or _meaning(trial[1]) in tried:
                    return None
                tried.add(_meaning(trial[1]))
                return ask(*trial)
            except NgramError:
                return None

        # The same question in floats tells which changes make no difference.
        value = ask(self.asked, self.asked.model(False))
        for layer in combinations(self.alternatives, attempt, value, depth):
            limit = budget
            yield layer

    @cached_property
    def _tokens(self) -> int:
        return sum(self.model.counts.after(()).values()) if self.asked.kind == "corpus" else 0

    def _work(self, asked: Asked, events: int) -> dict[Hashable, float]:
        """The cost of each stage of a trial. Trials share every stage but the last, under None."""
        settings, tokens = asked.untuned, self._tokens
        estimator, is_small = settings.smoothing.estimator, tokens <= CLASSROOM_SIZE
        levels = settings.order if estimator.backs_off else 1
        work: dict[Hashable, float] = {}
        if is_small:
            work[settings.counting] = tokens * 2 * settings.order
        else:  # a few n-grams are searched for; many, or all of an order, need tables
            tables = 0.2 + 0.2 * levels
            searches = 0.02 + 0.01 * events * levels + 0.1 * estimator.backs_off
            needs_all = estimator.adjusted or estimator.uses_covered
            work[asked.whole.untuned.reading] = tokens * 0.4
            work[settings.reading, settings.conventions.min_count] = tokens * 0.14
            work[settings.counting] = tokens * (tables if needs_all else min(searches, tables))
        if "tune" in asked.request.given:
            work[asked.tuning] = 3000 + tokens * levels * (20 if is_small else 0.5)
        return work | {None: 150 + events * levels * (6 if is_small else 2) + tokens * 0.005}


def _meaning(model: Model) -> Hashable:
    """Many spellings mean the same, as n-1 and 1 do for bigrams."""
    rest = replace(model.settings.conventions, start=0, end=0, markers="none")
    return model.settings.counting, model.markers, rest, str(model.settings.smoothing)
