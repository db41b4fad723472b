"""`verify`: a function to write. Each example is a question of another kind, on a small corpus."""

import math
import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ..core.arithmetic import SMALLEST_LOG10, log10, parse_number
from ..core.errors import MAX_SECONDS, NgramError, about
from ..core.text.display import label
from ..core.text.marker_names import MarkerNames
from ..core.text.markers import START
from ..experiments.model import Experiment
from ..experiments.model_sources import ModelSource
from ..experiments.sources import Files
from ..experiments.text import signature
from ..explaining.alternatives import other_sizes
from ..explaining.causes import Alternative, Cause
from ..explaining.logarithms import log_name
from ..explaining.wording import model_rules, step_rules
from ..files.corpus import Corpus
from ..options.arguments import Arguments
from ..options.models import experiment_of, model_options
from ..options.option import FORMAT, LOG_BASE, OUTPUT, TEXT_INPUT, Option, Usage
from ..reports.blocks import Block, Equation, Expression
from . import lab
from .code_examples import WORDS, Example, Text, Texts
from .perplexity import Perplexity, TextAsked
from .prob import WordAsked, WordProbability
from .product import Product
from .question import AnyQuestion, Part, Question, Wording
from .score import SentenceAsked, SentenceProbability


class _Function(NamedTuple):
    parameters: str
    returns: str
    like: type[AnyQuestion]  # the kind of question that it answers


_FUNCTIONS = {
    "prob": _Function(
        "sentences, word, after",
        "P(word | after), where after is a padded list of tokens",
        WordProbability,
    ),
    "score": _Function(
        "sentences, sentence",
        "the probability of the sentence, a list of tokens",
        SentenceProbability,
    ),
    "perplexity": _Function(
        "sentences, test", "the perplexity of test, a list of sentences", Perplexity
    ),
    "lab": _Function(
        "sentences, order",
        "a dictionary from each n-gram of that order to its probability",
        lab.Lab,
    ),
}
_OPTIONS = [
    Option("of", "what the function computes", choices=tuple(_FUNCTIONS), required=True),
    Option("only", "for the lab (default: add-one)", choices=("unsmoothed", "add-one")),
    LOG_BASE,
    Option("timeout", "the time for all of the code's calls together", "SECONDS", 10),
]
_MODEL = model_options("perplexity", "sentences")
_FEWEST = 20  # examples


def _files(text: Text) -> Files:
    return Files([Corpus("the example", list(map(list, text)))])


def unused_options(arguments: Arguments) -> list[str]:
    """Return the options that were given, and that this kind of function has no use for."""
    usable = {"of", "timeout", *_FUNCTIONS[arguments.get("of")].like.USAGE.options}
    if arguments.get("of") == "perplexity":
        usable.remove("log_base")
    return [name for name in arguments.given if name not in usable]


def file_and_function(source: str) -> tuple[str, str | None]:
    """Split FILE.py:FUNCTION. Either part may be left out."""
    named = re.fullmatch(r"(.*\.py)?:(\w+)", source, re.IGNORECASE)
    return (named[1] or "", named[2]) if named else (source, None)


class CodeAsked(NamedTuple):
    of: str
    function: str
    seconds: float = 10
    log_base: str | None = None
    only: str | None = None
    marker_names: MarkerNames = MarkerNames()  # how the code is given the markers
    file: str = ""  # the name that an assignment wants for the student's file


class Code(Question[Experiment, CodeAsked]):
    """A function for a probability, a sentence's score or a perplexity."""

    USAGE = Usage(
        "verify",
        "verify solution.py --of prob --smoothing add-one",
        {
            "verify": _OPTIONS,
            "input": [each for each in TEXT_INPUT if each.opposite or each.name == "marker_names"],
            "model": [each for each in _MODEL["model"] if each.name != "tune"],
            "conventions": _MODEL["conventions"],
            "output": [FORMAT, OUTPUT],
        },
        "FILE.py[:FUNCTION]",
        "the code, which is run; its function is named as in --of",
    )

    @classmethod
    def parse(cls, arguments: Arguments) -> "Code":
        # An assignment's shared options may have some that this function does not use.
        arguments = arguments.changed(dict.fromkeys(unused_options(arguments)))
        get = arguments.get
        with about("`timeout`"):
            seconds = parse_number(str(get("timeout")))
        if not 0 < seconds <= MAX_SECONDS:
            raise NgramError(f"`timeout` is in seconds: above 0, and {MAX_SECONDS:,} at most.")
        named = [source for source in arguments.sources if isinstance(source, str)]
        path, function = file_and_function("".join(named[:1]))
        names = MarkerNames.parse(get("marker_names"))
        asked = CodeAsked(
            get("of"),
            function or get("of"),
            float(seconds),
            get("log_base"),
            get("only"),
            names,
            os.path.basename(path),
        )
        on_a_corpus = arguments._replace(sources=list(_files((WORDS,)).items))
        experiment = experiment_of(on_a_corpus.changed({"marker_names": None}))
        return (LabCode if asked.of == "lab" else Code)(experiment, asked)

    # ---- One example

    def _on(self, example: Example) -> Experiment:
        return self.experiment.changed({"source": ModelSource(_files(example.sentences))})

    def question(self, example: Example) -> AnyQuestion:
        """Return the question that the function answers when it is called on this example."""
        return self._product(example)

    def _product(self, example: Example) -> Product[Any]:
        experiment, base = self._on(example), self.asked.log_base
        if self.asked.of == "prob":
            return WordProbability(
                experiment, WordAsked(example.ngram[-1:], example.ngram[:-1], base)
            )
        if self.asked.of == "score":
            return SentenceProbability(experiment, SentenceAsked(example.text[0], log_base=base))
        return Perplexity(experiment.in_floats, TextAsked(_files(example.text)))

    def parts_of(self, question: AnyQuestion) -> list[Part]:
        return question.parts()

    def result(self, parts: list[Part], values: list[Any]) -> Any:
        """Put values for an example's parts in the form that the function returns."""
        return values[0]

    def arguments(self, example: Example) -> dict[str, Any]:
        """Return the function's arguments, as fresh lists that it may change."""
        arguments: dict[str, Any] = {"sentences": list(map(list, example.sentences))}
        if self.asked.of == "prob":
            *after, word = map(self.asked.marker_names.theirs, example.ngram)
            return arguments | {"word": word, "after": after}
        if self.asked.of == "score":
            return arguments | {"sentence": list(example.text[0])}
        return arguments | {"test": list(map(list, example.text))}

    @cached_property
    def _answers(self) -> dict[Example, tuple[Any, bool]]:
        return {}

    def _answer(self, example: Example) -> tuple[Any, bool]:
        """Return the answer or None, and whether it needs one of our rules for tiny corpora."""
        if example not in self._answers:
            try:
                self._answers[example] = self._work_out(example)
            except NgramError:
                self._answers[example] = None, False
        return self._answers[example]

    def _work_out(self, example: Example) -> tuple[Any, bool]:
        question = self._product(example)
        value, model = question.value(), question.model
        if model.settings.needs_seen_contexts:
            contexts = {ngram[:-1] for ngram in question.ngrams()}
            if not all(map(model.context_count, contexts)):
                return None, False
        if not self.asked.log_base and value and log10(value) < SMALLEST_LOG10:
            return None, False
        answer = question.parts()[0].answer
        return None if math.isinf(answer) else answer, bool(model.fallbacks)

    def expected(self, example: Example) -> Any:
        """Return the answer; None if it is undefined, or if a homework would not ask."""
        answer, is_corner = self._answer(example)
        return None if is_corner and not self._asks_corners else answer

    def underflows(self, example: Example) -> bool:
        question = self._product(example)
        return sum(map(log10, question.model.probabilities(question.ngrams()))) < SMALLEST_LOG10

    def own_mistakes(self, example: Example) -> Iterator[Cause]:
        """Yield the mistakes that only code makes, each with what the function would return."""
        question = self._product(example)
        parts = question.parts()
        for size, what, _ in other_sizes(question.model):
            if size:
                (value,) = question.changed({"vocab_size": size}).values(parts)
                yield Cause(f"You used {what} in place of V.", value)
        for places in range(2, 9):
            rounded = round(float(parts[0].answer), places)
            yield Cause(f"You rounded the result to {places} places. Return it whole.", rounded)

    def example_working(self, example: Example, ngram: str) -> list[Block]:
        return self._product(example).solution()

    # ---- All the examples

    @cached_property
    def _texts_left_out(self) -> list[str]:
        """Tokens come as the model is to see them, so code need not fold case or drop marks."""
        splitting = self.experiment.splitting
        dropped = {"The": splitting.lower, ".": splitting.no_punctuation}
        return [token for token, is_dropped in dropped.items() if is_dropped]

    @cached_property
    def _candidates(self) -> list[Example]:
        settings = self.experiment.untuned
        size = settings.conventions.vocab_size
        words = [*(settings.vocabulary or ())[:4], WORDS[0]]
        texts = Texts(words, max(size - 3, 2) if size else None, self._texts_left_out)
        corpora = list(texts.corpora(settings.order))
        if settings.smoothing.estimator.fallbacks:
            corpora += [texts.natural(100) for _ in range(8)] + [texts.tiered() for _ in range(8)]
        examples = [each for corpus in corpora for each in self._examples_on(corpus, texts)]
        if self.asked.of == "perplexity" or (self.asked.log_base and self.asked.of == "score"):
            examples.append(texts.underflowing(settings.order))
        return examples

    def _examples_on(self, corpus: Text, texts: Texts) -> Iterator[Example]:
        tests = texts.tests(corpus)
        if self.asked.of == "prob":
            model = self.experiment.model
            for test in tests:
                ngrams = list(model.text_ngrams([test, tests[0]]))
                ngrams = [each for each in ngrams if len(each) == model.order or each[0] == START]
                chosen = (ngrams[texts.below(len(ngrams))] for _ in ngrams[:2])
                yield from (Example(corpus, ngram=ngram) for ngram in dict.fromkeys(chosen))
            return
        yield from (Example(corpus, (test,)) for test in tests)
        if self.asked.of == "perplexity":
            yield Example(corpus, (tests[0], tests[2], tests[0]))
            yield Example(corpus, corpus[:6])

    @cached_property
    def _asks_corners(self) -> bool:
        """Whether too few examples are left without our own rules for tiny corpora."""
        answers = map(self._answer, self._candidates)
        usual = (answer for answer, is_corner in answers if answer is not None and not is_corner)
        return len(list(islice(usual, _FEWEST))) < _FEWEST

    def examples(self) -> Iterator[Example]:
        return (each for each in self._candidates if self.expected(each) is not None)

    # ---- As homework

    def signature(self) -> str:
        """Name the settings. This also refuses options that do not go together."""
        question = self._product(Example((WORDS,), (WORDS,), WORDS[:1]))
        question.value()
        whole = question.experiment.signature(question.model, log_base=self.asked.log_base)
        return whole.partition("; V=")[0]

    def parts(self) -> list[Part]:
        self.signature()
        return [Part(f"{self.asked.function}({_FUNCTIONS[self.asked.of].parameters})", None)]

    def _returns(self) -> str:
        returns = _FUNCTIONS[self.asked.of].returns
        return f"{log_name(self.asked.log_base)} of {returns}" if self.asked.log_base else returns

    def _rules(self) -> list[str]:
        question = self._product(next(self.examples()))
        return model_rules(question.model) + step_rules(question.model, *question.STEPS)

    def wording(self) -> Wording:
        instruction = (
            f"Hand in a .py file with this function. It returns {self._returns()}. The corpus "
            "comes in sentences, as lists of tokens with no markers."
        )
        return Wording(instruction, [], self._rules(), is_about_the_lab=self.asked.of == "lab")


class LabCode(Code):
    """A function for one of the lab's tables."""

    @property
    def _is_smoothed(self) -> bool:
        return self.asked.only != "unsmoothed"

    def question(self, example: Example) -> lab.Lab:
        return lab.Lab(
            self._on(example), lab.LabAsked(example.order, only=self.asked.only or "add-one")
        )

    def parts_of(self, question: AnyQuestion) -> list[Part]:
        return [part for part in question.cells() if len(part.cell[0]) == question.asked.order]

    def result(self, parts: list[Part], values: list[Any]) -> Any:
        return {label(part.cell[0]): value for part, value in zip(parts, values)}

    def arguments(self, example: Example) -> dict[str, Any]:
        return {"sentences": list(map(list, example.sentences)), "order": example.order}

    def _work_out(self, example: Example) -> tuple[Any, bool]:
        parts = self.parts_of(self.question(example))
        return self.result(parts, [part.answer for part in parts]) or None, False

    def underflows(self, example: Example) -> bool:
        return False

    def own_mistakes(self, example: Example) -> Iterator[Cause]:
        """Other ways to split the text give other n-grams, so they are tried on the whole table."""
        other = "unsmoothed" if self._is_smoothed else "add-one"
        text = f"You gave the {other} probabilities."
        for changes, explanation, *_ in [Alternative({"only": other}, text), *self.alternatives()]:
            yield Cause(str(explanation), self.changed(changes).expected(example), changes)

    def example_working(self, example: Example, ngram: str) -> list[Block]:
        _, total, distinct, counts = self.question(example).tables.tally(example.order)
        count = counts[tuple(ngram.split())]
        if not count:
            return []
        steps: list[object] = []
        for c, n, v in [("c", "N", "V"), (count, total, distinct)]:
            if self._is_smoothed:
                steps.append(Expression("/", Expression("+", c, 1), Expression("+", n, v)))
            else:
                steps.append(Expression("/", c, n))
        return [Equation(f"P({ngram})", steps, self.expected(example)[ngram])]

    @cached_property
    def _candidates(self) -> list[Example]:
        highest = self.experiment.choices.order or 4
        corpora = Texts((), None, self._texts_left_out).corpora(highest)
        return [Example(corpus, order=n) for corpus in corpora for n in range(1, highest + 1)]

    def signature(self) -> str:
        return signature("unpadded", {"only": self.asked.only})

    def _returns(self) -> str:
        smoothing = "with add-one" if self._is_smoothed else "unsmoothed"
        return f"{_FUNCTIONS['lab'].returns}, {smoothing}"

    def _rules(self) -> list[str]:
        return lab.RULES
