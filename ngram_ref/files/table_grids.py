"""Read a sheet that is a grid: a row for each context and a column for each word."""

import re
from fractions import Fraction

from ..core.errors import NgramError, check_cells, quoted
from ..core.text.markers import Ngram
from .guards import unguarded
from .sheets import Sheet, SheetRow
from .table_cells import TOTAL, NumberReader, WordReader, number_reader
from .table_sums import find_sums

Cells = dict[str, Fraction]  # the numbers in one row or column, by the name of the other
_SEPARATOR_BEFORE_NUMBER = r"(?<!\d)[,;\t] *\d"  # as in the,3 but not in 1,000


def read_grid(
    sheet: Sheet, rows: list[SheetRow], read_word: WordReader, counts: bool
) -> tuple[list[str], dict[Ngram, Cells], dict[Ngram, Fraction] | None]:
    """Return the words, each context's cells, and each context's <total> if the grid has those.

    Rows and columns that only sum the others are left out.
    """
    if len(rows) < 2:
        raise NgramError(
            f"{sheet.name} is not a table. It needs a header of words, then a row for each "
            "context; or an n-gram and its number on each row. Separate the cells with commas, "
            "semicolons or tabs."
        )
    header, *body = rows
    column_words = _read_header(sheet, header, read_word)
    check_cells(sheet.name, len(column_words) * len(body))
    _check_cells_are_separated(sheet, header, body)

    read_number = number_reader(sheet, counts)
    contexts: dict[str, Ngram] = {}
    grid: dict[str, Cells] = {}
    for row in body:
        context = tuple(map(read_word, unguarded(row.cells[0]).split()))
        label = " ".join(context)
        place = f"{sheet.place(row)} row {quoted(row.cells[0])},"
        if label in grid:
            raise NgramError(f"{place} repeats an earlier row. Keep one of them.")
        contexts[label] = context
        grid[label] = _read_row(row, column_words, read_number, place)

    columns = _transposed(grid, [word for word in column_words.values() if word != TOTAL])
    totals = {}
    for label, cells in grid.items():
        if TOTAL in cells:
            totals[label] = cells.pop(TOTAL)
    sum_rows, sum_columns = find_sums(sheet.name, grid, columns, counts)

    words = [word for word in columns if word not in sum_columns]
    kept_rows = {}
    kept_totals = {}
    for label, context in contexts.items():
        if label in sum_rows:
            continue
        cells = grid[label]
        kept_rows[context] = {word: cells[word] for word in words if word in cells}
        if totals:
            kept_totals[context] = totals[label]
    return words, kept_rows, kept_totals if totals else None


def _read_header(sheet: Sheet, header: SheetRow, read_word: WordReader) -> dict[int, str]:
    """Map each column's index to its word. The corner cell and empty cells are skipped."""
    column_of: dict[str, int] = {}
    for column, cell in enumerate(header.cells[1:], 1):
        if not cell:
            continue
        word = read_word(unguarded(cell))
        if word in column_of:
            place = sheet.place(header, cell)
            raise NgramError(f"{place} repeats an earlier column. Keep one of them.")
        column_of[word] = column
    return {column: word for word, column in column_of.items()}


def _check_cells_are_separated(sheet: Sheet, header: SheetRow, body: list[SheetRow]) -> None:
    """Refuse a label with a row's numbers in it, from a wrong separator or an unclosed quote."""
    words = set(header.cells)
    suspects = [(header, cell) for cell in header.cells if "\n" in cell]
    for row in body:
        label = row.cells[0]
        if not words.issuperset(label.split()):
            suspects.append((row, label))
    for row, label in suspects:
        if re.search(_SEPARATOR_BEFORE_NUMBER, label):
            raise NgramError(
                f"{sheet.place(row)} has several cells in one: {quoted(label)}. Use the same "
                'separator in every row, and close any quote. The word " is written """".'
            )


def _read_row(
    row: SheetRow, column_words: dict[int, str], read_number: NumberReader, place: str
) -> Cells:
    """Map each word to its number in this row. Empty cells are left out."""
    values = {}
    for column, cell in enumerate(row.cells[1:], 1):
        if not cell:
            continue
        if column not in column_words:
            raise NgramError(
                f"{place} has {quoted(cell)} under no word. Name the column in the header, "
                "which starts with a corner cell; or look for a stray separator."
            )
        word = column_words[column]
        try:
            values[word] = read_number(cell)
        except NgramError as error:
            raise NgramError(f"{place} column {quoted(word)}: {error}") from None
    if TOTAL not in values and TOTAL in column_words.values():
        raise NgramError(f"{place} has no {TOTAL}. Give one in every row, or in none.")
    return values


def _transposed(grid: dict[str, Cells], words: list[str]) -> dict[str, Cells]:
    """Return the column of each of these words."""
    columns: dict[str, Cells] = {word: {} for word in words}
    for label, cells in grid.items():
        for word, value in cells.items():
            if word in columns:
                columns[word][label] = value
    return columns
