"""`prob`: one P(word | context)."""

from functools import cached_property

from ..core.arithmetic import Number, log10
from ..core.text.display import conditional
from ..core.text.markers import START, Ngram
from ..reports.blocks import Expression, Lines, Paragraph
from ..reports.report import Report
from ..requests.logarithms import LOG_BASE, log_fields, log_lines
from ..requests.models import RequestedModel, model_options
from ..requests.options import CHECKING, FORMAT, OUTPUT, Option
from ..requests.remarks import add_remarks, model_report
from ..requests.request import Request
from ..teaching.questions import Question
from ..teaching.steps import Line, letter_of, lines_of
from ..teaching.tasks import Task

EXAMPLE = 'prob corpus.txt --smoothing add-one --word cat --after "the" --explain'
OPTIONS = {
    "prob": [
        Option("word", "the word whose probability is wanted", "WORD", required=True),
        Option("after", "the words before it; <s> is the start of a sentence", "TEXT"),
        LOG_BASE,
    ],
    **model_options(),
    "teaching": CHECKING,
    "output": [FORMAT, OUTPUT],
}


class WordQuestion(Question):
    @cached_property
    def ngram(self) -> Ngram:
        word = self.asked.word(self.model, self.request.get("word"), "word")
        return (*self.model.context(self.asked.context()), word)

    def name(self) -> str:
        return conditional(self.ngram, letter_of(self.model))

    def ngrams(self) -> list[Ngram]:
        return [self.ngram]

    def value(self) -> Number:
        return self.model.probabilities([self.ngram])[0]

    def working(self) -> list[Line]:
        return lines_of(self.model, self.ngram)


def question(request: Request) -> WordQuestion:
    asked = RequestedModel(request)
    return WordQuestion(asked, asked.model())


def task(request: Request) -> Task:
    return question(request).task()


def report(request: Request) -> Report:
    word = question(request)
    ngram, model, probability = word.ngram, word.model, word.value()
    report = model_report("The probability of a word", word.asked, model)
    report.fields = {"ngram": ngram, "probability": probability}
    report.fields |= log_fields(request, log10(probability))
    result = Paragraph(Expression("", word.name()), " = ", probability)
    report.blocks.append(Lines([result, *log_lines(request, log10(probability))]))
    if ngram[-1] == START and START not in model.markers:
        report.say(f"{START} is never predicted, and V does not count it.")
    add_remarks(report, word.asked, model, ngram, [ngram[:-1]])
    word.add_to(report)
    return report
