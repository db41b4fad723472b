"""The n-grams of one order, sorted, each with a value: its count, or its given probability.

Sorted lists take less memory than a dictionary, and a context's followers lie side by side in
them. A table is cut into shards by the context's nearest word, so that each shard can be sorted
within the processor's cache, and the same shard of the order below derived from it alone.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any

from .packing import Key, Packing

_KEYS_PER_SHARD = 1024


Shard = tuple[list[Key], list[Any]]
"""Sorted keys, and their values."""


def shard_count(keys: int, order: int) -> int:
    return 1 + keys // _KEYS_PER_SHARD if order > 1 else 1


def sorted_shard(values: Mapping[Key, Any]) -> Shard:
    keys = sorted(values)
    return keys, list(map(values.__getitem__, keys))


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
        shards = [sorted_shard(part) for part in parts]
        return cls(packing, order, size, shards.__getitem__, absent=None)

    def __iter__(self) -> Iterator[Shard]:
        return map(self.shards.__getitem__, range(self.size))

    def keys(self) -> list[Key]:
        return list(chain.from_iterable(keys for keys, _ in self))

    def values(self) -> list[Any]:
        return list(chain.from_iterable(values for _, values in self))

    @cached_property
    def count_of_counts(self) -> Counter[int]:
        """How many n-grams have each count."""
        return Counter(self.values())

    def followers(self, context: Key) -> Shard:
        context &= self.mask
        keys, values = self.shards[(context >> self.packing.top) % self.size]
        first = bisect_left(keys, context)
        last = bisect_right(keys, context | self.packing.word_mask, first)
        return keys[first:last], values[first:last]

    def get(self, key: Key) -> Any:
        key &= self.mask
        keys, values = self.shards[(key >> self.packing.top) % self.size]
        at = bisect_left(keys, key)
        return values[at] if at < len(keys) and keys[at] == key else self.absent


def split_by_shard(packing: Packing, values: Mapping[Key, Any], size: int) -> list[dict[Key, Any]]:
    parts: list[dict[Key, Any]] = [{} for _ in range(size)]
    top = packing.top
    for key, value in values.items():
        parts[(key >> top) % size][key] = value
    return parts
