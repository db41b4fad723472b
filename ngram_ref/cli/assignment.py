"""`assignment`: the worksheet, the key, the marks and the feedback, from one file."""

import os
import re

from ..assignments import pages
from ..assignments.definition import parse_assignment
from ..assignments.handed_in import file_names, handed_in, read_roster
from ..assignments.marking import mark_class
from ..assignments.versions import Versions
from ..core.errors import NgramError
from ..files.disk import display_name, encoded, extension, files_in, read_bytes, read_text
from ..options.arguments import Arguments
from ..options.option import FORMAT, Option, Usage
from ..progress import progress
from ..reports.formats import FORMATS
from ..reports.report import Report, rendered
from .recording import recorded

_OPTIONS = [
    Option("blank", "the worksheet; as CSV or XLSX, the answer sheet"),
    Option("answers", "mark these answer sheets and .py files", "FILE", many=True, reads=True),
    Option("feedback", "with --answers, also write a page for each student here", "FOLDER"),
    Option("student", "whose version it is", "ID"),
    Option("roster", "write a file for each student in this list", "FILE", reads=True),
]
USAGE = Usage(
    "assignment",
    "assignment homework.ini --answers handed-in/*.csv --output grades.csv --feedback pages",
    {
        "assignment": _OPTIONS,
        "output": [
            FORMAT._replace(choices=tuple(FORMATS)),
            Option("output", "write to this file or, with --roster, this folder", "FILE"),
        ],
    },
    "FILE.ini",
    "the assignment; with no other option, you get its key",
    writes_folder=lambda given: "roster" in given,
)
CHECK_RUNS_NO_CODE = "its command runs someone's code, which check never does. Remove it."


def report(arguments: Arguments, may_run_code: bool = True) -> Report:
    _check_options(arguments)
    path = arguments.sources[0]
    assignment = parse_assignment(read_text(path, encoding=None), display_name(path))
    versions = Versions(assignment)
    if arguments.get("answers"):
        result = _marks(arguments, versions, may_run_code)
    elif arguments.get("roster"):
        result = _for_everyone(arguments, versions)
    else:
        result = _for_one(arguments, versions)
    result.inputs += assignment.inputs()
    return result


def _check_options(arguments: Arguments) -> None:
    given = arguments.given
    if len(arguments.sources) != 1 or not isinstance(arguments.sources[0], str):
        raise NgramError(
            "assignment needs one INI file, before its options: assignment homework.ini"
        )
    for one, other in [("answers", "blank"), ("answers", "roster"), ("roster", "student")]:
        if one in given and other in given:
            raise NgramError(f"`{one}` and `{other}` do not go together. Leave one out.")
    for one, other in [("feedback", "answers"), ("roster", "output")]:
        if one in given and other not in given:
            raise NgramError(f"`{one}` needs `{other}` too.")
    if arguments.get("format") == "gradescope" and "answers" not in given:
        raise NgramError("`format=gradescope` holds one student's marks, so it needs `answers`.")


def _for_one(arguments: Arguments, versions: Versions) -> Report:
    page = pages.worksheet if arguments.get("blank") else pages.key
    return page(versions.assignment, versions.of(arguments.get("student") or ""))


def _for_everyone(arguments: Arguments, versions: Versions) -> Report:
    names = file_names(read_roster(arguments.get("roster")))
    folder, format = arguments.get("output"), arguments.get("format") or "text"
    result = pages.handout(versions.assignment.title)
    result.say(f"A file for each of {len(names):,} student(s) is in {folder}.")
    for number, (student, name) in enumerate(names.items(), 1):
        progress.stage = f"Writing {number} of {len(names)}"
        path = os.path.join(folder, name + FORMATS[format].extensions[0])
        own = arguments.changed({"roster": None, "student": student})
        page = _for_one(own, versions)
        page.command = recorded(own, path)
        result.files[path] = b"".join(encoded(rendered(page, format)))
        _check_is_unchanged(path, result.files[path])
    return result


def _check_is_unchanged(path: str, new: bytes) -> None:
    """A student's file that is already there may have been filled in, or be of another kind."""
    if not os.path.isfile(path):
        return
    old = read_bytes(path)
    if extension(path) == ".xlsx":  # its bytes hold the time when it was written
        from ..files.workbooks import workbook_rows

        is_same = workbook_rows(old, path) == workbook_rows(new, path)
    else:
        is_same = old == new
    if not is_same:
        raise NgramError(
            f"{path} is already there and holds something else, so nothing was written. Choose "
            "another folder in `output`, or delete the old files."
        )


def _check_is_feedback(path: str) -> None:
    if os.path.isfile(path) and not re.search(rb"<title>.*: feedback for ", read_bytes(path)):
        raise NgramError(
            f"{path} is already there and is no page of feedback, so nothing was written. Choose "
            "another folder in `feedback`."
        )


def _marks(arguments: Arguments, versions: Versions, may_run_code: bool) -> Report:
    assignment, folder = versions.assignment, arguments.get("feedback")
    versions.of(arguments.get("student") or "a student")  # a faulty file is no student's fault
    submissions = handed_in(arguments.get("answers"), arguments.get("student"))
    if not may_run_code and assignment.asks_for_code and any(each.code for each in submissions):
        raise NgramError(CHECK_RUNS_NO_CODE)
    everyone = []
    feedback: dict[str, bytes] = {}
    # Each page is written at once: the models behind a large class's questions would fill memory.
    for marks, questions in mark_class(versions, submissions):
        everyone.append(marks)
        if folder and (questions or marks.student not in feedback):
            page = pages.feedback(assignment, marks, questions)
            feedback[marks.student] = b"".join(encoded(rendered(page, "html")))
    result = pages.grade_book(assignment, everyone)
    sources = (each for each in arguments.get("answers") if isinstance(each, str))
    result.inputs = [path for source in sources for path in files_in(source)]
    for student, name in file_names(list(feedback)).items():
        path = os.path.join(folder, f"{name}.html")
        _check_is_feedback(path)
        result.files[path] = feedback[student]
    if arguments.get("format") != "gradescope":  # there, even a zero is a result
        result.status = int(any(marks.score != assignment.maximum for marks in everyone))
        if why := [marks.remark for marks in everyone if not marks.by_question]:
            result.problem = f"{len(why)} of {len(everyone)} sheet(s) were not marked. {why[0]}"
    return result
