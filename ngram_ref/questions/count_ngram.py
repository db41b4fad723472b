"""`count --ngram`: how often one n-gram occurs."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..core.errors import MAX_ORDER, NgramError, quoted
from ..core.model import Model
from ..core.text.display import label
from ..core.text.markers import END, START, UNKNOWN, Ngram, with_own_markers
from ..experiments.model import Experiment
from ..explaining.causes import Cause
from ..explaining.remarks import remark_on_words
from ..explaining.steps import Line
from ..explaining.terms import Term
from ..explaining.wording import unknown_word_rule
from ..reports.report import Report
from .counting import OneCount
from .question import Part, Wording


def typed_ngram(experiment: Experiment, text: str) -> Ngram:
    """Split an n-gram into tokens. Refuse a marker that the sentences do not get."""
    settings = experiment.untuned
    ngram = tuple(experiment.tokenization.exact_tokens(text))
    if settings.conventions.boundaries == "cut":
        ngram = with_own_markers(ngram)
    if not 1 <= len(ngram) <= MAX_ORDER:
        raise NgramError(f"`ngram` {quoted(text)} has {len(ngram)} tokens. Give 1 to {MAX_ORDER}.")
    padding = settings.conventions.padding(max(len(ngram), settings.order))
    for marker, option, size in zip((START, END), ("start", "end"), padding):
        if marker in ngram and not size:
            raise NgramError(f"`ngram` has {marker}, but no sentence gets one. Add `{option}=1`.")
    return ngram


def count_of(model: Model, ngram: Ngram) -> int:
    """Count an n-gram. Where words became <unk> in the corpus, they do so here too."""
    if model.settings.replaces_words:
        unknown = model.unknown_words(ngram)
        ngram = tuple(UNKNOWN if token in unknown else token for token in ngram)
    return model.counts[ngram]


class NgramCount(OneCount):
    @cached_property
    def ngram(self) -> Ngram:
        return typed_ngram(self.experiment, self.asked.ngram or "")

    @cached_property
    def model(self) -> Model:
        """Count up to the n-gram's own length, if that is more than the order."""
        order = max(len(self.ngram), self.experiment.untuned.order)
        return self.experiment.changed({"order": order}).model

    def working(self) -> list[Line]:
        text = label(self.ngram)
        term = Term(count_of(self.model, self.ngram), f'the number of times that "{text}" occurs')
        return [Line(f"c({text})", term)]

    def wording(self) -> Wording:
        model = self.model
        instruction = f'How many times does "{label(self.ngram)}" occur in the corpus?'
        rules = [unknown_word_rule(model)] if model.settings.replaces_words else []
        wording = self.about_ngrams(instruction, *rules)
        return wording._replace(instruction=instruction)  # the n-gram shows its own markers

    def slips(self, parts: Sequence[Part]) -> Iterator[Cause]:
        ngram = self.ngram
        if len(ngram) > 1:
            text = f'You counted "{label(ngram[:-1])}", whatever follows it.'
            yield Cause(text, [count_of(self.model, ngram[:-1])])
            text = f'You counted "{label(ngram[1:])}", whatever comes before it.'
            yield Cause(text, [count_of(self.model, ngram[1:])])

    def report(self) -> Report:
        report = self.report_of("count", ngram=self.ngram)
        if self.model.settings.replaces_words:
            remark_on_words(report, self.model, self.ngram)
        return report
