"""`count` on its own: the sizes of the text, and the commonest n-grams of each order."""

from functools import cached_property, partial
from itertools import chain
from typing import Any

from ..core.counts import Counts
from ..core.errors import NgramError
from ..core.estimators import good_turing
from ..core.model import Model
from ..explaining.steps import Line
from ..files.corpus import shared_words
from ..progress import progress
from ..reports.blocks import Heading, RankFrequency, Table
from ..reports.report import Report
from ..training import build, count_text
from .counting import CountQuestion
from .question import Part

_MOST_CURVES = 4
_WHICH = "Say which count is asked for, with `only`, `ngram` or `good_turing`."


class Listing(CountQuestion):
    @cached_property
    def _sentences(self) -> list[list[str]]:
        return shared_words(self.experiment.sentences())

    @cached_property
    def model(self) -> Model:
        """Count the sentences that the report needs anyway, so a large text is split only once."""
        settings, sentences = self.experiment.untuned, self._sentences
        progress.stage = "Counting"
        return build(count_text(sentences, settings), settings)

    def parts(self) -> list[Part]:
        raise NgramError(_WHICH)

    def working(self) -> list[Line]:
        raise NgramError(_WHICH)

    def report(self) -> Report:
        counts, top = self.model.counts, self.asked.top
        report = self.new_report("N-gram counts")
        sizes = {
            "sentences": len(self._sentences),
            "tokens": sum(map(len, self._sentences)),
            "types": len(set(chain.from_iterable(self._sentences))),
        }
        if self.asked.pads or self.model.settings.conventions.vocab_size:
            sizes["vocabulary"] = self.model.vocabulary_size
        report.blocks.append(Table(list(sizes), [list(sizes.values())]))
        orders = [_add_order(report, counts, order, top) for order in range(1, counts.order + 1)]
        report.fields = {**sizes, "orders": orders}
        report.sheet = Table.stacked("order", {each["order"]: each["rows"] for each in orders})
        report.plot = partial(_plot, counts)
        return report


def _add_order(report: Report, counts: Counts, order: int, top: int | None) -> dict[str, Any]:
    n = counts.count_of_counts(order)
    total, distinct = good_turing.total(n), n.total()
    rows = Table(["ngram", "count"], counts.most_common(order, top))
    report.blocks += [Heading(f"{order}-grams: {total:,} in all, {distinct:,} distinct"), rows]
    if rows.size < distinct:
        report.is_excerpt = True
        report.remark(f"The top {rows.size:,}.", "Use `top=all` for the rest.")
    return {"order": order, "total": total, "distinct": distinct, "rows": rows}


def _plot(counts: Counts) -> RankFrequency:
    orders = range(1, min(counts.order, _MOST_CURVES) + 1)
    series = {f"{order}-grams": counts.count_of_counts(order) for order in orders}
    return RankFrequency("Count against rank, on logarithmic axes", dict(series))
