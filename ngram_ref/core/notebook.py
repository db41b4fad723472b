"""Lets a result display as a table in Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a table in HTML, with these column headings."""
    heading = "".join(f"<th>{column}</th>" for column in columns)
    body = ""
    for row in rows:
        cells = "".join(f"<td>{_cell_text(value)}</td>" for value in row)
        body += f"<tr>{cells}</tr>"
    return f"<table><tr>{heading}</tr>{body}</table>"


def _cell_text(value: object) -> str:
    """Write a number, a word or an n-gram as HTML."""
    text = " ".join(value) if isinstance(value, tuple) else str(value)
    # Jupyter would take whatever lies between two bare dollar signs as mathematics.
    return escape(text).replace("$", "<span>$</span>")
