"""Marks a question that asks for code, from the files that a student handed in."""

import re
from contextlib import suppress
from fractions import Fraction

from ..assignments.versions import SetQuestion
from ..core.errors import NgramError
from ..core.text.display import listed
from ..files.bundles import Member, folder_members
from ..marking.code.findings import check_code
from ..marking.code.solutions import File
from ..questions.code import Code
from .marks import PartMark
from .review import NOT_MARKED
from .submissions import Submission

_MAY_HOLD_CODE = re.compile(r"(?i)\.(?:ipynb|py\.\w+|zip|rar|7z|tar|t?gz)$")


def mark_code(
    each: SetQuestion, question: Code, submission: Submission, remarks: list[str]
) -> PartMark:
    id_, nothing = each.section.id, Fraction(0)
    programs = [file for work in submission.works for file in work.programs]
    if not programs:
        names = listed(file.name for file in submission.files if _MAY_HOLD_CODE.search(file.name))
        if names or submission.unreadable:
            why = "We found no .py file, but the code may be in another file."
            return PartMark(id_, "review", nothing, why, names or NOT_MARKED)
        return PartMark(id_, "missing", nothing, "No .py file was handed in.")
    try:
        candidates = _candidates(programs, question.asked.file, question.asked.function)
        if len({file.read() for file in candidates}) > 1:
            names = listed(file.name for file in candidates)
            why = f"We cannot tell which file to check: {names}. Hand in only one."
            return PartMark(id_, "review", nothing, why, names)
        name = candidates[0].name
        twins = [file.name for file in programs if _first_name(file.name) == name != file.name]
        if twins:
            remarks.append(f"For {id_} we checked {name}, and not {listed(twins, quotes=False)}.")
        files = _all_files(submission) | {name: candidates[0].read()}
        solution = File(name, question.asked.function, question.asked.seconds, files)
        finding = check_code(solution, question)
    except NgramError as error:
        return PartMark(id_, "review", nothing, error.with_flags(), NOT_MARKED)
    if finding.is_right:
        return PartMark(id_, "correct", each.points_each, written=name)
    return PartMark(
        id_, "wrong", nothing, finding.feedback(), name, working=tuple(finding.working())
    )


def _candidates(programs: list[Member], wanted: str, function: str) -> list[Member]:
    """Find the file by its name, or by the name that it had, or else by what it defines."""
    definition = rf"(?m)^(?:def +{re.escape(function)}\b|{re.escape(function)} *=)".encode()
    return (
        [file for file in programs if file.parts[-1].lower() == wanted.lower()]
        or [file for file in programs if _first_name(file.parts[-1]).lower() == wanted.lower()]
        or [file for file in programs if re.search(definition, file.read())]
        or programs
    )


def _first_name(name: str) -> str:
    """Canvas makes hw-1.py of a second upload of hw.py, and a browser makes hw (1).py."""
    return re.sub(r"(?:-\d+| \(\d+\))+(?=\.\w+$)", "", name)


def _all_files(submission: Submission) -> dict[str, bytes]:
    members = []
    for work in submission.works:
        if work.place.path:
            members += folder_members(work.place.path, but=lambda path: False)
    files = {}
    for member in members + submission.files:
        with suppress(NgramError):  # the code may not need it
            files[member.name] = member.read()
    return {_first_name(name): data for name, data in files.items()} | files
