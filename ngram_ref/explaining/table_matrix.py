"""A model's table with a row for each context and a column for each word."""

from collections import Counter
from typing import Any

from ..core.errors import NgramError
from ..core.text.display import label, most_frequent
from ..core.text.markers import END, MARKERS, START, UNKNOWN, Ngram
from ..experiments.table_rows import TableRows
from ..reports.blocks import Block, Heading, HeatMap, Table

_MOST_ROWS, _MOST_COLUMNS, _MOST_LETTERS = 60, 12, 72  # that read well on a page
_PLOTTED = 16
_TITLES = {
    "count": "Counts",
    "probability": "P(column | row)",
    "reconstituted": "Reconstituted counts: the probability times the row's count",
}


def matrices(rows: TableRows, reconstituted: bool) -> list[Block]:
    """One for each kind of number. None if there is no context, or they would not fit."""
    if rows.model.order == 1 or (not rows.words and len(rows.listed) > _MOST_ROWS * _MOST_COLUMNS):
        return []
    contexts, words, whole = _axes(rows, _MOST_ROWS, _MOST_COLUMNS)
    letters = sum(max(len(word), 4) for word in words if word != UNKNOWN)
    if not (whole and words and contexts) or letters > _MOST_LETTERS:
        return []
    cells = [[_cell(rows, (*context, word)) for word in words] for context in contexts]
    header = ["", *(label([word]) for word in words)]
    blocks: list[Block] = []
    for column in rows.columns[1 : 3 + reconstituted]:
        body = [[c, *(cell.get(column) for cell in row)] for c, row in zip(contexts, cells)]
        blocks += [Heading(_TITLES[column], True), Table(header, body, matrix=True)]
    return blocks


def plotted(rows: TableRows) -> tuple[list[Ngram], list[str]]:
    """Return the contexts and the words that the heat map shows."""
    contexts, words, _ = _axes(rows, _PLOTTED, _PLOTTED)
    return contexts, words


def heat_map(rows: TableRows) -> HeatMap:
    contexts, words, whole = _axes(rows, _PLOTTED, _PLOTTED)
    part = "" if whole else f", for the {'first' if rows.words else 'most frequent'} words"
    cells = [[_cell(rows, (*c, word)).get("probability") for word in words] for c in contexts]
    labels = [label([word]) for word in words]
    return HeatMap(_TITLES["probability"] + part, list(map(label, contexts)), labels, cells)


def _axes(rows: TableRows, height: int, width: int) -> tuple[list[Ngram], list[str], bool]:
    """As many contexts and words as fit; and whether that is all of them."""
    if rows.words:
        whole = len(rows.contexts) <= height and len(rows.predicted) <= width
        return rows.contexts[:height], rows.predicted[:width], whole
    # The words stand in the order in which the source has them, and <s> first.
    by_context: Counter[Ngram] = Counter()
    by_word: Counter[Ngram] = Counter()
    for ngram, weight in rows.listed.items():
        by_context[ngram[:-1]] += weight
        by_word[ngram[-1:]] += weight
    del by_word[START,]
    model = rows.model
    fits = len(model.counts.words) + len(model.markers) <= width + 2
    if fits and model.settings.smoothing.estimator.smooths:  # so that each row visibly sums to one
        for word in [*model.counts.words, *model.markers]:
            if len(by_word) < model.vocabulary_size:  # a given V may leave some of them out
                by_word[word,] += 0
        width += 2
    place = {word: n for n, word in enumerate([*MARKERS, *model.counts.words])}.__getitem__
    contexts = sorted(most_frequent(by_context, height), key=lambda c: list(map(place, c)))
    words = [word for (word,) in most_frequent(by_word, width)]
    words.sort(key=lambda word: (word == UNKNOWN, word == END, place(word)))
    return contexts, words, len(by_context) <= height and len(by_word) <= width


def _cell(rows: TableRows, ngram: Ngram) -> dict[str, Any]:
    try:
        cell = dict(zip(rows.columns, next(rows.rows([ngram]))))
    except NgramError:  # an excerpt leaves it out
        if rows.words:
            raise
        return {}
    if "reconstituted" in cell:  # it is compared with a count, so a decimal serves best
        cell["reconstituted"] = float(cell["reconstituted"])
    return cell
