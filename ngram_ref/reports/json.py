"""Strict JSON, with a table's rows one to a line."""

import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from .blocks import Contents
from .fields import Flow, expanded, quote


def _real(value: float | Decimal) -> str:
    if isinstance(value, Decimal):
        return format(value, "g")
    return quote(repr(value)) if math.isinf(value) else repr(value + 0.0)


_FLOW = Flow(quote, _real)


def render(report: Contents) -> Iterator[str]:
    yield from _mapping({"signature": report.signature, **report.fields}, "")
    yield "\n"


def _mapping(fields: dict[str, Any], indent: str) -> Iterator[str]:
    inner = indent + "  "
    yield "{"
    for place, (name, value) in enumerate(expanded(fields)):
        yield f"{',' if place else ''}\n{inner}{quote(name)}: "
        if isinstance(value, dict):
            yield from _mapping(value, inner)
        elif items := _FLOW.items(value, f",\n{inner}  "):
            for index, item in enumerate(items):
                yield f"{',' if index else '['}\n{inner}  "
                yield from _mapping(item, inner + "  ") if isinstance(item, dict) else [item]
            yield f"\n{inner}]"
        else:
            yield _FLOW.value(value)
    yield f"\n{indent}}}"
