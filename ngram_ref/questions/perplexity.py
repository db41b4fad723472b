"""`perplexity`: how well a model predicts held-out text."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..core.arithmetic import Magnitude, from_log10
from ..core.errors import NgramError
from ..core.results import Evaluation
from ..core.text.display import conditional
from ..core.text.markers import Ngram
from ..experiments.sources import Files
from ..explaining.causes import Cause
from ..explaining.givens import given_files
from ..explaining.logarithms import log_fields, log_lines
from ..explaining.remarks import add_remarks, model_report, remark_on_words
from ..explaining.slips import MOST_NGRAMS, perplexity_slips, product_slips
from ..explaining.steps import Line
from ..explaining.working import MOST_SHOWN, perplexity_working
from ..options.arguments import Arguments
from ..options.models import experiment_of, model_options
from ..options.option import CHECKING, FORMAT, LOG_BASE, OUTPUT, Option, Usage
from ..reports.blocks import Lines, Paragraph
from ..reports.report import Report
from .product import Product
from .question import AnyQuestion, Part, Wording

_TEST = Option("test", "the held-out text", "SOURCE", required=True, many=True, reads=True)
_NAMED_WORDS = 10


class TextAsked(NamedTuple):
    test: Files
    log_base: str | None = None


class TextProbability(Product[TextAsked]):
    """The probability of the whole text, from which its perplexity follows."""

    STEPS = ("perplexity", "sentences")
    USAGE = Usage(
        "perplexity",
        "perplexity train.txt --order 3 --smoothing modified-kneser-ney --test test.txt",
        {
            "perplexity": [_TEST, LOG_BASE],
            **model_options(*STEPS),
            "teaching": CHECKING,
            "output": [FORMAT, OUTPUT],
        },
    )

    def sentences(self) -> Iterable[list[str]]:
        return self.experiment.held_out(self.asked.test)

    @cached_property
    def evaluation(self) -> Evaluation:
        sentences = self.sentences()  # a missing file is refused before the counting
        return self.model.evaluate(sentences)

    def name(self) -> str:
        return "P(text)"

    def ngrams(self) -> Iterator[Ngram]:
        return self.model.text_ngrams(self.sentences())

    def value(self) -> Magnitude:
        return from_log10(self.evaluation.log10)

    def events(self, parts: Sequence[Part]) -> int:
        return self.evaluation.events


class Perplexity(TextProbability):
    @classmethod
    def parse(cls, arguments: Arguments) -> "Perplexity":
        test = arguments.named_files("test")
        assert test  # it is required
        experiment = experiment_of(arguments, test, exact=False)
        return cls(experiment, TextAsked(test, arguments.get("log_base")))

    @property
    def base(self) -> None:
        """The answer is never a logarithm. `log_base` only adds the text's to the report."""
        return None

    def as_one_number(self, sign: int) -> AnyQuestion:
        if sign < 0 and self.asked.log_base:
            return TextProbability(self.experiment, self.asked)
        return self

    def name(self) -> str:
        return "perplexity"

    def value(self) -> Magnitude:
        return self.evaluation.perplexity

    def steps(self) -> list[Line]:
        ngrams = list(islice(self.ngrams(), MOST_SHOWN))
        return perplexity_working(self.experiment.exactly.model, ngrams, self.evaluation)

    def value_slips(self) -> Iterator[Cause]:
        each_sentence = []
        if self.evaluation.events <= MOST_NGRAMS:
            yield from product_slips(self.model, list(self.ngrams()), self.evaluation.length)
            with suppress(NgramError):  # a short sentence may have no word to predict
                each_sentence = [self.model.perplexity([words]) for words in self.sentences()]
        yield from perplexity_slips(self.evaluation, each_sentence)

    def logarithm_slips(self) -> Iterator[Cause]:
        return iter(())  # a perplexity's logarithm is the cross-entropy, a slip of its own

    def wording(self) -> Wording:
        wording = self.worded("Compute the test text's perplexity.")
        test = given_files("The test text", self.experiment, self.asked.test)
        return wording._replace(givens=[*wording.givens, test])

    def report(self) -> Report:
        evaluation, base = self.evaluation, self.asked.log_base
        report = model_report("Perplexity", self.experiment, self.model, log_base=base)
        report.fields = evaluation.figures() | log_fields(base, evaluation.log10)
        report.blocks.append(self._figures())
        if evaluation.unknown:
            words = self._first_unknown_words()
            more = " and perhaps others" if len(words) == _NAMED_WORDS else ""
            remark_on_words(report, self.model, words, more)
        if evaluation.zeros:
            ngrams = list(dict.fromkeys(self.ngrams()))
            first = ngrams[self.model.probabilities(ngrams).index(0)]
            report.fields["first_zero"] = first
            report.remark(
                f"Perplexity is infinite because {evaluation.zeros:,} event(s) have probability 0. "
                f"The first is {conditional(first)}.",
                "Smoothing, such as `smoothing=kneser-ney` under the standard conventions, gives "
                "every word some probability.",
            )
        add_remarks(report, self.experiment, self.model)
        return report

    def _figures(self) -> Lines:
        evaluation, per = self.evaluation, self.model.settings.conventions.per
        events, unknown = evaluation.events, evaluation.unknown
        lines = [
            Paragraph("Perplexity: ", evaluation.perplexity),
            Paragraph("Cross-entropy: ", evaluation.cross_entropy, " bits"),
            Paragraph(f"Events: {events:,}, of which unknown words: {unknown:,}"),
        ]
        if per != "events":
            lines.append(Paragraph(f"N, by --per {per}: {evaluation.length:,}"))
        if unknown and (without := evaluation.perplexity_without_unknown) is not None:
            lines.append(Paragraph("Perplexity without the unknown words: ", without))
        return Lines(lines + log_lines(self.asked.log_base, evaluation.log10, " P(text)"))

    def _first_unknown_words(self) -> list[str]:
        words: dict[str, None] = {}
        for sentence in self.sentences():
            words |= dict.fromkeys(self.model.unknown_words(sentence))
            if len(words) >= _NAMED_WORDS:
                break
        return list(words)[:_NAMED_WORDS]
