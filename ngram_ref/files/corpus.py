"""A corpus: read once, then tokenized as many ways as are asked for."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.errors import NgramError, not_one_of
from ..core.text.marker_names import MarkerNames
from ..core.text.markers import MARKERS, SPELLINGS, check_is_list, unwrapped
from ..core.text.tokens import Tokenization, marked_sentences, normalized, with_our_markers
from . import disk
from .disk import DEFAULT_ENCODING, display_name, extension
from .not_corpora import check_is_plain_text
from .numbered import has_bare_ids, without_ids

PLAIN_KINDS = ("lines", "numbered", "prose")
TEXT_KINDS = (*PLAIN_KINDS, "json", "python", "conllu")
MODEL_KINDS = ("counts", "probs", "arpa")
BY_EXTENSION = {
    ".json": "json",
    ".jsonl": "json",
    ".py": "python",
    ".conllu": "conllu",
    ".arpa": "arpa",
}


class Corpus(NamedTuple):
    name: str
    content: str | list[list[str]]  # text, or sentences that came as lists of tokens
    kind: str = "python"
    is_drawn: bool = False  # it is one student's part of a corpus, and so is in no file
    lost_numbers: bool = False  # its ids were bare numbers, which could have been words

    def sentences(self, tokenization: Tokenization, fragments: bool = False) -> Iterator[list[str]]:
        """Yield the tokens of each sentence that has any. With `fragments`, markers are kept."""
        content = self.content
        names = tokenization.names
        if isinstance(content, str):
            content = tokenization.renamed(content)
        elif names:
            content = list(map(names.in_tokens, content))
        tokenization = tokenization._replace(names=MarkerNames())
        sentences: Iterator[list[str]]
        if not isinstance(content, str):
            sentences = self._respelled(content, tokenization)
        elif self.kind == "prose":
            sentences = self._prose(content, tokenization)
        elif fragments:  # their markers stay
            sentences = (
                tokenization.tokens(fragment)
                for line in content.split("\n")
                for fragment in marked_sentences(line)
            )
        else:
            sentences = self._lines(content, tokenization)
        empty = True
        for sentence in filter(None, sentences):
            empty = False
            yield sentence
        if empty:
            raise NgramError(f"{self.name} is empty: it has no words. Give at least one sentence.")

    def _lines(self, text: str, tokenization: Tokenization) -> Iterator[list[str]]:
        """Tokenize text that has one sentence on a line, unless markers divide the line."""
        split = tokenization.split
        as_written = tokenization.tries_as_written and not text.isascii()
        if not as_written:
            text = normalized(text, tokenization.lower)
        lines = text.split("\n")
        for number, line in enumerate(lines, 1):
            if "<" in line or as_written:
                for sentence in marked_sentences(line):
                    yield tokenization.sentence(sentence, f"{self.name}, line {number},")
            else:
                yield split(line)

    def _prose(self, text: str, tokenization: Tokenization) -> Iterator[list[str]]:
        """Split running text into sentences, and tokenize them."""
        from ..core.text.sentences import split_sentences

        lines = list(map(with_our_markers, text.split("\n")))
        for index, line in enumerate(lines):
            if re.search("(?i)</?s>", line):
                # Check the markers, then turn each into a paragraph break, which ends a sentence.
                for sentence in marked_sentences(line):
                    tokenization.sentence(sentence, f"{self.name}, line {index + 1},")
                lines[index] = re.sub("(?i)</?s>", "\n\n", line)
        return map(tokenization.tokens, split_sentences("\n".join(lines)))

    def _respelled(
        self, sentences: list[list[str]], tokenization: Tokenization
    ) -> Iterator[list[str]]:
        """Apply the tokenization's settings to sentences that are already lists of tokens."""
        tokens = set().union(*sentences)
        if tokenization.tokenizer == "characters" and any(map(_is_long_word, tokens)):
            text = "\n".join(" ".join(words).replace("\n", " ") for words in sentences)
            yield from self._lines(text, tokenization)
            return
        if tokenization.no_punctuation:
            tokens = set(tokenization.without_punctuation(tokens))
        spelling = {token: tokenization.word(token) for token in tokens}
        has_markers = any(word.lower() in SPELLINGS for word in spelling.values())
        for number, sentence in enumerate(sentences, 1):
            words = list(filter(None, map(spelling.get, sentence)))
            place = f"{self.name}, sentence {number},"
            yield unwrapped(words, place) if has_markers else words


def _is_long_word(token: str) -> bool:
    """Return whether a token has several characters and is not a marker."""
    return len(normalized(token)) > 1 and token.lower() not in (*MARKERS, *SPELLINGS)


def kind_of(path: str, given: str | None = None) -> str:
    """Return the kind of a file: the one given by `input`, or else that of its extension."""
    if given is not None and given not in TEXT_KINDS + MODEL_KINDS:
        raise not_one_of("`input`", given, TEXT_KINDS + MODEL_KINDS)
    if path.startswith("nltk:"):
        return "nltk"
    if given is None and extension(path) in (".csv", ".tsv"):
        raise NgramError(
            f"{path} is a table. Say what it holds: `input=counts` or `input=probs` "
            "(or `input=lines`, if it is text)."
        )
    return given or BY_EXTENSION.get(extension(path), "lines")


def text_kind(path: str, given: str | None) -> str:
    """Return the kind of a file that must hold text, and not a model."""
    kind = kind_of(path, given)
    if kind in MODEL_KINDS:
        name = display_name(path)
        raise NgramError(f"{name} is read as a model ({kind}), but text is needed here.")
    return kind


def load_corpus(path: str, given: str | None = None, encoding: str = DEFAULT_ENCODING) -> Corpus:
    kind = text_kind(path, given)
    name = display_name(path)
    if kind == "nltk":
        from .brown import read_brown

        return Corpus(name, read_brown(path), kind)
    return parse_corpus(disk.read_text(path, encoding), name, kind, insist=given == "lines")


def parse_corpus(text: str, name: str, kind: str = "lines", insist: bool = False) -> Corpus:
    """Parse the text of a file. With `insist`, skip the check that it looks like plain text."""
    lost_numbers = kind == "numbered" and has_bare_ids(text)
    if kind == "numbered":
        text = without_ids(text, name)
    if kind in PLAIN_KINDS:
        if not insist:
            check_is_plain_text(text, name)
        return Corpus(name, text, kind, lost_numbers=lost_numbers)
    from .token_lists import read_conllu, read_json, read_python

    reader = {"json": read_json, "python": read_python, "conllu": read_conllu}[kind]
    return Corpus(name, reader(text, name), kind)


def corpus_in_memory(sentences: Iterable[Iterable[str]]) -> Corpus:
    check_is_list(sentences)
    content = []
    for number, sentence in enumerate(sentences, 1):
        content.append(unwrapped(sentence, f"Sentence {number}"))
    return Corpus("The corpus", content)


def shared_words(sentences: Iterable[list[str]]) -> list[list[str]]:
    """Intern the words. One string object for each word saves most of a corpus's memory."""
    return [list(map(sys.intern, sentence)) for sentence in sentences]
