"""Opens a parcel, and sorts its files into answers, code and the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..core.errors import NgramError
from ..files.bundles import Member, zip_members
from ..files.sheets import sheet_of
from .papers import Paper, papers_in
from .places import SHEETS, Parcel, Place

_MAYBE_SHEETS = (".txt", "")
_HOLD_NO_ANSWERS = r"(?i)(readme|licen[cs]e|requirements)\b.*|.*\.(py|pyc|json|toml|ini|cfg)"


class Contents(NamedTuple):
    place: Place
    papers: list[Paper]
    files: list[Member]  # all but the answer sheets
    unreadable: list[str]  # the fault of each file that should have had answers

    @property
    def programs(self) -> list[Member]:
        return [file for file in self.files if file.extension in (".py", ".ipynb")]

    @property
    def documents(self) -> list[Member]:
        """Return the files in which a person might find answers, such as a photo."""
        return [file for file in self.files if not re.fullmatch(_HOLD_NO_ANSWERS, file.parts[-1])]


def opened(parcel: Parcel, question_ids: Sequence[str]) -> Contents:
    contents = Contents(parcel.place, [], [], [])
    for file in parcel.files:
        try:
            inner = zip_members(file.read(), file.name) if file.extension == ".zip" else [file]
        except NgramError as error:
            contents.unreadable.append(error.with_flags())
            continue
        for each in inner:
            _sort_into(contents, each, question_ids)
    return contents


def _sort_into(contents: Contents, file: Member, question_ids: Sequence[str]) -> None:
    is_sheet = file.extension in SHEETS
    if is_sheet or file.extension in _MAYBE_SHEETS:
        try:
            sheet = sheet_of(file.read(), file.name, is_list=False)
            contents.papers.extend(papers_in(sheet, question_ids))
            return
        except NgramError as error:
            if is_sheet:
                contents.unreadable.append(error.with_flags())
    contents.files.append(file)
