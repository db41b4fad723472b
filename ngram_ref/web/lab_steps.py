"""The lab's Steps 2 to 6, one at a time: what each does, and what it gives at each order."""

from collections.abc import Callable
from typing import Any

from .. import lab
from ..experiments.lab_tables import LabTables
from ..reports.blocks import Block, Heading, Paragraph, Table
from ..reports.report import Report

STEPS: dict[str, list[Callable[..., Any]]] = {
    "2": [lab.all_ngrams],
    "3": [lab.distinct_ngrams],
    "4": [lab.totals],
    "5": [lab.count_ngrams],
    "6": [lab.unsmoothed, lab.add_one],
}
LAB_TEXT = "\n".join(map(" ".join, lab.TOKENIZED_TEXT))
_MOST_LISTED = 100


def add_step(report: Report, tables: LabTables, step: str) -> None:
    """Replace the report's three tasks with the description and the results of one step."""
    orders = range(1, tables.highest + 1)
    report.title = f"Step {step} of the lab"
    report.plot = None
    report.blocks = [_description(function) for function in STEPS[step]]
    if step == "4":
        totals = [tables.tally(order)[:3] for order in orders]
        report.blocks.append(Table(["order", "N", "V"], totals))
        return
    for order in orders:
        report.blocks += [Heading(f"{order}-grams", is_minor=True), _result(tables, step, order)]


def _description(function: Callable[..., Any]) -> Paragraph:
    """Return the first sentence of a function's docstring."""
    first_line = (function.__doc__ or "").split("\n")[0]
    sentence = first_line.partition(". ")[0].removesuffix(".")
    return Paragraph(sentence.replace("`order`", "n"), ".")


def _result(tables: LabTables, step: str, order: int) -> Block:
    if step in ("5", "6"):
        table = tables.table(order)
        width = 2 if step == "5" else 4  # Step 6 adds the two probabilities
        return table.only(table.columns[:width])
    ngrams = lab.all_ngrams(tables.experiment.sentences(), order)
    if step == "3":
        ngrams = sorted(lab.distinct_ngrams(ngrams))
    parts: list[object] = []
    for ngram in ngrams[:_MOST_LISTED]:
        if parts:
            parts.append(" · ")
        parts.append(ngram)
    ellipsis = " …" if len(ngrams) > _MOST_LISTED else ""
    return Paragraph(*parts, ellipsis, f" ({len(ngrams):,} in all)")
