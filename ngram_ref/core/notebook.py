"""Lets a result display as a table in Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def cell(value: object) -> str:
        text = " ".join(value) if isinstance(value, tuple) else str(value)
        return escape(text).replace("$", "<span>$</span>")  # else two of them enclose mathematics

    body = "".join(f"<tr><td>{'</td><td>'.join(map(cell, row))}</td></tr>" for row in rows)
    return f"<table><tr><th>{'</th><th>'.join(columns)}</th></tr>{body}</table>"
