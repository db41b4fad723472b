"""Hands the roster back as the grade book, with the scores in one column."""

import re
from fractions import Fraction

from ..assignments.pages import points_number
from ..core.arithmetic import plain_number
from ..core.errors import NgramError, about
from ..core.text.display import listed
from ..files.edits import Value, edited
from ..files.sheets import SheetRow, heading, number_in
from .marks import Marks
from .roster import Roster, folded

_CANVAS_NUMBER = r"\s*\(\d+\)$"  # as in HW3 (55501)
_ROUNDING = Fraction(1, 200)  # both Canvas and Moodle write two decimal places


class GradeColumn:
    def __init__(self, roster: Roster, name: str, maximum: Fraction) -> None:
        """Find the column, and refuse one that cannot take these scores."""
        self._roster = roster
        self._edits: dict[int, dict[int, Value]] = {}
        header = roster.header
        if header is None:
            raise NgramError(
                f"{roster.sheet.name} has no header, so it cannot be a grade book. Add a first "
                "line with the word student."
            )
        found = self._found(header, name)
        if found is None:
            self._column = max(len(row.cells) for row in roster.sheet.rows)
            for row in roster.sheet.rows[roster.sheet.rows.index(header) :]:
                self._set(row.line, name if row is header else "")
            if roster.maxima:
                self._set(roster.maxima.line, points_number(maximum) or 0)
        else:
            self._column = found
            self._check_maximum(header, maximum)

    def _found(self, header: SheetRow, name: str) -> int | None:
        cells = list(map(folded, header.cells))
        columns = [n for n, cell in enumerate(cells) if cell == folded(name)]
        if not columns:
            titles = [re.sub(_CANVAS_NUMBER, "", cell) for cell in cells]
            columns = [n for n, title in enumerate(titles) if title == folded(name)]
        file = self._roster.sheet.name
        if columns[1:]:
            headings = listed(header.cells[column] for column in columns)
            raise NgramError(f"{file} has {headings}. Give one whole heading in `grade_column`.")
        if not name.strip() or set(columns) & set(self._roster.columns.all):
            raise NgramError(
                f"`grade_column` must name a column for scores, not one of {file}'s ids or names."
            )
        return columns[0] if columns else None

    def _check_maximum(self, header: SheetRow, ours: Fraction) -> None:
        roster = self._roster
        headings = list(map(heading, header.cells))
        cells = [(roster.maxima, self._column)] if roster.maxima else []
        if headings[self._column] == "grade" and "maximumgrade" in headings:  # Moodle's
            below = [row for row in roster.sheet.rows if row.line > header.line]
            cells += [(row, headings.index("maximumgrade")) for row in below]
        for row, column in cells:
            if not row.cell(column):
                continue
            place = roster.sheet.place(row, header.cells[column])
            with about(place.removesuffix(",")):
                theirs = number_in(row.cell(column))
            if abs(theirs - ours) > _ROUNDING:
                raise NgramError(
                    f"{place} gives a maximum of {plain_number(theirs)}, but the assignment has "
                    f"{plain_number(ours)} points. Make the two equal."
                )

    def _set(self, line: int, value: Value) -> None:
        self._edits[line] = {self._column: value}

    def filled(self, everyone: list[Marks]) -> bytes:
        """Return the file. A student with no final score keeps what their cell has."""
        roster = self._roster
        for marks in everyone:
            if marks.student and marks.is_final:
                for line in roster.lines[marks.student]:
                    self._set(line, points_number(marks.score) or 0)
        return edited(roster.data, roster.sheet, self._edits)
