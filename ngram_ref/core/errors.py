"""The one error that bad input raises, and the sizes past which we refuse."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

# docs/input.md states each of these.
MAX_ORDER = 32
MAX_CELLS = 5_000_000
MAX_DIGITS = 200
MAX_EXPONENT = 9_999
MAX_ACCENTS = 1_000
MAX_GENERATED_WORDS = 1_000_000
MAX_PARTS = 10_000
MAX_PAGE_TEXT = 200_000
MAX_SECONDS = 86_400
MAX_CHAIN_RULE_TOKENS = 1_000


class NgramError(ValueError):
    """Bad input. The message gives the cause, the place and the remedy.

    It names an option as `name` or `name=value`, which each interface spells in its own way.

    >>> error = NgramError("Use `input=lines`.")
    >>> print(error, error.with_flags())
    Use `input="lines"`. Use --input lines.
    """

    def __str__(self) -> str:
        def argument(name: str, value: str) -> str:
            is_text = value and not value.isdigit()
            return f'`{name}="{value}"`' if is_text else f"`{name}{value and '='}{value}`"

        return self.spelled(argument)

    def with_flags(self) -> str:
        return self.spelled(lambda name, value: f"{flag(name)} {value}".strip())

    def spelled(self, spell: Callable[[str, str], str]) -> str:
        option = r'"[^"]*"|`([a-z_]+)(?:=([^`]+))?`'  # what is in quotes is the user's own text
        return re.sub(option, lambda m: spell(m[1], m[2] or "") if m[1] else m[0], self.args[0])


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(value)
    shown = text if len(text) <= 60 else text[:57] + "..."
    return '"' + shown.replace('"', "″") + '"'


def not_one_of(what: str, value: object, choices: Iterable[object]) -> NgramError:
    return NgramError(f"{what} cannot be {quoted(value)}. Use {', '.join(map(str, choices))}.")


@contextmanager
def about(place: str) -> Iterator[None]:
    """Name the place in any error from within."""
    try:
        yield
    except NgramError as error:
        raise NgramError(f"{place}: {error.args[0]}") from None


def whole_number(option: str, value: object, least: int, most: int = 10**15) -> int:
    """The value, or the text of it, as an int within its bounds."""
    text = str(value).strip()
    if text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    bounds = f"from {least} to {most:,}" if most < 10**9 or len(text) > 9 else f"from {least} up"
    raise NgramError(f"`{option}` must be a whole number {bounds}, not {quoted(value)}.")


def check_cells(what: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise NgramError(f"{what} has over {MAX_CELLS:,} cells, which is the limit. Use less.")
