"""A sheet that is a list: an n-gram and its number on each row."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..core.errors import NgramError, quoted
from ..core.text.markers import MARKERS, Ngram, as_marker
from .guards import unguarded
from .sheets import Sheet, SheetRow, heading, is_number

_COUNTS = ("count", "counts", "frequency", "freq", "occurrences")
_PROBABILITIES = ("probabilityexact", "probability", "probabilities", "prob", "mle")
NGRAM_HEADINGS = ("ngram", "ngrams", "unigram", "bigram", "trigram")
_OTHERS = (
    "order rank index settings reconstituted reconstitutedexact unsmoothed unsmoothedexact addone "
    "addoneexact change note notes comment comments remark remarks id pos tag"
).split()
_NAMES = ("", *_COUNTS, *_PROBABILITIES, *_OTHERS)


class Entry(NamedTuple):
    row: SheetRow
    ngram: list[str]
    number: str


def ngram_in(cells: list[str]) -> list[str]:
    """The words of an n-gram, in one cell or in several.

    >>> ngram_in(["green", "tea"]) == ngram_in(["P(tea | green)"]) == ngram_in(["('green', 'tea')"])
    True
    """
    text = " ".join(map(unguarded, cells)).strip()
    # The closing bracket is looked for first, and not again after each bar.
    if conditional := re.fullmatch(r"[Pp]\s*\((?=.*\)\Z)(.+?)\|(.+)\)", text):
        text = f"{conditional[2]} {conditional[1]}"
    elif re.fullmatch(r"""\((?:(?:'[^']+'|"[^"]+"),\s*)+(?:'[^']+'|"[^"]+")?\)""", text):
        text = " ".join(word[1:-1] for word in re.findall(r"""'[^']+'|"[^"]+\"""", text))
    return text.split()


def list_entries(sheet: Sheet, rows: list[SheetRow], counts: bool) -> Iterator[Entry] | None:
    """None if the rows are not a list. The first may be a header."""
    names = list(map(heading, rows[0].cells))
    words = [place for place, name in enumerate(names) if name not in _NAMES]
    if names[0] in ("word", *NGRAM_HEADINGS):  # then a heading over an empty column is a remark
        words = [place for place in words if place == 0 or _is_filled(rows[1:], place)]
    # Past its first column a grid has only numbers, so an unknown heading there is a word.
    texts = [place for place in words[1:] if _mostly_text(rows[1:], place)]
    if words and words[1:] == texts and not {*_COUNTS, *_PROBABILITIES}.isdisjoint(names):
        wanted = [name for name in (_COUNTS if counts else _PROBABILITIES) if name in names]
        if not wanted:
            holds, kind = ("probabilities", "probs") if counts else ("counts", "counts")
            raise NgramError(f"{sheet.name} lists {holds}. Use `input` {kind}.")
        if counts and "settings" in names and rows[1:]:
            _check_is_whole(sheet, rows[1].cell(names.index("settings")))
        numbers = [names.index(name) for name in wanted]
        # An n-gram's columns stand together, so one beyond its number holds remarks.
        words = [place for place in words if (place < numbers[0]) == (words[0] < numbers[0])]
        whole = [place for place in words if names[place] in NGRAM_HEADINGS]
        _check_no_number_beyond(sheet, rows[1:], len(names))
        return _entries(sheet, rows[1:], whole[:1] or words, numbers)
    for place in (-1, 0):
        body = rows if _is_entry(rows[0], place) else rows[1:]
        fits = [row for row in body[:200] if _is_entry(row, place)]
        if len(fits) <= len(body[:200]) / 2:
            continue
        if body is not rows:
            _check_is_header(sheet, rows[0], len(fits[0].cells), place)
            if _heads_a_grid(rows[0], fits):
                continue
        return (_entry(sheet, row, place) for row in body)
    return None


def _is_filled(rows: list[SheetRow], place: int) -> bool:
    return any(row.cell(place) for row in rows[:200])


def _check_is_header(sheet: Sheet, row: SheetRow, width: int, place: int) -> None:
    """Refuse a first row that has a number where the other rows do, but is not shaped like them."""
    cells = [cell for cell in row.cells if cell][:width]
    if len(cells) == width and cells[place][0].isdigit():
        raise NgramError(
            f"{sheet.place(row)} {quoted(' '.join(row.cells))}, is neither a header nor like the "
            "rows below it. Give it just an n-gram and its number, or remove it."
        )


def _check_no_number_beyond(sheet: Sheet, rows: list[SheetRow], width: int) -> None:
    """Among commas, 1,000 makes two cells, and the second would be taken for a remark."""
    for row in rows:
        if sheet.rejoined(row, width) is not row:
            number = ",".join(row.cells[width - 1 : width + 1])
            raise NgramError(
                f"{sheet.place(row)} has more cells than the header, so {quoted(number)} could be "
                "one number or two. Put it in quotes, or remove the extra cell."
            )


def check_drops_no_ngram(sheet: Sheet, ngrams: Collection[Ngram]) -> None:
    """Refuse a first row that lost its number or a separator, and so looks like a title.

    The `ngrams` are those of the sheet's last rows, one from each.
    """
    first = len(sheet.rows) - len(ngrams)
    if first == 0 or not ngrams:
        return
    title = sheet.rows[first - 1]
    if len(title.cells) >= len(sheet.rows[first].cells):  # it is a header
        return
    text = " ".join(title.cells)
    parts = re.findall(r"[^\s,;]+", text)
    words = [part for part in parts if not part[0].isdigit()]
    if len(words) != len(next(iter(ngrams))):
        return
    has_known_words = set(words) <= set().union(*ngrams)
    has_number = len(words) < len(parts)
    if has_known_words or (has_number and text.islower()):  # "Table 1" is a title
        raise NgramError(
            f"{sheet.place(title)} {quoted(text)}, could be a title or an n-gram. Give it a "
            "separator and a number, like the rows below it, or remove it."
        )


def _mostly_text(rows: list[SheetRow], place: int) -> bool:
    cells = [row.cell(place) for row in rows[:200]]
    return sum(bool(cell) and not is_number(cell) for cell in cells) > len(cells) / 2


def _is_entry(row: SheetRow, place: int) -> bool:
    """Whether it has a number at this end, and words beside it."""
    cells = row.cells[::-1] if place else row.cells
    if len(cells) < 2 or not all(cells) or not is_number(cells[0]):
        return False
    return not is_number(cells[1]) or (len(cells) == 2 and place == -1)


def _heads_a_grid(header: SheetRow, rows: list[SheetRow]) -> bool:
    """A grid that has one column, or numbers in its first alone, is shaped like a list."""
    if len(header.cells) > max(len(row.cells) for row in rows):
        return True
    last = as_marker(header.cells[-1])
    is_word = last in MARKERS or any(last in row.cells[0].split() for row in rows)
    return len(header.cells) == 2 and (is_word or not (header.cells[0] or heading(last) in _NAMES))


def _entry(sheet: Sheet, row: SheetRow, place: int) -> Entry:
    words = list(range(len(row.cells)))
    number = words.pop(place)
    return next(_entries(sheet, [row], words, [number]))


def _entries(
    sheet: Sheet, rows: list[SheetRow], words: list[int], numbers: list[int]
) -> Iterator[Entry]:
    for row in rows:
        ngram = ngram_in([row.cell(place) for place in words])
        number = next(filter(None, map(row.cell, numbers)), "")
        if not (ngram and number):
            raise NgramError(
                f"{sheet.place(row)} needs an n-gram and its number, not "
                f"{quoted(' '.join(row.cells))}. Complete the row, or remove it."
            )
        yield Entry(row, ngram, number)


def _check_is_whole(sheet: Sheet, settings: str) -> None:
    if "excerpt" in settings:
        raise NgramError(
            f"{sheet.name} lists only some of its corpus's n-grams. Write it again with "
            "count `top=all`, or with table and no `words`."
        )
