"""`lab`: the answer sheet for the lab's three tasks. The steps themselves are in ../lab.py."""

from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from .. import lab
from ..core.arithmetic import Ratio
from ..core.errors import NgramError, quoted
from ..core.text.display import conditional, label, listed
from ..files.corpus import corpus_in_memory
from ..reports.blocks import Heading, Lines, Paragraph, Table
from ..reports.report import Report
from ..requests import options
from ..requests.lab_tables import COLUMNS, LabTables
from ..requests.options import ALL_ROWS, FORMAT, OUTPUT, PLOT, Option
from ..requests.request import Request
from ..requests.texts import signature

if TYPE_CHECKING:
    from ..teaching.tasks import Task

EXAMPLE = 'lab corpus.txt --after "in the"'
_TIES = ("alphabetical", "first-seen")
OPTIONS = {
    "lab": [
        options.order_option(4),
        Option("after", "the next word's context (on the lab's own corpus: \"This is\")", "TEXT"),
        Option("ngram", "what to compare (default: the n-gram of the next word)", "TEXT"),
        Option("only", "print one part", choices=("unsmoothed", "add-one", "next", "compare")),
        Option("ties", "the order among equals", default=_TIES[0], choices=_TIES),
    ],
    "input": options.TEXT_INPUT,
    "teaching": options.WORKSHEET,
    "output": [FORMAT, OUTPUT, PLOT, ALL_ROWS],
}


def _tables(request: Request) -> LabTables:
    if not request.sources:
        request = request._replace(sources=[corpus_in_memory(lab.TOKENIZED_TEXT)])
        if request.order > 1 and "after" not in request.given:
            request = request.changed({"after": "This is"})
    return LabTables(request)


def task(request: Request) -> "Task":
    from ..teaching.lab_sheets import lab_task  # the lab itself starts sooner without it

    return lab_task(_tables(request), report(request))


def report(request: Request) -> Report:
    highest, only, tables = request.order, request.get("only"), _tables(request)
    ties = request.get("ties")
    settings = {"order": highest != 4 and highest, "ties": ties != "alphabetical" and ties}
    report = Report("The n-gram lab", signature("unpadded", settings | tables.text_settings()))
    tables.remark_on_text(report)
    report.plot = partial(tables.plot, highest)
    if request.get("blank") or request.get("answers"):
        from ..teaching.lab_sheets import lab_worksheet

        return lab_worksheet(report, tables)
    sheet = _AnswerSheet(report, tables, highest)
    if only in COLUMNS:
        sheet.add_tables(only)
    elif only == "next":
        sheet.add_next_word()
    elif only == "compare":
        sheet.add_comparison()
    else:
        sheet.add_all()
    return report


class _AnswerSheet:
    def __init__(self, report: Report, tables: LabTables, highest: int) -> None:
        self.report, self.tables, self.highest = report, tables, highest
        self.given = tables.request.given
        self.answers: list[Paragraph] = []

    def add_all(self) -> None:
        self.answer("Task 1. The model is in the tables below, without smoothing and with add-one.")
        self.report.fields["orders"] = []  # first among the fields, though last on the page
        if "after" in self.given:
            self.add_next_word()
        else:
            self.answer('Task 2. Give a context to get the next word, as in --after "in the".')
        if self.given.keys() & {"after", "ngram"}:
            self.add_comparison()
        self.add_tables(None)

    def answer(self, *parts: object) -> None:
        """The answers stand together at the top."""
        if not self.answers:
            self.report.blocks[:0] = [Heading("Answers"), Lines(self.answers)]
        self.answers.append(Paragraph(*parts))

    def add_tables(self, only: str | None) -> None:
        report = self.report
        orders: list[dict[str, Any]] = []
        report.blocks.append(Heading("Task 1: the model"))
        report.say(
            "An n-gram seen c times has c/N unsmoothed, and (c + 1)/(N + V) with add-one. N is "
            "the number of n-grams of its order, and V the number of distinct ones."
        )
        for order in range(1, self.highest + 1):
            _, total, distinct, _ = self.tables.tally(order)
            rows = self.tables.table(order).only(COLUMNS[only] if only else COLUMNS["both"])
            orders.append({"order": order, "total": total, "distinct": distinct, "rows": rows})
            report.blocks += [Heading(f"{order}-grams: N = {total}, V = {distinct}"), rows]
        report.fields["orders"] = orders
        report.sheet = Table.stacked("order", {each["order"]: each["rows"] for each in orders})

    def add_next_word(self) -> None:
        written, candidates = self._candidates
        winner, most = candidates[0][:2]
        context, word = winner[:-1], winner[-1]
        tied = [ngram[-1] for ngram, c, *_ in candidates[1:] if (ngram[:-1], c) == (context, most)]
        ranked = [(len(row[0]), row[0][-1], *row[:-1]) for row in candidates]
        rows = Table(["order", "word", *COLUMNS["both"][:-1]], ranked, top=lambda n: ranked[:n])
        fields = {"word": word, "context": context, "tied": tied, "candidates": rows}
        self.report.fields["next"], self.report.sheet = fields, rows
        self.answer('Task 2. The likeliest word after "', written, '" is "', (word,), '".')
        if context != written:
            too_long = len(written) >= self.highest and len(context) == self.highest - 1
            reason = f"--order is {self.highest}" if too_long else "no word follows more of it"
            self.answer('        That uses only part of the context, "', context, f'": {reason}.')
        if tied:
            self.answer(f"        It is tied with {listed(label([each]) for each in tied)}.")
        self.report.blocks += [Heading("Task 2: the candidates at each order"), rows]

    @cached_property
    def _candidates(self) -> tuple[lab.Ngram, list[tuple[Any, ...]]]:
        """The context as written, and each order's ranking after it, the highest order first."""
        if "after" not in self.given or self.highest < 2:
            raise NgramError('The next word needs `after` "TEXT", and an `order` of 2 or more.')
        written = self.tables.context()
        orders = range(min(self.highest, len(written) + 1), 1, -1)
        candidates = [row for order in orders for row in self.tables.ranking(written[1 - order :])]
        if not candidates:
            raise NgramError(
                f"No word follows {quoted(label(written))} in the corpus, or any end of it. Try "
                "another `after`; check its letter case, or add `lower`."
            )
        return written, candidates

    def add_comparison(self) -> None:
        if not self.given.keys() & {"after", "ngram"}:
            raise NgramError('The comparison needs `ngram` "TEXT" or `after` "TEXT".')
        ngram = self._named_ngram() if "ngram" in self.given else self._candidates[1][0][0]
        _, total, distinct, counts = self.tables.tally(len(ngram))
        row = self.tables.row(ngram)
        fields = dict(zip(COLUMNS["both"], row))
        self.report.fields["compare"], self.report.sheet = fields, Table(COLUMNS["both"], [row])
        before, after, change = row[2:]
        self.answer("Task 3. P(", ngram, ") after smoothing: ", change)
        self.answer("        Before: ", before)
        self.answer("        After:  ", after)
        self.report.blocks.append(Heading("Task 3: two readings of the probability"))
        self.report.say(
            f"The lab's probabilities are joint: the n-gram's share of all {len(ngram)}-grams. "
            f"Here c = {counts[ngram]} and N = {total}, and V is the {distinct} distinct ones."
        )
        if not counts[ngram]:
            self.report.say(
                "This n-gram was never seen. The formula gives it 1/(N + V), although the seen "
                "ones already sum to one."
            )
        self._add_readings(ngram, fields)

    def _named_ngram(self) -> lab.Ngram:
        ngram = tuple(self.tables.query("ngram", self.given["ngram"]))
        if len(ngram) > self.highest:
            raise NgramError(
                f"`ngram` has {len(ngram)} tokens ({label(ngram[:40])}), but `order` is "
                f"{self.highest}. Raise the order, or choose another `tokenizer`."
            )
        if not self.tables.tally(len(ngram)).total:
            raise NgramError(f"No sentence has {len(ngram)} words. Give a shorter `ngram`.")
        return ngram

    def _add_readings(self, ngram: lab.Ngram, fields: dict[str, Any]) -> None:
        readings = [("joint", f"P({label(ngram)})", fields["unsmoothed"], fields["add_one"])]
        if ngram[1:]:
            followers = self.tables.followers(ngram[:-1])
            count, total, words = fields["count"], followers.total(), self.tables.tally(1).distinct
            before = Ratio.of(Fraction(count, total), total) if total else Fraction(0)
            after = Ratio.of(Fraction(count + 1, total + words), total + words)
            fields["conditional"] = {"unsmoothed": before, "add_one": after, "words": words}
            readings.append(("conditional", conditional(ngram), before, after))
            self.report.say(
                f"Most textbooks mean the conditional reading. It divides by the context's count, "
                f"{total}, and its V is the {words} distinct words."
            )
        lines = [Paragraph(f"{a}, {b}: ", c, " → ", d) for a, b, c, d in readings]
        self.report.blocks.append(Lines(lines))
