"""`count`: tokens, types and n-gram counts, and Good-Turing's estimates from them."""

from functools import partial
from typing import Any, NamedTuple

from ..core.counts import Counts
from ..core.errors import NgramError, whole_number
from ..core.estimators import good_turing
from ..experiments.text import TextExperiment, unless
from ..files.corpus import shared_words
from ..options.arguments import Arguments
from ..options.option import FORMAT, OUTPUT, PLOT, TEXT_INPUT, Option, Usage, order_option
from ..progress import progress
from ..reports.blocks import Heading, RankFrequency, Table
from ..reports.report import Report
from ..training import count
from .question import Question

_MOST_CURVES = 4


class CountAsked(NamedTuple):
    order: int = 2
    top: int | None = 20  # None lists them all
    good_turing: bool = False


class Count(Question[TextExperiment, CountAsked]):
    USAGE = Usage(
        "count",
        "count corpus.txt --order 3 --top 10 --lower",
        {
            "count": [
                order_option(2),
                Option("top", "how many n-grams of each order to list, or all", "N", 20),
                Option("good_turing", "add Good-Turing's estimates for the highest order"),
            ],
            "input": TEXT_INPUT,
            "output": [FORMAT, OUTPUT, PLOT],
        },
    )

    @classmethod
    def parse(cls, arguments: Arguments) -> "Count":
        experiment = arguments.text_experiment()
        typed = arguments.get("top")
        top = None if typed == "all" else whole_number("top", typed, 1)
        return cls(experiment, CountAsked(arguments.order, top, bool(arguments.get("good_turing"))))

    def report(self) -> Report:
        highest, top = self.asked.order, self.asked.top
        sentences = shared_words(self.experiment.sentences())
        progress.stage = "Counting"
        counts = count(sentences, highest)
        report = self.experiment.unpadded_report("N-gram counts", order=unless(2, highest))
        sizes = {
            "sentences": len(sentences),
            "tokens": sum(map(len, sentences)),
            "types": counts.count_of_counts(1).total(),
        }
        report.blocks.append(Table(list(sizes), [list(sizes.values())]))
        orders = [_add_order(report, counts, order, top) for order in range(1, highest + 1)]
        report.fields = {**sizes, "orders": orders}
        report.sheet = Table.stacked("order", {each["order"]: each["rows"] for each in orders})
        report.plot = partial(_plot, counts)
        if self.asked.good_turing:
            _add_good_turing(report, counts)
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


def _add_good_turing(report: Report, counts: Counts) -> None:
    n = counts.count_of_counts(counts.order)
    if not n:
        raise NgramError(
            f"No sentence has {counts.order} words, so Good-Turing has no counts. Lower `order`."
        )
    slope, unseen = good_turing.fitted_slope(n), good_turing.unseen_share(n)
    probabilities = {} if slope is None else good_turing.simple_good_turing(n, slope)
    rows = [(r, n[r], good_turing.adjusted_count(r, n), probabilities.get(r)) for r in sorted(n)]
    report.sheet = Table(["count", "frequency", "adjusted", "probability"], rows)
    report.fields["good_turing"] = {"unseen": unseen, "rows": report.sheet}
    report.blocks.append(Heading(f"Good-Turing, on the {counts.order}-grams"))
    report.say("All unseen items together have N1/N = ", unseen, ".")
    total = good_turing.total(n)
    columns = ["count", "frequency", "adjusted", "plain estimate", "probability"]
    report.blocks.append(report.sheet.mapped(columns, lambda r: [*r[:3], r[2] / total, r[3]]))
    report.say(
        "For a count r, frequency is N(r), the number of items seen r times, and adjusted is "
        "r* = (r + 1) N(r + 1) / N(r). The plain estimate for one such item is r*/N. Its "
        "probability is by Simple Good-Turing, which smooths the frequencies first."
    )
    if slope is None:
        report.say("Every item has the same count, so no line can be fitted for probabilities.")
    elif slope >= -1:
        report.say(
            f"The fitted slope is {slope:.2f}. Simple Good-Turing needs one below -1, so its "
            "probabilities are unreliable here."
        )
