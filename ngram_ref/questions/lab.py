"""`lab`: the lab's three tasks. The steps themselves are in ../lab.py."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import lab
from ..core.errors import NgramError
from ..core.text.display import label
from ..experiments.lab_tables import COLUMNS, LabTables
from ..experiments.text import TextExperiment, unless
from ..explaining.lab_answers import LabAnswers
from ..files.corpus import corpus_in_memory
from ..options.arguments import Arguments
from ..options.option import (
    ALL_ROWS,
    FORMAT,
    OUTPUT,
    PLOT,
    TEXT_INPUT,
    WORKSHEET,
    Option,
    Usage,
    order_option,
)
from ..reports.blocks import Block, Remark, Table
from ..reports.report import Report
from .question import Grid, Part, Question, Wording, check_parts

if TYPE_CHECKING:
    from ..explaining.causes import Cause

RULES = [
    "Add no markers, and take n-grams within each sentence.",
    "An n-gram's probability is its share of all the n-grams of its order.",
    "For add-one, V is the number of distinct n-grams of that order.",
]
_TIES = ("alphabetical", "first-seen")
_OPTIONS = [
    order_option(4),
    Option("after", "the next word's context (on the lab's own corpus: \"This is\")", "TEXT"),
    Option("ngram", "what to compare (default: the n-gram of the next word)", "TEXT"),
    Option("only", "print one part", choices=("unsmoothed", "add-one", "next", "compare")),
    Option("ties", "the order among equals", default=_TIES[0], choices=_TIES),
]
# The columns of probabilities that each value of `only` asks for, and their names in a question
_COLUMNS = {None: ["unsmoothed", "add_one"], "unsmoothed": ["unsmoothed"], "add-one": ["add_one"]}
# Each answer to Task 3, with the other words for it
_CHANGES = {
    "increased": (
        "increase",
        "increases",
        "increasing",
        "higher",
        "larger",
        "bigger",
        "rose",
        "up",
        "↑",
    ),
    "decreased": ("decrease", "decreases", "decreasing", "lower", "smaller", "fell", "down", "↓"),
    "unchanged": ("same", "equal"),
}
_NAMES = {"unsmoothed": "unsmoothed", "add_one": "with add-one"}


class LabAsked(NamedTuple):
    order: int = 4
    after: str | None = None
    ngram: str | None = None
    only: str | None = None
    ties: str = _TIES[0]


class Lab(Question[TextExperiment, LabAsked]):
    USAGE = Usage(
        "lab",
        'lab corpus.txt --after "in the"',
        {
            "lab": _OPTIONS,
            "input": TEXT_INPUT,
            "teaching": WORKSHEET,
            "output": [FORMAT, OUTPUT, PLOT, ALL_ROWS],
        },
    )

    @classmethod
    def parse(cls, arguments: Arguments) -> "Lab":
        get = arguments.get
        asked = LabAsked(arguments.order, get("after"), get("ngram"), get("only"), get("ties"))
        if not arguments.sources:
            arguments = arguments._replace(sources=[corpus_in_memory(lab.TOKENIZED_TEXT)])
            if asked.order > 1 and asked.after is None:
                asked = asked._replace(after="This is")
        return cls(arguments.text_experiment(), asked)

    @cached_property
    def tables(self) -> LabTables:
        return LabTables(self.experiment, self.asked.order)

    def _new_report(self) -> Report:
        order, ties = unless(4, self.asked.order), unless(_TIES[0], self.asked.ties)
        return self.experiment.unpadded_report("The n-gram lab", order=order, ties=ties)

    def report(self, numbers_tasks: bool = True) -> Report:
        asked = self.asked
        report = self._new_report()
        report.plot = self.tables.plot
        answers = LabAnswers(
            report, self.tables, asked.after, asked.ngram, asked.ties, numbers_tasks
        )
        if asked.only is None and not numbers_tasks:
            answers.add_tables(COLUMNS)
        elif asked.only is None:
            answers.add_all()
        elif asked.only == "next":
            answers.add_next_word()
        elif asked.only == "compare":
            answers.add_comparison()
        else:
            answers.add_tables(["ngram", "count", *_COLUMNS[asked.only]])
        return report

    def grid(self) -> Grid:
        if self.asked.only not in _COLUMNS:
            raise NgramError(
                f"A worksheet holds the lab's tables. Leave out `only={self.asked.only}`."
            )
        tables = {order: self.tables.table(order) for order in range(1, self.asked.order + 1)}
        return Grid(self._new_report(), Table.stacked("order", tables), _COLUMNS[self.asked.only])

    def cells(self) -> list[Part]:
        _, table, columns = self.grid()
        return [
            _cell(ngram, column, value)
            for ngram, *values in table.only(["ngram", *columns]).rows()
            for column, value in zip(columns, values)
        ]

    def parts(self) -> list[Part]:
        if self.asked.only == "next":
            found = self.report()["next"]
            asks = f'the likeliest word after "{label(found["context"])}"'
            words = {ngram[0] for ngram, *_ in self.tables.table(1).rows()}
            return [Part(asks, found["word"], (found["word"], *found["tied"]), words)]
        if self.asked.only == "compare":
            found = self.report()["compare"]
            numbers = [_cell(found["ngram"], column, found[column]) for column in _NAMES]
            change = str(found["change"])
            asks = "after smoothing: increased, decreased or unchanged"
            others = {*_CHANGES, *(word for words in _CHANGES.values() for word in words)}
            word = Part(asks, change, (change, *_CHANGES[change]), others, is_open_ended=True)
            return [*numbers, word]
        _, table, columns = self.grid()
        check_parts(table.size * len(columns))
        return self.cells()

    def wording(self) -> Wording:
        from ..explaining.givens import given_files  # the lab itself starts sooner without it

        corpus = given_files("The corpus", self.experiment, self.experiment.source.files)
        if self.asked.only == "next":
            instruction = f"Name {self.parts()[0].asks}. If several are tied, name any one."
        elif self.asked.only == "compare":
            instruction = "Find this probability before and after smoothing. How did it change?"
        else:
            instruction = "Find each of these probabilities."
        return Wording(instruction, [corpus], RULES, is_about_the_lab=True)

    def solution(self) -> list[Block]:
        report = self.report(numbers_tasks=False)
        report.blocks = [block for block in report.blocks if not isinstance(block, Remark)]
        report.is_handout = True
        return report.for_people()

    def values(self, parts: Sequence[Part]) -> list[Any]:
        spelled = self.experiment.tokenization.word
        cells = [(tuple(map(spelled, part.cell[0])), part.cell[1]) for part in parts]
        if not all(self.tables.tally(len(ngram)).total for ngram, _ in cells):
            raise NgramError("Nothing is left to count.")
        return [self.tables.row(ngram)[COLUMNS.index(column)] for ngram, column in cells]

    def slips(self, parts: Sequence[Part]) -> "Iterable[Cause]":
        from ..explaining.slips import lab_slips

        return lab_slips(self.tables, [part.cell for part in parts])


def _cell(ngram: lab.Ngram, column: str, value: Any) -> Part:
    return Part(f"P({label(ngram)}), {_NAMES[column]}", value, cell=(ngram, column))
