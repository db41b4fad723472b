"""Ranking and sampling the next word, without a pass over the vocabulary.

In any context, the words that were seen there have probabilities of their own, and all the others
follow the shorter context's in the same order. So we work on the seen words alone, once for each
context, and reach the others through the shorter context.

That needs an unseen word's probability to be a line in `shorter` that does not fall. Where an
edited formula gives anything else, the plain model's pass over the vocabulary is used.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from heapq import merge
from itertools import accumulate, groupby, takewhile
from math import isclose
from operator import itemgetter
from typing import Any, NamedTuple

from ..core.arithmetic import Number, likeliest_first
from ..core.model import Model
from ..core.text.markers import Ngram
from .symbolic import Line, as_line, attempt

Entry = tuple[Any, Any, str, Number]
"""A candidate as it sorts: its rank by probability, its place among equals, the word, and P."""

_NO_WORD = ""  # no word is empty, so this has the count of an unseen word


class _RunningSums(NamedTuple):
    """One context's probabilities, as a line in `shorter` plus an extra for each seen word."""

    places: list[int]  # of the seen words in the alphabet, in order
    extras: list[float]  # extras[n] is the sum for the first n of them
    intercept: float
    slope: float


class _Distribution:
    """What one context gives the words that followed it, and what it gives all the others."""

    def __init__(
        self,
        seen: dict[str, Number],  # each seen word's probability
        shorter: list[Number],  # and the same words' in the shorter context
        unseen: Callable[[Number], Number],  # any other word's, from the shorter context's
        line: Line,  # which `unseen` follows
    ) -> None:
        self.seen = seen
        self.shorter = shorter
        self.unseen = unseen
        self.line = line
        self.ranked: list[Entry] | None = None
        self.sums: _RunningSums | None = None

    def unseen_entries(self, below: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the unseen words with their probabilities here, in the order that they come."""
        for _, tie, word, shorter in below:
            if word not in self.seen:
                probability = self.unseen(shorter)
                yield likeliest_first(probability), tie, word, probability


def _with_ties_sorted(entries: Iterator[Entry]) -> Iterator[Entry]:
    """Sort each run of entries that have the same rank."""
    for _, equals in groupby(entries, key=itemgetter(0)):
        yield from sorted(equals)


class LargeModel(Model):
    """A model with a large vocabulary."""

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self._candidates())

    @cached_property
    def _place(self) -> dict[str, int]:
        """Each candidate's place in the alphabet."""
        return dict(zip(self._alphabetical, range(len(self._alphabetical))))

    @cached_property
    def _cached_distributions(self) -> dict[Ngram, _Distribution | None]:
        return {}

    # ---- One context

    def _distributions(self, context: Ngram) -> list[tuple[Ngram, _Distribution]]:
        """Return each context that is consulted, shortest first, with its distribution.

        The list is empty if the formula of any of them rules out this file's shortcut.
        """
        cached = self._cached_distributions
        found = []
        distribution = None
        for each in reversed(self._contexts(context)):
            if each not in cached:
                cached[each] = self._distribution(each, below=distribution)
            distribution = cached[each]
            if distribution is None:
                return []
            found.append((each, distribution))
        return found

    def _formula_at(self, context: Ngram) -> Callable[[Any, Number], Number]:
        """Return the context's formula as one that always takes `count` and `shorter`."""
        _, formula, level = self._step(context)
        if level.estimator.backs_off:
            return formula or (lambda _count, shorter: shorter)
        if formula:
            return lambda count, _shorter: formula(count)
        return lambda _count, _shorter: self._number(0)

    def _distribution(self, context: Ngram, below: _Distribution | None) -> _Distribution | None:
        """Estimate the context's seen words. Return None if the shortcut would be wrong here."""
        followers = self._step(context).followers
        estimate = self._formula_at(context)
        unseen = partial(estimate, followers[_NO_WORD])
        line = attempt(as_line, unseen)
        if line is None or line.intercept < 0 or line.slope < 0:
            return None
        example = unseen(self._uniform)
        if not isclose(example, line.intercept + line.slope * self._uniform):
            return None  # the formula treats real numbers differently, as with `isinstance`

        words = list(filter(self._place.__contains__, followers))
        counts = list(map(followers.__getitem__, words))
        if below is None:  # words with the same count are alike, and are estimated once
            shorter = [self._uniform] * len(words)
            by_count = {count: estimate(count, self._uniform) for count in set(counts)}
            probabilities = list(map(by_count.__getitem__, counts))
        else:
            known = below.seen
            shorter = [known.get(word) or self._estimate(word, context[1:]) for word in words]
            probabilities = list(map(estimate, counts, shorter))

        # Running sums must not fall, and the ranks of floats and of fractions do not compare.
        if probabilities and min(probabilities) < 0:
            return None
        kinds = {type(example), *map(type, probabilities)}
        if not all(issubclass(kind, self._number) for kind in kinds):
            return None
        return _Distribution(dict(zip(words, probabilities)), shorter, unseen, line)

    # ---- Ranking

    def _ranking(self, context: Ngram) -> Iterator[tuple[str, Number]]:
        """Merge each context's seen words with the ranking below, as far as the caller reads."""
        distributions = self._distributions(context)
        if not distributions:
            return super()._ranking(context)
        entries = self._uniform_entries()
        for depth, (each, distribution) in enumerate(distributions):
            unseen = distribution.unseen_entries(entries)
            if depth > 0 and distribution.line.intercept:
                unseen = _with_ties_sorted(unseen)  # a constant can make different words equal
            if distribution.ranked is None:
                distribution.ranked = self._seen_entries(each, distribution)
                if not each:  # the unigrams have nearly every word, so rank the rest just once
                    distribution.ranked = list(merge(distribution.ranked, unseen))
            entries = merge(distribution.ranked, unseen) if each else iter(distribution.ranked)
        ranking = ((word, probability) for _, _, word, probability in entries)
        return takewhile(itemgetter(1), ranking)  # the words of probability zero come last

    def _uniform_entries(self) -> Iterator[Entry]:
        """Yield every candidate with 1/V, in the order that breaks ties."""
        if self._conventions.ties == "alphabetical":
            for place, word in enumerate(self._alphabetical):
                yield None, place, word, self._uniform
        else:
            for place, word in enumerate(self._candidates()):
                yield None, (0, place), word, self._uniform

    def _seen_entries(self, context: Ngram, distribution: _Distribution) -> list[Entry]:
        """Return the context's seen words, the likeliest first."""
        ties: dict[str, Any] = self._place
        if self._conventions.ties != "alphabetical":
            priority = -1 - len(context)  # a word seen after a longer context comes first
            first_seen = self._used.first_seen(context)
            ties = {word: (priority, place) for place, word in enumerate(first_seen)}
        words = distribution.seen.keys()
        probabilities = distribution.seen.values()
        ranks = map(cache(likeliest_first), probabilities)
        entries = zip(ranks, map(ties.get, words), words, probabilities)
        return sorted(entries)

    # ---- Sampling

    def _sample(self, context: Ngram, chance: float) -> str | None:
        """Find the plain model's word by a binary search on the running sum."""
        distributions = self._distributions(context)
        if not distributions:
            return super()._sample(context, chance)
        levels = [self._running_sums(distribution) for _, distribution in distributions]
        uniform = float(self._uniform)

        def running_sum(place: int) -> float:
            """Add up the probabilities of the words up to this place in the alphabet."""
            words = place + 1
            total = words * uniform
            for places, extras, intercept, slope in levels:
                total = extras[bisect_right(places, place)] + intercept * words + slope * total
            return total

        last = len(self._alphabetical) - 1
        total = running_sum(last)
        if total <= 0:
            return None
        return self._alphabetical[bisect_right(range(last), chance * total, key=running_sum)]

    def _running_sums(self, distribution: _Distribution) -> _RunningSums:
        """Add up, alphabetically, what the seen words have beyond the line of the unseen ones."""
        if distribution.sums is None:
            intercept = float(distribution.line.intercept)
            slope = float(distribution.line.slope)
            places = list(map(self._place.__getitem__, distribution.seen))
            rows = zip(places, distribution.seen.values(), distribution.shorter)
            extras = {
                place: float(probability) - intercept - slope * float(shorter)
                for place, probability, shorter in rows
            }
            places.sort()
            sums = list(accumulate(map(extras.__getitem__, places), initial=0.0))
            distribution.sums = _RunningSums(places, sums, intercept, slope)
        return distribution.sums
