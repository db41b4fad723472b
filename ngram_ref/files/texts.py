"""A corpus of one or more files, read in one way; and other text, split to match it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..core.errors import NgramError
from ..core.text.marker_names import MarkerNames
from ..core.text.tokens import Tokenization
from ..core.text.words import split_words
from . import disk
from .corpus import (
    BY_EXTENSION,
    PLAIN_KINDS,
    TEXT_KINDS,
    Corpus,
    load_corpus,
    shared_words,
)
from .disk import DEFAULT_ENCODING, Path, extension


class Splitting(NamedTuple):
    """How the user wants text split. With no tokenizer, the corpus decides."""

    tokenizer: str | None = None
    lower: bool = False
    no_punctuation: bool = False
    names: MarkerNames = MarkerNames()


class Text:
    """All the files of a corpus. `held_out` has each other text that is to be read like it."""

    def __init__(
        self,
        corpora: Sequence[Corpus],
        splitting: Splitting,
        held_out: Sequence[Sequence[Corpus]] = (),
        whole: "Text | None" = None,  # the corpus that these sentences were drawn from
    ) -> None:
        self.corpora = corpora
        self.splitting = splitting
        self._held_out = held_out
        self._whole = whole or self

    @property
    def default_tokenizer(self) -> str:
        """Return the tokenizer for queries. Against lists of tokens, they are split at spaces."""
        is_plain = any(corpus.kind in PLAIN_KINDS for corpus in self.corpora)
        return "words" if is_plain or self._is_treebank else "whitespace"

    @property
    def _is_treebank(self) -> bool:
        """Whether it is ordinary language that came as lists of tokens."""
        return any(
            corpus.kind == "conllu" or corpus.name.partition("/")[0] == "nltk:brown"
            for corpus in self.corpora
        )

    @cached_property
    def _is_tokenized(self) -> bool:
        return self._are_tokenized(self.corpora, split_words)

    def _are_tokenized(self, corpora: Sequence[Corpus], split: Callable[[str], list[str]]) -> bool:
        texts = self._plain(corpora)
        if not texts:
            return False
        from .tokenized import is_tokenized  # its patterns are slow to compile

        return is_tokenized(texts, split)

    @cached_property
    def keeps_own_tokens(self) -> bool:
        """Whether the corpus is tokenized text, and `words` would split that further."""
        if self.splitting.tokenizer or not self._whole._is_tokenized:
            return False
        if self._splits_further(self.corpora):
            return True
        return any(
            self._splits_further(corpora) and self._are_tokenized(corpora, split_words)
            for corpora in self._held_out
        )

    def _plain(self, corpora: Sequence[Corpus]) -> dict[str, str]:
        """Return each file that is text under its name, with our markers for the course's."""
        way = Tokenization(names=self.splitting.names)
        return {c.name: way.renamed(c.content) for c in corpora if isinstance(c.content, str)}

    def _splits_further(self, corpora: Sequence[Corpus]) -> bool:
        from .tokenized import first_split_further

        lines = chain.from_iterable(text.split("\n") for text in self._plain(corpora).values())
        return first_split_further(lines, split_words) is not None

    def _by(self, tokenizer: str) -> Tokenization:
        _, lower, no_punctuation, names = self.splitting
        return Tokenization(tokenizer, lower, no_punctuation, names)

    @cached_property
    def tokenization(self) -> Tokenization:
        """Return the way to split a query."""
        tokenizer = self.splitting.tokenizer or self.default_tokenizer
        came_tokenized = self._is_treebank or self.keeps_own_tokens
        if tokenizer == "treebank" or (tokenizer == "words" and came_tokenized):
            return self._by(tokenizer)._replace(known=lambda: self._tokens)
        return self._by(tokenizer)

    @cached_property
    def _tokens(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.sentences()))

    def sentences(self, corpora: Sequence[Corpus] | None = None) -> Iterator[list[str]]:
        """Yield the sentences of the corpus, or of some of its files."""
        way = self._by("whitespace" if self.keeps_own_tokens else self.tokenization.tokenizer)
        return chain.from_iterable(corpus.sentences(way) for corpus in corpora or self.corpora)

    def way_for(self, others: Sequence[Corpus]) -> Tokenization:
        """Return the way to split held-out text. If it is tokenized too, it keeps its tokens."""
        for other in others:
            if other.lost_numbers and not any(each.lost_numbers for each in self.corpora):
                raise NgramError(
                    f"{other.name} starts with a number, which could be a word or an id. Start "
                    "each of its lines with an id like those of the corpus."
                )
        way = self.tokenization
        if not way.matches_corpus:
            return way

        def split(line: str) -> list[str]:
            return way._replace(no_punctuation=False).split(line)

        return self._by("whitespace") if self._are_tokenized(others, split) else way


def held_out_kind(path: str, corpus_path: str, given: str | None) -> str | None:
    """Return what `input` says of a held-out file. It applies only to one like the corpus."""
    if given in PLAIN_KINDS and extension(path) not in BY_EXTENSION:
        return given
    if given in TEXT_KINDS and extension(path) == extension(corpus_path):
        return given
    return None


def read(
    source: Path,
    *more: Path,
    like: Path | Sequence[Path] | None = None,
    input: str | None = None,
    encoding: str = DEFAULT_ENCODING,
    tokenizer: str | None = None,
    lower: bool = False,
    no_punctuation: bool = False,
    marker_names: str | None = None,
) -> list[list[str]]:
    """Return the sentences of one or more text files, each as a list of tokens.

    With no `tokenizer`, plain text is split by `words`, and tokenized text keeps its tokens. For
    held-out text, name the corpus's files in `like`: it is then split to match them.
    """
    paths = _paths([source, *more])
    splitting = Splitting(tokenizer, lower, no_punctuation, MarkerNames.parse(marker_names))
    with disk.bulk_work(paths):
        if like is None:
            corpora = [load_corpus(path, input, encoding) for path in paths]
            return shared_words(Text(corpora, splitting).sentences())
        models = _paths(like if isinstance(like, (list, tuple)) else [like])
        if not models:
            raise NgramError("`like` needs the name of the corpus's file.")
        corpora = [load_corpus(path, input, encoding) for path in models]
        others = [load_corpus(p, held_out_kind(p, models[0], input), encoding) for p in paths]
        way = Text(corpora, splitting, [others]).way_for(others)
        return shared_words(chain.from_iterable(other.sentences(way) for other in others))


def _paths(patterns: Sequence[object]) -> list[str]:
    return [path for pattern in patterns for path in disk.matching(disk.path_text(pattern))]
