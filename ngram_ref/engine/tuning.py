"""Tuning a back-off estimator, without scoring the held-out text anew for each value.

Under back-off, an event's probability is a product: a weight for each context that never had the
word, then the estimate where it was seen. The counts in those factors are gathered once. For each
value, the estimator's own rule and formula then run once for each order, on whole columns.

This needs a seen word's estimate to be linear in its count, as under a fixed discount.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from math import fsum, log10
from operator import add, and_, mul, sub, truediv
from typing import Any

from ..core.estimators.estimator import History
from ..core.model import Model
from .packing import Key
from .shards import Shard, SortedNgrams


def _each(operation: Callable[[Any, Any], Any], swapped: bool = False) -> Any:
    def method(column: "Column", other: Any) -> "Column":
        others = other if isinstance(other, Column) else repeat(other)
        return Column(map(operation, *((others, column) if swapped else (column, others))))

    return method


class Column(tuple[Any, ...]):
    """Numbers that a formula takes for one."""

    __add__, __sub__, __mul__, __truediv__ = map(_each, (add, sub, mul, truediv))
    __rsub__, __rmul__, __rtruediv__ = (_each(each, True) for each in (sub, mul, truediv))

    def __ge__(self, other: Any) -> bool:
        return bool(max(self) >= other)


def _columns(rows: Counter[Any]) -> list[Any]:
    return [Column(rows.values()), *map(Column, zip(*rows))]


class Factors:
    def __init__(self, tables: list[SortedNgrams], events: dict[int, Shard], has_floor: bool):
        """With no floor, an unseen word has probability zero, and its events are left out."""
        self._seen: dict[int, list[Any]] = {}
        self._passed: dict[int, list[Any]] = {}
        self.most_types = 0
        words = dict(zip(tables[0].all_keys(), tables[0].all_counts()))
        waiting: Counter[Key] = Counter()
        for order in range(len(tables), 0, -1):
            for key, times in zip(*events.get(order, ((), ()))):
                if has_floor or key & tables[0].mask in words:
                    waiting[key] += times
            if order > 1:
                waiting = self._gather(tables[order - 1], tables[order - 2], waiting)
        self._unigrams: Counter[int] = Counter()
        for key, times in waiting.items():
            self._unigrams[words.get(key, 0)] += times

    def _gather(self, table: SortedNgrams, below: SortedNgrams, events: Counter[Key]) -> Any:
        """Note one order's factors. Return the events that go on to the order below."""
        word_mask, mask = table.packing.word_mask, below.mask
        counts_below = dict(zip(below.all_keys(), below.all_counts())).__getitem__
        total_below = cache(lambda context: sum(below.followers(context)[1]))
        by_context: dict[Key, list[Key]] = {}
        for key in events:
            by_context.setdefault(key & ~word_mask, []).append(key)
        seen, passed, rest = Counter[Any](), Counter[Any](), Counter[Key]()
        for context, asked in by_context.items():
            keys, counts = table.followers(context)
            followers, total, unseen = dict(zip(keys, counts)), sum(counts), 0
            self.most_types = max(self.most_types, len(keys))
            for key in asked:
                if key in followers:
                    seen[followers[key], total] += events[key]
                else:
                    unseen += events[key]
                    rest[key & mask] += events[key]
            if unseen and keys:
                mean = sum(map(counts_below, map(and_, keys, repeat(mask)))) / len(keys)
                passed[len(keys), total, mean, total_below(context & mask)] += unseen
        self._seen[table.order], self._passed[table.order] = _columns(seen), _columns(passed)
        return rest

    def log10(self, model: Model) -> float:
        """Of the text, without the events of probability zero."""

        def estimate(order: int, count: Any, total: Any, types: Any = 1, covered: Any = 0) -> Any:
            level = model._level(order)
            formula: Any = level.estimator.rule(History((), types, total, covered), level)
            return formula(count, 1)

        _, formula, level = model._step(())
        unigram: Any = formula
        floor = [model._uniform] * level.estimator.backs_off
        logs = [times * log10(unigram(count, *floor)) for count, times in self._unigrams.items()]
        for order, (times, *seen) in self._seen.items():
            logs.append(_weighted(times, estimate(order, *seen)) if times else 0)
        for order, (times, *passed) in self._passed.items():
            if times:
                types, total, mean, below = passed
                each = estimate(order - 1, mean, below) if order > 2 else unigram(mean, *floor)
                logs.append(_weighted(times, estimate(order, 0, total, types, types * each)))
        return fsum(logs)


def _weighted(times: Iterable[int], factors: Iterable[float]) -> float:
    return fsum(map(mul, times, map(log10, factors)))
