"""Marking each student against their own version, with the same judge as `--got`."""

import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from ...core.errors import NgramError, quoted
from ...core.text.markers import as_marker
from ...core.text.tokens import normalized
from ...files.guards import unguarded
from ...progress import progress
from ..answer_sheets import answer_in, both, is_unanswered
from ..answers import Answer
from ..tasks import Part
from .handed_in import Submission
from .versions import SetQuestion, Version, Versions


class Mark(NamedTuple):
    id: str
    verdict: str  # correct, wrong or missing
    points: Fraction
    feedback: str
    written: str
    working: tuple[Any, ...] = ()  # for code: that of its counterexample


class Marks(NamedTuple):
    student: str
    by_question: list[list[Mark]]  # empty if the sheet could not be marked
    remark: str = ""

    @property
    def score(self) -> Fraction | None:
        return points_of(chain(*self.by_question)) if self.by_question else None


def points_of(marks: Iterable[Mark]) -> Fraction:
    return sum((mark.points for mark in marks), Fraction(0))


def mark_class(
    versions: Versions, submissions: list[Submission]
) -> Iterator[tuple[Marks, list[SetQuestion]]]:
    """Each student's marks, with the questions that they had."""
    first_files: dict[str, str] = {}
    for number, submission in enumerate(submissions, 1):
        progress.stage = f"Marking {number} of {len(submissions)}"
        student, file = submission.student, submission.file
        try:
            if submission.problem:
                raise NgramError(submission.problem)
            if student in first_files:
                earlier, student = first_files[student], f"{student} ({file})"
                raise NgramError(f"{file} is this student's second sheet. We marked {earlier}.")
            version = versions.of(student)
            marks = _marked(version, submission, versions.assignment.asks_for_code)
            first_files[student] = file
            yield marks, version.questions
        except NgramError as error:
            yield Marks(student, [], error.with_flags()), []


def _marked(version: Version, submission: Submission, asks_for_code: bool) -> Marks:
    if version.fingerprint and submission.fingerprints - {version.fingerprint}:
        raise NgramError(
            f"{submission.file} is not the version of {quoted(version.student)}, so it was not "
            "marked. Either the assignment has changed since, or the id has: a "
            "spreadsheet makes 123 of 00123."
        )
    if submission.code and not (submission.answers or asks_for_code):
        raise NgramError(f"{submission.file} is code, and no question asks for any.")
    ids = {id_.lower() for each in version.questions for id_, _ in each.parts()}
    stray = [id_ for id_, cells in submission.answers.items() if id_ not in ids and any(cells)]
    if stray and ids.isdisjoint(submission.answers):
        raise NgramError(
            f"{submission.file} answers none of this assignment's questions. Is it another's sheet?"
        )
    marks = Marks(version.student, [_marks(each, submission) for each in version.questions])
    if not stray:
        return marks
    remark = f"{len(stray)} answer(s) have no question's id, such as {quoted(stray[0])}."
    return marks._replace(remark=remark)


def _code_mark(question: SetQuestion, submission: Submission) -> Mark:
    path = submission.code
    id_, check = question.question.id, question.task.check_code
    if not (path and check):
        return Mark(id_, "missing", Fraction(0), "No .py file was handed in.", "")
    finding, file = check(path, list(submission.beside_code)), os.path.basename(path)
    if finding.is_right:
        return Mark(id_, "correct", question.points_each, "", file)
    return Mark(id_, "wrong", Fraction(0), finding.feedback(), file, tuple(finding.working()))


def _marks(question: SetQuestion, submission: Submission) -> list[Mark]:
    if question.task.check_code:
        return [_code_mark(question, submission)]
    parts = list(question.parts())
    cells = [[c for c in submission.answers.get(id_.lower(), []) if c] for id_, _ in parts]
    numbers: dict[int, Answer] = {}
    for place, (_, part) in enumerate(parts):
        for cell in [] if part.words else cells[place]:
            if answer := answer_in(cell, question.question.tolerance):
                numbers[place] = both(numbers.get(place), answer)
    verdicts = [_verdict(part, cells[n], numbers.get(n)) for n, (_, part) in enumerate(parts)]
    readable = {place: answer for place, answer in numbers.items() if answer.parts}
    feedback = question.task.explain(readable) if "wrong" in verdicts else {}
    feedback |= {place: answer.fault for place, answer in numbers.items() if answer.fault}
    marks, told = [], {"correct": "", "missing": "No answer was given."}
    for place, ((id_, _), verdict) in enumerate(zip(parts, verdicts)):
        text = told.get(verdict, feedback.get(place, "That is not the answer."))
        points = question.points_each if verdict == "correct" else Fraction(0)
        written = " and ".join(dict.fromkeys(map(unguarded, cells[place])))
        marks.append(Mark(id_, verdict, points, text, written))
    return marks


def _verdict(part: Part, cells: list[str], number: Answer | None) -> str:
    if not part.words:
        return "missing" if not number else "correct" if number.agrees(part.answer) else "wrong"
    fits = [_is_one_of(cell, part) for cell in cells]
    if not any(fits) and all(map(is_unanswered, cells)):
        return "missing"
    return "correct" if all(fits) else "wrong"


def _is_one_of(cell: str, part: Part) -> bool:
    """Quotes round a word are nothing, and nor is its letter case, unless that makes another."""
    written = normalized(unguarded(cell)).replace("␣", " ")
    spellings = [as_marker(each) for each in (written, written.strip("\"'“”. "))]
    if any(each in part.words for each in spellings):
        return True
    return spellings[1] not in part.others and spellings[1].lower() in map(str.lower, part.words)
