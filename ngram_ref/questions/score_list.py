"""`score` with several sentences: a row for each."""

from functools import cached_property
from typing import NamedTuple

from ..core.arithmetic import Magnitude, from_log10
from ..core.errors import NgramError
from ..core.model import Model
from ..experiments.sources import Files
from ..experiments.text import Phrase
from ..explaining.logarithms import log_fields
from ..explaining.remarks import add_remarks, model_report
from ..explaining.steps import Line
from ..explaining.working import MOST_SHOWN, sentence_working
from ..reports.blocks import Table
from ..reports.report import Report
from ..training import CLASSROOM_SIZE
from .about_models import ModelQuestion
from .question import AnyQuestion, Part


class ListAsked(NamedTuple):
    typed: list[Phrase]
    files: Files | None
    fragment: bool = False
    log_base: str | None = None


class SentenceList(ModelQuestion[ListAsked]):
    @cached_property
    def sentences(self) -> list[list[str]]:
        typed, files, fragment, _ = self.asked
        if files:
            return list(self.experiment.held_out(files, fragment))
        return [self.experiment.sentence(each, fragment) for each in typed]

    @cached_property
    def _is_short(self) -> bool:
        return sum(map(len, self.sentences)) <= CLASSROOM_SIZE

    @property
    def model(self) -> Model:
        return self.experiment.model if self._is_short else self.experiment.in_floats.model

    def _results(self) -> list[tuple[Magnitude, float]]:
        """Return each sentence's probability and its logarithm."""
        if self._is_short or self.asked.fragment:
            scores = [self.model.score(words, self.asked.fragment) for words in self.sentences]
            return [(score.magnitude, score.log10) for score in scores]
        return [(from_log10(log), log) for log in self.model.log10_scores(self.sentences)]

    def report(self) -> Report:
        base = self.asked.log_base
        rows = [
            (tuple(words), probability, log, *log_fields(base, log).values())
            for words, (probability, log) in zip(self.sentences, self._results())
        ]
        report = model_report(
            "The probability of each sentence",
            self.experiment,
            self.model,
            fragment=self.asked.fragment,
            log_base=base,
        )
        columns = ["sentence", "probability", "log10", *log_fields(base, 0)]
        report.sheet = Table(columns, rows, top=lambda count: rows[:count])
        report.fields["sentences"] = report.sheet
        report.blocks.append(report.sheet)
        first_words = [word for words in self.sentences[:MOST_SHOWN] for word in words]
        add_remarks(report, self.experiment, self.model, first_words)
        return report

    def working(self) -> list[Line]:
        model = self.experiment.model
        lines = []
        for words in self.sentences[:MOST_SHOWN]:
            lines += sentence_working(model, model.ngrams(words, self.asked.fragment))
        return lines

    def as_one_number(self, sign: int) -> AnyQuestion:
        raise NgramError("`got` takes one sentence. Give just one.")

    def parts(self) -> list[Part]:
        raise NgramError("As a question, score takes one `sentence`, under one model.")
