"""Reads a single table that was filled in, as students and their spreadsheets save it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.errors import NgramError
from ..core.text.display import label
from ..core.text.markers import Ngram, as_marker, spelled
from ..core.text.tokens import Tokenization, normalized
from ..files.sheets import Sheet, SheetRow, heading, read_sheet
from ..files.table_lists import NGRAM_HEADINGS, ngram_in
from ..questions.question import Cell

_ANSWER_HEADINGS = ("answer", "answers", "prob", "p", "value")


class Pairs(NamedTuple):
    """Answers from Python: an n-gram or a part's id, and then the answer."""

    rows: list[tuple[str, str]]


class FilledIn(NamedTuple):
    cells: dict[Cell, list[str]]  # a row may stand twice
    unexpected: list[str]  # rows that the worksheet does not have

    def add(self, cell: Cell, text: str) -> None:
        self.cells.setdefault(cell, []).append(text)


def _spelling(words: Iterable[str], lower: bool) -> str:
    return " ".join([as_marker(spelled(normalized(word, lower) or word)) for word in words])


class SheetReader:
    def __init__(self, cells: list[Cell], columns: list[str], tokenization: Tokenization) -> None:
        self._columns = columns
        self._lower = tokenization.lower
        self._names = tokenization.names
        self._ngrams = {_spelling(label(ngram).split(), lower=False): ngram for ngram, _ in cells}

    def _ngram(self, cells: list[str]) -> Ngram | None:
        """Return the worksheet's n-gram that these cells name, if there is one."""
        return self._ngrams.get(_spelling(self._names.in_tokens(ngram_in(cells)), self._lower))

    def take(self, pairs: Pairs) -> FilledIn:
        if len(self._columns) > 1:
            raise NgramError(
                "`answers` has one number for each n-gram. Say which: `only=add-one` or "
                "`only=unsmoothed`."
            )
        filled = FilledIn({}, [])
        for name, text in pairs.rows:
            if ngram := self._ngram([name]):
                filled.add((ngram, self._columns[0]), text)
            else:
                filled.unexpected.append(name)
        return filled

    def read(self, path: str) -> FilledIn:
        sheet = read_sheet(path)
        for index in range(len(sheet.rows)):
            if filled := self._below_header(sheet, index):
                return filled
        filled = FilledIn({}, [])
        if len(self._columns) == 1:
            for ngram, text in [*self._in_grids(sheet), *self._without_header(sheet)]:
                filled.add((ngram, self._columns[0]), text)
        if not filled.cells:
            raise NgramError(
                f"{sheet.name} has no header with the columns ngram and "
                f"{', '.join(self._columns)}. Start from the worksheet that `blank` `format=csv` "
                "prints."
            )
        return filled

    def _below_header(self, sheet: Sheet, index: int) -> FilledIn | None:
        """Read the rows below this one, if it is the worksheet's header."""
        names = list(map(heading, sheet.rows[index].cells))
        ngram_places = [place for place, name in enumerate(names) if name in NGRAM_HEADINGS]
        answer_places = {column: self._places(names, column) for column in self._columns}
        if not (ngram_places and any(answer_places.values())):
            return None
        filled = FilledIn({}, [])
        for row in sheet.rows[index + 1 :]:
            name = row.cell(ngram_places[0])
            ngram = self._ngram([name])
            if ngram is None:
                filled.unexpected.append(name or f"line {row.line}")
                continue
            row = sheet.rejoined(row, len(names))
            for column, places in answer_places.items():
                filled.add((ngram, column), next(filter(None, map(row.cell, places)), ""))
        return filled

    def _places(self, names: list[str], column: str) -> list[int]:
        """Return where a column's answers may stand, the likeliest place first."""
        wanted = [heading(column), heading(f"{column} exact")]
        if len(self._columns) == 1:
            wanted += _ANSWER_HEADINGS
        return [place for name in wanted for place, each in enumerate(names) if each == name]

    def _in_grids(self, sheet: Sheet) -> Iterator[tuple[Ngram, str]]:
        """Read grids as the key prints them: a row for each context, a column for each word."""
        words = {ngram[-1] for ngram in self._ngrams.values()}
        header: SheetRow | None = None
        title = ""
        for row in sheet.rows:
            named = (map(self._names.ours, ngram_in([cell])) for cell in row.cells[1:] if cell)
            filled = [_spelling(each, self._lower) for each in named]
            has_words = sum(cell in words for cell in filled) > len(filled) / 2
            has_digits = any(re.search(r"\d", cell) for cell in filled)
            if has_words and not (header and has_digits):
                is_of_counts = "count" in f"{title} {row.cells[0]}".lower()  # the key has those too
                header = None if is_of_counts else row
            elif header:
                for word, text in zip(header.cells[1:], row.cells[1:]):
                    if ngram := self._ngram([row.cells[0], word]):
                        yield ngram, text
            title = "" if filled else f"{title} {row.cells[0]}"

    def _without_header(self, sheet: Sheet) -> Iterator[tuple[Ngram, str]]:
        """Read rows of an n-gram, in one cell or several, and then its answer."""
        for row in sheet.rows:
            if ngram := self._ngram(row.cells[:-1]):
                yield ngram, row.cells[-1]
