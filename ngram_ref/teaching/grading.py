"""Marking a table's cells against the key, and finding what explains most of the wrong ones."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.errors import NgramError
from ..core.text.display import label, listed
from ..reports.blocks import Lines, Paragraph, Table
from ..reports.report import Report
from .answer_sheets import AnswerKey, Answers, Cell
from .answers import Answer
from .causes import Cause, Changes, Flags, distinct, simplest
from .diagnosis import NO_CAUSE

_WRONG_TRIED, _RIGHT_TRIED = 24, 12  # cells, on which every cause is tried first


class Explainer(NamedTuple):
    """The other values that some cells might hold."""

    slips: Callable[[Sequence[Cell]], Iterable[Cause]]
    layers: Callable[[Sequence[Cell], int], Iterator[list[Cause]]]
    under: Callable[[Changes, Sequence[Cell]], list[Any]]


class Finding(NamedTuple):
    causes: list[Cause]  # the likeliest first; each explains as many wrong cells
    explained: list[Cell]
    unexplained: list[Cell]


def find_cause(
    key: Mapping[Cell, Any], answers: Mapping[Cell, Answer], explainer: Explainer
) -> Finding:
    numbers = {cell: answer for cell, answer in answers.items() if answer.parts}
    wrong = [cell for cell, answer in numbers.items() if not answer.agrees(key[cell])]
    if not wrong or (not wrong[1:] and numbers[wrong[0]].is_rough):  # too much would fit by chance
        return Finding([], [], wrong)
    right = sorted(numbers.keys() - wrong)
    tried = _spread(wrong, _WRONG_TRIED)
    cells = tried + _spread(right, _RIGHT_TRIED)
    strict = [numbers[c].without_tolerance() if c in tried else numbers[c] for c in cells]

    def merit(cause: Cause) -> int:
        fits = list(map(Answer.agrees, strict, cause.value))
        explained, contradicted = sum(fits[: len(tried)]), fits[len(tried) :].count(False)
        is_enough = 2 * explained > len(tried) or (2 * explained == len(tried) > 2)
        return explained - contradicted if is_enough and 2 * contradicted <= explained else 0

    def best(causes: list[Cause]) -> list[Cause]:
        merits = list(map(merit, causes))
        most = max(merits, default=0)
        return distinct(cause for cause, each in zip(causes, merits) if each == most > 0)

    depth = min(2, max(len({numbers[cell].text for cell in wrong}), numbers[wrong[0]].depth))
    causes = simplest(explainer.slips(cells), explainer.layers(cells, depth), depth, best)
    if not causes:
        return Finding([], [], wrong)
    if causes[0].changes:
        values = explainer.under(causes[0].changes, wrong)
    else:
        told = causes[0].explanation
        values = next((s.value for s in explainer.slips(wrong) if s.explanation == told), [])
    fits = {cell: numbers[cell].without_tolerance().agrees(v) for cell, v in zip(wrong, values)}
    return Finding(causes, [c for c in fits if fits[c]], [c for c in wrong if not fits.get(c)])


def _spread(cells: list[Cell], most: int) -> list[Cell]:
    return cells[:: -(-len(cells) // most) or 1]


def cell_feedback(
    key: Mapping[Cell, Any], answers: Mapping[Cell, Answer], explainer: Explainer
) -> dict[Cell, str]:
    """For each wrong number. A cell that the main cause leaves may still be a near miss."""
    causes, explained, unexplained = find_cause(key, answers, explainer)
    feedback = dict.fromkeys(explained, causes[0].explanation) if causes else {}
    for cell in unexplained:
        is_cut = answers[cell].is_cut_from(key[cell])
        feedback[cell] = "You cut off the digits. Round them." if is_cut else NO_CAUSE
    return feedback


class Grade(NamedTuple):
    tally: dict[str, int]  # of cells: correct, wrong and missing
    faults: list[tuple[Any, ...]]
    unexpected: list[str]
    unreadable: list[str]  # why each such cell is no number
    finding: Finding

    def cause(self, flags: Flags) -> str:
        causes, _, unexplained = self.finding
        left = listed(label(ngram) for ngram, _ in unexplained)
        told = causes[0].for_instructor(flags) if causes else ""
        return f"{told} That leaves {left}." if told and left else told


def grade(key: AnswerKey, answers: Answers, explainer: Explainer) -> Grade:
    tally, faults = dict.fromkeys(("correct", "wrong", "missing"), 0), []
    for cell, expected in key.values.items():
        answer = answers.cells.get(cell)
        verdict = "missing" if not answer else "correct" if answer.agrees(expected) else "wrong"
        tally[verdict] += 1
        if verdict != "correct":
            faults.append((*cell, verdict, answer and answer.text, expected))
    finding = find_cause(key.values, answers.cells if tally["wrong"] else {}, explainer)
    unreadable = [f"{label(n)}: {got.fault}" for (n, _), got in answers.cells.items() if got.fault]
    return Grade(tally, faults, answers.unexpected, unreadable, finding)


def add_grade(report: Report, result: Grade, flags: Flags) -> None:
    faults = result.faults
    columns = ["ngram", "column", "verdict", "answer", "expected"]
    report.sheet = Table(columns, faults, top=lambda count: faults[:count])
    report.fields["grade"] = {
        **result.tally,
        "rows": report.sheet,
        "unexpected": result.unexpected,
        "explained_by": [match.fields(flags) for match in result.finding.causes],
        "unexplained": [ngram for ngram, _ in result.finding.unexplained],
    }
    report.status = int(bool(faults))
    report.say(", ".join(f"{cells:,} {verdict}" for verdict, cells in result.tally.items()) + ".")
    if result.finding.causes:
        share = "most of the" if result.finding.unexplained else "all the"
        report.say(f"One thing explains {share} wrong numbers. {result.cause(flags)}")
    if faults:
        report.blocks.append(report.sheet)
    if result.unreadable:
        report.fields["grade"]["feedback"] = result.unreadable
        report.blocks.append(Lines(list(map(Paragraph, result.unreadable))))
    if result.unexpected:
        report.say(f"Not on the worksheet, and so not graded: {listed(result.unexpected)}.")


def add_class(report: Report, grades: Mapping[str, Grade | NgramError], flags: Flags) -> None:
    rows: list[tuple[Any, ...]] = []
    errors = []
    for name, result in grades.items():
        if isinstance(result, NgramError):
            rows.append((name, None, None, None, "unreadable"))
            errors.append(result.with_flags())
            continue
        extra = f"{len(result.unexpected)} row(s) not on the worksheet" * bool(result.unexpected)
        remark = " ".join(filter(None, [result.cause(flags), *result.unreadable[:1], extra]))
        rows.append((name, *result.tally.values(), remark))
        report.status |= bool(result.faults)
    report.sheet = Table(["file", "correct", "wrong", "missing", "remark"], rows)
    report.fields["grades"] = report.sheet
    report.blocks.append(report.sheet)
    if errors:
        why = " ".join(errors)
        report.problem = f"{len(errors)} of {len(rows)} files could not be graded. {why}"
