"""Text to tokens: one spelling for each word, a choice of tokenizers, and the markers."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ..errors import NgramError, not_one_of, quoted
from ..limits import MAX_ACCENTS
from .markers import START, UNKNOWN, marker_or_word, unwrapped
from .words import split_words


def split_characters(text: str) -> list[str]:
    """Each character is a token, and so is the space between two words."""
    return list(" ".join(text.split()))


def _split_treebank(text: str) -> list[str]:
    from .treebank import split_treebank  # its pattern is slow to compile

    return split_treebank(text)


TOKENIZERS: dict[str, Callable[[str], list[str]]] = {
    "words": split_words,
    "treebank": _split_treebank,
    "whitespace": str.split,
    "characters": split_characters,
}


def normalized(text: str, lower: bool = False) -> str:
    """One spelling for what can be typed in several ways: accents and apostrophes."""
    if lower:
        text = text.lower()
    if text.isascii():
        return text
    if not unicodedata.is_normalized("NFC", text):
        _check_accents(text)
        text = unicodedata.normalize("NFC", text)
    return text.replace("’", "'").replace("‘", "'")


def _check_accents(text: str) -> None:
    """Putting one letter's accents in order takes time that grows with their square."""
    mark = r"[^\w\s\0-\x7f]"
    for run in re.finditer(f"(?<!{mark}){mark}{{{MAX_ACCENTS},}}", text):
        if sum(unicodedata.category(char) == "Mn" for char in run[0]) > MAX_ACCENTS:
            line = text.count("\n", 0, run.start()) + 1
            raise NgramError(f"Line {line} has over {MAX_ACCENTS:,} accents in a row. Remove them.")


@lru_cache(maxsize=1 << 12)
def _is_punctuation(token: str) -> bool:
    return unicodedata.category(token[0])[0] in "PS" and not any(map(str.isalnum, token))


class Tokenization(NamedTuple):
    """How a corpus, and every query against it, becomes tokens."""

    tokenizer: str = "words"
    lower: bool = False
    no_punctuation: bool = False
    splitter: Callable[[str], list[str]] | None = None  # in place of the named tokenizer

    def tokens(self, text: str) -> list[str]:
        """The tokens of the text, any markers in it among them."""
        text = normalized(text, self.lower)
        if "<" not in text:
            return self.split(text)
        if self.tokenizer != "characters":
            text = re.sub(UNKNOWN, UNKNOWN, text, flags=re.I | re.A)
        tokens: list[str] = []
        for index, part in enumerate(re.split("(</?s>)", text, flags=re.I | re.A)):
            tokens += [part.lower()] if index % 2 else self.split(part)
        return tokens

    def sentence(self, text: str, place: str) -> list[str]:
        """The words of one sentence, without any <s> and </s> round it."""
        tokens = self.tokens(text)
        return list(unwrapped(tokens, place)) if "<" in text else tokens

    def context(self, text: str) -> list[str]:
        """The words before a word. They may open with <s>, and may end in a space."""
        tokens = self.tokens(text)
        unwrapped(tokens, "--after")
        if self.tokenizer == "characters" and text[-1:].isspace() and tokens[-1:] != [START]:
            tokens.append(" ")
        return tokens

    def word(self, token: str) -> str:
        """A token that came whole, spelled as the tokenizers would spell it."""
        return marker_or_word(normalized(token, self.lower))

    def without_punctuation(self, tokens: Iterable[str]) -> list[str]:
        return [token for token in tokens if token.isalnum() or not _is_punctuation(token)]

    @property
    def split(self) -> Callable[[str], list[str]]:
        """The tokenizer for text that is already normalized, and has no markers."""
        if self.tokenizer not in TOKENIZERS:
            raise not_one_of("--tokenizer", self.tokenizer, TOKENIZERS)
        split, kept = self.splitter or TOKENIZERS[self.tokenizer], self.without_punctuation
        if not self.no_punctuation:
            return split
        if split is split_characters:  # dropping the dash of "a - b" must not leave two spaces
            return lambda text: split("".join(kept(split(text))))
        return lambda text: kept(split(text))


def tokenize(
    text: str, tokenizer: str = "words", lower: bool = False, no_punctuation: bool = False
) -> list[str]:
    """The tokens of one sentence.

    >>> tokenize("The dog barked.", lower=True)
    ['the', 'dog', 'barked', '.']
    """
    if not isinstance(text, str):
        raise NgramError(f"tokenize() takes one string, not {quoted(text)}.")
    return Tokenization(tokenizer, lower, no_punctuation).tokens(text)
