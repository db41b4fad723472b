"""What an experiment reads. A source reads each file once, however many experiments share it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from os.path import basename
from typing import NamedTuple, TypeVar

from ..core.text.tokens import Tokenization
from ..files.corpus import Corpus, kind_of, load_corpus, parse_corpus, shared_words, text_kind
from ..files.disk import DEFAULT_ENCODING, display_name, files_in, read_text
from ..files.texts import Splitting, Text, held_out_kind
from ..progress import progress

_MOST_KEPT = 1_000_000  # characters
_LONG_SENTENCE = 100  # characters, for the size of text that came as lists


class TextFile(NamedTuple):
    """A file that is already in memory, as the page's are."""

    name: str
    text: str


File = str | TextFile | Corpus
Self = TypeVar("Self", bound="Source")


def name_of(file: File) -> str:
    return file if isinstance(file, str) else file.name


class Files:
    """Some files, and how to read them. None is opened until it is needed."""

    def __init__(
        self,
        items: Sequence[File],
        kind: str | None = None,
        encoding: str = DEFAULT_ENCODING,
        like: str | None = None,  # for held-out text, the name of the corpus's file
        takes_folders: bool = False,
    ) -> None:
        self.items = items
        self.kind = kind
        self.encoding = encoding
        self._like = like
        self.takes_folders = takes_folders

    def with_items(self, items: Sequence[File]) -> "Files":
        return Files(items, self.kind, self.encoding, self._like, self.takes_folders)

    @cached_property
    def kinds(self) -> set[str]:
        return {
            item.kind if isinstance(item, Corpus) else kind_of(name_of(item), self.kind)
            for item in self.items
        }

    @property
    def names(self) -> str:
        """Return their names for a worksheet, without their folders."""
        names = map(name_of, self.items)
        return ", ".join(name if name.startswith("nltk:") else basename(name) for name in names)

    @cached_property
    def text(self) -> TextFile:
        """The first file as it stands, kept for the next use: a table or a vocabulary."""
        return self.read_first()

    def read_first(self) -> TextFile:
        first = self.items[0]
        if isinstance(first, TextFile):
            return first
        progress.stage = "Reading"
        return TextFile(display_name(name_of(first)), read_text(name_of(first), self.encoding))

    @cached_property
    def groups(self) -> list[list[Corpus]]:
        """Read each item as text. A folder gives a corpus for each of its files."""
        progress.stage = "Reading"
        return list(map(self._read, self.items))

    @property
    def corpora(self) -> list[Corpus]:
        return list(chain.from_iterable(self.groups))

    def _read(self, item: File) -> list[Corpus]:
        if isinstance(item, Corpus):
            return [item]
        if isinstance(item, TextFile):
            given = self._given_kind(item.name)
            kind = text_kind(item.name, given)
            return [parse_corpus(item.text, item.name, kind, insist=given == "lines")]
        paths = files_in(item) if self.takes_folders else [item]
        return [load_corpus(path, self._given_kind(path), self.encoding) for path in paths]

    def _given_kind(self, path: str) -> str | None:
        return self.kind if self._like is None else held_out_kind(path, self._like, self.kind)

    @property
    def is_drawn(self) -> bool:
        return any(corpus.is_drawn for corpus in self.corpora)

    @property
    def is_small(self) -> bool:
        size = 0
        for corpus in self.corpora:
            is_text = isinstance(corpus.content, str)
            size += len(corpus.content) * (1 if is_text else _LONG_SENTENCE)
        return size <= _MOST_KEPT


class _Reading(NamedTuple):
    files: Files
    splitting: Splitting
    as_fragments: bool


class Source:
    """A corpus. `others` are the held-out texts, which may bear on how it is split."""

    kind = "corpus"

    def __init__(
        self, files: Files, others: Sequence[Files] = (), whole: "Source | None" = None
    ) -> None:
        self.files = files
        self.others = others
        self._whole = whole
        self._texts: dict[Splitting, Text] = {}
        self._kept: dict[_Reading, list[list[str]]] = {}

    @classmethod
    def like(cls: type[Self], other: "Source") -> Self:
        """Return a source of this class that reads the same text as another."""
        return cls(other.files, other.others, other._whole)

    def part(self, corpora: Sequence[Corpus]) -> "Source":
        """Return a source of some of these sentences, which are split as the whole would be."""
        return type(self)(self.files.with_items(corpora), self.others, whole=self)

    def text(self, splitting: Splitting) -> Text:
        if splitting not in self._texts:
            corpora = self.files.corpora if self.kind == "corpus" else []
            held_out = [files.corpora for files in self.others]
            whole = self._whole.text(splitting) if self._whole else None
            self._texts[splitting] = Text(corpora, splitting, held_out, whole)
        return self._texts[splitting]

    def tokenization(self, splitting: Splitting) -> Tokenization:
        """Return the way to split a query."""
        return self.text(splitting).tokenization

    def way_for(self, files: Files, splitting: Splitting) -> Tokenization:
        """Return the way to split held-out text."""
        if self.kind == "corpus":
            return self.text(splitting).way_for(files.corpora)
        return self.tokenization(splitting)

    def sentences(
        self, files: Files, splitting: Splitting, as_fragments: bool = False
    ) -> Iterable[list[str]]:
        """Split the corpus's own files, or held-out ones. A small text is split only once."""
        reading = _Reading(files, splitting, as_fragments)
        if reading in self._kept:
            return self._kept[reading]
        if files is self.files:
            sentences = self.text(splitting).sentences()
        else:
            way = self.way_for(files, splitting)
            sentences = chain.from_iterable(c.sentences(way, as_fragments) for c in files.corpora)
        if not files.is_small:
            return sentences
        self._kept[reading] = shared_words(sentences)
        return self._kept[reading]
