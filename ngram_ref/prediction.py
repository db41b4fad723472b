"""Ranking and sampling the next word, without a pass over the vocabulary.

In any context, the words that were seen there have probabilities of their own, and all the others
have the shorter context's, scaled by one factor. So we work on the seen words alone, once for each
context, and reach the others through the shorter context.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from heapq import merge
from itertools import accumulate, islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from .arithmetic import Number
from .counting.lexicon import END_ID, FIRST_WORD_ID
from .counting.packing import Key
from .counting.scoring import Step

if TYPE_CHECKING:
    from .model import Model

Entry = tuple[Any, Any, int, Number]
"""A candidate as it sorts: its negated probability, its place among equals, its id, and P."""


def rank(probability: Number) -> Any:
    """A key that sorts the likeliest first."""
    if isinstance(probability, Fraction):
        return -float(probability), -probability  # most comparisons end at the float
    return -float(f"{probability:.11e}")  # rounding error must not break a true tie


class Predictor:
    def __init__(self, model: "Model") -> None:
        self.model = model
        self.words = model.packing.lexicon.words
        self.candidates = [*range(FIRST_WORD_ID, len(self.words)), *[END_ID][: model.ends]]
        self.alphabetical = sorted(self.candidates, key=self.words.__getitem__)
        self.place = {word: place for place, word in enumerate(self.alphabetical)}
        self._levels: dict[tuple[int, Key], _Level] = {}
        self._unigrams: list[Entry] = []
        self._first_seen: dict[int, dict[Key, int]] = {}

    def ranking(self, context: Sequence[str]) -> Iterator[tuple[str, Number]]:
        """Every possible next word, the likeliest first, each found only when it is asked for."""
        by_place = self.model.conventions.ties == "alphabetical"
        uniform, place = self.model.uniform, rank(self.model.uniform)
        entries: Iterator[Entry] = (
            (place, self.tie(0, word, word), word, uniform)
            for word in (self.alphabetical if by_place else self.candidates)
        )
        for level in self._levels_of(context):
            entries = merge(level.ranked, level.unseen(entries))
            if level.step.table.order == 1:  # it has seen nearly every word: look for the rest once
                self._unigrams = self._unigrams or list(entries)
                entries = iter(self._unigrams)
        return ((self.words[word], p) for _, _, word, p in entries if p)

    def sample(self, context: Sequence[str], chance: float) -> str | None:
        """The word at which the running sum of probabilities, alphabetically, passes chance."""
        levels, uniform = self._levels_of(context), float(self.model.uniform)

        def running_sum(place: int) -> float:
            total = (place + 1) * uniform
            for level in levels:
                places, sums, weight = level.running_sums
                total = sums[bisect_right(places, place)] + weight * total
            return total

        places = range(len(self.alphabetical))
        total = running_sum(len(places) - 1)
        if total <= 0:
            return None
        place = bisect_right(places, chance * total, hi=len(places) - 1, key=running_sum)
        return self.words[self.alphabetical[place]]

    def tie(self, order: int, ngram: Key, word: int) -> Any:
        """A key that sorts equals. First-seen puts the words seen after more context first."""
        if self.model.conventions.ties == "alphabetical":
            return self.place[word]
        if order not in self._first_seen:
            self._first_seen[order] = self.model.first_seen(order) if order else {}
        return -order, self._first_seen[order].get(ngram, 0), word == END_ID, word

    def _levels_of(self, context: Sequence[str]) -> list["_Level"]:
        key, steps = self.model.packing.context(context), self.model.steps(len(context) + 1)
        levels = []
        for step in steps:
            name = step.table.order, key & step.table.mask
            if name not in self._levels:
                self._levels[name] = _Level(self, step, name[1])
            levels.append(self._levels[name])
        return levels


class _Level:
    """One context's own words, and the factor by which it scales all others."""

    def __init__(self, predictor: Predictor, step: Step, context: Key) -> None:
        model = predictor.model
        self.predictor, self.step, self.context = predictor, step, context
        counts = {
            key: count
            for key, count in zip(*step.table.followers(context))
            if key - context in predictor.place
        }
        self.keys = list(counts)
        self.words = [key - context for key in self.keys]
        self.seen = set(self.words)
        self.lowers = list(islice(model.lowers(self.keys, step.table.order), len(self.keys)))
        # With 1/V below them all, words with the same count are alike, and are estimated once.
        over_uniform = step.table.order == 1 or not model.recursive
        self.kinds = list(counts.values()) if over_uniform else self.keys
        examples = dict(zip(self.kinds, self.keys))
        self.by_kind = dict(zip(examples, step.estimate(examples.values(), self.lowers)))
        self.probabilities = list(map(self.by_kind.__getitem__, self.kinds))
        (self.weight,) = model.passed_on(step, [context])

    @cached_property
    def ranked(self) -> list[Entry]:
        tie, order = self.predictor.tie, self.step.table.order
        ties = [tie(order, key, word) for key, word in zip(self.keys, self.words)]
        rank_once = cache(rank)
        ranks = {kind: rank_once(probability) for kind, probability in self.by_kind.items()}
        entries = zip(map(ranks.get, self.kinds), ties, self.words, self.probabilities)
        return sorted(entries, key=itemgetter(0, 1))

    def unseen(self, below: Iterator[Entry]) -> Iterator[Entry]:
        if not self.weight:
            return
        formula, numbers = self.choice
        for _, tie, word, lower in below:
            if word not in self.seen:
                probability = formula(self.step.table.absent, lower, *numbers)
                yield rank(probability), tie, word, probability

    @cached_property
    def choice(self) -> Any:
        return self.step.choice(self.context)

    @cached_property
    def running_sums(self) -> tuple[list[int], list[float], float]:
        """The seen words' places, the running sum of what they have of their own, the weight."""
        weight, place = float(self.weight), self.predictor.place
        own = sorted(
            (place[word], float(probability) - weight * float(lower))
            for word, probability, lower in zip(self.words, self.probabilities, self.lowers)
        )
        sums = accumulate((extra for _, extra in own), initial=0.0)
        return [place for place, _ in own], list(sums), weight
