"""The one error that bad input raises."""

from collections.abc import Iterable


class NgramError(ValueError):
    """Bad input. The message gives the cause, the place and the remedy."""


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def not_one_of(what: str, value: object, choices: Iterable[object]) -> NgramError:
    return NgramError(f"{what} cannot be {quoted(value)}. Use {', '.join(map(str, choices))}.")
