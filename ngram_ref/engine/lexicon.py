"""Words as small integers, and a corpus as one flat stream of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, islice, pairwise
from math import fsum
from operator import not_

from ..core.text.markers import END, MARKERS, START, UNKNOWN, check_is_list, spelled, unwrapped

BREAK, START_ID, END_ID, UNKNOWN_ID, FIRST_WORD_ID = range(5)


class _MarkerFound(Exception):
    """A sentence came with its padding on."""


class Lexicon(dict[str, int]):
    """Each word's id. Once closed, it reads a new word as <unk> and stays as it is.

    The markers are no keys, so that finding them in a sentence costs other sentences nothing.
    """

    def __init__(self, words: Iterable[str] = (), closed: bool = False) -> None:
        self.words = ["", *MARKERS, *words]
        super().__init__(zip(self.words[FIRST_WORD_ID:], range(FIRST_WORD_ID, len(self.words))))
        self.closed = closed
        self.has_unknown = closed  # or may have

    def __missing__(self, token: str) -> int:
        if type(token) is not str or token[:1] in "<":  # else it is plainly a word
            token = spelled(token)
            if token in (START, END):
                raise _MarkerFound
            if token == UNKNOWN:
                self.has_unknown = True
                return UNKNOWN_ID
        if self.closed:
            return UNKNOWN_ID
        self[token] = id_ = len(self.words)
        self.words.append(token)
        return id_

    def id_of(self, token: str) -> int:
        """The id of any token, <s> and </s> too."""
        try:
            return self[token]
        except (_MarkerFound, TypeError):
            return self.words.index(spelled(token))

    def encode(
        self, sentences: Iterable[Iterable[str]], ends: int, joined: bool = False
    ) -> list[int]:
        """Each sentence's ids, then its </s> markers, then BREAK. Empty sentences are left out."""
        stream: list[int] = []
        closing, id_of = [END_ID] * ends + [BREAK] * (not joined), self.__getitem__
        for number, sentence in enumerate(sentences, 1):
            if type(sentence) is not list:
                check_is_list(sentence)
                sentence = list(sentence)
            start = len(stream)
            try:
                if sentence and ("<" in sentence[0] or "<" in sentence[-1]):
                    raise _MarkerFound  # perhaps <BOS> or <EOS>
                stream += map(id_of, sentence)
            except (_MarkerFound, TypeError):
                stream[start:] = map(id_of, unwrapped(sentence, f"Sentence {number}"))
            if len(stream) > start:
                stream += closing
        return [*stream, BREAK] if joined else stream

    def without_rare(self, stream: Sequence[int], least: int) -> tuple["Lexicon", list[int]]:
        """The lexicon and the stream in which words seen under `least` times are <unk>."""
        counts = Counter(stream)
        kept = Lexicon((word for word, id_ in self.items() if counts[id_] >= least), closed=True)
        new_ids = [BREAK, *map(kept.id_of, self.words[1:])]
        return kept, list(map(new_ids.__getitem__, stream))


def sentence_sums(stream: Sequence[int], values: Iterator[float]) -> list[float]:
    """`values` has one for each token of the stream, and none for its breaks."""
    breaks = [-1, *compress(count(), map(not_, stream))]
    return [fsum(islice(values, end - start - 1)) for start, end in pairwise(breaks)]


class PlainIds(dict[str, int]):
    """The ids of tokens that mean the same wherever they stand. Any other is a KeyError."""

    def __init__(self, lexicon: Lexicon, pads_fully: bool) -> None:
        super().__init__({word: id_ for word, id_ in lexicon.items() if word[0] != "<"})
        self.update({END: END_ID} | ({START: START_ID} if pads_fully else {}))

    def __missing__(self, token: str) -> int:
        if type(token) is not str or token[:1] in "<":
            raise KeyError(token)
        return UNKNOWN_ID
