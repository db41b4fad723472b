"""Every n-gram of a model that backs off, with its probability and its back-off weight."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from operator import add, and_, mul
from typing import Any

from ..core.arithmetic import Number
from ..core.model import Listed
from .lexicon import START_ID
from .packing import Key
from .scoring import FEW, Scorer

_Line = tuple[list[Number], list[Number], Number]
"""A formula is linear in `shorter`: each follower's base and slope, and an unseen word's slope."""
_ListedShard = tuple[Sequence[Key], list[Number], dict[Key, Number]]
"""Keys, their probabilities, and the weight of each context, under its key as an n-gram."""


def listing(scorers: list[Scorer], predicts_start: bool) -> Iterator[Listed]:
    """From each order's scorer, the lowest first."""
    packing = scorers[0].table.packing
    keys = list(range(START_ID, len(packing.lexicon.words)))
    texts, found = packing.lexicon.words[START_ID:], scorers[0].estimate(keys)
    found[0] *= predicts_start
    shorter = [dict(zip(keys, found))]
    for order, scorer in enumerate(scorers[1:], 2):
        shards = _whole_table(scorer, shorter)
        weights: dict[Key, Number] = {}
        for *_, more in shards:
            weights |= more
        backoffs: list[Any] = list(map(weights.get, keys))
        last = [place for place, weight in enumerate(backoffs) if weight is None]  # none follows
        contexts = [packing.as_context(keys[place]) for place in last]
        for place, weight in zip(last, scorer.estimate(contexts, repeat(1))):
            backoffs[place] = weight
        yield texts, found, backoffs
        shorter = [dict(zip(*shard[:2])) for shard in shards if order < len(scorers)]
        keys = list(chain.from_iterable(shard[0] for shard in shards))
        found = list(chain.from_iterable(shard[1] for shard in shards))
        texts = [*chain(*(map(" ".join, packing.unpack(each, order)) for each, *_ in shards))]
    yield texts, found, []


def _whole_table(scorer: Scorer, shorter: list[dict[Key, Number]]) -> list[_ListedShard]:
    """`shorter` has the probabilities of the order below, shard by shard. Nothing is looked up."""
    table, as_ngram, known = scorer.table, scorer.table.packing.as_ngram, dict[Any, _Line]()
    mask, context_mask = table.packing.mask(table.order - 1), table.packing.context_mask

    def listed(index: int) -> _ListedShard:
        keys, counts = table[index]
        below = [*map(shorter[index % len(shorter)].__getitem__, map(and_, keys, repeat(mask)))]
        bases: list[Number] = []
        slopes: list[Number] = []
        weights, first = {}, 0
        for context, size in Counter(map(and_, keys, repeat(context_mask))).items():
            last = first + size
            name = counts[first] if size == 1 else tuple(counts[first:last])
            if not (line := known.get(name)):
                own = counts[first:last]
                line = _line(scorer.call(context, own, below[first:last]), own)
                if size <= FEW and scorer.alike:
                    known[name] = line
            bases += line[0]
            slopes += line[1]
            weights[as_ngram(context)], first = line[2], last
        return keys, list(map(add, bases, map(mul, slopes, below))), weights

    table.shards()
    return scorer.on_two_cores(listed, range(table.size), table.is_large)


def _line(formula: Any, counts: list[int]) -> _Line:
    base = {count: formula(count, 0) for count in set(counts)}
    slope = {count: formula(count, 1) - base[count] for count in base}
    bases, slopes = (list(map(each.__getitem__, counts)) for each in (base, slope))
    return bases, slopes, formula(0, 1)
