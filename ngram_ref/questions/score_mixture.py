"""`score` with several tables of probabilities: a sentence that one of those models produced."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..core.arithmetic import Magnitude, log10, printable
from ..core.errors import NgramError
from ..core.results import Mixture, Score
from ..core.text.display import label
from ..experiments.classes import parse_priors
from ..experiments.model import Experiment
from ..experiments.text import Phrase
from ..explaining.causes import Alternative, Cause
from ..explaining.remarks import remark_on_words
from ..explaining.scores import add_result, add_score, add_transitions
from ..explaining.slips import mixture_slips
from ..explaining.steps import Line
from ..explaining.working import marginal
from ..reports.blocks import Heading, Table
from ..reports.report import Report
from .product import Product
from .question import Wording


class MixtureAsked(NamedTuple):
    sentence: Phrase
    others: list[Experiment]  # the models after the first
    prior: str | None = None
    fragment: bool = False
    log_base: str | None = None


class MixtureProbability(Product[MixtureAsked]):
    @property
    def _experiments(self) -> list[Experiment]:
        return [self.experiment, *self.asked.others]

    @cached_property
    def sentence(self) -> list[str]:
        return self.experiment.sentence(self.asked.sentence, self.asked.fragment)

    @cached_property
    def _scores(self) -> list[Score]:
        models = [experiment.model for experiment in self._experiments]
        if len({model.settings.padding[1] for model in models}) > 1:
            raise NgramError("Only some of the tables have </s>. Add it to all, or use `end=0`.")
        return [model.score(self.sentence, self.asked.fragment) for model in models]

    @cached_property
    def _mixture(self) -> Mixture:
        likelihoods = [score.probability for score in self._scores]
        return Mixture(parse_priors(self.asked.prior, len(likelihoods)), likelihoods)

    def name(self) -> str:
        return f"P({label(self.sentence)})"

    def value(self) -> Magnitude:
        return printable(self._mixture.probability)

    def working(self) -> list[Line]:
        names = [f"model {number}" for number in range(1, len(self._scores) + 1)]
        return [marginal(self._mixture, names)]

    def value_slips(self) -> Iterator[Cause]:
        return mixture_slips(self._mixture)

    def alternatives(self) -> list[Alternative]:
        return []  # the tables are used as they stand

    def wording(self) -> Wording:
        raise NgramError("As a question, score takes one model, not a mixture. Give one table.")

    def report(self) -> Report:
        asked, mixture = self.asked, self._mixture
        signature = self.experiment.signature(
            self.model, fragment=asked.fragment, log_base=self.base, prior=asked.prior
        )
        report = Report("The probability of a sentence under a mixture", signature)
        log = log10(mixture.probability)
        report.fields = add_result(report, self.name(), self.value(), log, self.base)

        columns = ["model", "prior", "probability", "posterior"]
        numbers = range(1, len(self._scores) + 1)
        likelihoods = [score.magnitude for score in self._scores]
        rows = list(zip(numbers, mixture.priors, likelihoods, mixture.posteriors))
        report.sheet = Table(columns, rows)
        report.blocks.append(report.sheet)
        add_transitions(report, self._scores[0], is_shown=True)

        report.fields["components"] = []
        for experiment, score, row in zip(self._experiments, self._scores, rows):
            report.blocks.append(Heading(f"Model {row[0]}: {experiment.source.files.text.name}"))
            fields = dict(zip(columns, row)) | add_score(report, self.name(), score, self.base)
            report.fields["components"].append(fields)
        models = [experiment.model for experiment in self._experiments]
        strictest = max(models, key=lambda model: len(model.unknown_words(self.sentence)))
        remark_on_words(report, strictest, self.sentence)
        return report
