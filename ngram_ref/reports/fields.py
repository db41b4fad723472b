"""What JSON and YAML share: the names of fields, and values written on one line."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from json import JSONEncoder
from typing import Any, NamedTuple

from ..core.arithmetic import fraction_text
from ..core.text.display import INVISIBLE
from .blocks import Expression, Table
from .cells import Style, column_texts

_encode = JSONEncoder(ensure_ascii=False).encode


@lru_cache(maxsize=1 << 17)
def quote(text: str) -> str:
    """A string that JSON and YAML read alike, and that cannot command a terminal."""
    if text.isprintable():
        return _encode(text)
    return re.sub(f"[{INVISIBLE}]", lambda match: f"\\u{ord(match[0]):04x}", _encode(text))


def with_exact(name: str, value: Any) -> list[tuple[str, Any]]:
    """A fraction is a number, and beside it stands its exact text."""
    if not isinstance(value, Fraction):
        return [(name, value)]
    text = fraction_text(value)
    return [(name, float(value)), *([(f"{name}_exact", text)] if text else [])]


def expanded(fields: dict[str, Any]) -> list[tuple[str, Any]]:
    return [pair for name, value in fields.items() for pair in with_exact(name, value)]


class Flow(NamedTuple):
    """One format's way with values on one line."""

    key: Callable[[str], str]
    real: Callable[[float | Decimal], str]

    def value(self, value: Any) -> str:
        if isinstance(value, str):
            return quote(value)
        if isinstance(value, (tuple, list)):
            return f"[{', '.join(map(self.value, value))}]"
        if isinstance(value, Table):  # one with rows gets a line for each
            return "[]"
        if isinstance(value, (float, Decimal)):
            return self.real(value)
        if isinstance(value, Expression):
            return quote(Style().expression(value))
        if isinstance(value, dict):
            return "{" + ", ".join(self.field(*pair) for pair in value.items()) + "}"
        return _encode(value)

    def field(self, name: str, value: Any) -> str:
        return ", ".join(f"{self.key(n)}: {self.value(v)}" for n, v in with_exact(name, value))

    def _rows(self, table: Table) -> Iterator[list[str]]:
        for rows in table.batches():
            columns = (
                column_texts(values, partial(self.field, name), partial(self._ngrams, name))
                for name, values in zip(table.columns, zip(*rows))
            )
            yield [f"{{{line}}}" for line in map(", ".join, zip(*columns))]

    def _ngrams(self, name: str, ngrams: list[tuple[str, ...]]) -> list[str]:
        text, key = "".join(map("".join, ngrams)), self.key(name)
        if all(ngrams) and _encode(text) == f'"{text}"' and text.isprintable():  # nothing to escape
            return [f'{key}: ["{words}"]' for words in map('", "'.join, ngrams)]
        return [self.field(name, ngram) for ngram in ngrams]

    def items(self, value: Any, between: str) -> Iterable[Any] | None:
        """A list's items if each deserves a line: as text, or as fields where it is a mapping.

        A table's rows come many at a time, with `between` between them.
        """
        if isinstance(value, Table):
            return map(between.join, self._rows(value)) if value.size else None
        if isinstance(value, list) and value and isinstance(value[0], (dict, list, tuple)):
            return (item if isinstance(item, dict) else self.value(item) for item in value)
        return None
