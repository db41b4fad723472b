"""What each kind of function is asked, and our answer: that of the command of the same name."""

import math
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from ...core.arithmetic import SMALLEST_LOG10, Magnitude, in_base, log10
from ...core.errors import NgramError
from ...core.text.display import label
from ...core.text.marker_names import MarkerNames
from ...core.text.markers import START
from ...files.corpus import Corpus
from ...reports.blocks import Block, Equation, Expression
from ...requests.lab_tables import COLUMNS, LabTables
from ...requests.models import RequestedModel
from ...requests.request import Request
from ...requests.texts import signature
from ..alternatives import other_sizes, text_alternatives
from ..causes import Cause, Changes
from ..lab_sheets import LAB_RULES, lab_slips
from ..questions import Question
from ..slips import logarithm_slips
from ..wording import convention_rules, model_rules
from ..working import working_blocks
from .examples import WORDS, Example, Text, Texts

_FEWEST = 20  # examples


def _corpus(text: Text) -> Corpus:
    return Corpus("the example", list(map(list, text)))


class Reference:
    """For a probability, a sentence's score or a perplexity."""

    def __init__(self, request: Request) -> None:
        self.request, self.kind = request, request.get("of")
        self.base = request.get("log_base")
        self.expected = cache(self._expected)
        self.asks_corner_cases = False
        self._names = MarkerNames.parse(request.get("marker_names"))
        # Tokens come as the model is to see them, so code need not fold case or drop marks.
        self._unused = [w for w, n in [("The", "lower"), (".", "no_punctuation")] if request.get(n)]
        self._options = request.commands.options(self.kind)

    def under(self, changes: Changes) -> "Reference":
        return type(self)(self.request.changed(dict(changes)))

    def _request(self, example: Example, **query: Any) -> Request:
        shared = {n: v for n, v in self.request.given.items() if n in self._options}
        given = shared | query | {"marker_names": None}
        sources: list[Any] = [_corpus(example.sentences)]
        return Request(self.kind, sources, given, self._options, self.request.commands)

    def _question(self, example: Example, **changes: Any) -> Question:
        queries: dict[str, dict[str, Any]] = {
            "prob": {"word": "".join(example.ngram[-1:]), "after": " ".join(example.ngram[:-1])},
            "score": {"sentence": list(map(" ".join, example.text))},
            "perplexity": {"test": [_corpus(example.text)]},
        }
        request = self._request(example, **queries[self.kind] | changes)
        question: Question = request.commands.module(self.kind).question(request)
        return question

    @cached_property
    def _asked(self) -> RequestedModel:
        return RequestedModel(self._request(Example((WORDS[:1],))))

    def arguments(self, example: Example) -> dict[str, Any]:
        """Fresh lists, which the code may change."""
        text = list(map(list, example.text))
        query: dict[str, Any] = {"test": text} if self.kind == "perplexity" else {}
        if self.kind == "score":
            query = {"sentence": text[0]}
        elif self.kind == "prob":
            *after, word = map(self._names.theirs, example.ngram)
            query = {"word": word, "after": after}
        return {"sentences": list(map(list, example.sentences)), **query}

    def _expected(self, example: Example) -> Any:
        """None where the answer is undefined, or where a homework would not ask."""
        try:
            question = self._question(example)
            value, model = question.value(), question.model
        except NgramError:
            return None
        contexts = {n[:-1] for n in question.ngrams()} if model.settings.needs_seen_contexts else ()
        if not all(map(model.context_count, contexts)):
            return None
        is_corner = model.fallbacks and not self.asks_corner_cases
        is_too_small = not self.base and value and log10(value) < SMALLEST_LOG10
        value = self._as_asked(value)
        return None if is_corner or is_too_small or math.isinf(value) else value

    def _as_asked(self, value: Magnitude) -> Magnitude:
        return in_base(log10(value), self.base) if self.base else value

    def examples(self) -> Iterator[Example]:
        """Where there are enough without them, none needs our own rules for tiny corpora."""
        settings = self._asked.untuned
        size = settings.conventions.vocab_size
        words = [*(settings.vocabulary or ())[:4], WORDS[0]]
        texts = Texts(words, size and max(size - 3, 2), self._unused)
        corpora, found = list(texts.corpora(settings.order)), 0
        if settings.smoothing.estimator.fallbacks:
            corpora += [texts.natural(100) for _ in range(8)] + [texts.tiered() for _ in range(8)]
        for corpus in corpora:
            for example in filter(self._is_asked, self._examples(corpus, texts)):
                found += 1
                yield example
        if self.kind == "perplexity" or (self.base and self.kind == "score"):
            yield from filter(self._is_asked, [texts.underflowing(settings.order)])
        if found < _FEWEST and not self.asks_corner_cases:
            self.asks_corner_cases, self.expected = True, cache(self._expected)
            yield from self.examples()

    def _is_asked(self, example: Example) -> bool:
        return self.expected(example) is not None

    def _examples(self, corpus: Text, texts: Texts) -> Iterator[Example]:
        tests = texts.tests(corpus)
        if self.kind == "prob":
            model = self._asked.model()
            for test in tests:
                ngrams = list(model.text_ngrams([test, tests[0]]))
                ngrams = [each for each in ngrams if len(each) == model.order or each[0] == START]
                chosen = (ngrams[texts.below(len(ngrams))] for _ in ngrams[:2])
                yield from (Example(corpus, ngram=ngram) for ngram in dict.fromkeys(chosen))
            return
        yield from (Example(corpus, (test,)) for test in tests)
        if self.kind == "perplexity":
            yield Example(corpus, (tests[0], tests[2], tests[0]))
            yield Example(corpus, corpus[:6])

    def underflows(self, example: Example) -> bool:
        question = self._question(example)
        return sum(map(log10, question.model.probabilities(question.ngrams()))) < SMALLEST_LOG10

    def slips(self, example: Example) -> Iterator[Cause]:
        """Each has the same name on every example."""
        question = self._question(example)
        slips = list(question.slips())
        for size, what, _ in other_sizes(question.model):
            text = f"You used {what} in place of V."
            slips += [Cause(text, self._question(example, vocab_size=size).value())] if size else []
        yield from (slip._replace(value=self._as_asked(slip.value)) for slip in slips)
        value = question.value()
        if self.base:
            yield Cause("You gave minus the logarithm.", -self._as_asked(value))
        for places in range(2, 9):
            rounded = round(float(self._as_asked(value)), places)
            yield Cause(f"You rounded the result to {places} places. Return it whole.", rounded)

    def changes(self, example: Example) -> Iterator[Cause]:
        """Other options, the simplest first, each with its answer to this example."""
        question = self._question(example)
        value = question.value()
        if self.base:
            text = "You gave the probability. Here its logarithm is wanted."
            yield Cause(text, value, {"log_base": None})
        for cause in logarithm_slips(value, self.base) if self.kind != "perplexity" else ():
            text = cause.explanation if self.base else "You gave the probability's logarithm."
            if cause.changes:
                yield cause._replace(explanation=text)
        for layer in question.layers(2):
            for cause in layer:
                if not isinstance(cause.changes.get("vocab_size"), int):  # that is a slip
                    yield cause._replace(value=self._as_asked(cause.value))

    def working(self, example: Example, ngram: str) -> list[Block]:
        return working_blocks(self._question(example).lines())

    def signature(self) -> str:
        """It also refuses options that do not go together."""
        example = Example((WORDS,), (WORDS,), WORDS[:1])
        question = self._question(example)
        question.value()
        return question.asked.signature(question.model).partition("; V=")[0]

    def rules(self) -> list[str]:
        question = self._question(next(self.examples()))
        rules = model_rules(question.model)
        return rules + convention_rules(question.model, *question.conventions)


class LabReference(Reference):
    """Its answers are tables."""

    @property
    def column(self) -> str:
        return COLUMNS[self.request.get("only") or "add-one"][-1]

    def _tables(self, example: Example) -> LabTables:
        return LabTables(self._request(example))

    def arguments(self, example: Example) -> dict[str, Any]:
        return {"sentences": list(map(list, example.sentences)), "order": example.order}

    def _expected(self, example: Example) -> Any:
        try:
            rows = self._tables(example).table(example.order).only(["ngram", self.column]).rows()
        except NgramError:
            return None
        return {label(ngram): value for ngram, value in rows} or None

    def examples(self) -> Iterator[Example]:
        highest = self.request.order if "order" in self.request.given else 4
        for corpus in Texts((), None, self._unused).corpora(highest):
            examples = (Example(corpus, order=order) for order in range(1, highest + 1))
            yield from filter(self._is_asked, examples)

    def underflows(self, example: Example) -> bool:
        return False

    def slips(self, example: Example) -> Iterator[Cause]:
        names = list(self.expected(example))
        cells = [(tuple(name.split()), self.column) for name in names]
        for slip in lab_slips(self._tables(example), cells):
            yield slip._replace(value=dict(zip(names, slip.value)))

    def changes(self, example: Example) -> Iterator[Cause]:
        only = "unsmoothed" if self.column == "add_one" else "add-one"
        others: list[tuple[Changes, Any]] = [
            ({"only": only}, f"You gave the {only} probabilities.")
        ]
        others += [each[:2] for each in text_alternatives(self._tables(example).tokenization)]
        for changes, explanation in others:
            yield Cause(explanation, self.under(changes).expected(example), changes)

    def working(self, example: Example, ngram: str) -> list[Block]:
        _, total, distinct, counts = self._tables(example).tally(example.order)
        if not (count := counts[tuple(ngram.split())]):
            return []
        steps: list[object] = [Expression("/", "c", "N"), Expression("/", count, total)]
        if self.column == "add_one":
            steps = [
                Expression("/", Expression("+", c, 1), Expression("+", n, v))
                for c, n, v in [("c", "N", "V"), (count, total, distinct)]
            ]
        return [Equation(f"P({ngram})", steps, self.expected(example)[ngram])]

    def signature(self) -> str:
        return signature("unpadded", {"only": self.request.get("only")})

    def rules(self) -> list[str]:
        return LAB_RULES


def reference_for(request: Request) -> Reference:
    return (LabReference if request.get("of") == "lab" else Reference)(request)
