"""`score` with several sentences: a row for each. As a question, it also asks for the likeliest."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from ..core.arithmetic import Magnitude, from_log10, likeliest_first
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Score
from ..core.text.markers import Ngram
from ..experiments.sources import Files
from ..experiments.text import Phrase
from ..explaining.causes import Cause
from ..explaining.givens import Given
from ..explaining.logarithms import log_fields, log_name
from ..explaining.remarks import add_remarks, model_report
from ..explaining.steps import Line, letter_of
from ..explaining.working import MOST_SHOWN, sentence_working, working_blocks
from ..reports.blocks import Block, Paragraph, Table
from ..reports.report import Report
from ..training import CLASSROOM_SIZE
from .about_models import ModelQuestion
from .product import Product
from .question import AnyQuestion, Part, Wording
from .sentences import SCORE_USAGE, for_fragments


class ListAsked(NamedTuple):
    typed: list[Phrase]
    files: Files | None
    fragment: bool = False
    log_base: str | None = None


class _LetteredAsked(NamedTuple):
    letter: str
    words: list[str]
    fragment: bool
    log_base: str | None


class _Lettered(Product[_LetteredAsked]):
    """One sentence of the list, which goes by its letter."""

    @cached_property
    def score(self) -> Score:
        return self.model.score(self.asked.words, self.asked.fragment)

    def name(self) -> str:
        return f"{letter_of(self.model)}({self.asked.letter})"

    def ngrams(self) -> list[Ngram]:
        return self.model.ngrams(self.asked.words, self.asked.fragment)

    def value(self) -> Magnitude:
        return self.score.magnitude

    def steps(self) -> list[Line]:
        return sentence_working(self.model, self.ngrams(), self.name())


class SentenceList(ModelQuestion[ListAsked]):
    STEPS = ("sentences",)
    USAGE = SCORE_USAGE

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
        raise NgramError(
            "For a number, `got` takes one sentence. With several, it takes the likeliest "
            "one's letter, such as A."
        )

    @cached_property
    def _lettered(self) -> list[_Lettered]:
        if not 2 <= len(self.sentences) <= len(ascii_uppercase):
            raise NgramError(
                f"A question compares 2 to {len(ascii_uppercase)} sentences, not "
                f"{len(self.sentences):,}. To ask about one, give it in `sentence`."
            )
        _, _, fragment, base = self.asked
        return [
            _Lettered(self.experiment, _LetteredAsked(letter, words, fragment, base))
            for letter, words in zip(ascii_uppercase, self.sentences)
        ]

    def choice(self) -> Part:
        ranks = {
            each.asked.letter: likeliest_first(each.score.probability) for each in self._lettered
        }
        first = min(ranks.values())
        best = tuple(letter for letter, rank in ranks.items() if rank == first)
        others = [letter for letter in ranks if letter not in best]
        others += [letter.lower() for letter in others]
        return Part("the likeliest sentence", best[0], best, others, is_letter=True)

    def parts(self) -> list[Part]:
        probabilities = [part for each in self._lettered for part in each.parts()]
        return [*probabilities, self.choice()]

    def wording(self) -> Wording:
        wanted = "probability" if letter_of(self.model) == "P" else "score"
        if self.asked.log_base:
            wanted = f"{log_name(self.asked.log_base)} {wanted}"
        markers = "" if self.asked.fragment else ", with its markers"
        wording = self.worded(
            f"Find the {wanted} of each sentence{markers}. Then give the letter of the likeliest "
            "one; if several are tied, give any one of them."
        )
        if self.asked.fragment:
            wording = for_fragments(wording, self.model)
        rows = tuple((each.asked.letter, tuple(each.asked.words)) for each in self._lettered)
        sentences = Given("The sentences, with a space between their tokens:", (), rows)
        return wording._replace(givens=[*wording.givens, sentences])

    def solution(self) -> list[Block]:
        lines = [line for each in self._lettered for line in each.working()]
        first, *tied = self.choice().words
        verdict = f"The likeliest is {first}."
        if tied:
            verdict = f"The likeliest are tied: {', '.join([first, *tied])}. Any one is right."
        return [*working_blocks(lines), Paragraph(verdict)]

    def values(self, parts: Sequence[Part]) -> list[Any]:
        """Match the parts by their letters, since other settings may ask for another logarithm."""
        answers = {}
        for each in self._lettered:
            answers[f"({each.asked.letter})"] = each.parts()[0].answer
        return [answers.get(part.asks[-3:], part.answer) for part in parts]

    def slips(self, parts: Sequence[Part]) -> Iterator[Cause]:
        """Make each slip in every sentence that allows it. The first such is the example."""
        examples: dict[str, Cause] = {}
        values: dict[str, dict[str, Any]] = {}  # for each slip, by what the part asks
        for each in self._lettered:
            for slip in each.slips(each.parts()):
                examples.setdefault(slip.identity, slip)
                values.setdefault(slip.identity, {})[each.asks()] = slip.value[0]
        for name, slip in examples.items():
            yield slip._replace(value=[values[name].get(part.asks, part.answer) for part in parts])

    def events(self, parts: Sequence[Part]) -> int:
        return sum(each.events(parts) for each in self._lettered)
