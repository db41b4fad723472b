"""An assignment's pages: the worksheet and the key."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from ..core.arithmetic import fraction_text, plain_number
from ..explaining.givens import Given
from ..files.guards import is_plain_integer
from ..questions.question import Part
from ..reports.blocks import (
    Blank,
    Block,
    Expression,
    Heading,
    Identifier,
    Items,
    Paragraph,
    Table,
)
from ..reports.report import Report
from .definition import Assignment
from .versions import SetQuestion, Version


def points_number(points: Fraction | None) -> int | float | None:
    if points is None:
        return None
    return int(points) if points.denominator == 1 else round(float(points), 4)


def shown(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value  # a word is a token


def asked(part: Part) -> Any:
    return part.asks if part.words or part.answer is None else Expression("", part.asks)


def handout(title: str) -> Report:
    report = Report(title, "assignment")
    report.is_handout = True
    return report


def paragraphs(text: str) -> list[Block]:
    texts = (" ".join(each.split()) for each in re.split(r"\n\s*\n", text))
    return [Paragraph(each) for each in texts if each]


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
        *paragraphs(assignment.text),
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
        blocks += [*paragraphs(each.instruction), *_parts(each, answered)]
    return blocks


def _parts(each: SetQuestion, answered: bool) -> Iterator[Block]:
    first, *others = each.parts
    if each.is_code:
        yield Paragraph("def ", first.asks, ":")
        return
    rows = [
        (id_, asked(p), shown(p.answer) if answered else Blank())
        for id_, p in zip(each.ids, each.parts)
    ]
    if others:
        yield Table(["part", "what", "answer"], rows)
    else:
        yield Paragraph(asked(first), ": " if first.words else " = ", rows[0][2])
    if answered and first.words[1:] and not others:
        yield Paragraph("Also right: ", ", ".join(first.words[1:]))
    if answered:
        yield from minor([Heading("Solution"), *each.question.solution()])


def minor(blocks: list[Block]) -> list[Block]:
    return [Heading(each.text, True) if isinstance(each, Heading) else each for each in blocks]


def _questions(title: str, assignment: Assignment, version: Version, answered: bool) -> Report:
    report, whose = handout(title), {"student": version.student, "version": version.fingerprint}
    report.fields = {name: value for name, value in whose.items() if value}
    report.fields["questions"] = [_fields(each, answered) for each in version.questions]
    report.blocks += _pages(assignment, version, answered)
    return report


def _sheet(version: Version, answered: bool) -> Table:
    """Return the answer sheet, with a row for each part that is no code."""
    student = version.student
    if is_plain_integer(student):
        student = Identifier(student)
    fingerprint = {"version": version.fingerprint} if version.fingerprint else {}
    rows = []
    for each in version.questions:
        for id_, part in zip(each.ids, [] if each.is_code else each.parts):
            answer = exactly(part.answer) if answered else None
            rows.append((student, id_, part.asks, *fingerprint.values(), answer))
    return Table(["student", "question", "asks", *fingerprint, "answer"], rows)


def worksheet(assignment: Assignment, version: Version) -> Report:
    report = _questions(assignment.title, assignment, version, answered=False)
    head = [Paragraph("Name: ", Blank(), "   Student id: ", version.student or Blank())]
    if version.fingerprint:
        head.append(Paragraph(f"Version {version.fingerprint}"))
    report.blocks[:0] = head
    report.sheet = _sheet(version, answered=False)
    return report


def key(assignment: Assignment, version: Version) -> Report:
    report = _questions(f"{assignment.title}: the key", assignment, version, answered=True)
    if version.student:
        which = f", version {version.fingerprint}" if version.fingerprint else ""
        report.blocks.insert(0, Paragraph(f"For {version.student}{which}"))
    report.sheet = _sheet(version, answered=True)
    return report


def exactly(value: Any) -> Any:
    return (isinstance(value, Fraction) and (fraction_text(value) or float(value))) or value


def _fields(each: SetQuestion, answered: bool) -> dict[str, Any]:
    parts = [
        {"id": id_, "asks": part.asks} | ({"answer": part.answer} if answered else {})
        for id_, part in zip(each.ids, each.parts)
    ]
    return {"id": each.section.id, "points": points_number(each.section.points), "parts": parts}
