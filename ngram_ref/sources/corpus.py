"""A corpus: read once, then tokenized as many ways as are asked for."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..collector import collector_paused
from ..errors import NgramError, not_one_of
from ..text.markers import MARKERS, checked_token, sentence_lists, unwrapped
from ..text.tokens import Tokenization, normalized
from .files import DEFAULT_ENCODING, Path, display_name, extension, path_text, read_text

TEXT_KINDS = ("lines", "prose", "json", "python")
MODEL_KINDS = ("counts", "probs", "arpa")
BY_EXTENSION = {".json": "json", ".jsonl": "json", ".py": "python", ".arpa": "arpa"}
_LISTS = "lists of tokens, not plain text. Add --input python or --input json"
# Read as plain text, each of these would make a model of brackets or of numbers.
_NOT_PLAIN_TEXT = {
    r"""\n[ \t]*(?:\w+[ \t]*=[ \t]*\[[\s\[(]*['"‘“]|\[\s*\[\s*['"‘“])""": _LISTS,
    r"""\A\s*\[(['"])[^'"\n]*\1(?:\]|,[ \t]*\1)""": _LISTS,
    r"\n\\data\\[ \t]*\n": "an ARPA model, not plain text. Add --input arpa",
}


class Corpus(NamedTuple):
    name: str
    content: str | list[list[str]]  # text, or sentences that came tokenized
    prose: bool = False

    def sentences(self, tokenization: Tokenization) -> Iterator[list[str]]:
        if not isinstance(self.content, str):
            sentences = self._respelled(self.content, tokenization)
        elif self.prose:
            sentences = self._prose(self.content, tokenization)
        else:
            sentences = self._lines(self.content, tokenization)
        empty = True
        for sentence in filter(None, sentences):
            empty = False
            yield sentence
        if empty:
            raise NgramError(f"{self.name} is empty: it has no words. Give at least one sentence.")

    def _lines(self, text: str, tokenization: Tokenization) -> Iterator[list[str]]:
        split = tokenization.split
        for number, line in enumerate(normalized(text, tokenization.lower).split("\n"), 1):
            if "<" in line:
                yield tokenization.sentence(line, f"{self.name}, line {number},")
            else:
                yield split(line)

    def _prose(self, text: str, tokenization: Tokenization) -> Iterator[list[str]]:
        from ..text.sentences import split_sentences

        lines = text.split("\n")
        for index, line in enumerate(lines):
            if re.search("(?i)</?s>", line):  # markers settle where their sentence starts or ends
                tokenization.sentence(line, f"{self.name}, line {index + 1},")
                lines[index] = re.sub("(?i)</?s>", "\n\n", line)
        return map(tokenization.tokens, split_sentences("\n".join(lines)))

    def _respelled(
        self, sentences: list[list[str]], tokenization: Tokenization
    ) -> Iterator[list[str]]:
        tokens = set().union(*sentences)
        if tokenization.tokenizer == "characters" and any(map(_is_long_word, tokens)):
            text = "\n".join(" ".join(words).replace("\n", " ") for words in sentences)
            yield from self._lines(text, tokenization)
            return
        if tokenization.no_punctuation:
            tokens = set(tokenization.without_punctuation(tokens))
        spelling = {token: tokenization.word(token) for token in tokens}
        has_markers = not {"<s>", "</s>"}.isdisjoint(spelling.values())
        for number, sentence in enumerate(sentences, 1):
            words = list(filter(None, map(spelling.get, sentence)))
            place = f"{self.name}, sentence {number},"
            yield list(unwrapped(words, place)) if has_markers else words


def _is_long_word(token: str) -> bool:
    return len(normalized(token)) > 1 and token.lower() not in MARKERS


def kind_of(path: str, given: str | None = None) -> str:
    """What `--input` says, or else what the extension does."""
    if given is not None and given not in TEXT_KINDS + MODEL_KINDS:
        raise not_one_of("--input", given, TEXT_KINDS + MODEL_KINDS)
    if path.startswith("nltk:"):
        return "nltk"
    if given is None and extension(path) in (".csv", ".tsv"):
        raise NgramError(
            f"{path} is a table. Say what it holds: --input counts or --input probs "
            "(or --input lines, if it is text)."
        )
    if extension(path) in (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".rtf"):
        raise NgramError(f"{path} is not plain text. Save it as CSV or as text, in UTF-8.")
    return given or BY_EXTENSION.get(extension(path), "lines")


def load_corpus(path: str, given: str | None = None, encoding: str = DEFAULT_ENCODING) -> Corpus:
    kind, name = kind_of(path, given), display_name(path)
    if kind == "nltk":
        from .brown import read_brown

        return Corpus(name, read_brown(path))
    if kind in MODEL_KINDS:
        raise NgramError(f"{name} is read as a model ({kind}), but text is needed here.")
    text = read_text(path, encoding)
    if kind in ("json", "python"):
        from .token_lists import read_json, read_python

        return Corpus(name, (read_json if kind == "json" else read_python)(text, name))
    opening = f"\n{text[:100_000]}\n" if given != "lines" else ""
    for pattern, what in _NOT_PLAIN_TEXT.items():
        if match := re.search(pattern, opening):
            line = opening.count("\n", 0, match.start() + 1)
            raise NgramError(f"{name}, line {line}, looks like {what} (or insist: --input lines).")
    return Corpus(name, text, prose=kind == "prose")


def corpus_in_memory(sentences: Iterable[Iterable[str]]) -> Corpus:
    return Corpus("The corpus", [list(map(checked_token, s)) for s in sentence_lists(sentences)])


def shared_words(sentences: Iterable[list[str]]) -> list[list[str]]:
    """The sentences with one string object for each word, which saves most of their memory."""
    return [list(map(sys.intern, sentence)) for sentence in sentences]


@collector_paused()
def read(
    source: Path,
    *more: Path,
    input: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    tokenizer: str = "words",
    lower: bool = False,
    no_punctuation: bool = False,
) -> list[list[str]]:
    """The sentences of one or more text sources, each as a list of tokens."""
    tokenization = Tokenization(tokenizer, lower, no_punctuation)
    corpora = [load_corpus(path_text(path), input, encoding) for path in (source, *more)]
    return shared_words(each for corpus in corpora for each in corpus.sentences(tokenization))
