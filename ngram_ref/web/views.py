"""Each view's HTML: a report, and the controls that belong within it."""

import csv
import io
import json
import math
import random
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from ..core.arithmetic import fraction_text
from ..core.errors import NgramError
from ..core.text.display import label
from ..explaining.table_matrix import plotted
from ..explaining.working import add_working
from ..marking.answer_sheets import FilledIn
from ..marking.answers import Tolerance
from ..marking.grades import TableMarker, blank_table
from ..marking.own_number import add_verdict
from ..questions.generate import Generation, GenerationAsked
from ..questions.lab import Lab
from ..questions.prob import WordAsked, WordProbability
from ..questions.question import AnyQuestion, Cell
from ..questions.table import ProbabilityTable
from ..reports.blocks import HeatMap, Table
from ..reports.html import Html, fragment
from ..reports.report import Report
from ..reports.respelling import respell
from .lab_steps import STEPS, add_step
from .visits import Visit

_MOST_BLANK_ROWS = 80


class Panel(NamedTuple):
    """In two parts, so that typing or choosing in the first need not redraw it."""

    main: str
    detail: str = ""
    marks: tuple[tuple[str, str], ...] = ()  # a verdict for each cell that was filled in


def _button(content: str, changes: dict[str, object], more: str = "") -> str:
    """The page merges the changes into its state."""
    data = escape(json.dumps({name: str(value) for name, value in changes.items()}))
    return f'<button type="button" data-set="{data}"{more}>{content}</button>'


def _row_of(buttons: list[str]) -> str:
    return f'<p class="choices">{" ".join(buttons)}</p>'


def panel(visit: Visit) -> Panel:
    question = visit.question()
    if visit.state.get("blank") and "blank" in visit.options:
        return _blank_table(visit, question)
    if isinstance(question, Lab):
        return _lab(visit, question)
    if isinstance(question, ProbabilityTable):
        return _table(visit, question)
    if isinstance(question, Generation):
        return _generated(question)
    if visit.view == "predict":
        return _next_word(visit, question)
    return Panel(_checked(visit, question, explain=bool(visit.state.get("explain", "").strip())))


def _in_course_names(report: Report, question: AnyQuestion) -> Report:
    if names := question.experiment.splitting.names:
        respell(report, names.theirs)
    return report


def _tolerance(visit: Visit) -> Tolerance:
    return Tolerance.parse(visit.state.get("tolerance", "").strip() or None)


def _checked(visit: Visit, question: AnyQuestion, explain: bool) -> str:
    """Show a number, with the verdict on the visitor's own first, since they look for that."""
    report = question.report()
    if explain:
        add_working(report, question.working())
    if got := visit.state.get("got", "").strip():
        before = len(report.blocks)
        add_verdict(report, question, question.USAGE, got, _tolerance(visit))
        report.blocks = [*report.blocks[before:], *report.blocks[:before]]
    return fragment(_in_course_names(report, question))


def _lab(visit: Visit, question: Lab) -> Panel:
    report = question.report()
    step = visit.state.get("step", "")
    if step in STEPS:
        add_step(report, question.tables, step)
    titles = {"": "The three tasks"} | {each: f"Step {each}" for each in STEPS}
    buttons = [_button(title, {"step": each}, " data-choice") for each, title in titles.items()]
    return Panel(_row_of(buttons), fragment(_in_course_names(report, question)))


def _table(visit: Visit, question: ProbabilityTable) -> Panel:
    report = _in_course_names(question.report(), question)
    plot = report.plot and report.plot()
    assert isinstance(plot, HeatMap)
    report.plot = None
    names = [visit.joined(row.split()) for row in plot.rows]  # as a link holds each context
    title = ": ".join(filter(None, [plot.title, visit.state.get(visit.estimator)]))
    main = (
        f"<h3>{escape(title)}</h3>{_heat_map(plot, names)}"
        f"<details><summary>The counts and the whole table</summary>{fragment(report)}</details>"
    )
    word, context = visit.state.get("word"), visit.state.get("context", "")
    if word not in plot.columns or context not in names:
        return Panel(main, "<p>Choose a cell to see its working.</p>")
    got = visit.state.get("got", "").strip() or None
    visit.offer(visit.arguments(WordProbability, word=word, after=context, explain=True, got=got))
    contexts, words = plotted(question.rows)
    asked = WordAsked((words[plot.columns.index(word)],), contexts[names.index(context)])
    return Panel(main, _checked(visit, WordProbability(question.experiment, asked), explain=True))


def _heat_map(plot: HeatMap, contexts: list[str]) -> str:
    style, values = Html(), [value for row in plot.cells for value in row if value]
    is_short = all(isinstance(each, Fraction) and fraction_text(each, 5) for each in values)

    def cell(row: str, context: str, word: str, value: Any) -> str:
        if value is None:
            return "<td></td>"
        name = escape(f"{word} after {row}: {float(value):.3g}" if row else word)
        more = f' data-choice aria-label="{name}" style="--heat: {math.sqrt(value):.2f}"'
        text = style.brief(value) if is_short else style.inline(float(value), 2)
        changes: dict[str, object] = {"word": word, "context": context}
        return f"<td>{_button(text, changes, more)}</td>"

    head = "".join(f'<th scope="col">{style.tokens(word)}</th>' for word in plot.columns)
    body = "".join(
        f'<tr><th scope="row">{style.tokens(row)}</th>'
        f"{''.join(cell(row, context, *pair) for pair in zip(plot.columns, values))}</tr>"
        for row, context, values in zip(plot.rows, contexts, plot.cells)
    )
    return (
        f'<table class="heat"><thead><tr><th></th>{head}</tr></thead><tbody>{body}</tbody></table>'
    )


def _next_word(visit: Visit, question: AnyQuestion) -> Panel:
    report = _in_course_names(question.report(), question)
    after, names = question.asked.after, question.experiment.splitting.names

    def adding(word: str, content: str) -> str:
        return _button(content, {"after": "" if word == names.end else visit.joined([after, word])})

    words = [row["word"] for row in report["predictions"]]
    buttons = [adding(word, Html().inline((word,))) for word in words]
    seed = random.randrange(2**32)  # a link holds the word that was drawn, so it needs no seed
    sample = Generation(question.experiment, GenerationAsked(after, seed=seed, max_words=1))
    for word in sample.report()["words"]:
        buttons.append(adding(names.theirs(word), "Draw one by chance"))
    return Panel("<p>Choose the next word:</p>" + _row_of(buttons), fragment(report))


def _generated(question: Generation) -> Panel:
    report = _in_course_names(question.report(), question)
    buttons = [
        _button("Another sample", {"seed": question.asked.seed + 1, "max_words": ""}),
        _button("Start word by word", {"max_words": 1}),
        _button("One more word", {"max_words": len(report["words"]) + 1}),
    ]
    return Panel(_row_of(buttons), fragment(report))


def _blank_table(visit: Visit, question: AnyQuestion) -> Panel:
    sheet = blank_table(question, _tolerance(visit)).fields["rows"]
    if sheet.size > _MOST_BLANK_ROWS:
        fewer = "`words`" if "words" in visit.options else "a lower `order`"
        raise NgramError(f"That is {sheet.size:,} rows to fill in. Use less text, or {fewer}.")
    style, theirs = Html(), question.experiment.splitting.names.theirs
    columns = question.grid().columns
    fields: dict[Cell, str] = {}  # the name of each cell's box
    rows = []
    for row in sheet.rows():
        ngram = row[sheet.columns.index("ngram")]
        given = [tuple(map(theirs, ngram)) if each is ngram else each for each in row]
        cells = list(map(style.inline, given[: -len(columns)]))
        for column in columns:
            what = f"{column} {theirs(label(ngram))}"
            fields[ngram, column] = f"cell {what}"
            cells.append(
                f'<input name="cell {escape(what)}" aria-label="{escape(what)}" '
                'autocomplete="off"><span></span>'
            )
        rows.append(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>")
    head = "</th><th>".join(style.header(sheet))
    main = f'<table class="blanks"><thead><tr><th>{head}</th></tr></thead>{"".join(rows)}</table>'
    written = {cell: [visit.state.get(name, "").strip()] for cell, name in fields.items()}
    if not any(text for (text,) in written.values()):
        return Panel(main, "<p>Type a fraction or a decimal in any cell.</p>")

    _offer_sheet(visit, columns, written)
    marker = TableMarker(question, _tolerance(visit))
    grade = marker.grade(FilledIn(written, []))
    report = marker.report_on(grade)
    # The table of faults would give the answers away.
    report.blocks = [block for block in report.blocks if not isinstance(block, Table)]
    marks = [(fields[part.cell], verdict) for part, verdict in zip(grade.parts, grade.verdicts)]
    return Panel(main, fragment(_in_course_names(report, question)), tuple(marks))


def _offer_sheet(visit: Visit, columns: list[str], written: dict[Cell, list[str]]) -> None:
    """Offer the answers as a file, with the command line that marks it."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(["ngram", *columns])
    for ngram in dict.fromkeys(ngram for ngram, _ in written):
        writer.writerow([label(ngram), *(written[ngram, column][0] for column in columns)])
    file = visit.file("answers.csv", sheet.getvalue())
    visit.offer(visit.arguments(visit.kind, blank=None, answers=[file]))
