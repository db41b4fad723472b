"""A single table as a worksheet: `blank` prints it, and `answers` marks it."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.errors import NgramError
from ..core.text.display import label, listed
from ..questions.question import AnyQuestion, Part
from ..reports.blocks import Lines, Paragraph, Table
from ..reports.report import Report
from .answer_sheets import FilledIn, Pairs, SheetReader
from .answers import Tolerance
from .marker import NEVER_NEGATIVE, Marker, Marking
from .own_number import cause_fields, for_instructor

_VERDICTS = ("correct", "wrong", "missing")


def blank_table(question: AnyQuestion, tolerance: Tolerance) -> Report:
    report, table, columns = question.grid()
    kept = table.only([name for name in table.columns if name in ("order", "ngram", "count")])
    empty = [None] * len(columns)
    report.sheet = kept.mapped([*kept.columns, *columns], lambda row: [*row, *empty])
    report.fields["rows"] = report.sheet
    report.title = f"Worksheet: {report.title}"
    report.is_worksheet = True
    report.say(f"Fill in each empty cell with {tolerance.in_words()}.")
    report.blocks.append(report.sheet)
    return report


class Grade(NamedTuple):
    parts: list[Part]
    marking: Marking
    unexpected: list[str]  # rows that the worksheet does not have

    @property
    def verdicts(self) -> list[str]:
        """No person will look at a cell that we could not read, so it counts as wrong."""
        return [mark.verdict.replace("review", "wrong") for mark in self.marking.marks]

    @property
    def tally(self) -> dict[str, int]:
        times = Counter(self.verdicts)
        return {verdict: times[verdict] for verdict in _VERDICTS}

    @property
    def faults(self) -> list[tuple[Any, ...]]:
        return [
            (*part.cell, verdict, mark.written or None, part.answer)
            for part, mark, verdict in zip(self.parts, self.marking.marks, self.verdicts)
            if verdict != "correct"
        ]

    @property
    def unreadable(self) -> list[str]:
        return [
            f"{label(part.cell[0])}: {mark.feedback}"
            for part, mark in zip(self.parts, self.marking.marks)
            if mark.verdict == "review" or mark.feedback == NEVER_NEGATIVE
        ]

    @property
    def causes(self) -> Sequence[Any]:
        return self.marking.diagnosis.causes

    @property
    def unexplained(self) -> list[tuple[str, ...]]:
        explained = set(self.marking.diagnosis.explained)
        return [
            self.parts[place].cell[0]
            for place, mark in enumerate(self.marking.marks)
            if mark.verdict == "wrong" and mark.number and place not in explained
        ]


class TableMarker:
    """A single table is an assignment of one question, whose sheets have a row for each n-gram."""

    def __init__(self, question: AnyQuestion, tolerance: Tolerance) -> None:
        self.report, _, columns = question.grid()
        self.report.title = f"Grading: {self.report.title}"
        self._usage = question.USAGE
        self._marker = Marker(question, question.cells(), tolerance)
        cells = [part.cell for part in self._marker.parts]
        self._reader = SheetReader(cells, columns, question.experiment.tokenization)

    def grade(self, filled: FilledIn) -> Grade:
        parts = self._marker.parts
        marking = self._marker.mark([filled.cells.get(part.cell, []) for part in parts])
        return Grade(parts, marking, filled.unexpected)

    def marked(self, sheets: list[Any]) -> Report:
        """Mark these files, or the pairs that came from Python."""
        if len(sheets) == 1:
            return self.report_on(self.grade(self._read(sheets[0])))
        rows: list[tuple[Any, ...]] = []
        errors = []
        for name, path in zip(_short_names(sheets), sheets):
            try:
                rows.append((name, *self._row(self.grade(self._read(path)))))
            except NgramError as error:
                rows.append((name, None, None, None, "unreadable"))
                errors.append(error.with_flags())
        report = self.report
        report.sheet = Table(["file", *_VERDICTS, "remark"], rows)
        report.fields["grades"] = report.sheet
        report.blocks.append(report.sheet)
        if errors:
            why = " ".join(errors)
            report.problem = f"{len(errors)} of {len(rows)} files could not be graded. {why}"
        return report

    def _read(self, sheet: str | Pairs) -> FilledIn:
        return self._reader.read(sheet) if isinstance(sheet, str) else self._reader.take(sheet)

    def _cause(self, grade: Grade) -> str:
        text = for_instructor(grade.causes[0], self._usage)
        if grade.unexplained:
            text += f" That leaves {listed(map(label, grade.unexplained))}."
        return text

    def _row(self, grade: Grade) -> tuple[Any, ...]:
        remarks = grade.unreadable[:1]
        if grade.causes:
            remarks.insert(0, grade.marking.diagnosis.hedged(self._cause(grade)))
        if grade.unexpected:
            remarks.append(f"{len(grade.unexpected)} row(s) not on the worksheet")
        if grade.faults:
            self.report.status = 1
        return (*grade.tally.values(), " ".join(remarks))

    def report_on(self, grade: Grade) -> Report:
        report, faults = self.report, grade.faults
        columns = ["ngram", "column", "verdict", "answer", "expected"]
        report.sheet = Table(columns, faults, top=lambda count: faults[:count])
        report.fields["grade"] = {
            **grade.tally,
            "rows": report.sheet,
            "unexpected": grade.unexpected,
            "explained_by": [cause_fields(cause, self._usage) for cause in grade.causes],
            "unexplained": grade.unexplained,
        }
        report.say(", ".join(f"{n:,} {verdict}" for verdict, n in grade.tally.items()) + ".")
        if grade.causes:
            share = "most of the" if grade.unexplained else "all the"
            verb = "explains"
            if grade.marking.diagnosis.is_ambiguous:
                verb = "may explain"
                report.fields["grade"]["ambiguous"] = True
            report.say(f"One thing {verb} {share} wrong numbers. {self._cause(grade)}")
        if faults:
            report.status = 1
            report.blocks.append(report.sheet)
        if grade.unreadable:
            report.fields["grade"]["feedback"] = grade.unreadable
            report.blocks.append(Lines(list(map(Paragraph, grade.unreadable))))
        if grade.unexpected:
            report.say(f"Not on the worksheet, and so not graded: {listed(grade.unexpected)}.")
        return report


def _short_names(paths: list[str]) -> list[str]:
    """Drop the folders that all share, so that a golden file is the same from any folder."""
    places = [os.path.abspath(path).split(os.sep) for path in paths]
    shared = len(os.path.commonprefix([place[:-1] for place in places]))  # noqa: RUF071  (lists)
    return ["/".join(place[shared:]) for place in places]
