"""Every format by name. Each is imported only when it is used."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .blocks import Contents

Render = Callable[[Contents], Iterable[Any]]


class Format(NamedTuple):
    extensions: tuple[str, ...]
    load: Callable[[], Render]
    is_for_assignments: bool  # and for no other command
    is_text: bool


FORMATS: dict[str, Format] = {}


def _format(
    name: str, *extensions: str, is_for_assignments: bool = False, is_text: bool = True
) -> Callable[[Callable[[], Render]], None]:
    def add(load: Callable[[], Render]) -> None:
        FORMATS[name] = Format(extensions, load, is_for_assignments, is_text)

    return add


@_format("text", ".txt")
def _text() -> Render:
    from .text import render

    return render


@_format("json", ".json")
def _json() -> Render:
    from .json import render

    return render


@_format("yaml", ".yaml", ".yml")
def _yaml() -> Render:
    from .yaml import render

    return render


@_format("csv", ".csv")
def _csv() -> Render:
    from .csv import render

    return render


@_format("markdown", ".md")
def _markdown() -> Render:
    from .markdown import render

    return render


@_format("latex", ".tex")
def _latex() -> Render:
    from .latex import render

    return render


@_format("html", ".html", ".htm")
def _html() -> Render:
    from .html import render

    return render


@_format("xlsx", ".xlsx", is_for_assignments=True, is_text=False)
def _xlsx() -> Render:
    from .xlsx import render

    return render


@_format("gradescope", ".json", is_for_assignments=True)
def _gradescope() -> Render:
    from .gradescope import render

    return render


def common_formats() -> tuple[str, ...]:
    """Return the names of those that every command offers."""
    return tuple(name for name, format in FORMATS.items() if not format.is_for_assignments)
