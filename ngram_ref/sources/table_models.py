"""Models from tables, which refuse whatever their table cannot tell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from ..arithmetic import Number
from ..conventions import Conventions
from ..counting.counts import Counts
from ..counting.lexicon import UNKNOWN_ID, Lexicon
from ..counting.packing import Key, Packing
from ..counting.table import Table
from ..errors import NgramError, quoted
from ..given import GivenModel
from ..lab import Ngram
from ..labels import conditional
from ..model import Model
from ..prediction import Predictor
from ..results import Predictions
from ..smoothing.catalogue import Smoothing
from ..text.markers import END, START, UNKNOWN
from ..training import CountedModel
from .tables import GivenTable


class _ExcerptLexicon(Lexicon):
    """A word that an excerpt leaves out is not unknown to the corpus, only to us."""

    def __missing__(self, token: str) -> int:
        id_ = super().__missing__(token)
        if id_ == UNKNOWN_ID:
            raise NgramError(f"The table is an excerpt, and leaves out {quoted(token)}. Add it.")
        return id_


class _FromTable(Model):
    table: GivenTable

    def estimate(self, ngrams: Sequence[Key], order: int) -> list[Number]:
        for ngram in self.packing.unpack(ngrams, order):
            if not self.tells(ngram):
                raise NgramError(
                    f"{self.table.name} does not give {conditional(ngram)}. {self._hint(ngram)}"
                )
        return super().estimate(ngrams, order)

    def _hint(self, ngram: Ngram) -> str:
        if ngram[-1] == END and END not in self._columns:
            return f"Add a column for {END}, or leave it out with --end 0."
        if len(ngram) == 1:
            return f"Give a context with --after or, to score a sentence, a row for {START}."
        return "Add its row and column."

    def tells(self, ngram: Ngram) -> bool:
        row = self.table.rows.get(ngram[:-1])
        if self.table.totals is None:
            return row is not None or UNKNOWN in ngram[:-1]
        # An empty cell is a count of zero, but a probability not given.
        cells = self._columns if isinstance(self, CountedModel) else row or ()
        return row is not None and ngram[-1] in cells

    def predict(self, after: Iterable[str] = (), top: int = 5) -> Predictions:
        context = self.context(after)
        if self.table.totals is None:
            self.probability((*context, self.table.words[-1]))  # refuses a context with no row
        return super().predict(context, top)

    @cached_property
    def _columns(self) -> set[str]:
        return set(self.table.words)

    @cached_property
    def _predictor(self) -> Predictor:
        if self.table.totals is not None:
            raise NgramError(
                f"{self.table.name} is an excerpt, so it cannot tell which words are likeliest. "
                "Give the whole table, without <total>."
            )
        return Predictor(self)


class _Probabilities(_FromTable, GivenModel):
    pass


class _CountExcerpt(_FromTable, CountedModel):
    pass


def table_conventions(table: GivenTable, asked: Conventions) -> Conventions:
    """The padding that the table shows. An excerpt may simply have left the markers out."""
    starts = max(context.count(START) for context in table.rows)
    whole = table.totals is None
    if starts:
        asked = replace(asked, start="n-1" if starts > 1 else 1)
    elif whole:
        asked = replace(asked, start=0)
    return replace(asked, end=0) if whole and END not in table.words else asked


def _lexicon(table: GivenTable) -> Lexicon:
    kind = Lexicon if table.totals is None else _ExcerptLexicon
    words = [*table.words, *(word for context in table.rows for word in context)]
    return kind.of(words)


def probability_model(table: GivenTable, conventions: Conventions) -> Model:
    packing = Packing(_lexicon(table), table.order)
    listed: list[dict[Key, Number]] = [{} for _ in range(table.order)]
    for context, row in table.rows.items():
        listed[len(context)].update({packing.pack((*context, w)): p for w, p in row.items() if p})
    tables = [Table.of(packing, order, values) for order, values in enumerate(listed, 1)]
    markers = [marker for marker in (END, UNKNOWN) if marker in table.words]
    model = _Probabilities(packing, conventions, markers, tables)
    model.table = table
    return model


def table_counts(table: GivenTable, order: int, conventions: Conventions) -> Counts:
    if order > table.order or (order < table.order and table.totals is not None):
        raise NgramError(f"{table.name} has counts of order {table.order}. Leave out --order.")
    given = {
        (*context, word): int(count)
        for context, row in table.rows.items()
        for word, count in row.items()
        if count
    }
    return Counts.of_table(_lexicon(table), given, order, conventions.padding(order))


def count_model(
    table: GivenTable, counts: Counts, smoothing: Smoothing, conventions: Conventions, exact: bool
) -> CountedModel:
    if table.totals is None:
        if conventions.denominator == "occurrences" and END not in table.words:
            raise NgramError(
                f"{table.name} has no {END} column, so it cannot tell how often a context occurs. "
                "Add one, or leave out --denominator."
            )
        return CountedModel(counts, smoothing, conventions, exact)
    if smoothing.estimator.recursive:
        raise NgramError(
            f"{table.name} is an excerpt, and cannot tell the lower orders that {smoothing.name} "
            "needs. Use mle, add-one or add-k, or give the whole table without <total>."
        )
    if smoothing.name != "mle" and conventions.vocab_size is None:
        raise NgramError(f"{table.name} is an excerpt, and cannot tell V. Give --vocab-size.")
    totals = {counts.packing.context(context): int(n) for context, n in table.totals.items()}
    model = _CountExcerpt(counts, smoothing, conventions, exact, totals)
    model.table = table
    return model
