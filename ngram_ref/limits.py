"""Sizes past which we refuse. docs/input.md states each of them."""

from .errors import NgramError, quoted

MAX_ORDER = 32
MAX_CELLS = 5_000_000
MAX_DIGITS = 200
MAX_EXPONENT = 9_999
MAX_ACCENTS = 1_000
MAX_GENERATED_WORDS = 1_000_000
MAX_CHAIN_RULE_TOKENS = 1_000


def whole_number(what: str, value: object, least: int, most: int = 10**15) -> int:
    """The value, or the text of it, as an int within its bounds."""
    text = str(value).strip()
    if text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    raise NgramError(
        f"{what} must be a whole number from {least} to {most:,}, not {quoted(value)}."
    )


def checked_order(value: object) -> int:
    return whole_number("The order", value, 1, MAX_ORDER)


def check_cells(what: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise NgramError(f"{what} has over {MAX_CELLS:,} cells, which is the limit. Use less.")
