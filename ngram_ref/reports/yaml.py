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
    """Six digits, which platforms agree on; and always a point, or YAML 1.1 reads a string."""
    if math.isinf(value):
        return ".inf" if value > 0 else "-.inf"
    digits, e, exponent = format(value or 0.0, ".6g").partition("e")
    return f"{digits}{'' if '.' in digits else '.0'}{e}{exponent}"


@lru_cache
def _key(name: str) -> str:
    """A class's name is the user's text, and YAML 1.1 reads a bare no as false."""
    is_plain = re.fullmatch(r"[a-z][a-z0-9_]+", name) and name not in _KEYWORDS
    return name if is_plain else quote(name)


_FLOW = Flow(_key, _real)


def render(report: Contents) -> Iterator[str]:
    head = {"format": FORMAT, "command": report.command, "signature": report.signature}
    return _mapping(head | report.fields, "", "")


def _mapping(fields: dict[str, Any], first_indent: str, indent: str) -> Iterator[str]:
    for place, (name, value) in enumerate(expanded(fields)):
        key = f"{indent if place else first_indent}{_key(name)}:"
        if isinstance(value, dict):
            yield key + "\n"
            yield from _mapping(value, indent + "  ", indent + "  ")
        elif items := _FLOW.items(value, f"\n{indent}  - "):
            yield key + "\n"
            for item in items:
                if isinstance(item, dict):
                    yield from _mapping(item, indent + "  - ", indent + "    ")
                else:
                    yield f"{indent}  - {item}\n"
        else:
            yield f"{key} {_FLOW.value(value)}\n"
