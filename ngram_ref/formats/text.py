"""Plain text, for a terminal. Long tables are cut to their top rows."""

import re
import unicodedata
from collections.abc import Iterator

from ..report import Heading, Lines, Paragraph, Report, Table
from .cells import Style, is_decrease, with_settings

_RED, _RESET = "\x1b[31m", "\x1b[0m"
_WIDEST_COLUMN = 60  # one long token must not widen every row
_PAGE = 92


class _Coloured(Style):
    def decrease(self, text: str) -> str:
        return _RED + text + _RESET


def render(report: Report, colour: bool = False) -> Iterator[str]:
    style = _Coloured() if colour else Style()
    yield _underlined(style.inline(report.title), "=")
    for index, block in enumerate(with_settings(report, report.abridged())):
        yield "\n" if index else ""
        if isinstance(block, Heading):
            yield _underlined(style.inline(block.text), "-")
        elif isinstance(block, Paragraph):
            yield _wrapped(style.paragraph(block))
        elif isinstance(block, Lines):
            yield from (style.paragraph(line) + "\n" for line in block.lines)
        else:
            yield from _table(block, colour)


def width(text: str) -> int:
    """In terminal cells: Chinese takes two for each character, and combining marks none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if unicodedata.category(char) not in ("Mn", "Me", "Cf")
    )


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(width(text), _PAGE)}\n"


def _wrapped(text: str) -> str:
    lines = re.findall(rf"(.{{1,{_PAGE}}}|[^ ]+)(?: |$)", text)
    return "\n".join(lines) + "\n"


def _table(table: Table, colour: bool) -> Iterator[str]:
    if not table.size:
        yield "(no rows)\n"
        return
    style = Style()
    rows = [(is_decrease(row), cells) for row, cells in style.rows(table)]
    header, first = style.header(table), next(iter(table.rows()))
    widths = [
        min(max(map(width, {name, *(cells[place] for _, cells in rows)})), _WIDEST_COLUMN)
        for place, name in enumerate(header)
    ]
    to_right = [type(value) is int for value in first]

    def line(cells: list[str]) -> str:
        padded = [
            " " * (size - width(cell)) + cell if right else cell + " " * (size - width(cell))
            for cell, size, right in zip(cells, widths, to_right)
        ]
        return "  " + "   ".join(padded).rstrip()

    yield line(header) + "\n"
    for decreased, cells in rows:
        yield f"{_RED}{line(cells)}{_RESET}\n" if decreased and colour else line(cells) + "\n"
