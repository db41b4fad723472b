"""The recursion in bulk: an estimator's own rule and formulas, over many packed n-grams."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from inspect import signature
from itertools import chain, islice, repeat
from operator import and_, itemgetter
from types import FunctionType
from typing import Any, TypeVar

from ..core.arithmetic import Number, add_up
from ..core.estimators.estimator import History, Level
from .packing import Key
from .process import on_two_cores
from .shards import SortedNgrams

Call = Callable[..., Number] | None
"""A formula that lacks only `count` and `shorter`."""

T = TypeVar("T")
FEW = 6  # followers
_MANY_KEYS = 20_000  # enough to repay a second process


@cache
def _in_order(formula: Callable[..., Number], backs_off: bool) -> Callable[[Any], tuple[Any, ...]]:
    names = list(signature(formula).parameters)[1 + backs_off :]
    return itemgetter(*names) if names[1:] else lambda numbers: tuple(numbers.values())


class Scorer:
    """One order of a model."""

    def __init__(
        self,
        table: SortedNgrams,
        level: Level,
        below: "Scorer | Number",  # or the number that stands below the lowest order
        occurrences: SortedNgrams | None,  # where c(h) is looked up, if it is not a sum
    ) -> None:
        self.table, self.level, self.below, self.occurrences = table, level, below, occurrences
        # Most contexts have the same few small counts, and for most rules nothing else matters.
        self.alike = occurrences is None and not level.estimator.uses_covered
        self._calls: dict[Key | tuple[int, ...], Call] = {}

    def orders(self) -> list["Scorer"]:
        """This one, and each below it."""
        return [self, *self.below.orders()] if isinstance(self.below, Scorer) else [self]

    def on_two_cores(self, work: Callable[[Any], T], items: Sequence[Any], pays: bool) -> list[T]:
        """With the fallbacks that the second process has met, which would else be lost."""
        ours = [scorer.level.fallbacks for scorer in self.orders()]
        done = on_two_cores(lambda item: (work(item), ours), items, pays)
        for _, theirs in done[-2:]:
            for fallbacks, more in zip(ours, theirs):
                fallbacks |= more
        return [result for result, _ in done]

    def estimate_many(self, ngrams: Sequence[Key]) -> list[Number]:
        if len(ngrams) < _MANY_KEYS or not self.table.packing.is_compact:
            return self.estimate(ngrams)
        for scorer in self.orders():
            scorer.table.shards()  # else each process would build them
        halves = [ngrams[: len(ngrams) // 2], ngrams[len(ngrams) // 2 :]]
        return list(chain(*self.on_two_cores(self.estimate, halves, pays=True)))

    def call(self, context: Key, counts: list[int], shorter: Iterable[Number]) -> Call:
        """`shorter` has an estimate for each follower, and is read only if the rule asks."""
        level, table, estimator = self.level, self.occurrences, self.level.estimator
        total = sum(counts) if table is None else table.count(table.packing.as_ngram(context))
        covered = add_up(list(islice(shorter, len(counts)))) if estimator.uses_covered else 0
        formula = estimator.rule(History(counts, len(counts), level.number(total), covered), level)
        if formula is None:
            return None
        # A copy with the numbers as its defaults is called in a third of a partial's time.
        plain: Any = formula.func
        numbers = _in_order(plain, estimator.backs_off)(formula.keywords)
        return FunctionType(plain.__code__, plain.__globals__, None, numbers, plain.__closure__)

    def shorter(self, ngrams: Sequence[Key]) -> Iterable[Number]:
        if not isinstance(self.below, Scorer):
            return repeat(self.below)
        keys = list(map(and_, ngrams, repeat(self.below.table.mask)))
        if len(keys) < 8:  # too few to repay what follows
            return self.below.estimate(keys)
        distinct = list(dict.fromkeys(keys))  # without their first words, many are the same
        return map(dict(zip(distinct, self.below.estimate(distinct))).__getitem__, keys)

    def estimate(
        self, ngrams: Sequence[Key], shorter: Iterable[Number] | None = None
    ) -> list[Number]:
        """Fastest on n-grams grouped by context, since it looks one up only when it changes."""
        table, calls, alike = self.table, self._calls, self.alike
        top, word_mask, size = table.packing.top, table.packing.word_mask, table.size
        backs_off, uses_covered = self.level.estimator.backs_off, self.level.estimator.uses_covered
        results = []
        context = limit = -1
        name: int | tuple[int, ...]  # what its call is remembered under
        for key, below in zip(ngrams, self.shorter(ngrams) if shorter is None else shorter):
            if not context <= key <= limit:
                limit = key | word_mask
                context = limit - word_mask
                keys, counts = table[(key >> top) % size]
                at = first = last = bisect_left(keys, context)
                several, name = False, 0  # most contexts have one follower, or none
                if first < len(keys) and keys[first] <= limit:
                    name = counts[first]
                    last += 1
                    if last < len(keys) and keys[last] <= limit:
                        several, last = True, bisect_right(keys, limit, last)
                        name = tuple(counts[first:last]) if last - first <= FEW else ~context
                if not alike:
                    name = ~context
                if name not in calls:
                    lower = self.shorter(keys[first:last]) if uses_covered else ()
                    calls[name] = self.call(context, counts[first:last], lower)
                formula = calls[name]
            if formula is None:
                results.append(below)
                continue
            if several:
                at = bisect_left(keys, key, first, last - 1)
            count = counts[at] if first < last and keys[at] == key else 0
            results.append(formula(count, below) if backs_off else formula(count))
        return results

    def one_by_one(self) -> Callable[[Key], Number]:
        """For calls in no order. One search finds the n-gram and, mostly, its context too."""
        table, calls, call, packing = self.table, self._calls, self.call, self.table.packing
        top, word_mask, size = packing.top, packing.word_mask, table.size
        if self.level.estimator.backs_off or not self.alike:
            return lambda key: self.estimate((key,))[0]
        shards = table.shards()

        def estimate(key: Key) -> Number:
            keys, counts = shards[(key >> top) % size]
            first = last = bisect_left(keys, key)
            limit = key | word_mask
            count = 0
            if last < len(keys) and keys[last] == key:
                count = counts[last]
                last += 1
            name: Any = count
            if (first and keys[first - 1] | word_mask == limit) or (
                last < len(keys) and keys[last] <= limit
            ):  # the context has other followers
                if formula := calls.get(name := ~(limit - word_mask)):
                    return formula(count)
                first, last = bisect_left(keys, ~name, 0, first), bisect_right(keys, limit, last)
                name = tuple(counts[first:last]) if last - first <= FEW else name
            if not (formula := calls.get(name)):
                formula = calls[name] = call(limit - word_mask, counts[first:last], ())
            return formula(count) if formula else self.level.number(0)

        return estimate
