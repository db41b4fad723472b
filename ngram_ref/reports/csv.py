"""CSV: the report's main table, for a spreadsheet."""

import csv
import math
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from types import SimpleNamespace

from ..core.arithmetic import fraction_text
from ..core.text.display import label, labels, visible
from ..files.guards import guarded
from .blocks import Contents, Identifier, Table
from .cells import Style, column_texts


def render(report: Contents) -> list[str]:
    lines = list(_lines(report))
    # Without a byte-order mark, Excel reads other characters in the machine's own code page.
    return lines if all(map(str.isascii, lines)) else ["\ufeff", *lines]


def _lines(report: Contents) -> Iterator[str]:
    table = report.sheet or _single_values(report)
    batches = table.batches()
    first = next(batches, [])
    columns: list[tuple[str, int, Callable[[object], str]]] = []
    for place, name in enumerate(table.columns):
        columns.append((_text(name), place, _text))
        if first and isinstance(first[0][place], Fraction):
            columns.append((_text(f"{name}_exact"), place, _exact_text))
    # A line above the header would trip other readers, so the settings get a column.
    has_settings = not (report.is_worksheet or report.is_handout)
    settings = chain([visible(report.signature) + "; excerpt" * report.is_excerpt], repeat(""))
    # writerow returns what the file's `write` does: here, the line itself.
    line = csv.writer(SimpleNamespace(write=str), lineterminator="\n").writerow
    yield line([name for name, *_ in columns] + ["settings"] * has_settings)
    for rows in filter(None, chain([first], batches)):
        values = list(zip(*rows))
        texts = [column_texts(values[place], convert, _labels) for _, place, convert in columns]
        yield "".join(map(line, zip(*texts, *[settings] * has_settings)))


def _labels(ngrams: list[tuple[str, ...]]) -> Iterator[str]:
    return map(guarded, labels(ngrams))


def _single_values(report: Contents) -> Table:
    fields = {n: v for n, v in report.fields.items() if not isinstance(v, (list, dict, Table))}
    return Table(list(fields), [list(fields.values())])


def _text(value: object) -> str:
    if isinstance(value, (Fraction, float)):
        text = repr(float(value) + 0.0)
        return guarded(text) if math.isinf(value) else text
    if isinstance(value, (int, Decimal)):
        return str(value)
    if isinstance(value, Identifier) and value[:1] not in "=+-@'":
        return visible(value)
    if isinstance(value, str):
        return guarded(label([value]) if value.isspace() else visible(value))
    return guarded(Style().inline(value))


def _exact_text(value: object) -> str:
    text = fraction_text(value) if isinstance(value, Fraction) else None
    return guarded(text) if text and "/" in text else text or ""
