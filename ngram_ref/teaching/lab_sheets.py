"""The lab as a worksheet and as an assignment's question, and its common slips."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

from ..core.errors import NgramError
from ..core.text.display import label
from ..reports.blocks import Table
from ..reports.report import Report
from ..requests.lab_tables import COLUMNS, LabTables
from .alternatives import text_alternatives
from .answer_sheets import AnswerKey, Cell
from .causes import Cause, Changes, combinations
from .grading import Explainer
from .slips import Numbers, formula_slips
from .tasks import Part, Task, check_parts, given_text
from .worksheets import explained_by_place, worksheet

LAB_RULES = [
    "Add no markers, and take n-grams within each sentence.",
    "An n-gram's probability is its share of all the n-grams of its order.",
    "For add-one, V is the number of distinct n-grams of that order.",
]
_NAMES = {"unsmoothed": "unsmoothed", "add_one": "with add-one"}


def _table_and_columns(tables: LabTables) -> tuple[Table, list[str]]:
    only, orders = tables.request.get("only") or "both", range(1, tables.request.order + 1)
    if only not in COLUMNS:
        raise NgramError(f"A worksheet holds the lab's tables. Leave out `only={only}`.")
    table = Table.stacked("order", {order: tables.table(order) for order in orders})
    return table, [column for column in COLUMNS[only] if column in _NAMES]


def lab_worksheet(report: Report, tables: LabTables) -> Report:
    return worksheet(report, tables, *_table_and_columns(tables), lab_explainer(tables))


def lab_task(tables: LabTables, solved: Report) -> Task:
    only, words = tables.request.get("only"), []
    key: dict[Cell, Any] = {}
    if only == "next":
        found = solved["next"]
        asks = f'the likeliest word after "{label(found["context"])}"'
        words = [Part(asks, found["word"], (found["word"], *found["tied"]))]
    elif only == "compare":
        found = solved["compare"]
        key = {(found["ngram"], column): found[column] for column in _NAMES}
        change, asks = str(found["change"]), "after smoothing: increased, decreased or unchanged"
        words = [Part(asks, change, (change, change.removesuffix("d")))]
    else:
        table, columns = _table_and_columns(tables)
        check_parts(table.size * len(columns))
        key = AnswerKey(table, columns, tables.tokenization).values
    numbers = [Part(f"P({label(n)}), {_NAMES[column]}", p) for (n, column), p in key.items()]
    text = "Give each of these." if key else "Name this word. If several are tied, name any one."
    corpus = given_text(
        "The corpus", tables, tables.sentences(), tables.source_names(), tables.corpora
    )
    explain = partial(explained_by_place, key, lab_explainer(tables))
    return Task(text, numbers + words, [corpus], LAB_RULES, lambda: solved.blocks, explain)


def lab_explainer(tables: LabTables) -> Explainer:
    def under(changes: Changes, cells: Sequence[Cell]) -> Any:
        changed = tables.changed(dict(changes))
        try:
            return [changed.row(ngram)[COLUMNS["both"].index(column)] for ngram, column in cells]
        except (NgramError, ZeroDivisionError):  # nothing is left to count
            return None

    def layers(cells: Sequence[Cell], depth: int) -> Iterator[list[Cause]]:
        alternatives = text_alternatives(tables.tokenization)
        return combinations(alternatives, partial(under, cells=cells), under({}, cells), depth)

    return Explainer(lambda cells: lab_slips(tables, cells), layers, under)


def lab_slips(tables: LabTables, cells: Sequence[Cell]) -> Iterator[Cause]:
    context_count = cache(lambda context: tables.followers(context).total())
    _, tokens, words, _ = tables.tally(1)
    numbers = []
    for ngram, column in cells:
        _, n, v, counts = tables.tally(len(ngram))
        context = context_count(ngram[:-1])
        others = {
            "You used N in place of V.": (n, n),
            "You took V to be the distinct words. Here it is the distinct n-grams.": (n, words),
            "You took N to be the tokens. Here it is the n-grams of that order.": (tokens, v),
            "You divided by the context's count. The lab divides by N.": (context, words),
        }
        k = Fraction(column == "add_one")
        numbers.append(Numbers(f"P({label(ngram)})", counts[ngram], n, k, v, others))
    yield from formula_slips(numbers)
    swapped = [(c + 1 - k) / (n + (1 - k) * v) for _, c, n, k, v, _ in numbers]
    yield Cause("You mixed up the unsmoothed probabilities and the add-one ones.", swapped)
