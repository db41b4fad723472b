"""`predict` on its own: the likeliest next words."""

from functools import cached_property
from typing import NamedTuple

from ..core.arithmetic import likeliest_first
from ..core.errors import NgramError
from ..core.results import Predictions
from ..core.text.display import label
from ..core.text.markers import END, Ngram
from ..core.text.tokens import normalized
from ..experiments.text import Phrase
from ..explaining.remarks import add_remarks, model_report
from ..explaining.steps import Line, lines_of
from ..explaining.working import working_blocks
from ..options.models import model_options
from ..options.option import CHECKING, FORMAT, OUTPUT, PLOT, Option, Usage
from ..reports.blocks import Bars, Block, Table
from ..reports.report import Report
from .about_models import ModelQuestion
from .question import AnyQuestion, Part, Wording

_MOST_BARS = 40


class NextAsked(NamedTuple):
    after: Phrase = ""
    top: int = 5
    prefix: str = ""


class LikeliestWords(ModelQuestion[NextAsked]):
    USAGE = Usage(
        "predict",
        'predict corpus.txt --order 3 --smoothing kneser-ney --after "in the"',
        {
            "predict": [
                Option("after", "the words so far; <s> is the start of a sentence", "TEXT"),
                Option("top", "how many words to list", "N", 5),
                Option("prefix", "list only the words that start with these letters", "TEXT"),
                Option(
                    "entropy", "add the next token's entropy in bits, over the whole vocabulary"
                ),
            ],
            **model_options("ranking"),
            "teaching": [each._replace(is_shared=False) for each in CHECKING],
            "output": [FORMAT, OUTPUT, PLOT],
        },
    )

    @cached_property
    def context(self) -> Ngram:
        return self.model.context(self.experiment.context(self.asked.after))

    @property
    def after_context(self) -> str:
        """Return the words that name the context at the end of a phrase, if there is one."""
        return f' after "{label(self.context)}"' if self.context else ""

    @property
    def _prefix(self) -> str:
        return normalized(self.asked.prefix, self.experiment.splitting.lower)

    @cached_property
    def _whole_ranking(self) -> Predictions:
        every = self.model.vocabulary_size + len(self.model.counts.words)
        ranking = self.model.predict(self.context, every, self._prefix)
        if not ranking:
            raise NgramError(f'No word can follow "{label(self.context)}". Choose another `after`.')
        return ranking

    def parts(self) -> list[Part]:
        highest = likeliest_first(self._whole_ranking[0][1])
        best = tuple(word for word, p in self._whole_ranking if likeliest_first(p) == highest)
        asks = f"the likeliest word{self.after_context}"
        if self._prefix:
            asks += f' that starts with "{self._prefix}"'
        return [Part(asks, best[0], best, self.model.counts.words)]

    def wording(self) -> Wording:
        _, ends = self.model.settings.padding
        or_end = f" {END} may be the answer too." if ends else ""
        which = f'Which word that starts with "{self._prefix}"' if self._prefix else "Which word"
        question = f"{which} is likeliest{self.after_context}?"
        return self.worded(f"{question}{or_end} If several are tied, name any one.")

    def as_one_number(self, sign: int) -> AnyQuestion:
        raise NgramError("`got` checks a number, and the answer here is a word. Add `entropy`.")

    def working(self) -> list[Line]:
        best = self._whole_ranking[0][0]
        return lines_of(self.model, (*self.context, best))

    def solution(self) -> list[Block]:
        working = working_blocks(self.working())
        return [Table(["word", "probability"], self._whole_ranking[:5]), *working]

    def report(self) -> Report:
        top, context = self.asked.top, self.context
        ranking = self.model.predict(context, top + 1, self._prefix)  # one more shows a tie
        title = f"The likeliest words{self.after_context}"
        report = model_report(title, self.experiment, self.model, prefix=self.asked.prefix)
        report.sheet = Table(["word", "probability"], ranking[:top])
        in_tie = len(ranking) > top and len({likeliest_first(p) for _, p in ranking[-2:]}) == 1
        report.fields = {"context": context, "predictions": report.sheet, "cut_in_tie": in_tie}
        report.blocks.append(report.sheet)
        if in_tie:
            ties = self.model.settings.conventions.ties
            report.remark(
                f'The cut falls inside a tie: "{label([ranking[top][0]])}" is as likely as the '
                f"last word shown. Equally likely words stand in {ties} order.",
                "See `ties` and `top`.",
            )
        add_remarks(report, self.experiment, self.model, context, [context])
        bars = [(label([word]), p) for word, p in ranking[: min(top, _MOST_BARS)]]
        report.plot = lambda: Bars(title, bars)
        return report
