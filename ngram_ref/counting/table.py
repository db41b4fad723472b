"""The n-grams of one order, sorted, each with a value: its count, or its given probability.

Sorted arrays take a fifth of a dictionary's memory, and a context's followers lie side by side in
them. A table is cut into shards by the context's nearest word, so that each shard can be sorted
within the processor's cache, and the same shard of the order below derived from it alone.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableSequence, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..arithmetic import Number
from .packing import Key, Packing

Formula = Callable[..., Number]
Rule = Callable[[Key, list[Any]], tuple[Formula, tuple[Any, ...]]]
"""Given a context and its followers' counts: the formula, and its numbers for that context."""

_KEYS_PER_SHARD = 1024
_WORTH_REMEMBERING = 32  # followers


class Shard(NamedTuple):
    keys: Sequence[Key]
    values: list[Any]


def shard_count(keys: int, order: int) -> int:
    return 1 + keys // _KEYS_PER_SHARD if order > 1 else 1


def key_store(packing: Packing, keys: Iterable[Key] = ()) -> MutableSequence[Key]:
    return array("Q", list(keys)) if packing.bits * packing.order <= 64 else list(keys)


def tally_shard(packing: Packing, keys: Iterable[Key]) -> Shard:
    counts = Counter(sorted(keys))
    return Shard(key_store(packing, counts), list(counts.values()))


def sorted_shard(packing: Packing, values: Mapping[Key, Any]) -> Shard:
    keys = sorted(values)
    return Shard(key_store(packing, keys), list(map(values.__getitem__, keys)))


class _Shards(dict[int, Shard]):
    """Each shard is built when it is first needed."""

    def __init__(self, build: Callable[[int], Shard]) -> None:
        self.build = build

    def __missing__(self, index: int) -> Shard:
        self[index] = self.build(index)
        return self[index]


class Table:
    def __init__(
        self,
        packing: Packing,
        order: int,
        size: int,
        build: Callable[[int], Shard],
        absent: int | None = 0,
    ) -> None:
        self.packing = packing
        self.order = order
        self.size = size  # in shards
        self.shards = _Shards(build)
        self.absent = absent  # the value of an n-gram that is not listed
        self.mask = packing.mask(order)

    @classmethod
    def of(cls, packing: Packing, order: int, values: Mapping[Key, Any]) -> "Table":
        """A table of given values, in which an n-gram that is not listed has None."""
        size = shard_count(len(values), order)
        parts = split_by_shard(packing, values, size)
        shards = [sorted_shard(packing, part) for part in parts]
        return cls(packing, order, size, shards.__getitem__, absent=None)

    def __iter__(self) -> Iterator[Shard]:
        return map(self.shards.__getitem__, range(self.size))

    def keys(self) -> list[Key]:
        return [key for shard in self for key in shard.keys]

    def values(self) -> list[Any]:
        return [value for shard in self for value in shard.values]

    @cached_property
    def count_of_counts(self) -> Counter[int]:
        """How many n-grams have each count."""
        return Counter(self.values())

    def followers(self, context: Key) -> Shard:
        context &= self.mask
        keys, values = self.shards[(context >> self.packing.top) % self.size]
        first = bisect_left(keys, context)
        last = bisect_right(keys, context | self.packing.word_mask, first)
        return Shard(keys[first:last], values[first:last])

    def get(self, key: Key) -> Any:
        key &= self.mask
        keys, values = self.shards[(key >> self.packing.top) % self.size]
        at = bisect_left(keys, key)
        return values[at] if at < len(keys) and keys[at] == key else self.absent

    def apply(
        self, rule: Rule, memory: dict[Key, Any], ngrams: Iterable[Key], lowers: Iterable[Any]
    ) -> list[Any]:
        """Each n-gram's formula(count, lower, *numbers), as the rule gives them for its context.

        This is the loop that all scoring runs in. It is fastest on sorted n-grams, because it
        looks a context up only when it changes.
        """
        shards, size, mask, absent = self.shards, self.size, self.mask, self.absent
        top, word_mask = self.packing.top, self.packing.word_mask
        results = []
        context = limit = -1
        for key, lower in zip(ngrams, lowers):
            key &= mask
            if key > limit or key < context:
                limit = key | word_mask
                context = limit - word_mask
                keys, values = shards[(key >> top) % size]
                first = bisect_left(keys, context)
                last = bisect_right(keys, limit, first)
                if last - first < _WORTH_REMEMBERING:
                    formula, numbers = rule(context, values[first:last])
                elif context in memory:
                    formula, numbers = memory[context]
                else:
                    formula, numbers = memory[context] = rule(context, values[first:last])
            if first < last and keys[at := bisect_left(keys, key, first, last - 1)] == key:
                results.append(formula(values[at], lower, *numbers))
            else:
                results.append(formula(absent, lower, *numbers))
        return results


def split_by_shard(packing: Packing, values: Mapping[Key, Any], size: int) -> list[dict[Key, Any]]:
    parts: list[dict[Key, Any]] = [{} for _ in range(size)]
    top = packing.top
    for key, value in values.items():
        parts[(key >> top) % size][key] = value
    return parts
