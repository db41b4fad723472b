"""Recognise and read a sheet that is a list: an n-gram and its number on each row."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..core.errors import NgramError, quoted
from ..core.text.markers import MARKERS, Ngram, as_marker
from .guards import unguarded
from .sheets import Sheet, SheetRow, heading, is_number

# Column headings, as `heading` normalizes them. Among the numbers, an earlier one is preferred.
_COUNTS = ("count", "counts", "frequency", "freq", "occurrences")
_PROBABILITIES = ("probabilityexact", "probability", "probabilities", "prob", "mle")
NGRAM_HEADINGS = ("ngram", "ngrams", "unigram", "bigram", "trigram")
_OTHERS = (
    "order rank index settings reconstituted reconstitutedexact unsmoothed unsmoothedexact addone "
    "addoneexact change note notes comment comments remark remarks id pos tag"
).split()
_NOT_WORD_HEADINGS = ("", *_COUNTS, *_PROBABILITIES, *_OTHERS)

_SAMPLE = 200  # rows that are enough to recognise a layout
_FIRST = 0  # the two places for the number in a list with no known headings
_LAST = -1

# P(tea | green). The closing bracket is looked for first, and not again after each bar.
_CONDITIONAL = r"[Pp]\s*\((?=.*\)\Z)(?P<word>.+?)\|(?P<context>.+)\)"
_ONE_WORD_OR_COUNT = r"[Pp]\s*\(\s*([^\s()]+)\s*\)|(?:[Cc]|[Cc]ount)\(([^()]+)\)"  # P(tea), c(a b)
_STRING = r"""(?:'[^']+'|"[^"]+")"""
_TUPLE_OF_STRINGS = rf"\((?:{_STRING},\s*)+{_STRING}?\)"  # ('green', 'tea')


class Entry(NamedTuple):
    """One row of a list, with its n-gram and its number as they are written."""

    row: SheetRow
    ngram: list[str]
    number: str


def ngram_in(cells: list[str]) -> list[str]:
    """Return the words of an n-gram that is written in one cell or in several.

    >>> ngram_in(["green", "tea"]) == ngram_in(["P(tea | green)"]) == ngram_in(["('green', 'tea')"])
    True
    """
    text = " ".join(map(unguarded, cells)).strip()
    if conditional := re.fullmatch(_CONDITIONAL, text):
        text = f"{conditional['context']} {conditional['word']}"
    elif named := re.fullmatch(_ONE_WORD_OR_COUNT, text):
        text = named[1] or named[2]
    elif re.fullmatch(_TUPLE_OF_STRINGS, text):
        text = " ".join(string[1:-1] for string in re.findall(_STRING, text))
    return text.split()


def list_entries(sheet: Sheet, rows: list[SheetRow], counts: bool) -> Iterator[Entry] | None:
    """Return the entries of a list, or None if the rows are no list. A header is optional."""
    headings = [heading(cell) for cell in rows[0].cells]
    body = rows[1:]
    word_columns = _word_columns(headings, body)
    has_number_heading = any(name in headings for name in (*_COUNTS, *_PROBABILITIES))
    # Past its first column a grid has only numbers, even under the word "count".
    holds_words = all(_is_mostly_text(body, column) for column in word_columns[1:])
    if word_columns and holds_words and has_number_heading:
        return _entries_by_heading(sheet, headings, body, word_columns, counts)
    return _entries_by_shape(sheet, rows)


def _word_columns(headings: list[str], body: list[SheetRow]) -> list[int]:
    """Return the columns that may hold words, to judge by their headings."""
    columns = [column for column, name in enumerate(headings) if name not in _NOT_WORD_HEADINGS]
    if headings[0] in ("word", *NGRAM_HEADINGS):  # then a heading over an empty column is a remark
        return [column for column in columns if column == 0 or _is_filled(body, column)]
    return columns


def _entries_by_heading(
    sheet: Sheet, headings: list[str], body: list[SheetRow], word_columns: list[int], counts: bool
) -> Iterator[Entry]:
    """Read a list whose header names its column of numbers."""
    wanted = _COUNTS if counts else _PROBABILITIES
    number_columns = [headings.index(name) for name in wanted if name in headings]
    if not number_columns:
        if counts:
            raise NgramError(f"{sheet.name} lists probabilities. Use `input` probs.")
        raise NgramError(f"{sheet.name} lists counts. Use `input` counts.")
    if counts and "settings" in headings and body:
        _check_is_whole(sheet, body[0].cell(headings.index("settings")))
    _check_no_number_beyond(sheet, body, len(headings))
    ngram_columns = _ngram_columns(headings, word_columns, number_columns[0])
    return (_read_entry(sheet, row, ngram_columns, number_columns) for row in body)


def _ngram_columns(headings: list[str], word_columns: list[int], number_column: int) -> list[int]:
    """Choose the columns that make up the n-gram."""
    # An n-gram's columns stand together, so a column beyond its number holds remarks.
    if word_columns[0] < number_column:
        word_columns = [column for column in word_columns if column < number_column]
    for column in word_columns:
        if headings[column] in NGRAM_HEADINGS:  # this one holds the whole n-gram
            return [column]
    return word_columns


def _entries_by_shape(sheet: Sheet, rows: list[SheetRow]) -> Iterator[Entry] | None:
    """Read a list in which most rows end with a number, or else start with one."""
    for number_column in (_LAST, _FIRST):
        has_header = not _is_entry(rows[0], number_column)
        body = rows[1:] if has_header else rows
        sample = body[:_SAMPLE]
        fitting = [row for row in sample if _is_entry(row, number_column)]
        if len(fitting) <= len(sample) / 2:
            continue
        if has_header:
            _check_is_header(sheet, rows[0], len(fitting[0].cells), number_column)
            if _heads_a_grid(rows[0], fitting):
                continue
        return (_read_whole_row(sheet, row, number_column) for row in body)
    return None


def _is_filled(rows: list[SheetRow], column: int) -> bool:
    return any(row.cell(column) for row in rows[:_SAMPLE])


def _check_is_header(sheet: Sheet, row: SheetRow, width: int, number_column: int) -> None:
    """Refuse a first row that has a number where the other rows do, but is not shaped like them."""
    cells = [cell for cell in row.cells if cell][:width]
    if len(cells) == width and cells[number_column][0].isdigit():
        raise NgramError(
            f"{sheet.place(row)} {quoted(' '.join(row.cells))}, is neither a header nor like the "
            "rows below it. Give it just an n-gram and its number, or remove it."
        )


def _check_no_number_beyond(sheet: Sheet, rows: list[SheetRow], width: int) -> None:
    """Refuse an unquoted 1,000 among commas: its second half would be taken for a remark."""
    for row in rows:
        if sheet.rejoined(row, width) is not row:
            number = ",".join(row.cells[width - 1 : width + 1])
            raise NgramError(
                f"{sheet.place(row)} has more cells than the header, so {quoted(number)} could be "
                "one number or two. Put it in quotes, or remove the extra cell."
            )


def check_drops_no_ngram(sheet: Sheet, ngrams: Collection[Ngram]) -> None:
    """Refuse a first row that lost its number or a separator, and so looks like a title.

    `ngrams` holds the n-grams that were read: one from each of the sheet's last rows.
    """
    skipped = len(sheet.rows) - len(ngrams)
    if skipped == 0 or not ngrams:
        return
    title = sheet.rows[skipped - 1]
    first_entry = sheet.rows[skipped]
    if len(title.cells) >= len(first_entry.cells):  # it is a header
        return
    text = " ".join(title.cells)
    parts = re.findall(r"[^\s,;]+", text)
    words = [part for part in parts if not part[0].isdigit()]
    first_ngram = next(iter(ngrams))
    if len(words) != len(first_ngram):
        return
    has_known_words = set(words) <= set().union(*ngrams)
    has_number = len(words) < len(parts)
    if has_known_words or (has_number and text.islower()):  # "Table 1" is a title
        raise NgramError(
            f"{sheet.place(title)} {quoted(text)}, could be a title or an n-gram. Give it a "
            "separator and a number, like the rows below it, or remove it."
        )


def _is_mostly_text(rows: list[SheetRow], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:_SAMPLE]]
    texts = [cell for cell in cells if cell and not is_number(cell)]
    return len(texts) > len(cells) / 2


def _is_entry(row: SheetRow, number_column: int) -> bool:
    """Tell whether the row has a number at this end, and a word next to it."""
    cells = row.cells
    if len(cells) < 2 or not all(cells) or not is_number(cells[number_column]):
        return False
    if number_column == _FIRST:
        return not is_number(cells[1])
    # In a row of two cells the word may itself be a number, as in "1984,3".
    return len(cells) == 2 or not is_number(cells[-2])


def _heads_a_grid(header: SheetRow, rows: list[SheetRow]) -> bool:
    """Tell whether the header belongs to a grid, although the rows are shaped like a list.

    They are when a grid has one column, or has numbers in its first column only.
    """
    if len(header.cells) > max(len(row.cells) for row in rows):
        return True
    if len(header.cells) != 2:
        return False
    corner = header.cells[0]
    word = as_marker(header.cells[1])
    if word in MARKERS or any(word in row.cells[0].split() for row in rows):
        return True
    return not corner and heading(word) not in _NOT_WORD_HEADINGS


def _read_whole_row(sheet: Sheet, row: SheetRow, number_column: int) -> Entry:
    """Read a row in which every cell but the number belongs to the n-gram."""
    columns = list(range(len(row.cells)))
    number_columns = [columns.pop(number_column)]
    return _read_entry(sheet, row, columns, number_columns)


def _read_entry(
    sheet: Sheet, row: SheetRow, ngram_columns: list[int], number_columns: list[int]
) -> Entry:
    """Read one row. Its number comes from the first of `number_columns` that is filled."""
    ngram = ngram_in([row.cell(column) for column in ngram_columns])
    if ngram:
        for column in number_columns:
            if number := row.cell(column):
                return Entry(row, ngram, number)
    raise NgramError(
        f"{sheet.place(row)} needs an n-gram and its number, not "
        f"{quoted(' '.join(row.cells))}. Complete the row, or remove it."
    )


def _check_is_whole(sheet: Sheet, settings: str) -> None:
    """Refuse a list that ngram-ref wrote as an excerpt, which its settings cell records."""
    if "excerpt" in settings:
        raise NgramError(
            f"{sheet.name} lists only some of its corpus's n-grams. Write it again with "
            "count `top=all`, or with table and no `words`."
        )
