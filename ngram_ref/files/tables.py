"""A sheet of counts or of probabilities: a grid of contexts and words, or a list of n-grams."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from ..core.errors import MAX_ORDER, NgramError, check_cells, quoted, whole_number
from ..core.text.markers import END, START, Ngram, as_marker
from ..core.text.tokens import Tokenization
from .guards import unguarded
from .sheets import Sheet, SheetRow, is_number, number_in, parse_sheet
from .table_lists import Entry, check_drops_no_ngram, list_entries
from .table_sums import sums_in, sums_in_list

Word = Callable[[str], str]  # from a token as it is written
TOTAL = "<total>"
SLACK = Fraction(2, 100)  # how far from one a row of rounded probabilities may sum


class GivenTable(NamedTuple):
    name: str
    words: list[str]
    rows: dict[Ngram, dict[str, Fraction]]  # without the empty cells
    totals: dict[Ngram, Fraction] | None  # only an excerpt has them

    @property
    def order(self) -> int:
        return whole_number("order", 1 + max(map(len, self.rows)), 1, MAX_ORDER)


def parse_table(
    text: str, name: str, tokenization: Tokenization, counts: bool, order: int | None = None
) -> GivenTable:
    """From a list of counts that has several orders, `order` picks one."""
    sheet = parse_sheet(text, name)
    rows = _without_title(sheet)
    word = cache(partial(_word, tokenization))
    if (entries := list_entries(sheet, rows, counts)) is not None:
        table = _from_list(sheet, entries, word, counts, order)
    else:
        table = _from_grid(sheet, rows, word, counts)
    for context, values in table.rows.items():
        if counts or values or context != (END,):  # nothing need follow the end
            total = None if table.totals is None else table.totals[context]
            _check_sum(f"{table.name}, row {quoted(' '.join(context))},", values, total, counts)
    _check_shape(table, counts)
    return table


def _from_list(
    sheet: Sheet, entries: Iterable[Entry], word: Word, counts: bool, order: int | None
) -> GivenTable:
    values, number = dict[Ngram, Fraction](), _number_reader(sheet, counts)
    for row, tokens, text in entries:
        ngram = tuple(map(word, tokens))
        try:
            if ngram in values:
                raise NgramError("It repeats an earlier row. Keep one of them.")
            values[ngram] = number(text)
        except NgramError as error:
            raise NgramError(f"{sheet.place(row)} {quoted(' '.join(tokens))}: {error}") from None
    check_drops_no_ngram(sheet, values)
    lengths = set(map(len, values))
    longest = order if order in lengths and counts else max(lengths, default=1)
    rows: dict[Ngram, dict[str, Fraction]] = {}
    for ngram, value in values.items():
        is_used = not counts or len(ngram) == longest or (ngram[0] == START and ngram[1:])
        if is_used and len(ngram) <= longest and ngram[-1] != START:
            rows.setdefault(ngram[:-1], {})[ngram[-1]] = value
    if counts and any(len(ngram) < longest and ngram[0] != START for ngram in values):
        for context in sorted(c for c in rows if c not in values and c[-1] != START):
            shortest = min(values, key=len)
            raise NgramError(
                f"{sheet.name} lists n-grams of several lengths (the shortest is "
                f"{quoted(' '.join(shortest))}), but has no count for the context "
                f"{quoted(' '.join(context))}. Add it, or make the n-grams equally long."
            )
    words = list(dict.fromkeys(each for row in rows.values() for each in row))
    totals = {context: sum(row.values(), Fraction(0)) for context, row in rows.items()}
    # A list that gives a context a larger count than its rows have is an excerpt.
    is_ours = "settings" in sheet.rows[0].cells
    given = {c: values[c] for c in rows if counts and not is_ours and values.get(c, 0) > totals[c]}
    if longest == 1 and words and not is_ours:
        for name in sums_in_list(sheet.name, rows[()], counts):
            words.remove(name)
            del rows[()][name]
    return GivenTable(sheet.name, words, rows, totals | given if given else None)


def _from_grid(sheet: Sheet, rows: list[SheetRow], word: Word, counts: bool) -> GivenTable:
    if len(rows) < 2:
        raise NgramError(
            f"{sheet.name} is not a table. It needs a header of words, then a row for each "
            "context; or an n-gram and its number on each row. Part the cells with commas, "
            "semicolons or tabs."
        )
    header, *body = rows
    words, number = _columns(sheet, header, word), _number_reader(sheet, counts)
    check_cells(sheet.name, len(words) * len(body))
    _check_cells_are_parted(sheet, header, body)
    contexts: dict[str, Ngram] = {}
    grid: dict[str, dict[str, Fraction]] = {}
    for row in body:
        context = tuple(map(word, unguarded(row.cells[0]).split()))
        name, place = " ".join(context), f"{sheet.place(row)} row {quoted(row.cells[0])},"
        if name in grid:
            raise NgramError(f"{place} repeats an earlier row. Keep one of them.")
        contexts[name], grid[name] = context, _cells(row, words, number, place)
    totals = None
    if TOTAL in words.values():
        totals = {name: cells.pop(TOTAL) for name, cells in grid.items()}
    columns: dict[str, dict[str, Fraction]] = {w: {} for w in words.values() if w != TOTAL}
    for name, cells in grid.items():
        for each, value in cells.items():
            columns[each][name] = value
    summing_rows, summing_columns = sums_in(sheet.name, grid, columns, counts)
    kept = {name: context for name, context in contexts.items() if name not in summing_rows}
    kept_words = [each for each in columns if each not in summing_columns]
    kept_rows = {c: {w: grid[n][w] for w in kept_words if w in grid[n]} for n, c in kept.items()}
    kept_totals = {context: totals[name] for name, context in kept.items()} if totals else None
    return GivenTable(sheet.name, kept_words, kept_rows, kept_totals)


def _check_cells_are_parted(sheet: Sheet, header: SheetRow, body: list[SheetRow]) -> None:
    """A wrong separator or an unclosed quote puts a row's numbers into a label."""
    words = set(header.cells)
    labels = [(header, cell) for cell in header.cells if "\n" in cell]
    labels += [(row, row.cells[0]) for row in body if not words.issuperset(row.cells[0].split())]
    for row, label in labels:
        if re.search(r"(?<!\d)[,;\t] *\d", label):
            raise NgramError(
                f"{sheet.place(row)} has several cells in one: {quoted(label)}. Use the same "
                'separator in every row, and close any quote. The word " is written """".'
            )


def _cells(
    row: SheetRow, words: dict[int, str], number: Callable[[str], Fraction], place: str
) -> dict[str, Fraction]:
    values = {}
    for column, cell in enumerate(row.cells):
        if column and cell:
            if column not in words:
                raise NgramError(
                    f"{place} has {quoted(cell)} under no word. Name the column in the header, "
                    "which starts with a corner cell; or look for a stray separator."
                )
            try:
                values[words[column]] = number(cell)
            except NgramError as error:
                raise NgramError(f"{place} column {quoted(words[column])}: {error}") from None
    if TOTAL not in values and TOTAL in words.values():
        raise NgramError(f"{place} has no {TOTAL}. Give one in every row, or in none.")
    return values


def _without_title(sheet: Sheet) -> list[SheetRow]:
    """The rows without any title above the header, or empty columns to the left."""
    rows = sheet.rows
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start], rows[start + 1]):
        start += 1
    rows = rows[start:]
    header_margin, *margins = [next(i for i, c in enumerate(row.cells) if c) for row in rows]
    # A unigram grid's one row may have no label, and then its numbers start under the words.
    unlabelled = margins == [header_margin] and is_number(rows[1].cells[header_margin])
    margin = max(min([header_margin, *margins]) - unlabelled, 0)
    return [SheetRow(row.line, row.cells[margin:]) for row in rows] if margin else rows


def _is_title(row: SheetRow, below: SheetRow) -> bool:
    if len(row.cells) == 1:
        return True
    if len(below.cells) <= len(row.cells) and sum(map(bool, row.cells)) > 1:
        return False
    # A header has words where any row beneath it has numbers.
    filled = [cell for cell in below.cells[1:] if cell]
    return bool(filled) and not any(re.search(r"\d", cell) for cell in filled)


def _word(tokenization: Tokenization, token: str) -> str:
    if token.lower() == TOTAL:
        return TOTAL
    return as_marker(tokenization.word(token.replace("␣", " ")))


def _columns(sheet: Sheet, header: SheetRow, spelled: Word) -> dict[int, str]:
    places: dict[str, int] = {}
    for column, cell in enumerate(header.cells):
        if column and cell:
            word = spelled(unguarded(cell))
            if word in places:
                place = sheet.place(header, cell)
                raise NgramError(f"{place} repeats an earlier column. Keep one of them.")
            places[word] = column
    return {column: word for word, column in places.items()}


def _number_reader(sheet: Sheet, counts: bool) -> Callable[[str], Fraction]:
    return cache(partial(_count, sheet) if counts else _probability)


def _probability(cell: str) -> Fraction:
    value = number_in(cell)
    if not (value == 0 or 1e-300 < value < 1e18):
        raise NgramError(f"{quoted(cell)} is negative or out of range for a probability.")
    return value


def _count(sheet: Sheet, cell: str) -> Fraction:
    if grouped := re.fullmatch(r"[1-9]\d{0,2}(?:([.,'\s])\d{3})+", cell):
        # Where a comma parts the cells it is no decimal sign, so 2,533 can only be 2533.
        if grouped[1] in ".," and not grouped[1] == sheet.separator == ",":
            raise NgramError(f"{quoted(cell)} could be thousands or decimals. Write digits alone.")
        cell = cell.replace(grouped[1], "")
    value = number_in(cell)
    if not 0 <= value < 1e18 or value.denominator != 1:
        raise NgramError(
            f"{quoted(cell)} is negative, too large or not whole, so it is no count. For a table "
            "of probabilities, use `input=probs`."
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
            f"excerpt, add a {TOTAL} column. For a table of counts, use `input=counts`."
        )
    if total is not None and not counts and total > 1 + SLACK:
        raise NgramError(f"{place} has a {TOTAL} above 1. For counts, use `input=counts`.")
    if total is not None and found > total + (SLACK if total == 1 and not counts else 0):
        raise NgramError(
            f"{place} sums to {float(found):.15g}, more than its {TOTAL} of {float(total):.15g}. "
            "Correct one of them."
        )


def _check_shape(table: GivenTable, counts: bool) -> None:
    is_zero = not any(any(values.values()) for values in table.rows.values())
    if not table.words or (counts and table.totals is None and is_zero):
        raise NgramError(f"{table.name} is empty: it has no words with counts or probabilities.")
    longest = table.order - 1
    labels = {word for context in table.rows for word in context}
    are_numbers = labels and all(re.fullmatch(r"[\d.,/%]+", word) for word in labels)
    if are_numbers and labels.isdisjoint(table.words):
        raise NgramError(f"{table.name} has numbers in its first column. Put the contexts there.")
    for context, values in table.rows.items():
        place = f"{table.name}, row {quoted(' '.join(context))},"
        if values.get(START):
            raise NgramError(f"{place} predicts {START}. Rows are contexts and columns are words.")
        if counts and len(context) < longest and context[:1] != (START,):
            other = quoted(next(" ".join(each) for each in table.rows if len(each) == longest))
            raise NgramError(f"{place} is a shorter context than {other}. Make them equally long.")
