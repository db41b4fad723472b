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
    """In place of the three tasks."""
    orders = range(1, tables.highest + 1)
    report.title, report.plot = f"Step {step} of the lab", None
    sentences = ((each.__doc__ or "").split("\n")[0].partition(". ")[0] for each in STEPS[step])
    report.blocks = [
        Paragraph(each.removesuffix(".").replace("`order`", "n"), ".") for each in sentences
    ]
    if step == "4":
        report.blocks.append(Table(["order", "N", "V"], [tables.tally(n)[:3] for n in orders]))
        return
    for order in orders:
        report.blocks += [Heading(f"{order}-grams", True), _result(tables, step, order)]


def _result(tables: LabTables, step: str, order: int) -> Block:
    if step in ("5", "6"):
        table = tables.table(order)
        return table.only(table.columns[: 2 if step == "5" else 4])
    ngrams = lab.all_ngrams(tables.experiment.sentences(), order)
    ngrams = ngrams if step == "2" else sorted(lab.distinct_ngrams(ngrams))
    parts = [part for ngram in ngrams[:_MOST_LISTED] for part in (ngram, " · ")][:-1]
    return Paragraph(*parts, " …" * (len(ngrams) > _MOST_LISTED), f" ({len(ngrams):,} in all)")
