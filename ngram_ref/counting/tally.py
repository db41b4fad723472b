"""Counting the longest n-gram that ends at each word of a text: for training, and for testing."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from .packing import Key, Packing
from .table import Shard, sorted_shard


def tally(
    packing: Packing, stream: Sequence[int], starts: int, size: int
) -> tuple[list[Shard], dict[int, dict[Key, int]]]:
    """Those of the full order, in shards; and by order, the shorter ones that open a sentence."""
    parts = [packing.key_store() for _ in range(size)]
    openings: list[Key] = []
    packing.deal(stream, starts, [part.append for part in parts], openings.append)
    shards = [sorted_shard(Counter(parts.pop())) for _ in range(size)]
    return shards[::-1], packing.by_order(Counter(openings))


def events(packing: Packing, stream: Sequence[int], starts: int, size: int) -> dict[int, Shard]:
    """By order, a test text's distinct n-grams, grouped by context, and how often each occurs.

    Cut into as many shards as the model's table, they visit each of its shards just once.
    """
    shards, openings = tally(packing, stream, starts, size if len(stream) > 8 * size else 1)
    groups = {order: sorted_shard(counts) for order, counts in openings.items()}
    keys, counts = (list(chain(*column)) for column in zip(*shards))
    return groups | {packing.order: (keys, counts)}
