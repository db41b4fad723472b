"""An assignment's pages: the worksheet, the key, the grade book and a student's feedback."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, zip_longest
from typing import Any

from ..core.arithmetic import fraction_text, plain_number
from ..core.text.display import listed
from ..explaining.givens import Given
from ..questions.question import Part
from ..reports.blocks import (
    Blank,
    Block,
    Expression,
    Heading,
    Identifier,
    Items,
    Paragraph,
    Scored,
    Table,
)
from ..reports.report import Report
from .definition import Assignment
from .marking import Marks, PartMark, points_of
from .versions import SetQuestion, Version


def _number(points: Fraction | None) -> int | float | None:
    if points is None:
        return None
    return int(points) if points.denominator == 1 else round(float(points), 4)


def _shown(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value  # a word is a token


def _asks(part: Part) -> Any:
    return part.asks if part.words or part.answer is None else Expression("", part.asks)


def handout(title: str) -> Report:
    report = Report(title, "assignment")
    report.is_handout = True
    return report


def _paragraphs(text: str) -> list[Block]:
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return [Paragraph(each) for each in paragraphs if each]


def _setting(givens: Sequence[Given], rules: Sequence[str]) -> Iterator[Block]:
    for given in givens:
        yield Paragraph(given.caption)
        if given.rows:
            yield given.table()
    if rules:
        yield Items(list(rules))


def _precision(each: SetQuestion) -> list[str]:
    has_numbers = not (each.is_code or all(part.words for part in each.parts))
    return [f"Give each number as {each.section.tolerance.in_words()}."] if has_numbers else []


def _pages(assignment: Assignment, version: Version, answered: bool) -> list[Block]:
    """What most questions share stands once, at the top. One that differs says all of its own."""
    cores = [(each.wording.givens[:1], each.wording.rules) for each in version.questions]
    usual_givens, usual_rules = max(cores, key=cores.count)
    precisions = [text for each in version.questions for text in _precision(each)]
    usual_precision = [max(precisions, key=precisions.count)] if precisions else []
    blocks = [
        *_paragraphs(assignment.text),
        *_setting(usual_givens, [*usual_rules, *usual_precision]),
    ]
    for each, (givens, rules) in zip(version.questions, cores):
        points, task, own_rules = each.section.points, each.wording, [*each.wording.own_rules]
        unit = "point" if points == 1 else "points"
        blocks.append(Heading(f"{each.section.id} ({plain_number(points)} {unit})"))
        if rules != usual_rules:
            blocks.append(Paragraph("For this question, these rules replace those at the top."))
            own_rules = [*rules, *own_rules]
        own_rules += [text for text in _precision(each) if text not in usual_precision]
        blocks += _setting(task.givens[1:] if givens == usual_givens else task.givens, own_rules)
        blocks += [*_paragraphs(each.instruction), *_parts(each, answered)]
    return blocks


def _parts(each: SetQuestion, answered: bool) -> Iterator[Block]:
    first, *others = each.parts
    if each.is_code:
        yield Paragraph("def ", first.asks, ":")
        return
    rows = [
        (id_, _asks(p), _shown(p.answer) if answered else Blank())
        for id_, p in zip(each.ids, each.parts)
    ]
    if others:
        yield Table(["part", "what", "answer"], rows)
    else:
        yield Paragraph(_asks(first), ": " if first.words else " = ", rows[0][2])
    if answered and first.words[1:] and not others:
        yield Paragraph("Also right: ", ", ".join(first.words[1:]))
    if answered:
        yield from _minor([Heading("Solution"), *each.question.solution()])


def _minor(blocks: list[Block]) -> list[Block]:
    return [Heading(each.text, True) if isinstance(each, Heading) else each for each in blocks]


def _questions(title: str, assignment: Assignment, version: Version, answered: bool) -> Report:
    report, whose = handout(title), {"student": version.student, "version": version.fingerprint}
    report.fields = {name: value for name, value in whose.items() if value}
    report.fields["questions"] = [_fields(each, answered) for each in version.questions]
    report.blocks += _pages(assignment, version, answered)
    return report


def _sheet_rows(version: Version) -> Iterator[tuple[tuple[str, ...], Part]]:
    """For each part that is no code: the student, its id and what it asks."""
    student = version.student
    if re.fullmatch(r"[1-9]\d{0,10}", student):  # a spreadsheet keeps this; CSV guards any other
        student = Identifier(student)
    for each in version.questions:
        if not each.is_code:
            yield from (
                ((student, id_, part.asks), part) for id_, part in zip(each.ids, each.parts)
            )


def worksheet(assignment: Assignment, version: Version) -> Report:
    report = _questions(assignment.title, assignment, version, answered=False)
    head = [Paragraph("Name: ", Blank(), "   Student id: ", version.student or Blank())]
    last: dict[str, str | None] = {"answer": None}
    if version.fingerprint:
        head.append(Paragraph(f"Version {version.fingerprint}"))
        last = {"version": version.fingerprint, **last}
    report.blocks[:0] = head
    rows = [(*cells, *last.values()) for cells, _ in _sheet_rows(version)]
    report.sheet = Table(["student", "question", "asks", *last], rows)
    return report


def key(assignment: Assignment, version: Version) -> Report:
    report = _questions(f"{assignment.title}: the key", assignment, version, answered=True)
    if version.student:
        which = f", version {version.fingerprint}" if version.fingerprint else ""
        report.blocks.insert(0, Paragraph(f"For {version.student}{which}"))
    rows = [(*cells, _exactly(part.answer)) for cells, part in _sheet_rows(version)]
    report.sheet = Table(["student", "question", "asks", "answer"], rows)
    return report


def _exactly(value: Any) -> Any:
    return (isinstance(value, Fraction) and (fraction_text(value) or float(value))) or value


def _fields(each: SetQuestion, answered: bool) -> dict[str, Any]:
    parts = [
        {"id": id_, "asks": part.asks} | ({"answer": part.answer} if answered else {})
        for id_, part in zip(each.ids, each.parts)
    ]
    return {"id": each.section.id, "points": _number(each.section.points), "parts": parts}


def grade_book(assignment: Assignment, everyone: list[Marks]) -> Report:
    report = handout(f"{assignment.title}: marks")
    maximum, ids = _number(assignment.maximum), [each.id for each in assignment.sections]
    rows, report.fields["grades"] = [], []
    for marks in everyone:
        points = [_number(points_of(each)) for each in marks.by_question] or [None] * len(ids)
        score = _number(marks.score)
        rows.append((Identifier(marks.student), score, maximum, *points, marks.remark))
        parts = [(*m[:2], _number(m.points), m.feedback) for m in chain(*marks.by_question)]
        fields: dict[str, Any] = {"student": marks.student, "score": score, "maximum": maximum}
        fields |= {"remark": marks.remark} if marks.remark else {}
        fields["parts"] = Table(["id", "verdict", "points", "feedback"], parts)
        report.fields["grades"].append(fields)
    columns = ["student", "score", "maximum", *ids]
    columns += ["remark"] if any(marks.remark for marks in everyone) else []
    report.sheet = Table(columns, [row[: len(columns)] for row in rows])
    report.blocks.append(report.sheet)
    if len(everyone) == 1:
        report.scored = list(_scored(assignment, everyone[0]))
        told = [f"{each.name}: {line}" for each in report.scored for line in each.feedback]
        report.blocks.append(Items(told))
    return report


def _told(marks: list[PartMark]) -> list[str]:
    """Each piece of feedback once, with the parts that it is about."""
    about: dict[str, list[str]] = {}
    for mark in marks:
        if mark.feedback:
            about.setdefault(mark.feedback, []).append(mark.id)
    if not marks[1:]:
        return list(about)
    return [f"{listed(ids, quotes=False)}: {text}" for text, ids in about.items()]


def _scored(assignment: Assignment, marks: Marks) -> Iterator[Scored]:
    for question, each in zip_longest(assignment.sections, marks.by_question):
        told = _told(each) if each else [marks.remark]
        yield Scored(question.id, float(points_of(each or [])), float(question.points), told)


def feedback(assignment: Assignment, marks: Marks, questions: list[SetQuestion]) -> Report:
    report = handout(f"{assignment.title}: feedback for {marks.student}")
    score = f"You have {_number(marks.score)} of {_number(assignment.maximum)} points."
    report.say(score if questions else "We could not mark your sheet.", f" {marks.remark}")
    for each, given in zip(questions, marks.by_question):
        earned, points = _number(points_of(given)), _number(each.section.points)
        report.blocks.append(Heading(f"{each.section.id}: {earned} of {points}"))
        report.blocks += _paragraphs(each.instruction)
        pairs = zip(given, each.parts)
        rows = [(m.id, _asks(part), m.written, m.verdict, _shown(part.answer)) for m, part in pairs]
        report.blocks.append(Table(["part", "what", "you wrote", "verdict", "answer"], rows))
        if told := _told(given):
            report.blocks.append(Items(told))
            if solution := [*given[0].working, *each.question.solution()]:
                report.blocks += _minor([Heading("Solution"), *solution])
    return report
