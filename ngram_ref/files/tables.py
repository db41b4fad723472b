"""Parse and check a table of counts or of probabilities.

A table is either a grid of contexts and words (table_grids.py) or a list of n-grams
(table_lists.py). Both become a `GivenTable`, from which table_models.py builds a model.
"""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from ..core.errors import MAX_ORDER, NgramError, quoted, whole_number
from ..core.text.markers import END, MARKERS, START, Ngram
from ..core.text.tokens import Tokenization
from .sheets import Sheet, SheetRow, is_number, parse_sheet
from .table_cells import TOTAL, WordReader, number_reader, word_reader
from .table_grids import Cells, read_grid
from .table_lists import Entry, check_drops_no_ngram, list_entries
from .table_sums import find_sum_in_list

SLACK = Fraction(2, 100)  # how far from one a row of rounded probabilities may sum


class GivenTable(NamedTuple):
    """A table that the user gave. An excerpt is a table that shows only some of the words."""

    name: str
    words: list[str]
    rows: dict[Ngram, Cells]  # by context, without the empty cells
    totals: dict[Ngram, Fraction] | None  # only an excerpt has them
    listed: dict[Ngram, Fraction] | None = None  # all of an excerpt that is a list. N is under ().

    @property
    def order(self) -> int:
        return whole_number("order", 1 + max(map(len, self.rows)), 1, MAX_ORDER)

    @property
    def vocabulary(self) -> list[str]:
        """The words of the columns and of the contexts, without the markers."""
        words = [*self.words, *(word for context in self.rows for word in context)]
        return [word for word in words if word not in MARKERS]

    def given_counts(self) -> dict[Ngram, int]:
        """Return every count of an excerpt. A context's total is under that context."""
        if self.listed is not None:
            return {ngram: int(count) for ngram, count in self.listed.items()}
        counts = {context: int(total) for context, total in (self.totals or {}).items()}
        for context, cells in self.rows.items():
            for word in self.words:
                counts[(*context, word)] = int(cells.get(word, 0))  # a grid leaves zeros empty
        return counts

    def check_is_whole(self) -> None:
        """Refuse to rank the words of an excerpt."""
        if self.totals is not None:
            raise NgramError(
                f"{self.name} shows only some of the words, so we cannot tell which are "
                "likeliest. Give the whole table, not an excerpt."
            )


def parse_table(
    text: str, name: str, tokenization: Tokenization, counts: bool, order: int | None = None
) -> GivenTable:
    """Parse a table of counts or, if `counts` is false, of probabilities.

    If a list of counts has n-grams of several lengths, `order` picks one length.
    """
    sheet = parse_sheet(text, name)
    rows = _without_margin(_without_title(sheet.rows))
    read_word = word_reader(tokenization)
    entries = list_entries(sheet, rows, counts)
    if entries is None:
        table = GivenTable(sheet.name, *read_grid(sheet, rows, read_word, counts))
    else:
        values = _read_entries(sheet, entries, read_word, counts)
        table = _from_list(sheet, values, counts, order)
    _check_row_sums(table, counts)
    _check_not_empty(table, counts)
    _check_contexts(table, counts)
    return table


def _without_title(rows: list[SheetRow]) -> list[SheetRow]:
    """Drop any title rows above the header."""
    start = 0
    while start < len(rows) - 1 and _is_title(rows[start], rows[start + 1]):
        start += 1
    return rows[start:]


def _is_title(row: SheetRow, below: SheetRow) -> bool:
    if len(row.cells) == 1:
        return True
    filled_cells = sum(map(bool, row.cells))
    if len(below.cells) <= len(row.cells) and filled_cells > 1:
        return False
    # The row is a title if the one below is the header, which has words where others have numbers.
    headings = [cell for cell in below.cells[1:] if cell]
    return bool(headings) and not any(re.search(r"\d", cell) for cell in headings)


def _without_margin(rows: list[SheetRow]) -> list[SheetRow]:
    """Drop any empty columns to the left of the table."""
    indents = [_first_filled_column(row) for row in rows]
    margin = min(indents)
    # A unigram grid's one row may have no label, and then its numbers start under the words.
    if len(rows) == 2 and indents[0] == indents[1] and is_number(rows[1].cells[margin]):
        margin -= 1  # keep an empty column for the label
    if margin <= 0:
        return rows
    return [SheetRow(row.line, row.cells[margin:]) for row in rows]


def _first_filled_column(row: SheetRow) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell)


def _read_entries(
    sheet: Sheet, entries: Iterable[Entry], read_word: WordReader, counts: bool
) -> dict[Ngram, Fraction]:
    """Map each n-gram of a list to its number."""
    read_number = number_reader(sheet, counts)
    values: dict[Ngram, Fraction] = {}
    for row, tokens, number in entries:
        ngram = tuple(map(read_word, tokens))
        try:
            if ngram in values:
                raise NgramError("It repeats an earlier row. Keep one of them.")
            values[ngram] = read_number(number)
        except NgramError as error:
            raise NgramError(f"{sheet.place(row)} {quoted(' '.join(tokens))}: {error}") from None
    check_drops_no_ngram(sheet, values)
    return values


def _from_list(
    sheet: Sheet, values: dict[Ngram, Fraction], counts: bool, order: int | None
) -> GivenTable:
    """Arrange the n-grams of a list as a table."""
    if counts and (TOTAL,) in values:
        values[()] = values.pop((TOTAL,))
    lengths = set(map(len, values)) - {0}
    if not counts or order is None or order not in lengths:
        order = max(lengths, default=1)
    rows = _group_by_context(values, order, counts)
    words = list(dict.fromkeys(word for row in rows.values() for word in row))

    # A list that ngram-ref wrote is complete, and has no row of sums.
    if "settings" in sheet.rows[0].cells:
        return GivenTable(sheet.name, words, rows, totals=None)
    if counts and _is_excerpt_of_counts(values, rows, order):
        listed = {ngram: count for ngram, count in values.items() if len(ngram) <= order}
        _check_orders_are_related(sheet.name, listed, rows, order)
        _check_within_contexts(sheet.name, listed)
        totals = {context: values[context] for context in rows if context in values}
        return GivenTable(sheet.name, words, rows, totals, listed)
    if not counts and _has_lower_orders(values, order) and any(map(_falls_short, rows.values())):
        return GivenTable(sheet.name, words, rows, dict.fromkeys(rows, Fraction(1)), values)
    if order == 1 and words:
        sum_row = find_sum_in_list(sheet.name, rows[()], counts)
        if sum_row is not None:
            words.remove(sum_row)
            del rows[()][sum_row]
    return GivenTable(sheet.name, words, rows, totals=None)


def _group_by_context(
    values: dict[Ngram, Fraction], order: int, counts: bool
) -> dict[Ngram, Cells]:
    rows: dict[Ngram, Cells] = {}
    for ngram, value in values.items():
        if not 0 < len(ngram) <= order or ngram[-1] == START:
            continue
        # The count of a shorter n-gram is a context's total, unless the n-gram opens a sentence.
        if counts and len(ngram) < order and ngram[0] != START:
            continue
        rows.setdefault(ngram[:-1], {})[ngram[-1]] = value
    return rows


def _has_lower_orders(values: dict[Ngram, Fraction], order: int) -> bool:
    """Tell whether a list has shorter n-grams, apart from those that open a sentence."""
    return any(0 < len(ngram) < order and ngram[0] != START for ngram in values)


def _falls_short(probabilities: Cells) -> bool:
    return sum(probabilities.values()) < 1 - SLACK


def _is_excerpt_of_counts(
    values: dict[Ngram, Fraction], rows: dict[Ngram, Cells], order: int
) -> bool:
    """Tell whether a list's own counts show that it leaves some n-grams out."""
    after, before = _sums(values)
    if values.get((), after[()]) != after[()]:
        return True
    if order == 1:  # a word of a longer n-gram may have no count of its own
        words = {word for ngram in values for word in ngram if word not in MARKERS}
        return any((word,) not in values for word in words)
    if any(values.get(context, 0) > after[context] for context in rows):
        return True
    if not _has_lower_orders(values, order):
        return False
    if any(context not in values and context[-1] != START for context in rows):
        return True
    # In a whole list, the longer n-grams account for each shorter one, on one side at least.
    shorter = [ngram for ngram in values if 0 < len(ngram) < order and ngram[-1] not in MARKERS]
    return any(values[ngram] > max(after[ngram], before[ngram]) for ngram in shorter)


def _sums(values: dict[Ngram, Fraction]) -> tuple[Counter[Ngram], Counter[Ngram]]:
    """For each n-gram, add up the counts with one more word after it, and with one before it."""
    after: Counter[Ngram] = Counter()
    before: Counter[Ngram] = Counter()
    for ngram, count in values.items():
        if ngram and ngram[-1] != START:
            after[ngram[:-1]] += int(count)
            before[ngram[1:]] += int(count)
    return after, before


def _check_orders_are_related(
    name: str, counts: dict[Ngram, Fraction], rows: dict[Ngram, Cells], order: int
) -> None:
    """Refuse a list in which no shorter n-gram is part of a longest one: a row is mistyped."""
    missing = [context for context in rows if context not in counts and context[-1:] != (START,)]
    if not missing or not _has_lower_orders(counts, order):
        return
    for ngram in counts:
        if len(ngram) == order:
            parts = [ngram[:-1], *(ngram[cut:] for cut in range(1, order))]
            if any(part in counts for part in parts):
                return
    shortest = min(filter(None, counts), key=len)
    raise NgramError(
        f"{name} lists n-grams of several lengths (the shortest is "
        f"{quoted(' '.join(shortest))}), but has no count for the context "
        f"{quoted(' '.join(min(missing)))}. Add it, or make the n-grams equally long."
    )


def _check_within_contexts(name: str, counts: dict[Ngram, Fraction]) -> None:
    """Refuse a list in which the words after a context outnumber that context."""
    after, _ = _sums(counts)
    for context, total in counts.items():
        if after[context] > total:
            raise NgramError(
                f"{name} gives {quoted(' '.join(context) or TOTAL)} a count of {total}, but the "
                f"n-grams that continue it sum to {after[context]}. Correct one of them."
            )


def _check_row_sums(table: GivenTable, counts: bool) -> None:
    """Check that probabilities sum to one, or that no row of an excerpt exceeds its total."""
    if counts and (table.totals is None or table.listed is not None):
        return
    for context, cells in table.rows.items():
        if context == (END,) and not cells and not counts:
            continue  # no word has to follow </s>
        place = _row_place(table, context)
        row_sum = sum(filter(None, cells.values()), Fraction(0))  # skipping zeros is faster
        if table.listed is not None and row_sum > 1 + SLACK:
            raise NgramError(f"{place} sums to {float(row_sum):g}, which is over 1. Correct it.")
        if table.totals is not None:
            _check_within_total(place, row_sum, table.totals[context], counts)
        elif abs(row_sum - 1) > SLACK:
            raise NgramError(
                f"{place} sums to {float(row_sum):g}, not 1. Correct it or, if the table is an "
                f"excerpt, add a {TOTAL} column. For a table of counts, use `input=counts`."
            )


def _check_within_total(place: str, row_sum: Fraction, total: Fraction, counts: bool) -> None:
    if not counts and total > 1 + SLACK:
        raise NgramError(f"{place} has a {TOTAL} above 1. For counts, use `input=counts`.")
    slack = SLACK if total == 1 and not counts else 0
    if row_sum > total + slack:
        raise NgramError(
            f"{place} sums to {float(row_sum):.15g}, more than its {TOTAL} of {float(total):.15g}. "
            "Correct one of them."
        )


def _check_not_empty(table: GivenTable, counts: bool) -> None:
    is_all_zero = not any(any(cells.values()) for cells in table.rows.values())
    if not table.words or (counts and table.totals is None and is_all_zero):
        raise NgramError(f"{table.name} is empty: it has no words with counts or probabilities.")


def _check_contexts(table: GivenTable, counts: bool) -> None:
    """Refuse a table whose contexts are missing, are in the columns, or differ in length."""
    full_length = table.order - 1
    labels = {word for context in table.rows for word in context}
    are_numbers = all(re.fullmatch(r"[\d.,/%]+", label) for label in labels)
    if labels and are_numbers and labels.isdisjoint(table.words):
        raise NgramError(f"{table.name} has numbers in its first column. Put the contexts there.")
    for context, cells in table.rows.items():
        place = _row_place(table, context)
        if cells.get(START):
            raise NgramError(f"{place} predicts {START}. Rows are contexts and columns are words.")
        if counts and len(context) < full_length and context[:1] != (START,):
            longest = max(table.rows, key=len)
            raise NgramError(
                f"{place} is a shorter context than {quoted(' '.join(longest))}. "
                "Make them equally long."
            )


def _row_place(table: GivenTable, context: Ngram) -> str:
    return f"{table.name}, row {quoted(' '.join(context))},"
