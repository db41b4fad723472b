"""Text to tokens: one spelling for each word, a choice of tokenizers, and the markers."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from ..errors import MAX_ACCENTS, NgramError, not_one_of, quoted
from .marker_names import MarkerNames
from .markers import END, SPELLINGS, START, UNKNOWN, as_marker, spelled, unwrapped
from .matching import split_to_match
from .words import EMOJI, split_words

_ANY_MARKER = f"(?ia)(?:{'|'.join(SPELLINGS)})"


def split_characters(text: str) -> list[str]:
    """Each character is a token, and so is the space between two words."""
    return list(" ".join(text.split()))


@cache
def _treebank() -> Callable[[str], list[str]]:
    from .treebank import split_treebank  # its pattern is slow to compile

    return split_treebank


TOKENIZERS: dict[str, Callable[[str], list[str]]] = {
    "words": split_words,
    "treebank": lambda text: _treebank()(text),
    "whitespace": str.split,
    "characters": split_characters,
}


def normalized(text: str, lower: bool = False) -> str:
    """Give accents and apostrophes one spelling each, and drop soft hyphens."""
    if lower:
        text = text.lower()
    if text.isascii():
        return text
    text = text.replace("\N{SOFT HYPHEN}", "")
    if not unicodedata.is_normalized("NFC", text):
        _check_accents(text)
        text = unicodedata.normalize("NFC", text)
    return text.replace("’", "'").replace("‘", "'")


def _check_accents(text: str) -> None:
    """Putting one letter's accents in order takes time that grows with their square."""
    mark = r"[^\w\s\0-\x7f]"
    for run in re.finditer(f"(?<!{mark}){mark}{{{MAX_ACCENTS},}}", text):
        if sum(unicodedata.category(char) in ("Mn", "Mc") for char in run[0]) > MAX_ACCENTS:
            line = text.count("\n", 0, run.start()) + 1
            raise NgramError(f"Line {line} has over {MAX_ACCENTS:,} accents in a row. Remove them.")


@lru_cache(maxsize=1 << 12)
def _is_punctuation(token: str) -> bool:
    is_symbol = unicodedata.category(token[0])[0] in "PS" or ord(token[0]) in EMOJI
    return is_symbol and not any(map(str.isalnum, token))


def with_our_markers(line: str) -> str:
    """A line that is wrapped in <BOS> … <EOS> or the like, with <s> and </s> in their place."""
    bare = line.strip().lower()
    if bare.startswith(tuple(SPELLINGS)) or bare.endswith(tuple(SPELLINGS)):
        return re.sub(_ANY_MARKER, lambda marker: as_marker(marker[0]), line)
    return line


def marked_sentences(line: str) -> list[str]:
    """Cut a line wherever one marked sentence ends and the next starts.

    >>> marked_sentences("<s> we like tea </s> <s> you like jam </s>")
    ['<s> we like tea </s>', '<s> you like jam </s>']
    """
    return re.split(r"(?ia)(?<=</s>)\s*(?=<s>)", with_our_markers(line))


class Tokenization(NamedTuple):
    """How a corpus, and every query against it, becomes tokens."""

    tokenizer: str = "words"
    lower: bool = False
    no_punctuation: bool = False
    names: MarkerNames = MarkerNames()
    # Gives the corpus's tokens, where a query may need them. They are counted only if one does.
    known: Callable[[], Any] | None = None

    @property
    def key(self) -> tuple[object, ...]:
        """What tells it from another tokenization of the same corpus."""
        return *self[:4], self.known is None

    @property
    def matches_corpus(self) -> bool:
        """Whether `words` gives way to the tokens of a corpus that came tokenized."""
        return self.known is not None and self.tokenizer == "words"

    @property
    def tries_as_written(self) -> bool:
        """An ARPA model's words may hold a no-break space or a curly apostrophe."""
        return self.known is not None and self.tokenizer == "whitespace"

    def renamed(self, text: str) -> str:
        return self.names.in_text(text, self.tokenizer != "characters") if self.names else text

    def tokens(self, text: str) -> list[str]:
        """The tokens of the text, any markers in it among them."""
        text = self.renamed(text)
        if self.known is None or not self.tries_as_written or text.isascii():
            return self._normal_tokens(text)
        tokens: list[str] = []
        for chunk in re.split("[ \t]+", text.lower() if self.lower else text):
            is_known = chunk in self.known() and not (
                self.no_punctuation and _is_punctuation(chunk)
            )
            tokens += [chunk] if is_known else self._normal_tokens(chunk)
        return tokens

    def _normal_tokens(self, text: str) -> list[str]:
        text = normalized(text, self.lower)
        if "<" not in text:
            return self.split(text)
        text = with_our_markers(text)
        if self.tokenizer != "characters":
            text = re.sub(UNKNOWN, UNKNOWN, text, flags=re.I | re.A)
        tokens: list[str] = []
        for index, part in enumerate(re.split("(</?s>)", text, flags=re.I | re.A)):
            tokens += [part.lower()] if index % 2 else self.split(part)
        return tokens

    def sentence(self, text: str, place: str) -> list[str]:
        """The words of one sentence, without any <s> and </s> round it."""
        tokens = self.tokens(text)
        return unwrapped(tokens, place) if "<" in text else tokens

    def exact_tokens(self, text: str) -> list[str]:
        """Split a context or an n-gram. A token that the corpus has stays whole, as "No." does."""
        if self.known is None or self.tries_as_written:
            return self.tokens(text)
        # Every tokenizer keeps <unk> whole, so that stands in for each such token.
        chunks, whole = [], []
        for chunk in text.split():
            word = self.word(chunk)
            if not word.isalnum() and word in self.known():
                chunks.append(UNKNOWN)
                whole.append(word)
            else:
                chunks.append(chunk)
                whole += [UNKNOWN] * self.tokens(chunk).count(UNKNOWN)
        kept = iter(whole)
        return [next(kept) if each == UNKNOWN else each for each in self.tokens(" ".join(chunks))]

    def context(self, text: str, crosses: bool = False) -> list[str]:
        """The words before a word. They may open with <s>, and may end in a space."""
        tokens = self.exact_tokens(text)
        unwrapped([token for token in tokens if token != END or not crosses], "`after`")
        if self.tokenizer == "characters" and text[-1:].isspace() and tokens[-1:] != [START]:
            tokens.append(" ")
        return tokens

    def word(self, token: str) -> str:
        """A token that came whole, spelled as the tokenizers would spell it."""
        token = self.names.ours(token) if self.names else token
        if self.known and self.tries_as_written and not self.lower and token in self.known():
            return token
        token = normalized(token, self.lower)
        return spelled(token) if token else ""

    def without_punctuation(self, tokens: Iterable[str]) -> list[str]:
        return [token for token in tokens if token.isalnum() or not _is_punctuation(token)]

    @property
    def split(self) -> Callable[[str], list[str]]:
        """The tokenizer for text that is already normalized, and has no markers."""
        if self.tokenizer not in TOKENIZERS:
            raise not_one_of("`tokenizer`", self.tokenizer, TOKENIZERS)
        split, kept = TOKENIZERS[self.tokenizer], self.without_punctuation
        if self.known is not None and self.matches_corpus:
            split = partial(split_to_match, known=self.known())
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
