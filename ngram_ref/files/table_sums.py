"""Rows and columns of sums, which a spreadsheet's user adds and which are no words."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ..core.errors import NgramError, quoted
from ..core.text.markers import MARKERS

Lines = Mapping[str, Mapping[str, Fraction]]
"""The rows of a grid, or its columns: each one's name, and its cells by the other's names."""

_TOTAL = r"(?i)\b(?:totals?|sums?)\b"
_SUM = rf"{_TOTAL}|^(?:all|Σ|∑|N)$"


def sums_in(name: str, rows: Lines, columns: Lines, counts: bool) -> tuple[set[str], set[str]]:
    """The rows and the columns to leave out. One that may be a word or a sum is an error."""
    summing_rows = _summing(rows, columns) if counts else set()
    summing_columns = _summing(columns, rows, among_probabilities=not counts)
    row_words = {word for row in rows.keys() - summing_rows for word in row.split()}
    column_words = columns.keys() - summing_columns
    summing_columns -= row_words
    summing_rows = {row for row in summing_rows if not set(row.split()) <= column_words}
    for kind, lines, sums, words in [
        ("column", columns, summing_columns, row_words),
        ("row", rows, summing_rows, column_words),
    ]:
        for line in sorted(sums):
            if not re.search(_SUM, line):
                raise NgramError(
                    f"{name}, {kind} {quoted(line)}, is the sum of the other {kind}s, so we cannot "
                    "tell whether it is a total or a word. Remove a total. For a word, give it "
                    "both a row and a column."
                )
        edges = {*list(lines)[:1], *list(lines)[-1:]} if any(rows) else set()
        for line in sorted(edges - sums):
            is_word = line in words and {[*rows][-1], [*columns][-1]} != {line}
            if re.search(_TOTAL, line) and not is_word:
                raise NgramError(
                    f"{name} has a {kind} {quoted(line)}, which could be a word or a sum. Remove "
                    "sums, or head a column of them <total>. Move a word to the middle."
                )
        if counts:
            _check_no_outdated_sum(name, kind, lines, sums, words)
    return summing_rows, summing_columns


def sums_in_list(name: str, values: Mapping[str, Fraction], counts: bool) -> list[str]:
    """The rows to leave out of a list of single words. A total that is wrong is an error."""
    named = [word for word in values if re.fullmatch("(?i)totals?|sum", word)]
    first, last = next(iter(values)), list(values)[-1]
    for word in named:
        others = [value for each, value in values.items() if each != word]
        is_at_an_end = word == last or (word == first and len(others) > 1)
        if is_at_an_end and values[word] == sum(others):
            return [word]
        # A total is the largest number, even when a row was added or changed after it.
        is_largest = len(others) > 1 and values[word] > max(others)
        if counts and is_largest:
            raise NgramError(
                f"{name} has a row {quoted(word)}, with the largest count, so we cannot tell "
                "whether it is a total or a word. Correct or remove a total. For a word, use a "
                "grid."
            )
    return []


def _check_no_outdated_sum(
    name: str, kind: str, lines: Lines, sums: set[str], words: set[str]
) -> None:
    """A sum must not turn into a word because one cell was changed, or a line added after it."""
    names = list(lines)
    for place, line in enumerate(names):
        if line in sums or not re.search(_SUM, line):
            continue
        if line in words and (len(line) == 1 or line.islower()):  # the tag N, or the word "all"
            continue
        summed = names[:place] or names[1:]
        matches = 0
        for across, value in lines[line].items():
            terms = [lines[each][across] for each in summed if lines[each].get(across)]
            if len(terms) > 1 and sum(terms) == value:
                matches += 1
        if matches and 2 * matches >= len(lines[line]):
            raise NgramError(
                f"{name}, {kind} {quoted(line)}, is in part the sum of other {kind}s, so we cannot "
                "tell whether it is a total or a word. Correct or remove a total. For a word, give "
                "it both a row and a column, in lower case."
            )


def _summing(lines: Lines, across: Lines, among_probabilities: bool = False) -> set[str]:
    """The lines that are the sum of all the others, or of all but the markers."""
    filled = {name for name, cells in lines.items() if any(cells.values())}
    found: set[str] = set()
    for left_out in [()] if among_probabilities else [(), MARKERS]:
        totals = {
            name: sum((n for line, n in cells.items() if line not in left_out), Fraction(0))
            for name, cells in across.items()
        }
        for name in filled - set(MARKERS):
            cells = lines[name]
            if among_probabilities:  # a word may well have half of every row
                sums = all(0.98 < cells.get(n, 0) < 1.02 < t - 0.5 for n, t in totals.items() if t)
            else:
                sums = all(2 * cells.get(each, 0) == totals[each] for each in totals)
            others = len(filled) - len(filled.intersection(left_out)) - 1
            if sums and others > 1 and (len(across) > 1 or re.search(_TOTAL, name)):
                found.add(name)
    return found
