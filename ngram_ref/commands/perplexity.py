"""`perplexity`: how well a model predicts held-out text."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from ..core.arithmetic import Magnitude, from_log10
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Evaluation
from ..core.text.display import conditional
from ..core.text.markers import Ngram
from ..reports.blocks import Lines, Paragraph
from ..reports.report import Report
from ..requests.logarithms import LOG_BASE, log_fields, log_lines
from ..requests.models import RequestedModel, model_options
from ..requests.options import CHECKING, FORMAT, OUTPUT, Option
from ..requests.remarks import add_remarks, model_report, remark_on_words
from ..requests.request import Request
from ..teaching.causes import Cause
from ..teaching.questions import Question
from ..teaching.slips import MOST_NGRAMS, perplexity_slips, product_slips
from ..teaching.steps import Line
from ..teaching.tasks import Given, Task, given_text
from ..teaching.working import MOST_SHOWN, perplexity_working

EXAMPLE = "perplexity train.txt --order 3 --smoothing modified-kneser-ney --test test.txt"
OPTIONS = {
    "perplexity": [
        Option("test", "the held-out text", "SOURCE", required=True, many=True, reads=True),
        LOG_BASE,
    ],
    **model_options("per", "first_words"),
    "teaching": CHECKING,
    "output": [FORMAT, OUTPUT],
}
_NAMED_WORDS = 10


class PerplexityQuestion(Question):
    conventions = ("per", "first_words")
    base = None

    @cached_property
    def evaluation(self) -> Evaluation:
        return self.model.evaluate(self.asked.held_out("test"))

    def name(self) -> str:
        return "perplexity"

    def ngrams(self) -> Iterator[Ngram]:
        return self.model.text_ngrams(self.asked.held_out("test"))

    def value(self) -> Magnitude:
        return self.evaluation.perplexity

    def working(self) -> list[Line]:
        ngrams = list(islice(self.ngrams(), MOST_SHOWN))
        return perplexity_working(self.asked.model(), ngrams, self.evaluation)

    def slips(self) -> Iterator[Cause]:
        each = []
        if self.evaluation.events <= MOST_NGRAMS:
            yield from product_slips(self.model, list(self.ngrams()), self.evaluation.length)
            with suppress(NgramError):  # a short sentence may have no word to predict
                each = [self.model.perplexity([words]) for words in self.asked.held_out("test")]
        yield from perplexity_slips(self.evaluation, each)

    def events(self) -> int:
        return self.evaluation.events

    def givens(self) -> list[Given]:
        text, names = self.asked.held_out("test"), self.asked.source_names("test")
        return [
            *super().givens(),
            given_text("The test text", self.asked, text, names, self.asked.named_corpora("test")),
        ]


class _TextQuestion(PerplexityQuestion):
    """A negative answer is the logarithm of the whole text's probability."""

    def value(self) -> Magnitude:
        return from_log10(self.evaluation.log10)

    def slips(self) -> Iterator[Cause]:
        return Question.slips(self)


def question(request: Request) -> PerplexityQuestion:
    asked = RequestedModel(request)
    asked.named_corpora("test")  # a missing file is refused before the counting
    is_logarithm = request.get("log_base") and str(request.get("got")).strip()[:1] in "-−"
    return (_TextQuestion if is_logarithm else PerplexityQuestion)(asked, asked.model(exact=False))


def task(request: Request) -> Task:
    return question(request).task()._replace(instruction="Compute the test text's perplexity.")


def report(request: Request) -> Report:
    text = question(request)
    asked, model, evaluation = text.asked, text.model, text.evaluation
    report = model_report("Perplexity", asked, model)
    report.fields = evaluation.figures() | log_fields(request, evaluation.log10)
    report.blocks.append(_figures(request, evaluation, model.settings.conventions.per))
    if evaluation.unknown:
        words = _first_unknown_words(asked, model)
        remark_on_words(report, model, words, " and perhaps others" * (len(words) == _NAMED_WORDS))
    if evaluation.zeros:
        ngrams = list(dict.fromkeys(text.ngrams()))
        first = report.fields["first_zero"] = ngrams[model.probabilities(ngrams).index(0)]
        report.say(
            f"Perplexity is infinite because {evaluation.zeros:,} event(s) have probability 0. "
            f"The first is {conditional(first)}. Smoothing, such as --smoothing kneser-ney under "
            "the standard conventions, gives every word some probability."
        )
    add_remarks(report, asked, model)
    text.add_to(report)
    return report


def _figures(request: Request, evaluation: Evaluation, per: str) -> Lines:
    lines = [
        Paragraph("Perplexity: ", evaluation.perplexity),
        Paragraph("Cross-entropy: ", evaluation.cross_entropy, " bits"),
        Paragraph(f"Events: {evaluation.events:,}, of which unknown words: {evaluation.unknown:,}"),
    ]
    if per != "events":
        lines.append(Paragraph(f"N, by --per {per}: {evaluation.length:,}"))
    if evaluation.unknown and (without := evaluation.perplexity_without_unknown) is not None:
        lines.append(Paragraph("Perplexity without the unknown words: ", without))
    return Lines(lines + log_lines(request, evaluation.log10, " P(text)"))


def _first_unknown_words(asked: RequestedModel, model: Model) -> list[str]:
    words: dict[str, None] = {}
    for sentence in asked.held_out("test"):
        words |= dict.fromkeys(model.unknown_words(sentence))
        if len(words) >= _NAMED_WORDS:
            break
    return list(words)[:_NAMED_WORDS]
