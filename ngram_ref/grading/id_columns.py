"""Finds the columns of a table that say who a row is about."""

import re
from typing import NamedTuple

from ..files.guards import unguarded
from ..files.sheets import SheetRow, heading

# The headings of columns of ids, the most wanted first. `heading` has taken out their spaces.
_IDS = [
    r"(?:student|university|candidate|matriculation|matric)(?:id|idnumber|number|no)",
    r"id|userid",
    r"sid|sisuserid|idnumber",
    r"student",
    r"username|login|loginid|sisloginid|netid",
    r"(?:student|university)?e?mail(?:address)?",
    r"identifier|integrationid",
]
_NAMES = r"(?:student|full)?name|firstname|givenname|lastname|surname|familyname"
_ASKING = r"(?:whatis|enter|pleaseenter)?(?:your)?"  # as a form words it
_PARTICIPANT = re.compile(r"^\D+(?=\d+$)")  # Moodle's "Participant 101", in any language


class IdColumns(NamedTuple):
    ids: list[int]  # the most wanted first
    names: list[int]  # one, or a first name and a last
    user: int | None  # the id that Canvas or Moodle puts in the names of files
    email: int | None

    @property
    def all(self) -> list[int]:
        return self.ids + self.names

    def ids_in(self, row: SheetRow) -> tuple[str, ...]:
        cells = (unguarded(row.cell(column)) for column in self.ids)
        return tuple(dict.fromkeys(filter(None, cells)))

    def name_in(self, row: SheetRow) -> str:
        return " ".join(unguarded(row.cell(column)) for column in self.names).strip()

    def user_in(self, row: SheetRow) -> str:
        return "" if self.user is None else _PARTICIPANT.sub("", row.cell(self.user))


def id_columns(header: SheetRow, rows: list[SheetRow]) -> IdColumns:
    headings = list(map(heading, header.cells))

    def matching(pattern: str) -> list[int]:
        return [
            n for n, each in enumerate(headings) if re.fullmatch(f"{_ASKING}(?:{pattern})", each)
        ]

    ids = [column for pattern in _IDS for column in matching(pattern)]
    names = matching(_NAMES)
    if "completiontime" in headings:  # Microsoft Forms numbers its rows under ID
        ids = [column for column in ids if headings[column] != "id"]
    for column in matching("student"):
        cells = [unguarded(row.cell(column)) for row in rows]
        if ids[1:] and any(map(_is_a_name, cells)):
            ids.remove(column)
            names = [column]
        elif all(re.search(r"[\d@]", cell) for cell in cells if cell):
            ids.sort(key=lambda each: each != column)  # ids under this heading come first

    user = None
    if "identifier" in headings:
        user = headings.index("identifier")
    elif "id" in headings and any(each.startswith(("sis", "section")) for each in headings):
        user = headings.index("id")
    email = next((column for column in ids if "mail" in headings[column]), None)
    return IdColumns(ids, names, user, email)


def _is_a_name(cell: str) -> bool:
    return " " in cell or "," in cell or (cell.isalpha() and cell.istitle())
