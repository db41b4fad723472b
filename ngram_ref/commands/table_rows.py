"""The rows of a model's table, each computed only when it is printed."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice, product
from typing import Any

from ..counting.packing import Key
from ..lab import Ngram
from ..labels import in_order, most_frequent
from ..limits import check_cells
from ..model import Model
from ..report import Row, Table
from ..text.markers import END, START
from ..training import CountedModel

_BATCH = 5000


class TableRows:
    """With `words`, a row for every n-gram of them. Without, for each that the model lists."""

    def __init__(self, model: Model, words: list[str]) -> None:
        check_cells("The table", len(words) ** model.order)
        self.model, self.words = model, words
        self.counted = model if isinstance(model, CountedModel) else None
        self.columns = ["ngram", "count", "probability", "reconstituted"]
        if not self.counted:
            self.columns = ["ngram", "probability"]
        self.predicted = [word for word in words if word != START]
        leading = [word for word in words if word != END]
        contexts = product(leading, repeat=model.order - 1) if words else ()
        self.contexts = [each for each in contexts if START not in each[each.count(START) :]]
        self._by_counts: dict[tuple[int, int], Row] = {}

    @cached_property
    def listed(self) -> dict[Ngram, Any]:
        """Each n-gram with its count or its given probability."""
        model = self.model
        found: dict[Ngram, Any] = {}
        # With fewer than n-1 <s>, a sentence's first words have shorter contexts.
        shortest = min(model.starts + 1, model.order) if model.starts else model.order
        for order in range(shortest, model.order + 1):
            table = self.counted.setup.raw(order) if self.counted else model.step(order).table
            entries = zip(model.packing.unpack(table.keys(), order), table.values())
            found |= {n: value for n, value in entries if order == model.order or n[0] == START}
        return found

    def _ngrams(self) -> Iterable[Ngram]:
        if not self.words:
            return in_order(self.listed)
        return ((*context, word) for context in self.contexts for word in self.predicted)

    def table(self) -> Table:
        def top(count: int) -> Iterable[Ngram]:
            return (
                islice(self._ngrams(), count) if self.words else most_frequent(self.listed, count)
            )

        size = len(self.contexts) * len(self.predicted) if self.words else len(self.listed)
        return Table(
            self.columns, lambda: self.rows(self._ngrams()), size, lambda n: self.rows(top(n))
        )

    def rows(self, ngrams: Iterable[Ngram]) -> Iterator[Row]:
        for order, group in groupby(ngrams, len):
            while batch := list(islice(group, _BATCH)):
                keys = list(map(self.model.packing.pack, batch))
                yield from ((n, *cells) for n, cells in zip(batch, self._cells(keys, order)))

    def _cells(self, keys: list[Key], order: int) -> Iterable[Row]:
        model = self.counted
        if not model:
            return zip(self.model.estimate(keys, order))
        if model.recursive or not model.counts.stream:
            estimates = model.estimate(keys, order)
            pairs = self._counts(model, keys, order)
            return [(count, p, p * total) for (count, total), p in zip(pairs, estimates)]
        # Fractions are slow, and here a row depends on its two counts alone.
        pairs = self._counts(model, keys, order)
        new = {pair: key for pair, key in zip(pairs, keys) if pair not in self._by_counts}
        for (count, total), p in zip(new, model.estimate(list(new.values()), order)):
            self._by_counts[count, total] = count, p, p * total
        return map(self._by_counts.__getitem__, pairs)

    @staticmethod
    def _counts(model: CountedModel, keys: list[Key], order: int) -> list[tuple[int, int]]:
        return list(zip(map(model.setup.raw(order).get, keys), model.context_counts(keys, order)))

    def find_fallbacks(self) -> None:
        """The report must name them before the rows are computed, so look ahead, in floats."""
        if not (model := self.counted):
            return
        model.steps(model.order)
        if model.smoothing.name == "katz":  # its fallbacks depend on the context
            rough = CountedModel(model.counts, model.smoothing, model.conventions)
            contexts = self.contexts or {ngram[:-1] for ngram in self.listed}
            for size, group in groupby(sorted(contexts, key=len), len):
                rough.estimate(sorted(map(model.packing.context, group)), size + 1)
            model.setup.fallbacks |= rough.setup.fallbacks
