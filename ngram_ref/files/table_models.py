"""Models from tables, which refuse whatever their table cannot tell."""

from collections import Counter
from collections.abc import Iterable, Iterator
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
from ..core.text.markers import END, MARKERS, START, UNKNOWN, Ngram
from ..engine.training import build
from ..listed import LISTED, ListedModel, as_listed
from .tables import GivenTable


class _FromTable(Model):
    def __init__(self, counts: Counts, settings: Settings, exact: bool, table: GivenTable) -> None:
        self._table = table
        super().__init__(counts, settings, exact)

    def _known(self, token: str) -> str:
        """A word that an excerpt leaves out is not unknown to the corpus, only to us."""
        word = super()._known(token)
        if self._table.totals is not None and word == UNKNOWN != token:
            raise NgramError(f"The table is an excerpt, and leaves out {quoted(token)}. Add it.")
        return word

    def _estimate(self, word: str, context: Ngram) -> Number:
        if word != START and not self._tells(word, context):
            hint = "Add its row and column."
            if word == END and END not in self._table.words:
                hint = f"Add a column for {END}, or leave it out with `end=0`."
            elif not context:
                hint = f"Give a context in `after` or, to score a sentence, a row for {START}."
            missing = conditional((*context, word))
            raise NgramError(f"{self._table.name} does not give {missing}. {hint}")
        return super()._estimate(word, context)

    def _tells(self, word: str, context: Ngram) -> bool:
        row, is_listed = self._table.rows.get(context), isinstance(self, ListedModel)
        if self._table.totals is None:
            return row is not None or UNKNOWN in context
        # An empty cell is a count of zero, but a probability not given.
        return row is not None and word in (row if is_listed else self._table.words)

    def _candidates(self) -> list[str]:
        if self._table.totals is not None:
            raise NgramError(
                f"{self._table.name} shows only some of the words, so we cannot tell which are "
                "likeliest. Give the whole table, not an excerpt."
            )
        return super()._candidates()


class _Probabilities(_FromTable, ListedModel):
    def _lists(self, marker: str) -> bool:
        return marker in self._table.words

    def _step(self, context: Ngram) -> Step:
        return Step(self.counts.after(context), partial(as_listed), self._level(len(context) + 1))


class _RowSums(Model):
    """A table tells how often a context occurs only by the sum of its row."""

    def _total(self, context: Ngram, counts: Iterable[int]) -> int:
        return sum(counts)


class _CountExcerpt(_FromTable):
    def _total(self, context: Ngram, counts: Iterable[int]) -> int:
        return int((self._table.totals or {}).get(context, 0))


def table_conventions(table: GivenTable, asked: Conventions) -> Conventions:
    """The padding that the table shows. An excerpt may simply have left the markers out."""
    starts = max(context.count(START) for context in table.rows)
    whole = table.totals is None
    if starts:
        asked = replace(asked, start="n-1" if starts > 1 else 1)
    elif whole:
        asked = replace(asked, start=0)
    return replace(asked, end=0) if whole and END not in table.words else asked


def _words(table: GivenTable) -> list[str]:
    words = [*table.words, *(word for context in table.rows for word in context)]
    return [word for word in words if word not in MARKERS]


def _cells(table: GivenTable) -> Iterator[tuple[Ngram, Number]]:
    """Column by column, so that each context's followers stand in the table's order."""
    place = {word: len(table.words) if word == END else n for n, word in enumerate(table.words)}
    cells = [((*c, word), n) for c, row in table.rows.items() for word, n in row.items() if n]
    return iter(sorted(cells, key=lambda cell: place[cell[0][-1]]))


def probability_model(table: GivenTable, conventions: Conventions) -> Model:
    listed = Counts(dict(_cells(table)), table.order, _words(table))  # type: ignore[arg-type]
    settings = Settings(table.order, Smoothing(LISTED, {}), conventions)
    return _Probabilities(listed, settings, True, table)


def table_counts(table: GivenTable, settings: Settings) -> Counts:
    """The lower orders come from the table's n-grams, without their first words."""
    order, (starts, _) = settings.order, settings.padding
    if order > table.order or (order < table.order and table.totals is not None):
        raise NgramError(f"{table.name} has counts of order {table.order}. Leave out `order`.")
    counts: Counter[Ngram] = Counter()
    sentences = 0
    for ngram, times in _cells(table):
        sentences += int(times) * (ngram[-2:-1] == (START,))
        for length in range(1, min(len(ngram), order) + 1):
            counts[ngram[-length:]] += int(times)
    for length in range(1, min(starts, order) + 1):
        counts[(START,) * length] = sentences * (starts - length + 1)
    return Counts(+counts, order, _words(table))


def count_model(table: GivenTable, counts: Counts, settings: Settings, exact: bool) -> Model:
    estimator = settings.smoothing.estimator
    size, columns = settings.conventions.vocab_size, len({*table.words} - {START})
    if size and size < columns and settings.uses_vocabulary_size:
        raise NgramError(
            f"{table.name} has {columns} words, so with V = {size} a row would sum to more than "
            f"one. Give a `vocab_size` of at least {columns}."
        )
    if table.totals is None:
        if settings.conventions.denominator != "occurrences":
            return build(counts, settings, exact)
        if END not in table.words:
            raise NgramError(
                f"{table.name} has no {END} column, so we cannot tell how often a context occurs. "
                "Add one, or leave out `denominator`."
            )
        return _RowSums(counts, settings, exact)
    if estimator.backs_off:
        raise NgramError(
            f"{table.name} shows only some of the counts, and {estimator.name} needs all those of "
            "the lower orders. Use mle, add-one or add-k, or give the whole table."
        )
    if settings.uses_vocabulary_size and settings.conventions.vocab_size is None:
        raise NgramError(
            f"{table.name} shows only some of the words, so V is unknown. Give it in `vocab_size`."
        )
    return _CountExcerpt(counts, settings, exact, table)
