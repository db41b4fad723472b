"""What a command asks of a student, when it is a question of an assignment."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any, NamedTuple

from ..core.errors import MAX_PARTS, NgramError
from ..core.model import Model
from ..core.text.tokens import Tokenization
from ..files.corpus import Corpus
from ..reports.blocks import Block, Table
from ..requests.models import RequestedModel
from ..requests.texts import RequestedText
from .answers import Answer

_MOST_PRINTED = 800  # tokens or cells; anything longer is only named


class Part(NamedTuple):
    asks: str
    answer: Any  # a number, or a word
    words: tuple[str, ...] = ()  # where it is a word: each that is right
    others: Container[str] = ()  # the words that it might be confused with


class Given(NamedTuple):
    """Something that the student needs, such as the corpus."""

    caption: str
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[Any, ...], ...] = ()

    def table(self) -> Table:
        return Table(self.columns, self.rows, matrix=True)


class Task(NamedTuple):
    instruction: str
    parts: list[Part]
    givens: list[Given]
    rules: list[str]
    solution: Callable[[], list[Block]]
    # From the numbers written, by their parts' places, to feedback on the wrong ones.
    explain: Callable[[Mapping[int, Answer]], dict[int, str]] = lambda answers: {}
    more_rules: tuple[str, ...] = ()  # those that concern only this kind of question
    # From a .py file, and all that was handed in with it, to the finding on it.
    check_code: Callable[[str, list[str]], Any] | None = None


def check_parts(count: int) -> None:
    if not 0 < count <= MAX_PARTS:
        raise NgramError(f"A question has 1 to {MAX_PARTS:,} parts, not {count:,}. Ask for less.")


def given_text(
    caption: str,
    asked: RequestedText,
    sentences: Iterable[list[str]],
    source: str,
    corpora: Iterable[Corpus] = (),
) -> Given:
    """As the model sees it, so that no rule for tokens is needed."""
    rows, size = [], 0
    is_drawn = any(corpus.is_drawn for corpus in corpora)  # then no file has it, however long
    for words in sentences:
        rows.append((tuple(words),))
        size += len(words)
        if size > _MOST_PRINTED and not is_drawn:
            return Given(f"{caption} is {source}. Split each sentence {_how(asked.tokenization)}.")
    return Given(f"{caption}, with a space between its tokens:", (), tuple(rows))


def _how(way: Tokenization) -> str:
    splits = {"whitespace": "at the spaces", "characters": "into characters"}
    tokenizer = "whitespace" if way.matches_corpus else way.tokenizer
    text = splits.get(tokenizer, "into words and punctuation marks")
    text += ", in lower case" if way.lower else ""
    return f"{text}, and drop the punctuation" if way.no_punctuation else text


def given_source(asked: RequestedModel, model: Model) -> list[Given]:
    name = asked.source_names()
    if asked.kind == "corpus":
        givens = [given_text("The corpus", asked, asked.sentences(), name, asked.corpora)]
        if words := model.settings.vocabulary:
            givens.append(given_text("The vocabulary", asked, [list(words)], "the given list"))
        return givens
    if asked.kind == "arpa":
        return [Given(f"The model is the ARPA file {name}.")]
    table, what = asked.table, "counts" if asked.kind == "counts" else "probabilities"
    if len(table.rows) * len(table.words) > _MOST_PRINTED:
        return [Given(f"The {what} are in {name}.")]
    empty = None if table.totals and what == "probabilities" else 0
    columns = ("", *table.words)
    rows: list[tuple[Any, ...]]
    rows = [(c, *(row.get(word, empty) for word in table.words)) for c, row in table.rows.items()]
    if table.totals:
        columns, rows = (*columns, "(all words)"), [(*row, table.totals[row[0]]) for row in rows]
    caption = f"The {what} of {name}. Each row is a context, and each column the next word:"
    return [Given(caption, columns, tuple(rows))]
