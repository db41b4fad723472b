"""XLSX, through openpyxl: the report's main table. Text stays text, so 3/7 stays 3/7."""

import io

from ..core.text.display import visible
from ..files.workbooks import openpyxl
from .blocks import Contents
from .cells import Style


def render(report: Contents) -> list[bytes]:
    assert report.sheet
    library, file = openpyxl(), io.BytesIO()
    book = library.Workbook()
    sheet, widths = book.active, [12] * len(report.sheet.columns)
    for number, row in enumerate([report.sheet.columns, *report.sheet.rows()], 1):
        for column, value in enumerate(row):
            cell = sheet.cell(number, column + 1)
            if type(value) in (int, float) and value - value == 0:
                cell.value = value
                continue
            text = visible(value) if isinstance(value, str) else Style().inline(value)
            cell.value, cell.number_format = text or None, "@"
            if text:
                cell.data_type = "s"  # else openpyxl takes a leading = for a formula
            cell.font = library.styles.Font(bold=number == 1)
            widths[column] = max(widths[column], min(len(text), 60))
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[library.utils.get_column_letter(column)].width = width + 3
    sheet.freeze_panes = "A2"
    book.save(file)
    return [file.getvalue()]
