"""Every kind of question. Each is a command, and most can be asked in an assignment.

A kind's file is imported only when it is used, so that a command starts quickly.
"""

from collections.abc import Callable
from typing import NamedTuple

from .question import AnyQuestion

Load = Callable[[], type[AnyQuestion]]


class Kind(NamedTuple):
    summary: str
    load: Load
    is_homework: bool


KINDS: dict[str, Kind] = {}


def kind(name: str, summary: str, is_homework: bool = True) -> Callable[[Load], None]:
    def add(load: Load) -> None:
        KINDS[name] = Kind(summary, load, is_homework)

    return add


@kind("lab", "the lab: n-gram probabilities before and after add-one, and the next word")
def _lab() -> type[AnyQuestion]:
    from .lab import Lab

    return Lab


@kind("tokenize", "show the sentences and tokens that a model will see", is_homework=False)
def _tokenize() -> type[AnyQuestion]:
    from .tokenize import Tokens

    return Tokens


@kind("count", "count the tokens, the distinct words and the n-grams")
def _count() -> type[AnyQuestion]:
    from .count import Count

    return Count


@kind("table", "print the table of P(word | context)")
def _table() -> type[AnyQuestion]:
    from .table import ProbabilityTable

    return ProbabilityTable


@kind("prob", "compute one P(word | context)")
def _prob() -> type[AnyQuestion]:
    from .prob import WordProbability

    return WordProbability


@kind("score", "compute a sentence's probability, factor by factor")
def _score() -> type[AnyQuestion]:
    from .score import SentenceProbability

    return SentenceProbability


@kind("predict", "list the likeliest next words")
def _predict() -> type[AnyQuestion]:
    from .predict import NextWord

    return NextWord


@kind("generate", "continue a text, or start a sentence", is_homework=False)
def _generate() -> type[AnyQuestion]:
    from .generate import Generation

    return Generation


@kind("perplexity", "measure how well a model predicts held-out text")
def _perplexity() -> type[AnyQuestion]:
    from .perplexity import Perplexity

    return Perplexity


@kind("classify", "tell which of several corpora a text is most like")
def _classify() -> type[AnyQuestion]:
    from .classify import Classification

    return Classification


@kind("export", "write a model as an ARPA file", is_homework=False)
def _export() -> type[AnyQuestion]:
    from .export import Export

    return Export


@kind("verify", "check a student's code, and show the smallest corpus on which it fails")
def _verify() -> type[AnyQuestion]:
    from .code import Code

    return Code
