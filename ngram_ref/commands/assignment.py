"""`assignment`: the worksheet, the key, the marks and the feedback, from one file."""

from ..core.errors import NgramError
from ..files.disk import display_name, files_in, read_text
from ..progress import progress
from ..reports.report import EXTENSIONS, FOR_ASSIGNMENTS, Report
from ..requests.options import FORMAT, Option
from ..requests.request import Request
from ..teaching.assignments import pages
from ..teaching.assignments.definition import parse_assignment
from ..teaching.assignments.handed_in import file_names, handed_in, read_roster
from ..teaching.assignments.marking import mark_class
from ..teaching.assignments.versions import Versions

EXAMPLE = "assignment homework.ini --answers handed-in/*.csv --output grades.csv --feedback pages"
SOURCES = ("FILE.ini", "the assignment; with no other option, you get its key")
_ROSTER = "write a file for each student in this list, in the folder --output"
OPTIONS = {
    "assignment": [
        Option("blank", "the worksheet; as CSV or XLSX, the answer sheet"),
        Option("answers", "mark these answer sheets and .py files", "FILE", many=True, reads=True),
        Option("feedback", "with --answers, also write a page for each student here", "FOLDER"),
        Option("student", "whose version it is", "ID"),
        Option("roster", _ROSTER, "FILE", reads=True, to_folder=True),
    ],
    "output": [
        FORMAT._replace(choices=(*EXTENSIONS, *FOR_ASSIGNMENTS)),
        Option("output", "write to this file or, with --roster, this folder", "FILE"),
    ],
}


def report(request: Request) -> Report:
    _check_options(request)
    path = str(request.sources[0])
    text = read_text(path, encoding=None)
    assignment = parse_assignment(text, display_name(path), request.commands)
    versions = Versions(assignment)
    page = pages.worksheet if request.get("blank") else pages.key
    if request.get("answers"):
        report = _marks(request, versions)
    elif request.get("roster"):
        names = file_names(read_roster(request.get("roster")))
        report = pages.handout(assignment.title)
        report.say(f"A file for each of {len(names):,} student(s) is in {request.get('output')}.")
        report.folder, format = request.get("output"), request.get("format") or "text"
        for number, (student, name) in enumerate(names.items(), 1):
            progress.stage = f"Writing {number} of {len(names)}"
            ending = (EXTENSIONS | FOR_ASSIGNMENTS)[format][0]
            report.pages[name + ending] = page(assignment, versions.of(student))
    else:
        report = page(assignment, versions.of(request.get("student") or ""))
    report.inputs += assignment.inputs()
    return report


def _check_options(request: Request) -> None:
    given = request.given
    if len(request.sources) != 1 or not isinstance(request.sources[0], str):
        raise NgramError(
            "assignment needs one INI file, before its options: assignment homework.ini"
        )
    for one, other in [("answers", "blank"), ("answers", "roster"), ("roster", "student")]:
        if one in given and other in given:
            raise NgramError(f"`{one}` and `{other}` do not go together. Leave one out.")
    for one, other in [("feedback", "answers"), ("roster", "output")]:
        if one in given and other not in given:
            raise NgramError(f"`{one}` needs `{other}` too.")
    if request.get("format") == "gradescope" and "answers" not in given:
        raise NgramError("`format=gradescope` holds one student's marks, so it needs `answers`.")


def _marks(request: Request, versions: Versions) -> Report:
    assignment = versions.assignment
    versions.of(request.get("student") or "a student")  # a faulty assignment is no student's fault
    submissions = handed_in(request.get("answers"), request.get("student"))
    if any(each.code for each in submissions) and assignment.asks_for_code:
        request.commands.check_may_run_code()
    everyone, feedback = [], dict[str, Report]()
    # Each page is written at once: the models behind a large class's questions would fill memory.
    for marks, questions in mark_class(versions, submissions):
        everyone.append(marks)
        if request.get("feedback") and (questions or marks.student not in feedback):
            page = feedback[marks.student] = pages.feedback(assignment, marks, questions)
            page.verbatim, page.blocks = page.render("html"), []
    report = pages.grade_book(assignment, everyone)
    sources = (each for each in request.get("answers") if isinstance(each, str))
    report.inputs = [path for source in sources for path in files_in(source)]
    report.folder, names = request.get("feedback"), file_names(list(feedback))
    report.pages = {f"{names[student]}.html": page for student, page in feedback.items()}
    if request.get("format") != "gradescope":  # there, even a zero is a result
        report.status = int(any(marks.score != assignment.maximum for marks in everyone))
        if why := [marks.remark for marks in everyone if not marks.by_question]:
            report.problem = f"{len(why)} of {len(everyone)} sheet(s) were not marked. {why[0]}"
    return report
