"""The n-grams of one order, sorted, each with its count.

Sorted lists take less memory than a dictionary, and a context's followers lie side by side in
them. A table is cut into shards by the context's nearest word, so that each shard can be sorted
within the processor's cache, and the same shard of the order below derived from it alone.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from operator import iadd
from typing import Any, cast

from .lexicon import BREAK
from .packing import Key, Packing
from .process import on_two_cores

_KEYS_PER_SHARD = 1024
_MANY_SHARDS = 200  # enough to repay a second process


Shard = tuple[Sequence[Key], list[int]]
"""Sorted keys, and their counts."""


def shard_count(keys: int, order: int) -> int:
    return 1 + keys // _KEYS_PER_SHARD if order > 1 else 1


def _repays_two_cores(packing: Packing, size: int) -> bool:
    return size > _MANY_SHARDS and packing.is_compact


def sorted_shard(packing: Packing, values: Mapping[Key, int]) -> Shard:
    keys = sorted(values)
    return packing.key_store(keys), list(map(values.__getitem__, keys))


class SortedNgrams(dict[int, Shard]):
    """The shards of one order, each built when it is first needed."""

    def __init__(
        self,
        packing: Packing,
        order: int,
        size: int,
        build: Callable[[int], Shard],
        source: "SortedNgrams | None" = None,  # the table that `build` reads
    ) -> None:
        self.packing, self.order, self.size = packing, order, size
        self.build, self.source = build, source
        self.mask = packing.mask(order)

    @property
    def is_large(self) -> bool:
        return _repays_two_cores(self.packing, self.size)

    def __missing__(self, index: int) -> Shard:
        self[index] = self.build(index)
        return self[index]

    def shards(self) -> list[Shard]:
        if missing := [index for index in range(self.size) if index not in self]:
            if self.source is not None:
                self.source.shards()
            self.update(zip(missing, on_two_cores(self.build, missing, self.is_large)))
        return list(map(self.__getitem__, range(self.size)))

    def all_keys(self) -> list[Key]:
        return list(chain.from_iterable(keys for keys, _ in self.shards()))

    def all_counts(self) -> list[int]:
        return list(chain.from_iterable(counts for _, counts in self.shards()))

    @cached_property
    def count_of_counts(self) -> Counter[int]:
        return Counter(chain.from_iterable(counts for _, counts in self.shards()))

    def followers(self, context: Key) -> Shard:
        keys, counts = self[(context >> self.packing.top) % self.size]
        first = bisect_left(keys, context)
        last = bisect_right(keys, context | self.packing.word_mask, first)
        return keys[first:last], counts[first:last]

    def count(self, key: Key) -> int:
        keys, counts = self[(key >> self.packing.top) % self.size]
        at = bisect_left(keys, key)
        return counts[at] if at < len(keys) and keys[at] == key else 0


def count_longest(
    packing: Packing, stream: Sequence[int], starts: int, size: int
) -> tuple[Callable[[int], Shard], dict[int, dict[Key, int]]]:
    """Count the longest n-gram that ends at each word of a text.

    Those of the full order come in shards, each counted when it is first asked for. The shorter
    ones, which open a sentence, come by order.
    """

    def routed(half: slice) -> list[Any]:
        parts = [packing.key_store() for _ in range(size + 1)]
        *stores, short = (part.append for part in parts)
        packing.route_ngrams(islice(stream, half.start, half.stop), starts, stores, short)
        return parts

    pays = _repays_two_cores(packing, size)
    middle = stream.index(BREAK, len(stream) // 2) + 1 if stream else 0
    halves = on_two_cores(routed, [slice(middle), slice(middle, None)], pays)
    *parts, openings = map(iadd, *halves)

    def shard(index: int) -> Shard:
        if type(part := parts[index]) is not tuple:
            part = parts[index] = sorted_shard(packing, Counter(part))
        return cast(Shard, part)

    return shard, packing.by_order(Counter(openings))
