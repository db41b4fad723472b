"""Reading XLSX, through openpyxl, which is an optional extra."""

import io
import warnings
import zipfile
from datetime import date
from itertools import islice
from typing import Any

from ..core.errors import NgramError

_MOST_BYTES = 100_000_000  # unpacked
_MOST_ROWS, _MOST_COLUMNS = 200_000, 64


def openpyxl() -> Any:
    try:
        import openpyxl
    except ImportError:
        raise NgramError(
            "XLSX needs openpyxl. Run: python -m pip install openpyxl. Or use CSV."
        ) from None
    return openpyxl


def workbook_rows(data: bytes, name: str) -> list[list[str]]:
    """The first sheet. A formula gives its saved value or, if it has none, its own text."""
    library = openpyxl()
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > _MOST_BYTES:
            raise ValueError("it unpacks to over 100 MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that it passes over
            values, formulas = (_rows(library, data, saved) for saved in (True, False))
    except Exception as error:  # a damaged file can fail anywhere in the library
        raise NgramError(f"{name} is not a whole XLSX file ({error}). Save it again.") from None
    return [
        [_text(formula if value is None else value) for value, formula in zip(*pair)]
        for pair in zip(values, formulas)
    ]


def _rows(library: Any, data: bytes, saved: bool) -> list[tuple[Any, ...]]:
    sheet = library.load_workbook(io.BytesIO(data), read_only=True, data_only=saved).worksheets[0]
    sheet.reset_dimensions()  # some programs declare a size that is wrong
    return [row[:_MOST_COLUMNS] for row in islice(sheet.iter_rows(values_only=True), _MOST_ROWS)]


def _text(value: object) -> str:
    return "" if value is None else f"{value:%Y-%m-%d}" if isinstance(value, date) else str(value)
