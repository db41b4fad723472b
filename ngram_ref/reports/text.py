"""Plain text, for a terminal. Long tables are cut to their top rows."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from ..core.text.words import EMOJI
from .blocks import Contents, Heading, Paragraph, Room, Table
from .cells import Style, is_decrease

_RED = "\x1b[31m"
_RESET = "\x1b[0m"
_WIDEST_COLUMN = 60  # one long token must not widen every row
_PAGE_WIDTH = 92
_ZERO_WIDTH_CATEGORIES = ("Mn", "Me", "Cf")  # combining marks and format characters
_WIDE_EMOJI = EMOJI[0x300:]  # the first ones, such as playing cards, are narrow


class _Coloured(Style):
    def decrease(self, text: str) -> str:
        return _RED + text + _RESET


def render(report: Contents, colour: bool = False, columns: int = 0) -> Iterator[str]:
    """Yield the report as text. Paragraphs are wrapped if the terminal's `columns` are given."""
    style = _Coloured() if colour else Style()
    yield _underlined(style.inline(report.title), "=")
    for index, block in enumerate(report.for_people(abridge=True)):
        if index > 0:
            yield "\n"
        if isinstance(block, Heading):
            yield _underlined(style.inline(block.text), "-")
        elif isinstance(block, Paragraph):
            yield _wrapped(style.paragraph(block), min(columns, _PAGE_WIDTH))
        elif isinstance(block, Room):
            yield "\n" * (block.lines - 1)
        elif isinstance(block, Table):
            yield from _table(block, colour)
        else:
            yield from (line + "\n" for line in style.lines(block))


def width(text: str) -> int:
    """Measure text in terminal cells: two for a Chinese character, none for a combining mark."""
    if text.isascii():
        return len(text)
    cells = 0
    for char in text:
        if unicodedata.category(char) in _ZERO_WIDTH_CATEGORIES:
            continue
        is_wide = unicodedata.east_asian_width(char) in ("W", "F") or ord(char) in _WIDE_EMOJI
        cells += 2 if is_wide else 1
    return cells


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * min(width(text), _PAGE_WIDTH)}\n"


def _wrapped(text: str, columns: int) -> str:
    """Break the text at spaces into lines of at most `columns` characters. 0 means no limit."""
    if not columns:
        return text + "\n"
    # As much as fits, or else one overlong word; and then a space or the end
    line_pattern = rf"(.{{1,{columns}}}|[^ ]+)(?: |$)"
    return "\n".join(re.findall(line_pattern, text)) + "\n"


def _table(table: Table, colour: bool) -> Iterator[str]:
    if not table.size:
        yield "(no rows)\n"
        return
    style = Style()  # colour is added to whole lines, after their cells are padded
    rows, texts = zip(*style.rows(table))
    is_numeric = [type(value) is int for value in rows[0]]
    if header := style.header(table):
        rows = (header, *rows)
        texts = (header, *texts)
    columns = [_padded(cells, to_right) for cells, to_right in zip(zip(*texts), is_numeric)]
    for row, cells in zip(rows, zip(*columns)):
        line = "  " + "   ".join(cells).rstrip()
        if colour and is_decrease(row):
            line = _RED + line + _RESET
        yield line + "\n"


def _padded(cells: Sequence[str], to_right: bool) -> Iterator[str]:
    """Pad a column's cells to the same width on the screen."""
    widths = {cell: width(cell) for cell in set(cells)}
    column_width = min(max(widths.values()), _WIDEST_COLUMN)
    pad = str.rjust if to_right else str.ljust
    # `pad` counts characters, so correct for those that are not one terminal cell wide.
    return (pad(cell, column_width + len(cell) - widths[cell]) for cell in cells)
