"""`tokenize`: what a model will see."""

from typing import NamedTuple

from ..experiments.text import TextExperiment
from ..files.corpus import shared_words
from ..options.arguments import Arguments
from ..options.option import FORMAT, OUTPUT, TEXT_INPUT, Usage
from ..reports.blocks import Table
from ..reports.report import Report
from .question import Question


class NothingAsked(NamedTuple):
    pass


class Tokens(Question[TextExperiment, NothingAsked]):
    USAGE = Usage(
        "tokenize",
        "tokenize story.txt --input prose --lower",
        {"input": TEXT_INPUT, "output": [FORMAT, OUTPUT]},
    )

    @classmethod
    def parse(cls, arguments: Arguments) -> "Tokens":
        return cls(arguments.text_experiment(), NothingAsked())

    def report(self) -> Report:
        sentences = shared_words(self.experiment.sentences())
        report = self.experiment.unpadded_report("Sentences and tokens")
        report.fields["sentences"] = sentences
        report.sheet = Table(
            ["sentence", "tokens"], lambda: enumerate(map(tuple, sentences), 1), len(sentences)
        )
        report.blocks.append(report.sheet)
        return report
