"""`table`: P(word | context) for every n-gram seen, or for every n-gram of some words."""

from functools import partial

from ..core.text.display import conditional
from ..reports.blocks import Block, Paragraph
from ..reports.report import Report
from ..requests.models import RequestedModel, model_options
from ..requests.options import ALL_ROWS, FORMAT, OUTPUT, PLOT, WORKSHEET, Option
from ..requests.remarks import add_remarks, model_report
from ..requests.request import Request
from ..requests.table_matrix import heat_map, matrices
from ..requests.table_rows import TableRows
from ..teaching.steps import letter_of, lines_of
from ..teaching.tasks import Part, Task, check_parts, given_source
from ..teaching.wording import model_rules
from ..teaching.working import working_blocks
from ..teaching.worksheets import explained_by_place, table_explainer, worksheet

EXAMPLE = "table corpus.txt --smoothing add-one --words i want to eat"
OPTIONS = {
    "table": [Option("words", "these rows and columns, unseen pairs too", "WORD", many=True)],
    **model_options(),
    "teaching": WORKSHEET,
    "output": [FORMAT, OUTPUT, PLOT, ALL_ROWS],
}
_NAMED_CONTEXTS = 60


def _rows(request: Request) -> tuple[RequestedModel, TableRows]:
    asked = RequestedModel(request)
    model = asked.model()
    words = [asked.word(model, each, "words") for each in request.get("words") or []]
    return asked, TableRows(model, list(dict.fromkeys(words)))


def task(request: Request) -> Task:
    asked, rows = _rows(request)
    model, table = rows.model, rows.table()
    check_parts(table.size)
    key = {(ngram, "probability"): p for ngram, p in table.only(["ngram", "probability"]).rows()}
    parts = [Part(conditional(ngram, letter_of(model)), p) for (ngram, _), p in key.items()]

    def solution() -> list[Block]:
        example = working_blocks(lines_of(model, max(key, key=key.__getitem__)[0]))
        return [*(matrices(rows, False) or [table]), Paragraph("For example:"), *example]

    explain = partial(explained_by_place, key, table_explainer(asked, model))
    givens, rules = given_source(asked, model), model_rules(model)
    return Task("Compute each of these.", parts, givens, rules, solution, explain)


def report(request: Request) -> Report:
    asked, rows = _rows(request)
    model, words = rows.model, rows.words
    report = model_report("Conditional probabilities", asked, model)
    report.fields["rows"] = report.sheet = rows.table()
    report.is_excerpt = bool(words)
    report.plot = partial(heat_map, rows)
    if request.get("blank") or request.get("answers"):
        table, explainer = report.fields.pop("rows"), table_explainer(asked, model)
        return worksheet(report, asked, table, ["probability"], explainer)
    report.blocks += matrices(rows, bool(request.get("all"))) or [report.sheet]
    add_remarks(report, asked, rows.with_fallbacks(), words, rows.contexts[:_NAMED_CONTEXTS])
    return report
