"""Marks each student against their own version."""

import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from ..core.errors import NgramError, quoted
from ..marking.code.findings import check_code
from ..marking.code.solutions import File
from ..progress import progress
from ..questions.code import Code
from .handed_in import Submission
from .versions import SetQuestion, Version, Versions


class PartMark(NamedTuple):
    id: str
    verdict: str  # correct, wrong or missing
    points: Fraction
    feedback: str
    written: str
    working: tuple[Any, ...] = ()  # for code: that of its counterexample


class Marks(NamedTuple):
    student: str
    by_question: list[list[PartMark]]  # empty if the sheet could not be marked
    remark: str = ""

    @property
    def score(self) -> Fraction | None:
        return points_of(chain(*self.by_question)) if self.by_question else None


def points_of(marks: Iterable[PartMark]) -> Fraction:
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
    ids = {id_.lower() for each in version.questions for id_ in each.ids}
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


def _code_mark(each: SetQuestion, question: Code, submission: Submission) -> PartMark:
    id_, path = each.section.id, submission.code
    if not path:
        return PartMark(id_, "missing", Fraction(0), "No .py file was handed in.", "")
    solution = File(path, question.asked.function, question.asked.seconds, submission.beside_code)
    finding = check_code(solution, question)
    file = os.path.basename(path)
    if finding.is_right:
        return PartMark(id_, "correct", each.points_each, "", file)
    return PartMark(id_, "wrong", Fraction(0), finding.feedback(), file, tuple(finding.working()))


def _marks(each: SetQuestion, submission: Submission) -> list[PartMark]:
    if isinstance(each.question, Code):
        return [_code_mark(each, each.question, submission)]
    marks, _ = each.marker.mark([submission.answers.get(id_.lower(), []) for id_ in each.ids])
    part_marks = []
    for id_, mark in zip(each.ids, marks):
        points = each.points_each if mark.verdict == "correct" else Fraction(0)
        part_marks.append(PartMark(id_, mark.verdict, points, mark.feedback, mark.written))
    return part_marks
