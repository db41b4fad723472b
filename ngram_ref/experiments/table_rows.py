"""The rows of a model's table, each computed only when it is printed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice, product
from typing import Any

from ..core.errors import check_cells
from ..core.model import Model
from ..core.text.display import in_order, most_frequent
from ..core.text.markers import END, START, Ngram
from ..engine.training import build
from ..listed import ListedModel
from ..reports.blocks import Row, Table

_BATCH = 5000


class TableRows:
    """With `words`, a row for every n-gram of them. Without, for each that the model lists."""

    def __init__(self, model: Model, words: list[str]) -> None:
        check_cells("The table", len(words) ** model.order)
        self.model, self.words = model, words
        self.is_counted = not isinstance(model, ListedModel)
        self.columns = ["ngram", "count", "probability", "reconstituted"]
        if not self.is_counted:
            self.columns = ["ngram", "probability"]
        self.predicted = [word for word in words if word != START]
        crosses = model.settings.conventions.boundaries == "cross"
        leading = [word for word in words if word != END or crosses]
        contexts = product(leading, repeat=model.order - 1) if words else ()
        self.contexts = [each for each in contexts if START not in each[each.count(START) :]]
        self._context_count = cache(model.context_count)

    @cached_property
    def listed(self) -> dict[Ngram, Any]:
        """Each n-gram with its count or its given probability."""
        model, (starts, _) = self.model, self.model.settings.padding
        counts = model.counts if START in model.markers else model.counts.without_start
        found: dict[Ngram, Any] = {}
        # With fewer than n-1 <s>, a sentence's first words have shorter contexts.
        for order in range(starts + 1, model.order) if starts else ():
            found |= {n: value for n, value in counts.of_order(order).items() if n[0] == START}
        return found | counts.of_order(model.order)

    def _rows(self, top: int | None = None) -> Iterator[Row]:
        if self.words:
            return self.rows(islice(((*c, w) for c in self.contexts for w in self.predicted), top))
        return self.rows(most_frequent(self.listed, top) if top else in_order(self.listed))

    def table(self) -> Table:
        size = len(self.contexts) * len(self.predicted) if self.words else len(self.listed)
        return Table(self.columns, self._rows, size, top=self._rows)

    def rows(self, ngrams: Iterable[Ngram]) -> Iterator[Row]:
        model, ngrams = self.model, iter(ngrams)
        count = model.count if self.words else lambda n: self.listed.get(n) or model.count(n)
        by_counts: dict[Any, Row] = {}
        while batch := list(islice(ngrams, _BATCH)):
            if not self.is_counted:
                given = {} if self.words else self.listed
                yield from ((n, given.get(n, p)) for n, p in zip(batch, model.probabilities(batch)))
                continue
            pairs = [(count(ngram), self._context_count(ngram[:-1])) for ngram in batch]
            # Fractions are slow, and with no shorter context a row depends on its counts alone.
            kinds: list[Any] = pairs
            if self.words or model.settings.smoothing.estimator.backs_off:
                kinds, by_counts = batch, {}
            new = {k: each for k, each in zip(kinds, zip(batch, pairs)) if k not in by_counts}
            estimates = model.probabilities([ngram for ngram, _ in new.values()])
            for (kind, (_, (times, total))), p in zip(new.items(), estimates):
                by_counts[kind] = times, p, p * total
            yield from ((ngram, *by_counts[kind]) for ngram, kind in zip(batch, kinds))

    def with_fallbacks(self) -> Model:
        """A model that has met all those of the table. The report names them before its rows."""
        model, smoothing = self.model, self.model.settings.smoothing
        contexts: Iterable[Ngram] = [(END,) * (model.order - 1)]
        if smoothing.estimator.uses_covered:  # its corner cases depend on counts alone
            quick = smoothing._replace(estimator=smoothing.estimator._replace(uses_covered=False))
            model = build(model.counts, replace(model.settings, smoothing=quick))
            contexts = self.contexts or dict.fromkeys(ngram[:-1] for ngram in self.listed)
        if smoothing.estimator.fallbacks:
            model.probabilities([(*context, END) for context in contexts])
        return model
