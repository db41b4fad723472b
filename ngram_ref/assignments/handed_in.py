"""Reading what a class hands in, and a roster. Student ids are text from outside."""

import hashlib
import os
import re
from collections import Counter
from typing import Any, NamedTuple

from ..core.errors import NgramError
from ..files.disk import extension, files_in
from ..files.guards import unguarded
from ..files.sheets import Sheet, SheetRow, heading, read_sheet

_STUDENT = ("student", "studentid", "id", "sid", "sisuserid", "username", "login", "email")
_QUESTION = ("question", "part")
_ANSWER = ("answer", "answers", "youranswer")


class Submission(NamedTuple):
    student: str
    file: str
    answers: dict[str, list[str]]  # by a part's id in lower case; a row may stand twice
    fingerprints: set[str]
    problem: str = ""  # why it cannot be marked
    code: str = ""  # the path of a .py file
    beside_code: tuple[str, ...] = ()  # the other files in a folder that is this student's own


def _place(names: list[str], wanted: tuple[str, ...]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _cell(row: SheetRow, place: int | None) -> str:
    return "" if place is None else unguarded(row.cell(place))


def handed_in(sources: list[Any], student: str | None) -> list[Submission]:
    """A student's sheet and code count as one. A folder stands for the files in it."""
    if not isinstance(sources[0], str):  # a dictionary, from Python
        answers = {id_.lower(): [answer] for id_, answer in sources[0].rows}
        return [Submission(student or "you", "`answers`", answers, set())]
    paths = [path for source in sources for path in files_in(source)]
    programs = [path for path in paths if extension(path) == ".py"]
    sheets = [each for path in paths if path not in programs for each in _submissions_in(path)]
    sheets = [each._replace(student=student or each.student) for each in sheets]
    names = [_stem(path) for path in programs]
    has_folders = len(names) > 1 and len(set(names)) == 1  # as in s01/solution.py
    if has_folders:
        names = [os.path.basename(os.path.dirname(os.path.abspath(path))) for path in programs]
    for path, name in zip(programs, names):
        folder = os.path.dirname(os.path.abspath(path))
        others = [os.path.abspath(each) for each in programs if each != path]
        is_own = has_folders and not any(each.startswith(folder + os.sep) for each in others)
        beside = tuple(files_in(folder)) if is_own else ()
        for place, sheet in enumerate(sheets):
            is_theirs = (student or name) in (sheet.student, _stem(sheet.file))
            if is_theirs and not (sheet.code or sheet.problem):
                sheets[place] = sheet._replace(code=path, beside_code=beside)
                break
        else:
            file = os.path.basename(path)
            sheets.append(Submission(student or name, file, {}, set(), "", path, beside))
    return sheets


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def _submissions_in(path: str) -> list[Submission]:
    """One for each student in the file. One that cannot be read gives one with its problem."""
    file, stem = os.path.basename(path), _stem(path)
    try:
        return _submissions(read_sheet(path)._replace(name=file), file, stem)
    except NgramError as error:
        return [Submission(stem, file, {}, set(), error.with_flags().replace(path, file))]


def _submissions(sheet: Sheet, file: str, stem: str) -> list[Submission]:
    for index, header in enumerate(sheet.rows):  # noqa: B007
        names = list(map(heading, header.cells))
        question, answer = _place(names, _QUESTION), _place(names, _ANSWER)
        if question is not None and answer is not None:
            break
    else:
        raise NgramError(
            f"{file} has no header with the columns question and answer. Start from the "
            f"answer sheet."
        )
    student, version = _place(names, _STUDENT), _place(names, ("version",))
    rows = [row for row in sheet.rows[index + 1 :] if list(map(heading, row.cells)) != names]
    # People write their id once, and leave the rows below it empty.
    who = next(filter(None, (_cell(row, student) for row in rows)), stem)
    found: dict[str, Submission] = {}
    for row in rows:
        who = _cell(row, student) or who
        submission = found.setdefault(who, Submission(who, file, {}, set()))
        row = sheet.rejoined(row, answer + 1) if answer == len(names) - 1 else row
        submission.answers.setdefault(_cell(row, question).lower(), []).append(row.cell(answer))
        submission.fingerprints.update(filter(None, [_cell(row, version).lower()]))
    return list(found.values()) or [Submission(stem, file, {}, set())]


def read_roster(path: str) -> list[str]:
    """A student on each line, or a table with a column of them."""
    rows = read_sheet(path, is_list=False).rows
    places = [_place(list(map(heading, row.cells)), _STUDENT) for row in rows[:10]]
    start, place = next(((n + 1, p) for n, p in enumerate(places) if p is not None), (0, 0))
    if not start and any(row.cells[1:] for row in rows):
        raise NgramError(
            f"{path} has several columns. Head the one that has the ids with the word student."
        )
    students = list(dict.fromkeys(filter(None, (_cell(row, place) for row in rows[start:]))))
    if not students:
        raise NgramError(f"{path} lists no student. Put an id on each line.")
    return students


def file_names(students: list[str]) -> dict[str, str]:
    """For each, a name that is safe on any system, and that no other has in any letter case.

    >>> file_names(["s01", "../x"])
    {'s01': 's01', '../x': 'x-d6b96a97'}
    """
    folded = Counter(student.lower() for student in students)
    names = {}
    for student in students:
        safe = re.sub(r"[^A-Za-z0-9_@.-]+", "_", student).strip("._-")[:60]
        is_device = re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe)
        if safe != student or is_device or folded[student.lower()] > 1:
            mark = hashlib.sha256(student.encode(errors="replace")).hexdigest()[:8]
            safe = f"{safe.replace('.', '_') or 'student'}-{mark}"
        names[student] = safe
    return names
