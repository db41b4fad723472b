"""Models over large counts. Each overrides only what it can do in bulk."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from operator import and_, length_hint
from typing import Any

from ..core.arithmetic import Number, log10
from ..core.counts import Counts
from ..core.model import Listed, Model
from ..core.results import Evaluation, Events
from ..core.settings import Settings
from ..core.text.markers import START, Ngram, check_is_list
from .counts import ALL, PackedCounts
from .lexicon import BREAK, END_ID, UNKNOWN_ID, PlainIds, sentence_sums
from .listing import listing
from .packing import Key
from .prediction import LargeModel
from .process import collection_paused
from .scoring import Scorer
from .shards import Shard, count_longest, sorted_shard
from .tuning import Factors


@collection_paused()
def large_model(counts: Counts, settings: Settings, exact: bool, ready: bool) -> Model:
    if not isinstance(counts, PackedCounts):
        return LargeModel(counts, settings, exact)
    model = PackedModel(counts, settings, exact)
    for scorer in model._scorer(model.order).orders() if ready else ():
        scorer.table.shards()
    return model


class PackedModel(LargeModel):
    counts: PackedCounts
    _used: PackedCounts

    @cached_property
    def _scorers(self) -> dict[int, Scorer]:
        return {}

    def _scorer(self, order: int) -> Scorer:
        if order not in self._scorers:
            level = self._level(order)
            below: Scorer | Number = self._number(0)
            if level.estimator.backs_off:
                below = self._scorer(order - 1) if order > 1 else self._uniform
            occurrences = None
            applies = order > 1 and "denominator" in self._estimator.conventions
            if applies and self._conventions.denominator == "occurrences":
                occurrences = self.counts._text.table(order - 1, ALL)
            self._scorers[order] = Scorer(self._used._table(order), level, below, occurrences)
        return self._scorers[order]

    @cached_property
    def _quick(self) -> tuple[PlainIds, list[int], Callable[[Key], Number]]:
        packing = self.counts._text.packing
        ids = PlainIds(packing.lexicon, pads_fully=self._starts == self.order - 1)
        estimate = self._scorer(self.order).one_by_one()
        exactly = (lambda key: Fraction(estimate(key))) if self._number is Fraction else None
        return ids, packing.shifts[::-1], exactly or estimate

    def prob(self, word: str, after: Iterable[str] = ()) -> Number:
        """Ordinary words in a full context, as most calls have them, need no checks."""
        ids, shifts, estimate = self._quick
        if isinstance(after, (tuple, list)) and len(after) == len(shifts) and word != START:
            try:
                key, place = ids.get(word) or ids[word], 0  # the first is only quicker
                for token in after:
                    key += (ids.get(token) or ids[token]) << shifts[place]
                    place += 1  # noqa: SIM113  (quicker than zip)
                return estimate(key)
            except (KeyError, TypeError):
                pass
        return super().prob(word, after)

    def _may_search(self, ngrams: int) -> bool:
        return self.counts._text.may_search(self.order, self._used._kind, ngrams * self.order)

    def probabilities(self, ngrams: Iterable[Ngram]) -> list[Number]:
        packing, ngrams = self.counts._text.packing, list(ngrams)
        if self._may_search(len(ngrams)):
            return super().probabilities(ngrams)
        keys = list(map(packing.pack, ngrams))
        by_order: dict[int, list[Key]] = {}
        for key, ngram in zip(keys, ngrams):
            if ngram[-1] != START or START in self.markers:
                by_order.setdefault(len(ngram), []).append(key)
        found: dict[Key, Number] = {}
        for order, group in by_order.items():
            group.sort()
            found.update(zip(group, self._scorer(order).estimate_many(group)))
        return list(map(found.get, keys, repeat(self._number(0))))

    def listing(self) -> Iterator[Listed]:
        return listing(list(map(self._scorer, range(1, self.order + 1))), START in self.markers)

    def likelihood(self, sentences: list[list[str]]) -> Callable[[Model], float]:
        events = self._groups(self._encoded(sentences))  # found once, for every value that is tried
        if self._estimator.uses_covered:
            tables = [self._used._table(order) for order in range(1, self.order + 1)]
            factors = Factors(tables, events, has_floor=bool(self._scorer(1).estimate([0])[0]))
            if factors.most_types < len(tables[0].all_keys()):  # else the rule has a corner case
                return factors.log10

        def likelihood(model: Any) -> float:
            return Evaluation(model._scored(events, len(sentences)), 1).log10_without_zeros

        return likelihood

    @collection_paused()
    def evaluate(self, sentences: Iterable[Iterable[str]]) -> Evaluation:
        return super().evaluate(sentences)

    def _encoded(self, sentences: Iterable[Iterable[str]]) -> list[int]:
        crosses = self._conventions.boundaries == "cross"
        return self.counts._text.packing.lexicon.encode(sentences, self._ends, crosses)

    def _groups(self, stream: list[int]) -> dict[int, Shard]:
        """By order, a text's distinct n-grams, grouped by context, and how often each occurs."""
        # Cut into as many shards as the model's table, they visit each of its shards just once.
        packing, size = self.counts._text.packing, self._scorer(self.order).table.size
        size = size if len(stream) > 8 * size else 1
        shard, openings = count_longest(packing, stream, self._starts, size)
        scored = {} if self._conventions.first_words == "skip" else openings
        groups = {order: sorted_shard(packing, counts) for order, counts in scored.items()}
        keys, times = (list(chain(*column)) for column in zip(*map(shard, range(size))))
        return groups | {self.order: (keys, times)}

    def _events(self, sentences: Iterable[Iterable[str]]) -> Events:
        if self._may_search(1):
            sentences = list(sentences)
            if self._may_search(sum(map(length_hint, sentences))):
                return super()._events(sentences)
        stream = self._encoded(sentences)
        return self._scored(self._groups(stream), stream.count(BREAK))

    def _scored(self, groups: dict[int, Shard], sentences: int) -> Events:
        keys, times = (list(chain(*column)) for column in zip(*groups.values()))
        found = (self._scorer(order).estimate_many(group) for order, (group, _) in groups.items())
        mask = repeat(self.counts._text.packing.word_mask)
        unknown, ending = (map(id_.__eq__, map(and_, keys, mask)) for id_ in (UNKNOWN_ID, END_ID))
        return Events(list(chain(*found)), times, unknown, ending, sentences)

    @collection_paused()
    def log10_scores(self, sentences: Iterable[Iterable[str]]) -> list[float]:
        check_is_list(sentences)
        packing, text = self.counts._text.packing, list(sentences)
        stream = packing.lexicon.encode(text, self._ends)
        if stream.count(BREAK) < len(text):  # some have no words, and the stream leaves them out
            return super().log10_scores(text)
        logs: dict[Key, float] = {}
        for order, (keys, _) in self._groups(stream).items():
            logs.update(zip(keys, map(log10, self._scorer(order).estimate_many(keys))))
        factors = map(logs.get, packing.windows(stream, self._starts), repeat(0.0))
        return sentence_sums(stream, factors)
