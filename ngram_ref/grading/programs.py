"""Marks a question that asks for code, from the files that a student handed in."""

import posixpath
import re
import sys
from contextlib import suppress
from fractions import Fraction
from importlib.machinery import PathFinder

from ..assignments.versions import SetQuestion
from ..core.errors import NgramError
from ..core.text.display import listed
from ..files.bundles import Member, folder_members
from ..marking.code.findings import check_code
from ..marking.code.staging import staged
from ..questions.code import Code
from .marks import PartMark
from .review import NOT_MARKED
from .submissions import Submission

_MAY_HOLD_CODE = re.compile(r"(?i)\.(?:(?:py|ipynb)\.\w+|zip|rar|7z|tar|t?gz)$")


def mark_code(
    each: SetQuestion, question: Code, submission: Submission, remarks: list[str]
) -> PartMark:
    id_, nothing = each.section.id, Fraction(0)
    programs = submission.programs
    programs = [file for file in programs if _first_name(file.parts[-1]) not in each.course_files]
    if not programs:
        names = listed(file.name for file in submission.files if _MAY_HOLD_CODE.search(file.name))
        if names or submission.unreadable:
            why = "We found no .py file, but the code may be in another file."
            return PartMark(id_, "review", nothing, why, names or NOT_MARKED)
        return PartMark(id_, "missing", nothing, "No .py file was handed in.")
    try:
        module = _module_to_import(each, question, programs) if question.has_adapter else None
        wanted = f"{module}.py" if module else question.asked.file
        candidates = _candidates(programs, wanted, question.asked.function)
        if len({file.read() for file in candidates}) > 1:
            names = listed(file.name for file in candidates)
            why = f"We cannot tell which file to check: {names}. Hand in only one."
            return PartMark(id_, "review", nothing, why, names)
        chosen = candidates[0]
        main, files = _files_to_run(each, question, submission, chosen, module)
        finding = check_code(staged(main, files, question), question)
    except NgramError as error:
        return PartMark(id_, "review", nothing, error.with_flags(), NOT_MARKED)
    name = chosen.name
    if twins := [file.name for file in programs if _first_name(file.name) == name != file.name]:
        remarks.append(f"For {id_} we checked {name}, and not {listed(twins, quotes=False)}.")
    if finding.is_right:
        return PartMark(id_, "correct", each.points_each, written=name)
    points = each.points_each * finding.share if each.section.is_partial else nothing
    working = tuple(finding.working())
    return PartMark(id_, "wrong", points, finding.feedback(), name, working=working)


def _module_to_import(each: SetQuestion, question: Code, programs: list[Member]) -> str | None:
    """Return the module that the adapter imports from the student. They may have misnamed it."""
    installed = [folder for folder in sys.path if folder.endswith("-packages")]
    stems = {file.stem for file in programs}
    lacking = []
    for name in _imported_by(each.course_files[question.asked.file]):
        if name in sys.stdlib_module_names:
            continue
        if name in stems:
            return name
        is_the_courses = any(re.match(rf"{name}(\.py$|/)", file) for file in each.course_files)
        if not (is_the_courses or PathFinder.find_spec(name, installed)):
            lacking.append(name)
    return lacking[0] if lacking else None


def _candidates(programs: list[Member], wanted: str, function: str) -> list[Member]:
    """Find the file by its name, or by the name that it had, or else by what it defines."""
    stem = posixpath.splitext(wanted.lower())[0]
    for name in (f"{stem}.py", f"{stem}.ipynb"):
        exact = [file for file in programs if file.parts[-1].lower() == name]
        renamed = [file for file in programs if _first_name(file.parts[-1]).lower() == name]
        if exact or renamed:
            return exact or renamed
    if in_package := [file for file in programs if stem in file.parts[:-1]]:
        return in_package[:1]
    # In a notebook, a line stands in quotes.
    definition = rf'(?m)(?:^|"|\\n)(?:def +{function}\b|{function} *=)'.encode()
    return [file for file in programs if re.search(definition, file.read())] or programs


def _first_name(name: str) -> str:
    """Canvas makes hw-1.py of a second upload of hw.py, and a browser makes hw (1).py."""
    return re.sub(r"(?:-\d+| \(\d+\))+(?=\.\w+$)", "", name)


def _files_to_run(
    each: SetQuestion, question: Code, submission: Submission, chosen: Member, module: str | None
) -> tuple[str, dict[str, bytes]]:
    """Return the file to call, and all the files. The course's lie beside the student's code."""
    files = _all_files(submission) | {chosen.name: chosen.read()}
    folders, own = chosen.parts[:-1], chosen.name
    if module in folders:  # the student's module is a package
        folders = folders[: folders.index(module)]
    elif folders and re.search(rb"(?m)^from \.", chosen.read()):  # it must run within its package
        *outer, package = folders
        folders, own = tuple(outer), posixpath.join(*outer, f"{module or 'solution_'}.py")
        files[own] = f"from {package}.{chosen.stem} import *".encode(errors="replace")
    elif module:
        files[posixpath.join(*folders, module + chosen.extension)] = chosen.read()
    for name, data in each.course_files.items():
        files[posixpath.join(*folders, name)] = data
    main = posixpath.join(*folders, question.asked.file) if question.has_adapter else own
    return main, files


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


def _imported_by(source: bytes) -> list[str]:
    """Return the names of the modules that some code imports.

    >>> _imported_by(b"import math, lm as m\\nfrom model.parts import Counts")
    ['math', 'lm', 'model']
    """
    names = []
    lines = r"(?m)^[ \t]*(?:from +(\w+)|import +(.*))"
    for package, several in re.findall(lines, source.decode(errors="replace")):
        names += [package] if package else re.findall(r"(?:^|,) *(\w+)", several)
    return names
