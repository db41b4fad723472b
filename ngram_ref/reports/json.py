"""Strict JSON, with a table's rows one to a line."""

import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from .blocks import Contents
from .fields import Flow, expanded, quote


def _real(value: float | Decimal) -> str:
    if isinstance(value, Decimal):
        return format(value, "g")
    if math.isinf(value):
        return quote(repr(value))  # strict JSON has no number for infinity
    return repr(value + 0.0)  # adding zero turns -0.0 into 0.0


_FLOW = Flow(quote, _real)


def render(report: Contents) -> Iterator[str]:
    yield from _mapping({"signature": report.signature, **report.fields}, indent="")
    yield "\n"


def _mapping(fields: dict[str, Any], indent: str) -> Iterator[str]:
    """Write an object with one field on each line. `indent` is that of its closing brace."""
    inner = indent + "  "
    yield "{"
    separator = ""
    for name, value in expanded(fields):
        yield f"{separator}\n{inner}{quote(name)}: "
        separator = ","
        if isinstance(value, dict):
            yield from _mapping(value, inner)
        elif items := _FLOW.items(value, between=f",\n{inner}  "):
            yield from _array(items, inner)
        else:
            yield _FLOW.value(value)
    yield f"\n{indent}}}"


def _array(items: Iterable[Any], indent: str) -> Iterator[str]:
    """Write an array with one item on each line. `indent` is that of its closing bracket."""
    inner = indent + "  "
    yield "["
    separator = ""
    for item in items:
        yield f"{separator}\n{inner}"
        separator = ","
        if isinstance(item, dict):
            yield from _mapping(item, inner)
        else:
            yield item
    yield f"\n{indent}]"
