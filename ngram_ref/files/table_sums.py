"""Find the rows and columns of sums that people add in a spreadsheet, which are not words.

Rows and columns are treated alike, so this file calls either one a line.
"""

import re
from collections.abc import Collection, Mapping
from fractions import Fraction

from ..core.errors import NgramError, quoted
from ..core.text.markers import MARKERS

Line = Mapping[str, Fraction]  # a row's cells by column name, or a column's cells by row name
Lines = Mapping[str, Line]  # all the rows, or all the columns, by name

_SAYS_TOTAL = r"(?i)\b(?:totals?|sums?)\b"
_MAY_NAME_A_SUM = rf"{_SAYS_TOTAL}|^(?:all|Σ|∑|N)$"


def find_sums(name: str, rows: Lines, columns: Lines, counts: bool) -> tuple[set[str], set[str]]:
    """Return the rows and the columns that are sums. Refuse one that could be a word or a sum."""
    if counts:
        sum_rows = _sums_of_counts(rows, columns)
        sum_columns = _sums_of_counts(columns, rows)
    else:
        sum_rows = set()
        sum_columns = _sums_of_probabilities(columns, rows)

    # A name that has both a row and a column is a word, whatever its numbers are.
    row_words = {word for row in rows.keys() - sum_rows for word in row.split()}
    column_words = columns.keys() - sum_columns
    sum_columns -= row_words
    sum_rows = {row for row in sum_rows if not column_words.issuperset(row.split())}

    has_contexts = any(rows)  # a unigram grid has one row, whose name is empty
    for kind, lines, sums, words in [
        ("column", columns, sum_columns, row_words),
        ("row", rows, sum_rows, column_words),
    ]:
        _check_sums_are_named(name, kind, sums)
        if has_contexts:
            # A grid that ends in both a row and a column "total" does not make that a word.
            _check_no_total_at_edge(name, kind, lines, sums, words - _shared_last(rows, columns))
        if counts:
            _check_no_outdated_sum(name, kind, lines, sums, words)
    return sum_rows, sum_columns


def find_sum_in_list(name: str, values: Mapping[str, Fraction], counts: bool) -> str | None:
    """Return the row that sums a list of single words, if any. Refuse a total that is wrong."""
    words = list(values)
    for word in words:
        if not re.fullmatch("(?i)totals?|sum", word):
            continue
        others = [value for other, value in values.items() if other != word]
        is_at_an_end = word == words[-1] or (word == words[0] and len(others) > 1)
        if is_at_an_end and values[word] == sum(others):
            return word
        # A total is the largest number, even when a row was added or changed after it.
        is_largest = len(others) > 1 and values[word] > max(others)
        if counts and is_largest:
            raise NgramError(
                f"{name} has a row {quoted(word)}, with the largest count, so we cannot tell "
                "whether it is a total or a word. Correct or remove a total. For a word, use a "
                "grid."
            )
    return None


def _sums_of_counts(lines: Lines, across: Lines) -> set[str]:
    """Return the lines that are the sum of all the others, or of all but the markers."""
    found = set()
    for left_out in [(), MARKERS]:
        totals = _totals(across, left_out)
        for name in _candidates(lines, across, left_out):
            # Each total includes the sum itself, so it is twice the sum.
            line = lines[name]
            if all(2 * line.get(crossing, 0) == total for crossing, total in totals.items()):
                found.add(name)
    return found


def _sums_of_probabilities(columns: Lines, rows: Lines) -> set[str]:
    """Return the columns that hold about 1 in every row, on top of that row's probabilities.

    The test for counts would not do here, since a word may well have half of every row.
    """
    totals = _totals(rows, left_out=())
    filled_rows = [row for row, total in totals.items() if total]
    if not all(totals[row] - 0.5 > 1.02 for row in filled_rows):
        return set()  # some row has too little to hold both its probabilities and their sum
    found = set()
    for name in _candidates(columns, rows, left_out=()):
        if all(0.98 < columns[name].get(row, 0) < 1.02 for row in filled_rows):
            found.add(name)
    return found


def _totals(lines: Lines, left_out: Collection[str]) -> dict[str, Fraction]:
    """Add up each line, except for its cells with a name in `left_out`."""
    totals = {}
    for name, cells in lines.items():
        terms = (value for crossing, value in cells.items() if crossing not in left_out)
        totals[name] = sum(terms, Fraction(0))
    return totals


def _candidates(lines: Lines, across: Lines, left_out: Collection[str]) -> set[str]:
    """Return the lines for which matching the sum of the others would be more than chance."""
    filled = {name for name, cells in lines.items() if any(cells.values())}
    terms = len(filled.difference(left_out)) - 1
    if terms < 2:
        return set()
    candidates = filled.difference(MARKERS)
    if len(across) > 1:
        return candidates
    # A line of one cell may match by chance, so its name must also say that it is a sum.
    return {name for name in candidates if re.search(_SAYS_TOTAL, name)}


def _shared_last(rows: Lines, columns: Lines) -> set[str]:
    """Return the name of the last row, in a set, if the last column has the same name."""
    return set(list(rows)[-1:]) & set(list(columns)[-1:])


def _check_sums_are_named(name: str, kind: str, sums: set[str]) -> None:
    """Refuse a line that sums the others, but has the name of an ordinary word."""
    for line in sorted(sums):
        if not re.search(_MAY_NAME_A_SUM, line):
            raise NgramError(
                f"{name}, {kind} {quoted(line)}, is the sum of the other {kind}s, so we cannot "
                "tell whether it is a total or a word. Remove a total. For a word, give it "
                "both a row and a column."
            )


def _check_no_total_at_edge(
    name: str, kind: str, lines: Lines, sums: set[str], words: set[str]
) -> None:
    """Refuse a first or last line that is called a total, but does not sum the others."""
    names = list(lines)
    edges = set(names[:1] + names[-1:])
    for line in sorted(edges - sums - words):
        if re.search(_SAYS_TOTAL, line):
            raise NgramError(
                f"{name} has a {kind} {quoted(line)}, which could be a word or a sum. Remove "
                "sums, or head a column of them <total>. Move a word to the middle."
            )


def _check_no_outdated_sum(
    name: str, kind: str, lines: Lines, sums: set[str], words: set[str]
) -> None:
    """Refuse a sum that no longer fits, because a cell was changed or a line added after it."""
    names = list(lines)
    for index, line in enumerate(names):
        if line in sums or not re.search(_MAY_NAME_A_SUM, line):
            continue
        if line in words and (len(line) == 1 or line.islower()):  # the tag N, or the word "all"
            continue
        summed = names[:index] if index > 0 else names[1:]
        matches = _count_matching_cells(lines[line], [lines[other] for other in summed])
        if matches and 2 * matches >= len(lines[line]):
            raise NgramError(
                f"{name}, {kind} {quoted(line)}, is in part the sum of other {kind}s, so we cannot "
                "tell whether it is a total or a word. Correct or remove a total. For a word, give "
                "it both a row and a column, in lower case."
            )


def _count_matching_cells(line: Line, others: list[Line]) -> int:
    """Count the cells of `line` that are the sum of two or more non-zero cells of `others`."""
    matches = 0
    for crossing, value in line.items():
        terms = [other[crossing] for other in others if other.get(crossing)]
        if len(terms) > 1 and sum(terms) == value:
            matches += 1
    return matches
