"""Running an estimator's formula over many n-grams. All scoring happens in this one loop."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import repeat
from operator import and_
from typing import Any

from ..arithmetic import Number
from .packing import Key
from .table import Table

Formula = Callable[..., Number]
Choice = tuple[Formula, tuple[Any, ...]]
"""A formula, and its arguments after `count` and `lower`."""
Rule = Callable[[Key, list[Any]], Choice]
"""What to use for a context, given its followers' counts."""

_WORTH_REMEMBERING = 32  # followers


class Step:
    """An estimator at one order: a table of counts, and a rule for each of its contexts."""

    def __init__(self, table: Table, rule: Rule, counts_suffice: bool = False) -> None:
        self.table = table
        self.rule = rule
        self._counts_suffice = counts_suffice  # the rule does not look at which context it is
        self._by_count: dict[int, Choice] = {}  # for contexts with one follower, or none
        self._by_context: dict[Key, Choice] = {}  # for those with many

    def choice(self, context: Key) -> Choice:
        _, counts = self.table.followers(context)
        return self.rule(context & self.table.mask, counts)

    def estimate(self, ngrams: Iterable[Key], lowers: Iterable[Number]) -> list[Number]:
        """Each n-gram's formula(count, lower, *numbers), as the rule gives them for its context.

        It is fastest on n-grams grouped by context, since it looks one up only when it changes.
        """
        table, rule, by_count, by_context = self.table, self.rule, self._by_count, self._by_context
        packing = table.packing
        top, word_mask = packing.top, packing.word_mask
        if table.order < packing.order:
            ngrams = map(and_, ngrams, repeat(table.mask))
        results = []
        context = limit = -1
        for key, lower in zip(ngrams, lowers):
            if not context <= key <= limit:
                limit = key | word_mask
                context = limit - word_mask
                keys, values = table.shards[(key >> top) % table.size]
                at = first = last = bisect_left(keys, context)
                only = 0  # most contexts have one follower, with this count, or none
                if first < len(keys) and keys[first] <= limit:
                    only = values[first]
                    last += 1
                    if last < len(keys) and keys[last] <= limit:
                        last = bisect_right(keys, limit, last)
                several = last - first > 1
                if self._counts_suffice and not several:
                    if only not in by_count:
                        by_count[only] = rule(context, values[first:last])
                    formula, numbers = by_count[only]
                elif last - first < _WORTH_REMEMBERING:
                    formula, numbers = rule(context, values[first:last])
                else:
                    if context not in by_context:
                        by_context[context] = rule(context, values[first:last])
                    formula, numbers = by_context[context]
            if several:
                at = bisect_left(keys, key, first, last - 1)
            count = values[at] if first < last and keys[at] == key else table.absent
            results.append(formula(count, lower, *numbers))
        return results
