"""A request's corpus, and its queries tokenized to match."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import chain
from os.path import basename
from typing import Any, TypeVar

from ..core.errors import NgramError, flag, quoted
from ..core.text.marker_names import MarkerNames
from ..core.text.markers import unwrapped
from ..core.text.tokens import Tokenization
from ..files.corpus import MODEL_KINDS, Corpus, kind_of, load_corpus, shared_words
from ..files.not_corpora import is_wrapped_prose
from ..files.texts import Splitting, Text, held_out_kind
from ..progress import progress
from ..reports.report import Report
from .request import Request, Source

_MOST_KEPT = 1_000_000  # characters
T = TypeVar("T")
Self = TypeVar("Self", bound="RequestedText")


class RequestedText:
    def __init__(self, request: Request, memory: dict[Hashable, Any] | None = None) -> None:
        if not request.sources:
            lists = [f"`{n}`" for n in request.given if request.options[n].many]
            first = f" Put it first: every name after {lists[0]} belongs to that." if lists else ""
            raise NgramError(
                f"{request.command} needs a source: a file, - for standard input, or nltk:brown."
                + first
            )
        self.request = request
        self._is_trial = memory is not None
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
        given, sources = self.request.get("input"), self.request.sources
        kinds = (kind_of(each, given) if isinstance(each, str) else each.kind for each in sources)
        return self.once("kinds", lambda: set(kinds))

    @property
    def corpora(self) -> list[Corpus]:
        kind = self.request.get("input")
        return [corpus for source in self.request.sources for corpus in self._load(source, kind)]

    def _load(self, source: Source, kind: str | None) -> list[Corpus]:
        if isinstance(source, Corpus):
            return [source]
        progress.stage = "Reading"
        encoding = self.request.get("encoding")
        return [self.once((source, kind), lambda: load_corpus(source, kind, encoding))]

    @property
    def text(self) -> Text:
        get = self.request.get
        names = MarkerNames.parse(get("marker_names"))
        way = Splitting(get("tokenizer"), bool(get("lower")), bool(get("no_punctuation")), names)

        def read() -> Text:
            corpora = [] if self.kinds & set(MODEL_KINDS) else self.corpora
            return Text(corpora, way, list(map(self.named_corpora, ("test", "tune", "sentences"))))

        return self.once(("text", way), read)

    @cached_property
    def tokenization(self) -> Tokenization:
        return self.text.tokenization

    def sentences(self) -> Iterable[list[str]]:
        return self._kept("corpus", self.corpora, self.text.sentences)

    def held_out(self, option: str) -> Iterable[list[str]]:
        corpora = self.named_corpora(option)
        fragments = option == "sentences" and bool(self.request.get("fragment"))

        def sentences() -> Iterable[list[str]]:
            way = self.text.way_for(corpora) if self.text.corpora else self.tokenization
            return chain.from_iterable(corpus.sentences(way, fragments) for corpus in corpora)

        return self._kept(option, corpora, sentences)

    def named_corpora(self, option: str) -> list[Corpus]:
        """The texts that an option names."""
        corpora = []
        for source in self.request.get(option) or []:
            kind = self.request.get("input")
            if isinstance(source, str):
                kind = held_out_kind(source, self.request.paths()[0], kind)
            corpora += self._load(source, kind)
        return corpora

    def source_names(self, option: str = "") -> str:
        sources = self.request.get(option) if option else self.request.sources
        names = [each if isinstance(each, str) else each.name for each in sources]
        return ", ".join(name if name.startswith("nltk:") else basename(name) for name in names)

    def remark_on_text(self, report: Report) -> None:
        if self.kinds == {"lines"} and not self.request.get("input"):
            for corpus in self.corpora:
                if is_wrapped_prose(str(corpus.content)):
                    report.say(
                        f"Each line of {corpus.name} was read as a sentence, but most of them end "
                        "in mid-sentence. If it is running text, add --input prose."
                    )

    def _kept(
        self, name: str, corpora: list[Corpus], sentences: Callable[[], Iterable[list[str]]]
    ) -> Iterable[list[str]]:
        """A diagnosis makes many passes, so for its trials a text is kept, unless it is large."""
        if not self._is_trial or sum(len(each.content) for each in corpora) > _MOST_KEPT:
            return sentences()
        return self.once((name, self.tokenization.key), lambda: shared_words(sentences()))

    def query(self, option: str, text: str) -> list[str]:
        """The words of a sentence or an n-gram given as an option. A fragment keeps its markers."""
        words = self.tokenization.sentence(text, f"`{option}`")
        if self.request.get("fragment"):
            words = self.tokenization.tokens(text)
        if option == "ngram":
            words = unwrapped(self.tokenization.exact_tokens(text), "`ngram`")
        if not words:
            raise NgramError(f"`{option}` {quoted(text)} has no words. Give at least one.")
        return words

    def text_settings(self) -> dict[str, object]:
        """For the signature: how the text was read, where that is not the default way."""
        tokenizer, lower, no_punctuation, names, _ = self.tokenization
        tokenizer = "whitespace" if self.text.keeps_own_tokens else tokenizer
        return {
            "input": next((kind for kind in ("prose", "numbered") if kind in self.kinds), None),
            "tokenizer": tokenizer != self.text.default_tokenizer and tokenizer,
            "lower": lower,
            "no_punctuation": no_punctuation,
            "marker_names": names and str(names),
        }


def signature(preset: str, settings: dict[str, object]) -> str:
    """
    >>> signature("standard", {"order": 3, "lower": True, "no_punctuation": False})
    'standard; order=3; lower'
    """
    named = {flag(name)[2:]: value for name, value in settings.items() if value}
    return "; ".join([preset, *(n if v is True else f"{n}={v}" for n, v in named.items())])
