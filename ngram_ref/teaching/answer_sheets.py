"""Reading a filled-in worksheet, as students and their spreadsheets save it."""

import re
from typing import Any, NamedTuple

from ..errors import NgramError, about, quoted
from ..labels import label, unguarded
from ..report import Table
from ..sources.sheets import Sheet, SheetRow, read_sheet
from ..text.markers import marker_or_word
from ..text.tokens import normalized
from .answers import Answer

Cell = tuple[tuple[str, ...], str]
"""An n-gram and a column."""


class Key:
    def __init__(self, table: Table, columns: list[str]) -> None:
        self.columns = columns
        rows = list(table.only(["ngram", *columns]).rows())
        self.values: dict[Cell, Any] = {
            (ngram, column): value for ngram, *rest in rows for column, value in zip(columns, rest)
        }
        self.ngrams = {_spelling(label(row[0])): row[0] for row in rows}


class Answers(NamedTuple):
    cells: dict[Cell, Answer]
    unexpected: list[str]  # rows that the worksheet does not have


def _spelling(text: str, lower: bool = False) -> str:
    return " ".join(map(marker_or_word, normalized(text, lower).split()))


def _heading(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def read_answers(path: str, encoding: str, key: Key, lower: bool) -> Answers:
    sheet = read_sheet(path, encoding)
    header, places = _header(sheet, key.columns)
    answers, seen = Answers({}, []), set()
    for row in sheet.rows[sheet.rows.index(header) + 1 :]:
        if len(row.cells) > len(header.cells):
            raise NgramError(
                f"{sheet.place(row)} has more cells than the header. Look for a stray separator, "
                "such as a decimal comma in a file that parts its cells with commas."
            )
        written = row.cell(places["ngram"][0])
        name = _spelling(unguarded(written), lower)
        if name not in key.ngrams:
            answers.unexpected.append(written or f"line {row.line}")
            continue
        if name in seen:
            raise NgramError(f"{sheet.place(row)} repeats the row {quoted(written)}. Keep one.")
        seen.add(name)
        for column in key.columns:
            if cell := next(filter(None, map(row.cell, places[column])), None):
                with about(sheet.place(row, column)[:-1]):
                    answers.cells[key.ngrams[name], column] = _answer(sheet, cell)
    return answers


def _header(sheet: Sheet, columns: list[str]) -> tuple[SheetRow, dict[str, list[int]]]:
    """The first row that names the n-grams' column and an answers' one; and where each lies."""
    for row in sheet.rows:
        names = list(map(_heading, row.cells))
        places = {
            column: [
                names.index(n) for n in map(_heading, (column, f"{column} exact")) if n in names
            ]
            for column in ("ngram", *columns)
        }
        if places["ngram"] and any(map(places.get, columns)):
            for column in places:
                if names.count(_heading(column)) > 1:
                    raise NgramError(f"{sheet.place(row, column)} stands twice. Keep one of them.")
            return row, places
    raise NgramError(
        f"{sheet.name} has no header with the columns ngram and {', '.join(columns)}. Start from "
        "the worksheet that --blank --format csv prints."
    )


def _answer(sheet: Sheet, cell: str) -> Answer:
    answer = Answer(cell, sheet.number(cell))
    if answer.is_negative:
        raise NgramError(f"{quoted(cell)} is negative. Give the probability, not its logarithm.")
    return answer
