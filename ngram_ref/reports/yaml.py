"""YAML, the format of golden files: one row to a line, and the same bytes everywhere."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from .blocks import Contents
from .fields import Flow, expanded, quote

FORMAT = 1
_KEYWORDS = ("yes", "no", "on", "off", "true", "false", "null")


def _real(value: float | Decimal) -> str:
    """Format a number with six significant digits, on which all platforms agree."""
    if math.isinf(value):
        return ".inf" if value > 0 else "-.inf"
    if value == 0:
        return "0.0"  # never -0.0
    digits, exponent_mark, exponent = format(value, ".6g").partition("e")
    if "." not in digits:
        digits += ".0"  # YAML 1.1 reads 1e-07 as a string, but 1.0e-07 as a number
    return digits + exponent_mark + exponent


@lru_cache
def _key(name: str) -> str:
    """Quote a key unless it is a plain name. A user's class `no` must not be read as false."""
    is_plain = re.fullmatch(r"[a-z][a-z0-9_]+", name) and name not in _KEYWORDS
    return name if is_plain else quote(name)


_FLOW = Flow(_key, _real)


def render(report: Contents) -> Iterator[str]:
    head = {"format": FORMAT, "command": report.command, "signature": report.signature}
    return _mapping(head | report.fields, first_indent="", indent="")


def _mapping(fields: dict[str, Any], first_indent: str, indent: str) -> Iterator[str]:
    """Write a block mapping. In a list, `first_indent` holds the dash before the first key."""
    for index, (name, value) in enumerate(expanded(fields)):
        margin = first_indent if index == 0 else indent
        key = f"{margin}{_key(name)}:"
        if isinstance(value, dict):
            yield key + "\n"
            yield from _mapping(value, indent + "  ", indent + "  ")
        elif items := _FLOW.items(value, between=f"\n{indent}  - "):
            yield key + "\n"
            for item in items:
                if isinstance(item, dict):
                    yield from _mapping(item, indent + "  - ", indent + "    ")
                else:
                    yield f"{indent}  - {item}\n"
        else:
            yield f"{key} {_FLOW.value(value)}\n"
