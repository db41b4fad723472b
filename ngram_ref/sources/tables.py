"""A sheet of counts or of probabilities: rows are contexts, and columns are words."""

import re
from fractions import Fraction
from typing import NamedTuple

from ..errors import NgramError, quoted
from ..lab import Ngram
from ..labels import unguarded
from ..limits import check_cells, checked_order
from ..text.markers import END, START
from ..text.tokens import Tokenization
from .sheets import Sheet, SheetRow, read_sheet

TOTAL = "<total>"
SLACK = Fraction(2, 100)  # how far from one a row of rounded probabilities may sum


class GivenTable(NamedTuple):
    name: str
    words: list[str]
    rows: dict[Ngram, dict[str, Fraction]]  # without the empty cells
    totals: dict[Ngram, Fraction] | None  # only an excerpt has them

    @property
    def order(self) -> int:
        return checked_order(1 + max(map(len, self.rows)))


def read_table(path: str, encoding: str, tokenization: Tokenization, counts: bool) -> GivenTable:
    sheet = read_sheet(path, encoding)
    header, *body = _from_header(sheet)
    columns = _columns(sheet, header, tokenization)
    check_cells(sheet.name, len(columns) * len(body))
    words = [word for word in columns.values() if word != TOTAL]
    table = GivenTable(sheet.name, words, {}, {} if TOTAL in columns.values() else None)
    known: dict[str, Fraction] = {}
    for row in body:
        context = tuple(_word(token, tokenization) for token in unguarded(row.cells[0]).split())
        place = f"{sheet.place(row)} row {quoted(row.cells[0])},"
        if context in table.rows:
            raise NgramError(f"{place} repeats an earlier row. Keep one of them.")
        values = {}
        for column, cell in enumerate(row.cells[1:], 1):
            if not cell:
                continue
            if column not in columns:
                raise NgramError(
                    f"{place} has {quoted(cell)} under no word. Name the column in the header, "
                    "which starts with a corner cell; or look for a stray separator."
                )
            try:
                if cell not in known:
                    known[cell] = _count(sheet, cell) if counts else _probability(sheet, cell)
            except NgramError as error:
                raise NgramError(f"{place} column {quoted(columns[column])}: {error}") from None
            values[columns[column]] = known[cell]
        total = values.pop(TOTAL, None)
        if table.totals is not None:
            if total is None:
                raise NgramError(f"{place} has no {TOTAL}. Give one in every row, or in none.")
            table.totals[context] = total
        if counts or values or context != (END,):  # nothing need follow the end
            _check_sum(place, values, total, counts)
        table.rows[context] = values
    _check_shape(table, counts)
    return table


def _from_header(sheet: Sheet) -> list[SheetRow]:
    """The rows without any title above the header, or empty columns to the left."""
    rows = sheet.rows
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start], rows[start + 1]):
        start += 1
    rows = rows[start:]
    if len(rows) < 2:
        raise NgramError(
            f"{sheet.name} is not a table. It needs a header of words, then a row for each "
            "context, with commas, semicolons or tabs between the cells."
        )
    header_margin, *margins = [next(i for i, c in enumerate(row.cells) if c) for row in rows]
    # A unigram table's one row may have no label, and then its numbers start under the words.
    unlabelled = margins == [header_margin]
    margin = max(min(header_margin, *margins) - unlabelled, 0)
    return [SheetRow(row.line, row.cells[margin:]) for row in rows]


def _is_title(row: SheetRow, below: SheetRow) -> bool:
    if len(row.cells) == 1:
        return True
    if len(below.cells) <= len(row.cells) and sum(map(bool, row.cells)) > 1:
        return False
    # A header has words where any row beneath it has numbers.
    filled = [cell for cell in below.cells[1:] if cell]
    return bool(filled) and not any(re.search(r"\d", cell) for cell in filled)


def _word(token: str, tokenization: Tokenization) -> str:
    return TOTAL if token.lower() == TOTAL else tokenization.word(token.replace("␣", " "))


def _columns(sheet: Sheet, header: SheetRow, tokenization: Tokenization) -> dict[int, str]:
    places: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if column and cell:
            word = _word(unguarded(cell), tokenization)
            if word in places:
                place = sheet.place(header, cell)
                raise NgramError(f"{place} repeats an earlier column. Keep one of them.")
            places[word] = column
    return {column: word for word, column in places.items()}


def _probability(sheet: Sheet, cell: str) -> Fraction:
    value = sheet.number(cell).value
    if not (value == 0 or 1e-300 < value <= 1 + SLACK):
        raise NgramError(
            f"{quoted(cell)} is negative or out of range for a probability. For a table of "
            "counts, use --input counts."
        )
    return value


def _count(sheet: Sheet, cell: str) -> Fraction:
    if grouped := re.fullmatch(r"[1-9]\d{0,2}(?:([.,'\s])\d{3})+", cell):
        # Where a comma parts the cells it is no decimal sign, so 2,533 can only be 2533.
        if grouped[1] in ".," and not grouped[1] == sheet.separator == ",":
            raise NgramError(f"{quoted(cell)} could be thousands or decimals. Write digits alone.")
        cell = cell.replace(grouped[1], "")
    value = sheet.number(cell).value
    if not 0 <= value < 1e18 or value.denominator != 1:
        raise NgramError(
            f"{quoted(cell)} is negative, too large or not whole, so it is no count. For a table "
            "of probabilities, use --input probs."
        )
    return value


def _check_sum(
    place: str, values: dict[str, Fraction], total: Fraction | None, counts: bool
) -> None:
    if counts and total is None:
        return
    found = sum(filter(None, values.values()), Fraction(0))
    if total is None and abs(found - 1) > SLACK:
        raise NgramError(
            f"{place} sums to {float(found):g}, not 1. Correct it or, if the table is an "
            f"excerpt, add a {TOTAL} column."
        )
    if total is not None and found > total + (SLACK if total == 1 and not counts else 0):
        raise NgramError(
            f"{place} sums to {float(found):.15g}, more than its {TOTAL} of {float(total):.15g}. "
            "Correct one of them."
        )


def _check_shape(table: GivenTable, counts: bool) -> None:
    longest = table.order - 1
    labels = {word for context in table.rows for word in context}
    if not table.words or (counts and table.totals is None and not _any_count(table)):
        raise NgramError(f"{table.name} is empty: it has no words with counts or probabilities.")
    if (
        labels
        and labels.isdisjoint(table.words)
        and all(re.fullmatch(r"[\d.,/%]+", w) for w in labels)
    ):
        raise NgramError(f"{table.name} has numbers in its first column. Put the contexts there.")
    last_row, last_word = " ".join([*table.rows][-1]), table.words[-1]
    for word in (last_row, last_word) if longest else ():
        on_both_sides = word in labels and word in table.words and last_row != last_word
        if word.lower() in ("total", "totals", "sum", TOTAL) and not on_both_sides:
            raise NgramError(
                f"{table.name} has {quoted(word)} as its last row or column, which could be a "
                f"word or a sum. Remove sums, or head a column of them {TOTAL}. Move a word left."
            )
    for context, values in table.rows.items():
        place = f"{table.name}, row {quoted(' '.join(context))},"
        if values.get(START):
            raise NgramError(f"{place} predicts {START}. Rows are contexts and columns are words.")
        if counts and len(context) < longest and context[:1] != (START,):
            other = quoted(next(" ".join(each) for each in table.rows if len(each) == longest))
            raise NgramError(f"{place} is a shorter context than {other}. Make them equally long.")


def _any_count(table: GivenTable) -> bool:
    return any(any(values.values()) for values in table.rows.values())
