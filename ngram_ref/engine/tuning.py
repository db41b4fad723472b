"""Tuning a back-off estimator, without scoring the held-out text anew for each value.

Under back-off, an event's probability is a product: a weight for each context that never had the
word, then the estimate where it was seen. The counts in those factors are gathered once. For each
value, the estimator's own rule and formula then run on vectors of them, an order at a time.

That is right only if all of these hold, so `Factors.log10` refuses wherever one does not:

- a seen word's estimate ignores `shorter` and `covered`, and is linear in the word's count;
- an unseen word's estimate is a multiple of `shorter`;
- a context that was never seen leaves the estimate to the shorter one.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import repeat
from math import fsum, log10
from operator import and_, mul
from typing import Any

from ..core.estimators.estimator import History, Level
from ..core.model import Model
from .packing import Key
from .shards import Shard, SortedNgrams
from .symbolic import Opaque, Refusal, SeenCount, Vector, as_line

Rows = dict[tuple[int, ...], int]
"""The counts that a factor is made of, and how many events have that factor."""


class Factors:
    """The factors of a held-out text's probability, as the counts that they are made of."""

    def __init__(self, tables: list[SortedNgrams], events: dict[int, Shard], has_floor: bool):
        """`tables` has each order's counts, lowest first. `events` has the text's, by order.

        With no floor, a word that the corpus lacks has probability zero. Its events count zero
        times, but they are gathered all the same, so that their contexts are checked too.
        """
        self._has_floor = has_floor
        self._seen: dict[int, list[Vector]] = {}
        self._passed: dict[int, list[Vector]] = {}
        unigrams = tables[0]
        word_counts = dict(zip(unigrams.all_keys(), unigrams.all_counts()))
        waiting: dict[Key, int] = defaultdict(int)
        for order in range(len(tables), 0, -1):
            for key, times in zip(*events.get(order, ((), ()))):
                is_possible = has_floor or key & unigrams.mask in word_counts
                waiting[key] += times if is_possible else 0
            if order > 1:
                waiting = self._gather(tables[order - 1], tables[order - 2], waiting)
        self._unigrams: dict[int, int] = defaultdict(int)  # how many events end at each count
        for key, times in waiting.items():
            if times:
                self._unigrams[word_counts.get(key, 0)] += times

    def _gather(
        self, table: SortedNgrams, below: SortedNgrams, events: Mapping[Key, int]
    ) -> dict[Key, int]:
        """Record one order's factors. Return the events that go on to the order below."""
        context_mask = table.packing.context_mask
        mask = below.mask
        count_below = dict(zip(below.all_keys(), below.all_counts())).__getitem__

        @cache
        def history_below(context: Key) -> tuple[int, int]:
            _, counts = below.followers(context)
            return len(counts), sum(counts)

        by_context: dict[Key, list[Key]] = defaultdict(list)
        for key in events:
            by_context[key & context_mask].append(key)
        seen: Rows = defaultdict(int)
        passed: Rows = defaultdict(int)
        remaining: dict[Key, int] = defaultdict(int)
        for context, asked in by_context.items():
            keys, counts = table.followers(context)
            followers = dict(zip(keys, counts))
            types = len(counts)
            total = sum(counts)
            unseen = []
            for key in asked:
                if key in followers:
                    seen[followers[key], types, total] += events[key]
                else:
                    unseen.append(events[key])
                    remaining[key & mask] += events[key]
            if unseen and followers:
                sum_below = sum(map(count_below, map(and_, keys, repeat(mask))))
                types_below, total_below = history_below(context & mask)
                passed[types, total, sum_below, types_below, total_below] += sum(unseen)
        if seen:
            self._seen[table.order] = _columns(seen)
        if passed:
            self._passed[table.order] = _columns(passed)
        return remaining

    def log10(self, model: Model) -> float:
        """Return the text's log10 under the model, leaving out the events of probability zero.

        Call it through `attempt`, since it fails where the model's formulas do not suit it.
        """
        unigram = _unigram_formula(model)
        if bool(unigram(0)) != self._has_floor:
            raise Refusal
        for order in range(2, model.order + 1):
            level = model._level(order)
            if level.estimator.rule(History([], 0, level.number(0)), level) is not None:
                raise Refusal

        logs = [times * log10(unigram(count)) for count, times in self._unigrams.items()]
        for order, (times, count, types, total) in self._seen.items():
            formula = _seen_formula(model._level(order), types, total)
            logs.append(_sum_of_logs(formula(count), times))
        for order, (times, *columns) in self._passed.items():
            logs.append(_sum_of_logs(_backoff_weights(model, order, *columns), times))
        return fsum(logs)


def _columns(rows: Rows) -> list[Vector]:
    """Turn rows into columns. The first says how many events have each row."""
    return [Vector(list(rows.values())), *map(Vector, zip(*rows))]


def _sum_of_logs(factors: Vector, times: Vector) -> float:
    return fsum(map(mul, times.elements, map(log10, factors.elements)))


def _formula(level: Level, types: Vector, total: Vector, covered: Any) -> Any:
    """Run the estimator's rule on many contexts at once. What was not gathered is opaque."""
    history: list[Any] = [Opaque(), types, total, covered]
    return level.estimator.rule(History(*history), level)


def _unigram_formula(model: Model) -> Callable[[Any], Any]:
    """Return P(w) as a function of the word's count."""
    step: Any = model._step(())
    if step.level.estimator.backs_off:
        return lambda count: step.formula(count, model._uniform)
    return lambda count: step.formula(count)


def _seen_formula(level: Level, types: Vector, total: Vector) -> Callable[[Any], Any]:
    """Return a seen word's estimate in these contexts, as a function of its count."""
    formula = _formula(level, types, total, covered=Opaque())
    return lambda count: formula(count, Opaque())


def _backoff_weights(
    model: Model,
    order: int,
    types: Vector,
    total: Vector,
    sum_below: Vector,  # of the counts that a context's followers have in the shorter context
    types_below: Vector,
    total_below: Vector,
) -> Any:
    """Return what each context gives an unseen word, as a multiple of `shorter`."""
    if order > 2:
        estimate_below = _seen_formula(model._level(order - 1), types_below, total_below)
    else:
        estimate_below = _unigram_formula(model)
    # On a line, the sum of the followers' estimates follows from the sum of their counts.
    below = as_line(estimate_below, SeenCount())
    covered = below.intercept * types + below.slope * sum_below
    formula = _formula(model._level(order), types, total, covered)
    unseen = as_line(lambda shorter: formula(0, shorter))
    if unseen.intercept:
        raise Refusal
    return unseen.slope
