"""XLSX, through openpyxl: the report's main table. Text stays text, so 3/7 stays 3/7."""

import io
import math

from ..core.text.display import visible
from ..files.workbooks import openpyxl, set_text
from .blocks import Contents
from .cells import Style

_NARROWEST_COLUMN = 12  # characters
_WIDEST_COLUMN = 60
_PADDING = 3


def render(report: Contents) -> list[bytes]:
    assert report.sheet
    table = report.sheet
    library = openpyxl()
    book = library.Workbook()
    sheet = book.active
    widths = [_NARROWEST_COLUMN] * len(table.columns)
    for row_number, row in enumerate([table.columns, *table.rows()], 1):
        for column, value in enumerate(row):
            cell = sheet.cell(row_number, column + 1)
            if _is_finite_number(value):
                cell.value = value
                continue
            text = visible(value) if isinstance(value, str) else Style().inline(value)
            set_text(cell, text)
            cell.font = library.styles.Font(bold=row_number == 1)
            widths[column] = max(widths[column], min(len(text), _WIDEST_COLUMN))
    for column_number, width in enumerate(widths, 1):
        letter = library.utils.get_column_letter(column_number)
        sheet.column_dimensions[letter].width = width + _PADDING
    sheet.freeze_panes = "A2"  # keep the header in view
    file = io.BytesIO()
    book.save(file)
    return [file.getvalue()]


def _is_finite_number(value: object) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    return type(value) is int
