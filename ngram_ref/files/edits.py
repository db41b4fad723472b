"""Changes some cells of someone's CSV or XLSX file, and leaves the rest as it is."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..core.text.display import visible
from .disk import extension
from .guards import guarded, is_plain_integer
from .sheets import Sheet
from .workbooks import openpyxl, set_text

Value = str | int | float
# New values, each under its row's line (as in `SheetRow`) and its column (counted from 0)
Edits = Mapping[int, Mapping[int, Value]]
_LINE_END = r"\r\n|\r|\n"


def edited(
    data: bytes, sheet: Sheet, edits: Edits, new_rows: Sequence[Sequence[Value]] = ()
) -> bytes:
    """Return the file with those cells changed and those rows added. `sheet` is how it was read."""
    if extension(sheet.name) == ".xlsx":
        return _edited_workbook(data, sheet, edits, new_rows)
    text = data.decode("utf-8-sig")
    has_mark = data.startswith(b"\xef\xbb\xbf")
    first_end = re.search(_LINE_END, text)
    line_end = first_end[0] if first_end else "\n"
    lines = []
    for line, cells, end in _records(text, sheet.separator):
        for column, value in edits.get(line, {}).items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = _csv_cell(value, sheet)
        lines.append(sheet.separator.join(cells) + (end or line_end * bool(new_rows)))
    for row in new_rows:
        lines.append(sheet.separator.join(_csv_cell(value, sheet) for value in row) + line_end)
    result = "".join(lines)
    # Without a byte-order mark, Excel reads other characters in the machine's own code page.
    needs_mark = text.isascii() and not result.isascii()
    return result.encode("utf-8-sig" if has_mark or needs_mark else "utf-8", "replace")


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """Yield each row's last line, its cells exactly as they are written, and its line ending."""
    quoted = r' *"[^"]*(?:""[^"]*)*"'
    cell = re.compile(rf"((?:{quoted})?[^{separator}\r\n]*)({separator}|{_LINE_END}|\Z)")
    line = 1
    cells: list[str] = []
    for match in cell.finditer(text):
        written, after = match.groups()
        cells.append(written)
        line += len(re.findall(_LINE_END, written))
        if after != separator:
            if cells != [""] or after:
                yield line, cells, after
            line += 1
            cells = []


def _csv_cell(value: Value, sheet: Sheet) -> str:
    if isinstance(value, str):
        text = value if is_plain_integer(value) else guarded(visible(value))
    elif sheet.has_decimal_commas:
        text = str(value).replace(".", ",")
    else:
        text = str(value)
    if re.search(r'[,;\t"]', text) and (isinstance(value, str) or sheet.separator == ","):
        return '"' + text.replace('"', '""') + '"'
    return text


def _edited_workbook(
    data: bytes, sheet: Sheet, edits: Edits, new_rows: Sequence[Sequence[Value]]
) -> bytes:
    book = openpyxl().load_workbook(io.BytesIO(data), rich_text=True)
    first_free = sheet.rows[-1].line + 1
    added = {line: dict(enumerate(row)) for line, row in enumerate(new_rows, first_free)}
    for line, values in {**edits, **added}.items():
        for column, value in values.items():
            _set(book.worksheets[0].cell(line, column + 1), value)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _set(cell: Any, value: Value) -> None:
    if isinstance(value, str):
        set_text(cell, visible(value))
    else:
        cell.value = value
