"""A command's one number as a question: its working, the diagnosis of an answer, and its task."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from ..core.arithmetic import Magnitude, in_base, log10
from ..core.errors import about
from ..core.model import Model
from ..core.text.markers import Ngram
from ..reports.blocks import Block
from ..reports.report import Report
from ..requests.logarithms import log_name
from ..requests.models import RequestedModel
from ..requests.request import Request
from .answers import Answer, Tolerance
from .causes import Cause
from .diagnosis import Diagnosis, diagnose
from .slips import MOST_NGRAMS, product_slips
from .steps import Line
from .tasks import Given, Part, Task, given_source
from .trials import Trials
from .wording import convention_rules, model_rules
from .working import add_working, logarithm, sentence_working, working_blocks


class Question:
    """A product of probabilities. A command says which, and overrides what else differs."""

    conventions: tuple[str, ...] = ()  # those that affect only some questions, and do affect this

    def __init__(self, asked: RequestedModel, model: Model) -> None:
        self.asked, self.model, self.request = asked, model, asked.request

    def name(self) -> str:
        raise NotImplementedError

    def ngrams(self) -> Iterable[Ngram]:
        raise NotImplementedError

    def value(self) -> Magnitude:
        raise NotImplementedError

    def working(self) -> list[Line]:
        return sentence_working(self.model, list(self.ngrams()))

    def slips(self) -> Iterator[Cause]:
        yield from product_slips(self.model, list(islice(self.ngrams(), MOST_NGRAMS + 1)))

    def events(self) -> int:
        return sum(1 for _ in self.ngrams())

    def givens(self) -> list[Given]:
        return given_source(self.asked, self.model)

    @property
    def base(self) -> str | None:
        """Of the logarithm, if that is what is wanted."""
        base: str | None = self.request.get("log_base")
        return base

    def lines(self) -> list[Line]:
        lines = self.working()
        return [*lines, logarithm(lines[-1], self.base)] if self.base else lines

    @cached_property
    def _trials(self) -> Trials[Any]:
        return Trials(self.asked, self.model)

    def layers(self, depth: int) -> Iterator[list[Cause]]:
        return self._trials.layers(lambda *trial: type(self)(*trial).value(), self.events(), depth)

    def diagnose(self, answer: Answer) -> Diagnosis:
        base = self.request.get("log_base") or "10"
        found = diagnose(answer, self.value(), self.slips(), self.layers, base)
        return found._replace(exhaustive=self._trials.exhaustive)

    def add_to(self, report: Report) -> None:
        """What `explain` and `got` ask for."""
        if self.request.get("explain"):
            add_working(report, self.lines())
        if "got" in self.request.given:
            add_diagnosis(report, self.request, self.diagnose)

    def task(self) -> Task:
        name, value = self.name(), self.value()
        if self.base:
            name, value = f"{log_name(self.base)} {name}", in_base(log10(value), self.base)

        def explain(answers: Mapping[int, Answer]) -> dict[int, str]:
            return {n: self._feedback(got) for n, got in answers.items() if not got.agrees(value)}

        def solution() -> list[Block]:
            return working_blocks(self.lines())

        parts, rules = [Part(name, value)], model_rules(self.model)
        own_rules = tuple(convention_rules(self.model, *self.conventions))
        return Task("Compute this.", parts, self.givens(), rules, solution, explain, own_rules)

    def _feedback(self, wrong: Answer) -> str:
        diagnosis = self.diagnose(wrong)
        given = "probability, not its logarithm" if self.base else "logarithm"
        return f"You gave the {given}." if diagnosis.correct else diagnosis.feedback()


def add_diagnosis(report: Report, request: Request, judge: Callable[[Answer], Diagnosis]) -> None:
    tolerance = Tolerance.parse(request.get("tolerance"))
    with about("`got`"):
        answer = Answer.parse(request.get("got"), tolerance)
    diagnosis = judge(answer)
    report.fields["diagnosis"] = diagnosis.fields(request.flags)
    report.sheet = diagnosis.table(request.flags)
    report.blocks += diagnosis.blocks(request.flags)
