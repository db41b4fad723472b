"""Plain text, for a terminal. Long tables are cut to their top rows."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..core.text.words import EMOJI
from .blocks import Contents, Heading, Paragraph, Table
from .cells import Style, is_decrease

_RED, _RESET = "\x1b[31m", "\x1b[0m"
_WIDEST_COLUMN = 60  # one long token must not widen every row
_PAGE = 92


class _Coloured(Style):
    def decrease(self, text: str) -> str:
        return _RED + text + _RESET


def render(report: Contents, colour: bool = False, columns: int = 0) -> Iterator[str]:
    """Paragraphs are wrapped only if the number of `columns` is known."""
    style = _Coloured() if colour else Style()
    yield _underlined(style.inline(report.title), "=")
    for index, block in enumerate(report.for_people(abridge=True)):
        yield "\n" if index else ""
        if isinstance(block, Heading):
            yield _underlined(style.inline(block.text), "-")
        elif isinstance(block, Paragraph):
            yield _wrapped(style.paragraph(block), min(columns, _PAGE))
        elif isinstance(block, Table):
            yield from _table(block, colour)
        else:
            yield from (line + "\n" for line in style.lines(block))


def width(text: str) -> int:
    """In terminal cells: Chinese takes two for each character, and combining marks none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF" or ord(char) in EMOJI[0x300:])
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(width(text), _PAGE)}\n"


def _wrapped(text: str, columns: int) -> str:
    lines = re.findall(rf"(.{{1,{columns}}}|[^ ]+)(?: |$)", text) if columns else [text]
    return "\n".join(lines) + "\n"


def _table(table: Table, colour: bool) -> Iterator[str]:
    if not table.size:
        yield "(no rows)\n"
        return
    values, texts = zip(*Style().rows(table))
    header, to_right = Style().header(table), [type(value) is int for value in values[0]]
    head = [header] if header else []
    columns = map(_padded, zip(*head, *texts), to_right)
    for row, cells in zip([*head, *values], zip(*columns)):
        line = "  " + "   ".join(cells).rstrip()
        yield f"{_RED}{line}{_RESET}\n" if colour and is_decrease(row) else line + "\n"


def _padded(cells: Sequence[str], to_right: bool) -> Iterator[str]:
    widths = {cell: width(cell) for cell in set(cells)}
    size = min(max(widths.values()), _WIDEST_COLUMN)
    pad = str.rjust if to_right else str.ljust
    return (pad(cell, size + len(cell) - widths[cell]) for cell in cells)
