"""A command's table as a worksheet: `--blank`, `--answers`, and its task in an assignment."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ..core.errors import NgramError
from ..core.model import Model
from ..reports.blocks import Table
from ..reports.report import Report
from ..requests.models import RequestedModel
from ..requests.texts import RequestedText
from .answer_sheets import AnswerKey, Cell, read_answers
from .answers import Answer, Tolerance
from .grading import Explainer, Grade, add_class, add_grade, cell_feedback, grade
from .slips import ngram_slips
from .trials import Trials


def table_explainer(asked: RequestedModel, model: Model) -> Explainer:
    trials = Trials(asked, model)

    def values(cells: Sequence[Cell], changed: RequestedModel, other: Model) -> list[Any]:
        spelled = changed.tokenization.word
        return other.probabilities([tuple(map(spelled, n))[-other.order :] for n, _ in cells])

    return Explainer(
        lambda cells: ngram_slips(model, [ngram for ngram, _ in cells]),
        lambda cells, depth: trials.layers(partial(values, cells), len(cells), depth),
        lambda changes, cells: values(cells, *(trials.under(changes) or (asked, model))),
    )


def explained_by_place(
    key: Mapping[Cell, Any], explainer: Explainer, answers: Mapping[int, Answer]
) -> dict[int, str]:
    cells = list(key)
    feedback = cell_feedback(key, {cells[n]: each for n, each in answers.items()}, explainer)
    return {place: feedback[cell] for place, cell in enumerate(cells) if cell in feedback}


def worksheet(
    report: Report, texts: RequestedText, table: Table, asked: list[str], explainer: Explainer
) -> Report:
    request = texts.request
    if request.get("plot") or (request.get("blank") and request.get("answers")):
        raise NgramError("Use only one of `blank`, `answers` and `plot` at a time.")
    tolerance = Tolerance.parse(request.get("tolerance"))
    report.plot = None  # it would give the answers away
    if request.get("blank"):
        kept = table.only([c for c in table.columns if c in ("order", "ngram", "count")])
        blank = kept.mapped([*kept.columns, *asked], lambda row: [*row, *[None] * len(asked)])
        report.title, report.is_worksheet = f"Worksheet: {report.title}", True
        report.fields["rows"] = report.sheet = blank
        report.say(f"Fill in each empty cell with {tolerance.in_words()}.")
        report.blocks.append(blank)
        return report
    key, paths = AnswerKey(table, asked, texts.tokenization), request.get("answers")
    report.title = f"Grading: {report.title}"

    def graded(path: str) -> Grade:
        return grade(key, read_answers(path, key, tolerance), explainer)

    if len(paths) == 1:
        add_grade(report, graded(paths[0]), request.flags)
        return report
    grades: dict[str, Grade | NgramError] = {}
    # A golden file must not depend on the folder from which it is checked.
    places = [os.path.abspath(path).split(os.sep) for path in paths]
    shared = len(os.path.commonprefix([place[:-1] for place in places]))  # noqa: RUF071  (lists)
    for path, place in zip(paths, places):
        name = "/".join(place[shared:])
        try:
            grades[name] = graded(path)
        except NgramError as error:
            grades[name] = error
    add_class(report, grades, request.flags)
    return report
