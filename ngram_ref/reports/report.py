"""A command's result, and the ways to print it."""

from collections.abc import Iterable
from typing import Any

from ..core.errors import NgramError, not_one_of
from ..files.disk import encoded
from .blocks import Contents, Table
from .formats import FORMATS, common_formats


def rendered(report: Contents, format: str) -> Iterable[Any]:
    """Return the report in pieces, so that a huge one need not be held whole. "svg" is its plot."""
    if format == "svg":
        from .svg import render

        return render(report)
    if format not in FORMATS:
        raise not_one_of("`format`", format, common_formats())
    if report.verbatim is not None:
        return [report.verbatim]
    return FORMATS[format].load()(report)


def as_bytes(report: Contents, format: str) -> bytes:
    return b"".join(encoded(rendered(report, format)))


class Report(Contents):
    """Index it by field, print it, or let a notebook display it."""

    def __getitem__(self, field: str) -> Any:
        if field == "signature":
            return self.signature
        return _plain(self.fields[field])

    def render(self, format: str = "text") -> str:
        if isinstance(self.verbatim, bytes):  # a grade book, which went to its file
            return self.summary
        if format in FORMATS and not FORMATS[format].is_text:
            raise NgramError(f"{format.upper()} is not text. Write it to a file with `output`.")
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
