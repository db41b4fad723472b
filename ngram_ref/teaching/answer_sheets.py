"""Reading a filled-in worksheet, as students and their spreadsheets save it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..core.errors import NgramError
from ..core.text.display import label
from ..core.text.markers import Ngram, as_marker, spelled
from ..core.text.tokens import Tokenization, normalized
from ..files.corpus import Corpus
from ..files.sheets import Sheet, SheetRow, check_is_no_date, heading, read_sheet
from ..files.table_lists import NGRAM_HEADINGS, ngram_in
from ..reports.blocks import Table
from .answers import Answer, Tolerance

Cell = tuple[Ngram, str]
"""An n-gram and a column."""

_NOT_ANSWERED = ("", "n/a", "na", "n.a.", "none", "todo", "tbd")
_ANSWER_HEADINGS = ("answer", "answers", "prob", "p", "value")


class AnswerKey:
    def __init__(self, table: Table, columns: list[str], tokenization: Tokenization) -> None:
        self.columns, self.lower, self.names = columns, tokenization.lower, tokenization.names
        rows = list(table.only(["ngram", *columns]).rows())
        self.values: dict[Cell, Any] = {
            (ngram, column): value for ngram, *rest in rows for column, value in zip(columns, rest)
        }
        self._ngrams = {_spelling(label(row[0]).split(), False): row[0] for row in rows}

    def ngram(self, cells: list[str]) -> Ngram | None:
        return self._ngrams.get(_spelling(self.names.in_tokens(ngram_in(cells)), self.lower))


class Answers(NamedTuple):
    cells: dict[Cell, Answer]
    unexpected: list[str]  # rows that the worksheet does not have


def _spelling(words: list[str], lower: bool) -> str:
    return " ".join([as_marker(spelled(normalized(word, lower))) for word in words])


def is_unanswered(cell: str) -> bool:
    return cell.lower().strip("?-–—_.…' ") in (each.strip(".") for each in _NOT_ANSWERED)


def both(earlier: Answer | None, answer: Answer) -> Answer:
    """A row that stands twice must be right both times."""
    if earlier is None:
        return answer
    text = " and ".join(dict.fromkeys([earlier.text, answer.text]))
    if earlier.fault or answer.fault:
        return Answer(text, [], fault=earlier.fault or answer.fault)
    return answer._replace(text=text, earlier=earlier)


def answer_in(cell: str, tolerance: Tolerance) -> Answer | None:
    """None for a cell that was not answered. One that is no number is wrong, and says why."""
    if is_unanswered(cell):
        return None
    try:
        check_is_no_date(cell)
        return Answer.parse(cell, tolerance)
    except NgramError as error:
        return Answer(cell, [], fault=error.with_flags())


def read_answers(source: str | Corpus, key: AnswerKey, tolerance: Tolerance) -> Answers:
    answers = Answers({}, [])
    if isinstance(source, str):
        written = _written(read_sheet(source), key, answers.unexpected)
    else:
        written = _from_python(source.content, key, answers.unexpected)
    for cell, text in written:
        answer = answer_in(text, tolerance)
        if answer and answer.is_negative:
            answer = Answer(text, [], fault="A probability is never negative: give no logarithm.")
        if answer:
            answers.cells[cell] = both(answers.cells.get(cell), answer)
    return answers


def _from_python(rows: Any, key: AnswerKey, unexpected: list[str]) -> Iterator[tuple[Cell, str]]:
    if key.columns[1:]:
        raise NgramError(
            "`answers` has one number for each n-gram. Say which: `only=add-one` or "
            "`only=unsmoothed`."
        )
    for name, text in rows:
        if ngram := key.ngram([name]):
            yield (ngram, key.columns[0]), text
        else:
            unexpected.append(name)


def _written(sheet: Sheet, key: AnswerKey, unexpected: list[str]) -> Iterator[tuple[Cell, str]]:
    for index, header in enumerate(sheet.rows):
        names = list(map(heading, header.cells))
        ngrams = [place for place, name in enumerate(names) if name in NGRAM_HEADINGS]
        places = {column: _places(names, column, len(key.columns)) for column in key.columns}
        if not (ngrams and any(places.values())):
            continue
        for row in sheet.rows[index + 1 :]:
            if (ngram := key.ngram([row.cell(ngrams[0])])) is None:
                unexpected.append(row.cell(ngrams[0]) or f"line {row.line}")
                continue
            row = sheet.rejoined(row, len(header.cells))
            for column, each in places.items():
                yield (ngram, column), next(filter(None, map(row.cell, each)), "")
        return
    found = [*_in_grids(sheet, key), *_unheaded(sheet, key)] if len(key.columns) == 1 else []
    if not found:
        raise NgramError(
            f"{sheet.name} has no header with the columns ngram and {', '.join(key.columns)}. "
            "Start from the worksheet that `blank` `format=csv` prints."
        )
    yield from found


def _places(names: list[str], column: str, asked: int) -> list[int]:
    wanted = [heading(column), heading(f"{column} exact"), *_ANSWER_HEADINGS * (asked == 1)]
    return [place for name in wanted for place, each in enumerate(names) if each == name]


def _in_grids(sheet: Sheet, key: AnswerKey) -> Iterator[tuple[Cell, str]]:
    """As the key prints it: a row for each context, and a column for each word."""
    words = {ngram[-1] for ngram, _ in key.values}
    header: SheetRow | None = None
    title = ""
    for row in sheet.rows:
        named = (list(map(key.names.ours, ngram_in([cell]))) for cell in row.cells[1:] if cell)
        filled = [_spelling(each, key.lower) for each in named]
        is_header = sum(cell in words for cell in filled) > len(filled) / 2
        if is_header and (not header or not any(re.search(r"\d", cell) for cell in filled)):
            # The key prints grids of counts too.
            header = None if "count" in f"{title} {row.cells[0]}".lower() else row
        elif header:
            for word, text in zip(header.cells[1:], row.cells[1:]):
                if ngram := key.ngram([row.cells[0], word]):
                    yield (ngram, key.columns[0]), text
        title = "" if filled else f"{title} {row.cells[0]}"


def _unheaded(sheet: Sheet, key: AnswerKey) -> Iterator[tuple[Cell, str]]:
    """Rows of an n-gram, in one cell or several, and then its answer."""
    for row in sheet.rows:
        if ngram := key.ngram(row.cells[:-1]):
            yield (ngram, key.columns[0]), row.cells[-1]
