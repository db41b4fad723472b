"""Read one cell of a table: a word, a count or a probability."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from ..core.errors import NgramError, quoted
from ..core.text.markers import as_marker
from ..core.text.tokens import Tokenization
from .sheets import Sheet, number_in

WordReader = Callable[[str], str]
NumberReader = Callable[[str], Fraction]

TOTAL = "<total>"  # heads the column in which an excerpt gives each row's full total
_TOO_SMALL = 1e-300
_TOO_LARGE = 1e18
# Digits in groups of three, as in 2,533 or 2 533. Group 1 is the separator.
_THOUSANDS = r"[1-9]\d{0,2}(?:([.,'\s])\d{3})+"


def word_reader(tokenization: Tokenization) -> WordReader:
    """Return a cached function that turns a token, as written in a table, into a word."""
    return cache(partial(_read_word, tokenization))


def number_reader(sheet: Sheet, counts: bool) -> NumberReader:
    """Return a cached function that reads a cell as a count, or else as a probability."""
    if counts:
        return cache(partial(_read_count, sheet))
    return cache(_read_probability)


def _read_word(tokenization: Tokenization, token: str) -> str:
    if token.lower() == TOTAL:
        return TOTAL
    return as_marker(tokenization.word(token.replace("␣", " ")))


def _read_probability(cell: str) -> Fraction:
    value = number_in(cell)
    if value != 0 and not _TOO_SMALL < value < _TOO_LARGE:
        raise NgramError(f"{quoted(cell)} is negative or out of range for a probability.")
    return value


def _read_count(sheet: Sheet, cell: str) -> Fraction:
    if grouped := re.fullmatch(_THOUSANDS, cell):
        mark = grouped[1]
        # Where commas separate the cells, a comma is no decimal sign: 2,533 can only be 2533.
        may_be_decimal = mark == "." or (mark == "," and sheet.separator != ",")
        if may_be_decimal:
            raise NgramError(f"{quoted(cell)} could be thousands or decimals. Write digits alone.")
        cell = cell.replace(mark, "")
    value = number_in(cell)
    if not 0 <= value < _TOO_LARGE or value.denominator != 1:
        raise NgramError(
            f"{quoted(cell)} is negative, too large or not whole, so it is no count. For a table "
            "of probabilities, use `input=probs`."
        )
    return value
