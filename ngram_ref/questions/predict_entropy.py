"""`predict --entropy`: how uncertain the next token is, in bits."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ..core.arithmetic import Number, in_base, log10
from ..core.errors import NgramError
from ..core.model import Model
from ..core.text.display import label
from ..core.text.markers import END, START, UNKNOWN
from ..explaining.causes import Cause
from ..explaining.steps import Line, lines_of
from ..explaining.terms import Term
from ..explaining.working import MOST_SHOWN, working_blocks
from ..reports.blocks import Block, Expression
from ..reports.report import Report
from ..training import CLASSROOM_SIZE
from .predict_words import LikeliestWords
from .question import AnyQuestion, Part, Wording

# How far from one the probabilities may sum. Those that a file lists were rounded.
_SLACK = 1e-6
_SLACK_IF_LISTED = 0.02


def bits(probability: Number) -> float:
    """Return one token's share of the entropy: −p log2 p."""
    return -float(probability) * in_base(log10(probability), "2")


class NextEntropy(LikeliestWords):
    @cached_property
    def _summed_model(self) -> Model:
        """The model, in floats if it has so many words that fractions would be slow."""
        if len(self.model.counts.words) > CLASSROOM_SIZE:
            return self.experiment.in_floats.model
        return self.model

    @cached_property
    def _named(self) -> dict[str, Number]:
        """The probability of each token that can come next, the markers included."""
        model = self._summed_model
        estimator = model.settings.smoothing.estimator
        if not estimator.gives_probabilities:
            raise NgramError(
                f"{estimator.name} gives scores, not probabilities, so it has no entropy. "
                "Use another estimator, such as katz."
            )
        named = dict(model.predict(self.context, len(model.counts.words) + 1))
        for marker in (START, UNKNOWN):  # which `predict` never gives
            if marker in model.markers:
                (named[marker],) = model.probabilities([(*self.context, marker)])
        return {token: p for token, p in named.items() if p}

    @cached_property
    def _unnamed(self) -> tuple[int, Number]:
        """How many tokens a given V has beyond those we know, and the probability of each."""
        model = self._summed_model
        _, ends = model.settings.padding
        known = {*model.vocabulary, END} if ends else set(model.vocabulary)
        extra = model.vocabulary_size - len(known)
        if extra <= 0 or not model.settings.uses_vocabulary_size:
            return 0, 0.0
        if (UNKNOWN,) in model.counts:  # then <unk> cannot stand for a word with no count
            return extra, max(1 - sum(self._named.values()), 0) / extra
        return extra, model.probabilities([(*self.context, UNKNOWN)])[0]

    @cached_property
    def distribution(self) -> Counter[Number]:
        """How many tokens have each probability above zero."""
        tokens = Counter(self._named.values())
        extra, each = self._unnamed
        if each:
            tokens[each] += extra
        if not tokens:
            raise NgramError(
                f'No word can follow "{label(self.context)}", so there is no entropy. Choose '
                "another `after`, or use `smoothing`."
            )
        self._check_sum(math.fsum(p * number for p, number in tokens.items()))
        return tokens

    def _check_sum(self, total: float) -> None:
        if self.experiment.source.is_estimated:
            slack = _SLACK
            remedy = "Under the standard `conventions`, with V counted, they do."
        else:
            slack = _SLACK_IF_LISTED
            remedy = "Give the probability of every token."
        if abs(total - 1) > slack:
            raise NgramError(
                f"The probabilities{self.after_context} sum to {total:.7g}, and an entropy needs "
                f"them to sum to one. {remedy}"
            )

    @cached_property
    def entropy(self) -> float:
        shares = [number * bits(p) for p, number in self.distribution.items()]
        return math.fsum(shares) + 0.0  # adding zero turns -0.0 into 0.0

    def parts(self) -> list[Part]:
        return [Part(f"the entropy{self.after_context}", self.entropy)]

    def values(self, parts: Sequence[Part]) -> list[Any]:
        return [self.entropy]

    def events(self, parts: Sequence[Part]) -> int:
        return len(self.model.counts.words)

    def as_one_number(self, sign: int) -> AnyQuestion:
        return self

    def wording(self) -> Wording:
        return self.worded(
            f"What is the entropy of the next token{self.after_context}, in bits? Sum over every "
            "token that has some probability, even if it is a marker."
        )

    def working(self) -> list[Line]:
        """Work out each different probability once, for the first token that has it."""
        likeliest = sorted(self.distribution, reverse=True)[:MOST_SHOWN]
        examples = {p: token for token, p in reversed(self._named.items())}
        lines: dict[str, Line] = {}
        for p in likeliest:
            if p in examples:
                for line in lines_of(self.model, (*self.context, examples[p])):
                    lines[line.name] = line
        return [*lines.values(), self._sum(likeliest)]

    def _sum(self, shown: list[Number]) -> Line:
        name = self.parts()[0].asks
        symbols = "Σ p × log2(1/p)"
        if len(shown) < len(self.distribution):
            remark = f"Those are the {len(shown)} highest probabilities. Over them all:"
            return Line(name, Term(self.entropy, symbols), remark)
        terms = []
        for p in shown:
            factors: list[object] = [p, Expression("log2", 1 / p)]
            if self.distribution[p] > 1:
                factors.insert(0, self.distribution[p])
            terms.append(Expression("×", *factors))
        legend = ("p is each token's probability. Equally likely tokens are taken together.",)
        return Line(name, Term(self.entropy, symbols, Expression("+", *terms)), legend=legend)

    def solution(self) -> list[Block]:
        return working_blocks(self.working())

    def slips(self, parts: Sequence[Part]) -> Iterator[Cause]:
        entropy = self.entropy
        in_bits = "Here the entropy is in bits, so the base is 2."
        yield Cause(f"You took natural logarithms. {in_bits}", [entropy * math.log(2)])
        yield Cause(f"You took logarithms in base 10. {in_bits}", [entropy * math.log10(2)])
        yield Cause("You left out the minus sign. An entropy is never negative.", [-entropy])
        yield Cause(
            "You gave the perplexity, which is 2 to the power of the entropy.", [2**entropy]
        )
        uniform = math.log2(self.distribution.total())
        yield Cause("You took the tokens as equally likely. Use their probabilities.", [uniform])

    def report(self) -> Report:
        entropy = self.entropy  # a refusal comes before any other work
        report = super().report()
        report.fields["entropy"] = entropy
        report.say("Entropy of the next token: ", entropy, " bits")
        return report
