"""Each view's HTML: a report, and the controls that belong within it."""

import csv
import io
import json
import math
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple

from ..core.arithmetic import fraction_text
from ..core.errors import NgramError
from ..core.text.display import label
from ..core.text.marker_names import MarkerNames
from ..reports.blocks import Heading, HeatMap, Table
from ..reports.html import Html, fragment
from ..reports.report import Report
from .lab_steps import STEPS, add_step
from .runs import Runs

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


def panel(runs: Runs) -> Panel:
    if runs.state.get("blank") and "blank" in runs.options:
        return _blank_table(runs)
    special = {"lab": _lab, "table": _table, "predict": _next_word, "generate": _generated}
    if runs.view in special:
        return special[runs.view](runs)
    return Panel(_verdict_first(runs.report(runs.view)))


def _verdict_first(report: Report) -> str:
    """Someone who has just typed a number looks for that, and not for the working."""
    if "diagnosis" in report.fields:
        place = max(n for n, block in enumerate(report.blocks) if isinstance(block, Heading))
        report.blocks = [*report.blocks[place:], *report.blocks[:place]]
    return fragment(report)


def _lab(runs: Runs) -> Panel:
    report, step = runs.report("lab"), runs.state.get("step", "")
    if step in STEPS:
        add_step(report, runs.request("lab"), step)
    titles = {"": "The three tasks"} | {each: f"Step {each}" for each in STEPS}
    buttons = [_button(title, {"step": each}, " data-choice") for each, title in titles.items()]
    return Panel(_row_of(buttons), fragment(report))


def _table(runs: Runs) -> Panel:
    report = runs.report("table")
    plot = report.plot and report.plot()
    assert isinstance(plot, HeatMap)
    report.plot = None
    contexts = [runs.joined(row.split()) for row in plot.rows]
    title = ": ".join(filter(None, [plot.title, runs.state.get(runs.estimator)]))
    main = (
        f"<h3>{escape(title)}</h3>{_heat_map(plot, contexts)}"
        f"<details><summary>The counts and the whole table</summary>{fragment(report)}</details>"
    )
    word, context = runs.state.get("word"), runs.state.get("context", "")
    if word in plot.columns and context in contexts:
        got = runs.state.get("got", "").strip() or None
        working = runs.report("prob", word=word, after=context, explain=True, got=got)
        detail = _verdict_first(working)
    else:
        detail = "<p>Choose a cell to see its working.</p>"
    return Panel(main, detail)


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


def _next_word(runs: Runs) -> Panel:
    report, after = runs.report("predict"), runs.request("predict").get("after")

    def adding(word: str, content: str) -> str:
        is_end = word == MarkerNames.parse(runs.state.get("marker_names")).end
        return _button(content, {"after": "" if is_end else runs.joined([after, word])})

    words = [row["word"] for row in report["predictions"]]
    buttons = [adding(word, Html().inline((word,))) for word in words]
    drawn = runs.request("generate", max_words=1, seed=len(after)).report()["words"]
    buttons += [adding(word, "Draw one by chance") for word in drawn]
    return Panel("<p>Choose the next word:</p>" + _row_of(buttons), fragment(report))


def _generated(runs: Runs) -> Panel:
    report, seed = runs.report("generate"), int(runs.request("generate").get("seed"))
    buttons = [
        _button("Another sample", {"seed": seed + 1, "max_words": ""}),
        _button("Start word by word", {"max_words": 1}),
        _button("One more word", {"max_words": len(report["words"]) + 1}),
    ]
    return Panel(_row_of(buttons), fragment(report))


def _blank_table(runs: Runs) -> Panel:
    sheet, style = runs.report(runs.view).fields["rows"], Html()
    if sheet.size > _MOST_BLANK_ROWS:
        fewer = "`words`" if "words" in runs.options else "a lower `order`"
        raise NgramError(f"That is {sheet.size:,} rows to fill in. Use less text, or {fewer}.")
    first = 1 + max(n for n, name in enumerate(sheet.columns) if name in ("ngram", "count"))
    columns, rows, answers = sheet.columns[first:], [], []
    for row in sheet.rows():
        ngram = label(row[sheet.columns.index("ngram")])
        names = [f"cell {column} {ngram}" for column in columns]
        inputs = [
            f'<input name="{name}" aria-label="{name[5:]}" autocomplete="off"><span></span>'
            for name in map(escape, names)
        ]
        cells = [*map(style.inline, row[:first]), *inputs]
        rows.append(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>")
        answers.append([ngram, *(runs.state.get(name, "") for name in names)])
    head = "</th><th>".join(style.header(sheet))
    main = f'<table class="blanks"><thead><tr><th>{head}</th></tr></thead>{"".join(rows)}</table>'
    if not any(cell.strip() for row in answers for cell in row[1:]):
        return Panel(main, "<p>Type a fraction or a decimal in any cell.</p>")
    return Panel(main, *_marked(runs, ["ngram", *columns], answers))


def _marked(runs: Runs, columns: list[str], rows: list[list[str]]) -> tuple[str, Any]:
    """The verdict, without the answers."""
    sheet = io.StringIO()
    csv.writer(sheet, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows([columns, *rows])
    path = runs.file("answers.csv", sheet.getvalue())
    report: Report = runs.report(runs.view, blank=None, answers=[path])
    faults = {(label(r["ngram"]), r["column"]): r["verdict"] for r in report["grade"]["rows"]}
    marks = [
        (f"cell {column} {ngram}", faults.get((ngram, column), "correct"))
        for ngram, *_ in rows
        for column in columns[1:]
    ]
    report.blocks = [each for each in report.blocks if not isinstance(each, Table)]
    return fragment(report), tuple(marks)
