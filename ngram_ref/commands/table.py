"""`table`: P(word | context) for every n-gram seen, or for every n-gram of some words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import chain, groupby, islice, product
from operator import itemgetter, mul
from typing import Any

from ..errors import NgramError
from ..labels import label
from ..limits import check_cells
from ..model import Model
from ..report import Heading, HeatMap, Report, Table
from ..text.markers import END, START
from ..training import CountedModel
from .models import Models, model_options
from .options import ALL_ROWS, FORMAT, OUTPUT, PLOT, WORKSHEET, Option
from .remarks import model_report, remark_on_contexts, remark_on_model, remark_on_words
from .request import Request

EXAMPLE = "table corpus.txt --smoothing add-one --words i want to eat"
OPTIONS = {
    "table": [Option("words", "these rows and columns, unseen pairs too", "WORD", many=True)],
    **model_options(),
    "teaching": WORKSHEET,
    "output": [FORMAT, OUTPUT, PLOT, ALL_ROWS],
}
Ngram = tuple[str, ...]
_BATCH = 5000
_MATRIX_COLUMNS, _MATRIX_ROWS, _MATRIX_LETTERS = 12, 60, 72
_PLOTTED = 16


def report(request: Request) -> Report:
    models = Models(request)
    model = models.model()
    words = [models.word(model, each, "--words") for each in request.get("words") or []]
    grid = _Grid(model, list(dict.fromkeys(words)))
    report = model_report("Conditional probabilities", models, model)
    report.fields["rows"] = report.sheet = grid.table()
    report.plot = grid.heat_map
    if request.get("blank") or request.get("answers"):
        from .worksheets import table_worksheet

        return table_worksheet(report, models, model)
    report.blocks += grid.matrices() or [report.sheet]
    remark_on_words(report, model, words)
    remark_on_contexts(report, model, grid.contexts[:_MATRIX_ROWS] if words else [])
    if isinstance(model, CountedModel) and model.smoothing.name.startswith(("katz", "modified")):
        grid.visit_contexts()
    remark_on_model(report, models, model)
    return report


class _Grid:
    def __init__(self, model: Model, words: list[str]) -> None:
        self.model, self.words = model, words
        self.counted = model if isinstance(model, CountedModel) else None
        self.columns = ["ngram", "count", "probability", "reconstituted"]
        if not self.counted:
            self.columns = ["ngram", "probability"]
        check_cells("The table", len(words) ** model.order)
        self.predicted = [word for word in words if word != START]
        leading = [word for word in words if word != END]
        self.contexts = [
            context
            for context in (product(leading, repeat=model.order - 1) if words else [])
            if START not in context[context.count(START) :]
        ]

    @cached_property
    def weights(self) -> dict[Ngram, Any]:
        """The n-grams that the model lists, each with its count or its given probability."""
        model = self.model
        weights: dict[Ngram, Any] = {}
        # With fewer than n-1 <s>, a sentence's first words have shorter contexts.
        for order in range(
            min(model.starts + 1, model.order) if model.starts else model.order, model.order + 1
        ):
            table = self.counted.setup.raw(order) if self.counted else model.step(order).table
            listed = zip(model.packing.unpack(table.keys(), order), table.values())
            weights |= {n: w for n, w in listed if order == model.order or n[0] == START}
        return weights

    def ngrams(self) -> Iterator[Ngram]:
        if not self.words:
            return iter(sorted(self.weights))
        return ((*context, word) for context in self.contexts for word in self.predicted)

    def table(self) -> Table:
        size = len(self.contexts) * len(self.predicted) if self.words else len(self.weights)
        return Table(self.columns, lambda: self.rows(self.ngrams()), size, self._top_rows)

    def _top_rows(self, top: int) -> Iterator[Sequence[Any]]:
        if self.words:
            return self.rows(islice(self.ngrams(), top))
        least = min(nlargest(top, self.weights.values()))
        frequent = sorted((-w, ngram) for ngram, w in self.weights.items() if w >= least)
        return self.rows(map(itemgetter(1), frequent[:top]))

    def rows(self, ngrams: Iterator[Ngram]) -> Iterator[Sequence[Any]]:
        for order, group in groupby(ngrams, len):
            while batch := list(islice(group, _BATCH)):
                keys = list(map(self.model.packing.pack, batch))
                probabilities = self.model.estimate(keys, order)
                if self.counted:
                    counts = map(self.counted.setup.raw(order).get, keys)
                    totals = self.counted.context_counts(keys, order)
                    yield from zip(batch, counts, probabilities, map(mul, probabilities, totals))
                else:
                    yield from zip(batch, probabilities)

    def visit_contexts(self) -> None:
        """Rows are computed only as they are printed, too late to tell the fallbacks they use."""
        assert self.counted
        rough = CountedModel(self.counted.counts, self.counted.smoothing, self.model.conventions)
        for order, group in groupby(sorted({n[:-1] for n in self.ngrams()}, key=len), len):
            rough.estimate(sorted(map(rough.packing.context, group)), order + 1)
        self.counted.setup.fallbacks |= rough.setup.fallbacks

    def _axes(self, most_rows: int, most_columns: int) -> tuple[list[Ngram], list[str], bool]:
        """The contexts and words of a matrix, the most frequent first; and whether that is all."""
        contexts, words = self.contexts, self.predicted
        if not self.words:
            by_context: Counter[Ngram] = Counter()
            by_word: Counter[str] = Counter()
            for ngram, weight in self.weights.items():
                by_context[ngram[:-1]] += weight
                by_word[ngram[-1]] += weight
            del by_word[START]
            contexts = sorted(by_context, key=lambda each: (-by_context[each], each))
            words = sorted(by_word, key=lambda each: (-by_word[each], each))
        whole = len(contexts) <= most_rows and len(words) <= most_columns
        contexts, words = contexts[:most_rows], words[:most_columns]
        if not self.words:
            place = self.model.packing.lexicon.id_of  # as the source has them, and <s> first
            contexts.sort(key=lambda context: list(map(place, context)))
            words.sort(key=lambda word: (word == END, place(word)))
        return contexts, words, whole

    def _cell(self, context: Ngram, word: str) -> dict[str, Any]:
        try:
            return dict(zip(self.columns, next(self.rows(iter([(*context, word)])))))
        except NgramError:  # an excerpt leaves it out
            if self.words:
                raise
            return {}

    def matrices(self) -> list[Any]:
        """A matrix for each column, where there is a context and the whole fits on a page."""
        if self.model.order == 1 or (not self.words and len(self.weights) > 12 * _MATRIX_ROWS):
            return []
        contexts, words, whole = self._axes(_MATRIX_ROWS, _MATRIX_COLUMNS)
        if not (whole and words) or sum(max(len(w), 4) for w in words) > _MATRIX_LETTERS:
            return []
        cells = [[self._cell(context, word) for word in words] for context in contexts]
        for cell in chain(*cells):
            if "reconstituted" in cell:  # these are compared with counts, so decimals serve best
                cell["reconstituted"] = float(cell["reconstituted"])
        titles = {"count": "Counts", "probability": "P(column | row)"}
        if self.counted and self.counted.smoothing.name != "mle":
            titles["reconstituted"] = "Reconstituted counts: the probability times the row's count"
        blocks: list[Any] = []
        for column in filter(titles.__contains__, self.columns):
            rows = [[c, *(cell.get(column) for cell in row)] for c, row in zip(contexts, cells)]
            header = ["", *(label([word]) for word in words)]
            blocks += [Heading(titles[column]), Table(header, rows, matrix=True)]
        return blocks

    def heat_map(self) -> HeatMap:
        contexts, words, whole = self._axes(_PLOTTED, _PLOTTED)
        part = "" if whole else f", for the {'first' if self.words else 'most frequent'} words"
        cells = [[self._cell(c, word).get("probability") for word in words] for c in contexts]
        labels = [label([word]) for word in words]
        return HeatMap(f"P(column | row){part}", list(map(label, contexts)), labels, cells)
