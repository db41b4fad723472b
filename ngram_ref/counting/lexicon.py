"""Words as small integers, and a corpus as one flat stream of them."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence

from ..text.markers import END, MARKERS, START, UNKNOWN, checked_token, sentence_lists, unwrapped

BREAK, START_ID, END_ID, UNKNOWN_ID, FIRST_WORD_ID = range(5)


class _MarkerFound(Exception):
    """A sentence came with its padding on."""


class Lexicon(dict[str, int]):
    """Each word's id. Once closed, it reads a new word as <unk> and stays as it is.

    <s> and </s> are no keys, so that finding them in a sentence costs other sentences nothing.
    """

    def __init__(self) -> None:
        super().__init__({UNKNOWN: UNKNOWN_ID})
        self.words = ["", *MARKERS]
        self.closed = False

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lexicon":
        lexicon = cls()
        for word in words:
            lexicon.id_of(word)
        lexicon.closed = True
        return lexicon

    def __missing__(self, token: str) -> int:
        word = checked_token(token)
        if word in (START, END):
            raise _MarkerFound
        if self.closed or word == UNKNOWN:
            return UNKNOWN_ID
        return self.add(word)

    def add(self, word: str) -> int:
        self[word] = len(self.words)
        self.words.append(word)
        return self[word]

    def id_of(self, token: str) -> int:
        """The id of any token, <s> and </s> too."""
        try:
            return self[token]
        except (_MarkerFound, TypeError):
            return self.words.index(checked_token(token))

    def encode(self, sentences: Iterable[Iterable[str]], ends: int) -> "array[int]":
        """Each sentence's ids, then its </s> markers, then BREAK. Empty sentences are left out."""
        stream, closing, id_of = array("I"), [END_ID] * ends + [BREAK], self.__getitem__
        for number, sentence in enumerate(sentence_lists(sentences), 1):
            try:
                ids = list(map(id_of, sentence))
            except (_MarkerFound, TypeError):
                tokens = list(map(checked_token, sentence))
                ids = list(map(id_of, unwrapped(tokens, f"Sentence {number}")))
            if ids:
                stream.fromlist(ids + closing)
        return stream

    def without_rare(self, stream: Sequence[int], least: int) -> tuple["Lexicon", "array[int]"]:
        """The lexicon and the stream in which words seen under `least` times are <unk>."""
        counts = Counter(stream)
        kept = Lexicon.of(word for word, id_ in self.items() if counts[id_] >= least)
        new_ids = [BREAK, *map(kept.id_of, self.words[1:])]
        return kept, array("I", map(new_ids.__getitem__, stream))
