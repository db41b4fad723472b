"""Ways to print a report. A format is one file with a `render`, and one entry here."""

from collections.abc import Iterable
from importlib import import_module

from ..errors import not_one_of
from ..report import Report

EXTENSIONS = {
    "text": (".txt",),
    "json": (".json",),
    "yaml": (".yaml", ".yml"),
    "csv": (".csv",),
    "markdown": (".md",),
    "latex": (".tex",),
    "html": (".html", ".htm"),
}


def render(report: Report, format: str) -> Iterable[str]:
    """The report in pieces, so that a huge one need not be held whole. "svg" is its plot."""
    if format not in (*EXTENSIONS, "svg"):
        raise not_one_of("--format", format, EXTENSIONS)
    if report.verbatim is not None:
        return [report.verbatim]
    pieces: Iterable[str] = import_module(f".{format}", __name__).render(report)
    return pieces
