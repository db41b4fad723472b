"""The one error that bad input raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class NgramError(ValueError):
    """Bad input. The message gives the cause, the place and the remedy."""


def quoted(value: object) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def not_one_of(what: str, value: object, choices: Iterable[object]) -> NgramError:
    return NgramError(f"{what} cannot be {quoted(value)}. Use {', '.join(map(str, choices))}.")


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@contextmanager
def about(place: str) -> Iterator[None]:
    """Name the place in any error from within."""
    try:
        yield
    except NgramError as error:
        raise NgramError(f"{place}: {error}") from None
