"""A request's corpus, and its queries tokenized to match."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from ..errors import NgramError, flag, quoted
from ..progress import progress
from ..sources.corpus import BY_EXTENSION, Corpus, kind_of, load_corpus, shared_words
from ..sources.files import extension
from ..text.tokens import Tokenization
from .request import Request, Source

T = TypeVar("T")
Self = TypeVar("Self", bound="Texts")


class Texts:
    def __init__(self, request: Request, memory: dict[Hashable, Any] | None = None) -> None:
        if not request.sources:
            raise NgramError(
                f"{request.command} needs a source: a file, - for standard input, or nltk:brown."
            )
        self.request = request
        self.is_variant = memory is not None
        self.memory = {} if memory is None else memory

    def changed(self: Self, changes: dict[str, Any]) -> Self:
        """The same under other options. Nothing that the two share is read or counted twice."""
        return type(self)(self.request.changed(changes), self.memory)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self.memory:
            self.memory[key] = make()
        made: T = self.memory[key]
        return made

    @property
    def kinds(self) -> set[str]:
        given = self.request.get("input")
        return self.once(
            "kinds",
            lambda: {
                kind_of(source, given) if isinstance(source, str) else "python"
                for source in self.request.sources
            },
        )

    @property
    def corpora(self) -> list[Corpus]:
        return [self._load(source, self.request.get("input")) for source in self.request.sources]

    def _load(self, source: Source, kind: str | None) -> Corpus:
        if isinstance(source, Corpus):
            return source
        progress.stage = "Reading"
        encoding = self.request.get("encoding")
        return self.once((source, kind), lambda: load_corpus(source, kind, encoding))

    @property
    def _is_brown(self) -> bool:
        return any(
            isinstance(source, str) and source.partition("/")[0] == "nltk:brown"
            for source in self.request.sources
        )

    @property
    def default_tokenizer(self) -> str:
        return "words" if self.kinds & {"lines", "prose"} or self._is_brown else "whitespace"

    @cached_property
    def tokenization(self) -> Tokenization:
        get = self.request.get
        tokenizer = get("tokenizer") or self.default_tokenizer
        plain = Tokenization(tokenizer, bool(get("lower")), bool(get("no_punctuation")))
        if not self._is_brown or tokenizer != "words":
            return plain
        return self.once(plain, lambda: self._like_brown(plain))

    def _like_brown(self, plain: Tokenization) -> Tokenization:
        from ..sources.brown import brown_splitter

        lists = [corpus.content for corpus in self.corpora if not isinstance(corpus.content, str)]
        vocabulary = set(map(plain.word, set().union(*chain(*lists))))
        return plain._replace(splitter=brown_splitter(vocabulary))

    def sentences(self) -> Iterable[list[str]]:
        return self._tokenized("corpus", self.corpora)

    def held_out(self, option: str) -> Iterable[list[str]]:
        """The text that an option names. `--input` applies to it where it is like the corpus."""
        source, kind = self.request.get(option), self.request.get("input")
        if isinstance(source, str):
            alike = extension(source) in map(extension, self.request.paths()[:1])
            is_plain = kind in ("lines", "prose") and extension(source) not in BY_EXTENSION
            kind = kind if is_plain or (alike and kind in ("json", "python")) else None
        return self._tokenized(option, [self._load(source, kind)])

    def _tokenized(self, name: str, corpora: list[Corpus]) -> Iterable[list[str]]:
        # One pass needs no copy. Variants make many, so for them it is kept.
        sentences = chain.from_iterable(corpus.sentences(self.tokenization) for corpus in corpora)
        if not self.is_variant:
            return sentences
        return self.once((name, self.tokenization), lambda: shared_words(sentences))

    def query(self, option: str) -> list[str]:
        """The words of a sentence or an n-gram given as an option."""
        text = self.request.get(option)
        words = self.tokenization.sentence(text, flag(option))
        if not words:
            raise NgramError(f"{flag(option)} {quoted(text)} has no words. Give at least one.")
        return words

    def text_settings(self) -> dict[str, object]:
        """For the signature: how the text was read, where that is not the default way."""
        tokenizer, lower, no_punctuation, _ = self.tokenization
        return {
            "input": "prose" in self.kinds and "prose",
            "tokenizer": tokenizer != self.default_tokenizer and tokenizer,
            "lower": lower,
            "no_punctuation": no_punctuation,
        }


def signature(preset: str, settings: dict[str, object]) -> str:
    """
    >>> signature("standard", {"order": 3, "lower": True, "no_punctuation": False})
    'standard; order=3; lower'
    """
    named = {flag(name)[2:]: value for name, value in settings.items() if value}
    return "; ".join([preset, *(n if v is True else f"{n}={v}" for n, v in named.items())])
