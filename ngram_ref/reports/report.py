"""A command's result, and the ways to print it."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from ..core.errors import NgramError, not_one_of
from .blocks import Contents, Table

# A format is a file with a `render`, and an entry here.
EXTENSIONS: dict[str, tuple[str, ...]] = {
    "text": (".txt",),
    "json": (".json",),
    "yaml": (".yaml", ".yml"),
    "csv": (".csv",),
    "markdown": (".md",),
    "latex": (".tex",),
    "html": (".html", ".htm"),
}
FOR_ASSIGNMENTS: dict[str, tuple[str, ...]] = {"xlsx": (".xlsx",), "gradescope": ()}


def rendered(report: Contents, format: str) -> Iterable[Any]:
    """The report in pieces, so that a huge one need not be held whole. "svg" is its plot."""
    if format not in (*EXTENSIONS, *FOR_ASSIGNMENTS, "svg"):
        raise not_one_of("`format`", format, EXTENSIONS)
    if report.verbatim is not None:
        return [report.verbatim]
    pieces: Iterable[Any] = import_module(f".{format}", __package__).render(report)
    return pieces


class Report(Contents):
    """Index it by field, print it, or let a notebook display it."""

    def __getitem__(self, field: str) -> Any:
        return _plain(self.fields[field])

    def render(self, format: str = "text") -> str:
        if format == "xlsx":
            raise NgramError("XLSX is not text. Write it to a file with `output`.")
        return "".join(rendered(self, format))

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from .html import fragment

        return fragment(self, in_notebook=True)


def _plain(value: Any) -> Any:
    if isinstance(value, Table):
        return [dict(zip(value.columns, row)) for row in value.rows()]
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list) else value
