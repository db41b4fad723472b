"""Ranking and sampling the next word, without a pass over the vocabulary.

In any context, the words that were seen there have probabilities of their own, and all the others
follow the shorter context's in the same order. So we work on the seen words alone, once for each
context, and reach the others through the shorter context.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from heapq import merge
from itertools import accumulate
from operator import itemgetter
from typing import Any

from ..core.arithmetic import Number, likeliest_first
from ..core.model import Model
from ..core.text.markers import Ngram

Entry = tuple[Any, Any, str, Number]
"""A candidate as it sorts: its rank by probability, its place among equals, the word, and P."""


class _Seen:
    """The candidates that one context had, and what it gives all the others."""

    def __init__(self, estimate: Callable[[Any, Number], Number], unseen_count: Any) -> None:
        self.estimate, self.unseen_count = estimate, unseen_count
        self.probabilities: dict[str, Number] = {}
        self.shorter: list[Number] = []
        self.ranked: list[Entry] | None = None
        self.sums: tuple[list[int], list[float], float, float] | None = None

    def unseen(self, below: Iterator[Entry]) -> Iterator[Entry]:
        for _, tie, word, shorter in below:
            if word not in self.probabilities:
                probability = self.estimate(self.unseen_count, shorter)
                if not probability:
                    return
                yield likeliest_first(probability), tie, word, probability


class LargeModel(Model):
    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self._candidates())

    @cached_property
    def _place(self) -> dict[str, int]:
        return dict(zip(self._alphabetical, range(len(self._alphabetical))))

    @cached_property
    def _remembered(self) -> dict[Ngram, _Seen]:
        return {}

    def _seen(self, context: Ngram) -> _Seen:
        if context in self._remembered:
            return self._remembered[context]
        followers, formula, level = self._step(context)
        backs_off, zero = level.estimator.backs_off, self._number(0)

        def estimate(count: Any, shorter: Number) -> Number:
            if backs_off:
                return formula(count, shorter) if formula else shorter
            return formula(count) if formula else zero

        seen = _Seen(formula if formula and backs_off else estimate, followers[""])
        words = list(filter(self._place.__contains__, followers))
        counts = list(map(followers.__getitem__, words))
        if context and backs_off:
            below = self._seen(context[1:]).probabilities
            seen.shorter = [below.get(word) or self._estimate(word, context[1:]) for word in words]
            probabilities = map(seen.estimate, counts, seen.shorter)
        else:  # words with the same count are alike, and are estimated once
            seen.shorter = [self._uniform] * len(words)
            by_count = {count: seen.estimate(count, self._uniform) for count in set(counts)}
            probabilities = map(by_count.__getitem__, counts)
        seen.probabilities = dict(zip(words, probabilities))
        self._remembered[context] = seen
        return seen

    def _ranking(self, context: Ngram) -> Iterator[tuple[str, Number]]:
        """Each word is found only when it is asked for."""
        by_place = self._conventions.ties == "alphabetical"
        words = self._alphabetical if by_place else self._candidates()
        entries: Iterator[Entry] = (
            (None, place if by_place else (0, place), word, self._uniform)
            for place, word in enumerate(words)
        )
        for each in reversed(self._contexts(context)):
            seen = self._seen(each)
            if seen.ranked is None:
                seen.ranked = self._ranked(each, seen, by_place)
                if not each:  # it has seen nearly every word, so look for the rest just once
                    seen.ranked = list(merge(seen.ranked, seen.unseen(entries)))
            entries = merge(seen.ranked, seen.unseen(entries)) if each else iter(seen.ranked)
        return ((word, p) for _, _, word, p in entries if p)

    def _ranked(self, context: Ngram, seen: _Seen, by_place: bool) -> list[Entry]:
        ties: Any = self._place
        if not by_place:
            ties = {w: (-1 - len(context), n) for n, w in enumerate(self._used.first_seen(context))}
        words, probabilities = seen.probabilities.keys(), seen.probabilities.values()
        ranks = map(cache(likeliest_first), probabilities)
        entries = zip(ranks, map(ties.get, words), words, probabilities)
        return sorted(entries, key=itemgetter(0, 1))

    def _sample(self, context: Ngram, chance: float) -> str | None:
        levels = [self._running_sums(each) for each in reversed(self._contexts(context))]

        def running_sum(place: int) -> float:
            total = (place + 1) * uniform
            for places, sums, base, weight in levels:
                total = sums[bisect_right(places, place)] + base * (place + 1) + weight * total
            return total

        uniform, last = float(self._uniform), len(self._alphabetical) - 1
        if (total := running_sum(last)) <= 0:
            return None
        return self._alphabetical[bisect_right(range(last), chance * total, key=running_sum)]

    def _running_sums(self, context: Ngram) -> tuple[list[int], list[float], float, float]:
        """An unseen word gets base + weight × shorter. Sum what the seen ones have beyond that."""
        seen = self._seen(context)
        if seen.sums is None:
            base, whole = (float(seen.estimate(seen.unseen_count, self._number(p))) for p in (0, 1))
            weight, place = whole - base, self._place
            beyond = sorted(
                (place[word], float(probability) - base - weight * float(shorter))
                for (word, probability), shorter in zip(seen.probabilities.items(), seen.shorter)
            )
            sums = accumulate((extra for _, extra in beyond), initial=0.0)
            seen.sums = [each for each, _ in beyond], list(sums), base, weight
        return seen.sums
