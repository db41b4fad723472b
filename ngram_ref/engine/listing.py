"""Every n-gram of a model that backs off, with its probability and its back-off weight."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from operator import and_
from typing import Any, NamedTuple

from ..core.arithmetic import Number
from ..core.model import Listed
from .lexicon import START_ID
from .packing import Key
from .scoring import FEW, BoundFormula, Scorer


class _ListedShard(NamedTuple):
    keys: Sequence[Key]
    probabilities: list[Number]
    weights: dict[Key, Number]  # each context's back-off weight, under its key as an n-gram


def listing(scorers: list[Scorer], predicts_start: bool) -> Iterator[Listed]:
    """Yield each order's n-grams, probabilities and weights. `scorers` starts with order 1's."""
    unigrams = scorers[0]
    packing = unigrams.table.packing
    keys = list(range(START_ID, len(packing.lexicon.words)))
    texts = packing.lexicon.words[START_ID:]
    if predicts_start:
        probabilities = unigrams.estimate(keys)
    else:
        probabilities = [unigrams.level.number(0), *unigrams.estimate(keys[1:])]
    shorter = [dict(zip(keys, probabilities))]
    for order, scorer in enumerate(scorers[1:], 2):
        # An n-gram's weight is that of a context one order up, so each order is yielded late.
        shards = _list_table(scorer, shorter)
        yield texts, probabilities, _backoff_weights(keys, scorer, shards)
        shorter = []
        keys = []
        probabilities = []
        texts = []
        for shard in shards:
            if order < len(scorers):
                shorter.append(dict(zip(shard.keys, shard.probabilities)))
                keys += shard.keys
            probabilities += shard.probabilities
            texts += map(" ".join, packing.unpack(shard.keys, order))
    yield texts, probabilities, []


def _backoff_weights(keys: list[Key], above: Scorer, shards: list[_ListedShard]) -> list[Number]:
    """Return each n-gram's weight as a context, given the scorer and shards of the order above."""
    known: dict[Key, Number] = {}
    for shard in shards:
        known |= shard.weights
    weights: list[Any] = list(map(known.get, keys))
    never_followed = [place for place, weight in enumerate(weights) if weight is None]
    contexts = [above.table.packing.as_context(keys[place]) for place in never_followed]
    ones = repeat(above.level.number(1))
    for place, weight in zip(never_followed, above.estimate(contexts, shorter=ones)):
        weights[place] = weight
    return weights


def _pass_on(_count: int, shorter: Number) -> Number:
    """The formula of a context for which the rule has none."""
    return shorter


def _list_table(scorer: Scorer, shorter: list[dict[Key, Number]]) -> list[_ListedShard]:
    """Estimate every n-gram of one order. `shorter` has the order below, shard by shard."""
    table = scorer.table
    bits = table.packing.bits
    top = table.packing.top
    context_mask = table.packing.context_mask
    shorter_mask = table.packing.mask(table.order - 1)
    one = scorer.level.number(1)
    # The formula and the weight that contexts with the same few counts share.
    shared: dict[int | tuple[int, ...], tuple[BoundFormula, Number]] = {}

    def list_shard(index: int) -> _ListedShard:
        keys, counts = table[index]
        shorter_keys = map(and_, keys, repeat(shorter_mask))
        below = list(map(shorter[index % len(shorter)].__getitem__, shorter_keys))
        sizes = Counter(map(and_, keys, repeat(context_mask)))  # each context's followers
        formulas = []  # one for each n-gram
        weights = {}
        first = 0
        for context, size in sizes.items():
            last = first + size
            name = counts[first] if size == 1 else tuple(counts[first:last])
            found = shared.get(name)
            if found is None:
                formula = scorer.bind(context, counts[first:last], below[first:last]) or _pass_on
                found = formula, formula(0, one)
                if size <= FEW and scorer.shares_formulas:
                    shared[name] = found
            formula, weight = found
            weights[context << bits & context_mask | context >> top] = weight  # as_ngram, inlined
            if size == 1:  # as most are, and this is quicker
                formulas.append(formula)
            else:
                formulas += [formula] * size
            first = last
        rows = zip(formulas, counts, below)
        probabilities = [formula(count, estimate) for formula, count, estimate in rows]
        return _ListedShard(keys, probabilities, weights)

    table.shards()  # else each process would build them
    return scorer.on_two_cores(list_shard, range(table.size), pays=table.is_large)
