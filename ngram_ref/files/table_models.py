"""Build models from tables. Such a model refuses a question that its table cannot answer."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ..core.arithmetic import Number
from ..core.conventions import Conventions
from ..core.counts import Counts
from ..core.errors import NgramError, quoted
from ..core.estimators.smoothing import Smoothing
from ..core.model import Model, Step
from ..core.settings import Settings
from ..core.text.display import conditional
from ..core.text.markers import END, START, UNKNOWN, Ngram
from ..listed import LISTED, ListedModel, as_listed
from ..training import build
from .table_excerpts import CountExcerpt, InterpolatedProbabilities
from .tables import GivenTable


class _Probabilities(ListedModel):
    """A model whose probabilities are the table's cells. It refuses where the table gives none."""

    def __init__(self, counts: Counts, settings: Settings, exact: bool, table: GivenTable) -> None:
        self._table = table
        super().__init__(counts, settings, exact)

    def _known(self, token: str) -> str:
        """Refuse a word that an excerpt leaves out. The corpus may have it, so it is not <unk>."""
        word = super()._known(token)
        is_excerpt = self._table.totals is not None
        if is_excerpt and word == UNKNOWN and token != UNKNOWN:
            raise NgramError(f"The table is an excerpt, and leaves out {quoted(token)}. Add it.")
        return word

    def _estimate(self, word: str, context: Ngram) -> Number:
        if word != START and not self._has_cell(word, context):
            hint = "Add its row and column."
            if word == END and END not in self._table.words:
                hint = f"Add a column for {END}, or leave it out with `end=0`."
            elif not context:
                hint = f"Give a context in `after` or, to score a sentence, a row for {START}."
            missing = conditional((*context, word))
            raise NgramError(f"{self._table.name} does not give {missing}. {hint}")
        return super()._estimate(word, context)

    def _has_cell(self, word: str, context: Ngram) -> bool:
        """Tell whether the table determines the word's probability after this context."""
        row = self._table.rows.get(context)
        if self._table.totals is None:
            return row is not None or UNKNOWN in context
        # In an excerpt, an empty cell is a probability that is not given.
        return row is not None and word in row

    def _candidates(self) -> list[str]:
        self._table.check_is_whole()
        return super()._candidates()

    def _lists(self, marker: str) -> bool:
        return marker in self._table.words

    def _step(self, context: Ngram) -> Step:
        return Step(self.counts.after(context), partial(as_listed), self._level(len(context) + 1))


class _RowSums(Model):
    """A model that takes the sum of a context's row as the number of times it occurs."""

    def _total(self, context: Ngram, counts: Iterable[int]) -> int:
        return sum(counts)


def table_conventions(table: GivenTable, asked: Conventions) -> Conventions:
    """Adjust the conventions to the padding that the table shows.

    A missing marker proves nothing in an excerpt, which may simply have left it out.
    """
    conventions = asked
    is_whole = table.totals is None
    starts = max(context.count(START) for context in table.rows)
    if starts > 1:
        conventions = replace(conventions, start="n-1")
    elif starts == 1:
        conventions = replace(conventions, start=1)
    elif is_whole:
        conventions = replace(conventions, start=0)
    if is_whole and END not in table.words:
        conventions = replace(conventions, end=0)
    return conventions


def _cells(table: GivenTable) -> list[tuple[Ngram, Number]]:
    """Return the n-gram and the number of each non-zero cell.

    They come column by column, with </s> last, so that a context's followers keep the table's
    order.
    """
    column_of = {word: column for column, word in enumerate(table.words)}
    column_of[END] = len(table.words)

    def column(cell: tuple[Ngram, Number]) -> int:
        ngram, _ = cell
        return column_of[ngram[-1]]

    cells: list[tuple[Ngram, Number]] = []
    for context, row in table.rows.items():
        for word, value in row.items():
            if value:
                cells.append(((*context, word), value))
    return sorted(cells, key=column)


def probability_model(table: GivenTable, asked: Settings) -> Model:
    """Build a model that gives the table's probabilities as they are, or interpolates them."""
    order = asked.order if asked.smoothing.weights else table.order
    listed = Counts(dict(_cells(table)), order, table.vocabulary)  # type: ignore[arg-type]
    if asked.smoothing.weights:
        return InterpolatedProbabilities.of(listed, asked, table)
    settings = Settings(order, Smoothing(LISTED, {}), asked.conventions)
    return _Probabilities(listed, settings, exact=True, table=table)


def table_counts(table: GivenTable, settings: Settings) -> Counts:
    """Derive the counts of every order. A lower order drops the first words of the n-grams."""
    order = settings.order
    starts, _ = settings.padding
    if order > table.order or (order < table.order and table.totals is not None):
        raise NgramError(f"{table.name} has counts of order {table.order}. Leave out `order`.")
    counts: Counter[Ngram] = Counter()
    sentences = 0
    for ngram, value in _cells(table):
        count = int(value)
        if len(ngram) > 1 and ngram[-2] == START:  # its last word opens a sentence
            sentences += count
        for length in range(1, min(len(ngram), order) + 1):
            counts[ngram[-length:]] += count
    # No cell predicts <s>, so the runs of <s> are counted from the number of sentences.
    for length in range(1, min(starts, order) + 1):
        counts[(START,) * length] = sentences * (starts - length + 1)
    positive_counts = +counts  # unary plus drops a Counter's zeros
    return Counts(positive_counts, order, table.vocabulary)


def count_model(table: GivenTable, counts: Counts, settings: Settings, exact: bool) -> Model:
    """Build a model from a table of counts. Refuse settings that need more than it gives."""
    size = settings.conventions.vocab_size
    columns = len(set(table.words) - {START})
    if size and size < columns and settings.uses_vocabulary_size:
        raise NgramError(
            f"{table.name} has {columns} words, so with V = {size} a row would sum to more than "
            f"one. Give a `vocab_size` of at least {columns}."
        )
    if table.totals is not None:
        return CountExcerpt(settings, exact, table)
    if settings.conventions.denominator != "occurrences":
        return build(counts, settings, exact)
    if END not in table.words:
        raise NgramError(
            f"{table.name} has no {END} column, so we cannot tell how often a context occurs. "
            "Add one, or leave out `denominator`."
        )
    return _RowSums(counts, settings, exact)
