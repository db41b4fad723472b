"""A large text under the other settings that a diagnosis tries, without reading it again."""

from array import array
from collections.abc import Sequence
from functools import cache

from ..core.counts import Counts
from ..core.errors import NgramError
from ..core.settings import Settings
from ..core.text.markers import Ngram
from ..core.text.tokens import Tokenization, normalized
from .counts import ALL, PackedCounts, PackedText
from .lexicon import FIRST_WORD_ID, Lexicon
from .process import collection_paused
from .search import is_searchable, with_other_ends

Spelling = tuple[Tokenization, Ngram | None, int]  # with the vocabulary, and the least count
Encoded = tuple[Lexicon, Sequence[int]]


def recounter(whole: Counts) -> "Recounter | None":
    if isinstance(whole, PackedCounts) and is_searchable(whole.words):
        return Recounter(whole)
    return None


class Recounter:
    def __init__(self, whole: PackedCounts) -> None:
        """`whole` has lost nothing yet: no word, no capital, and no break between sentences."""
        self._lexicon, self._stream = whole._text.packing.lexicon, whole._text.stream
        self._spelled, self._ended = cache(self._spell), cache(self._end)

    @collection_paused()
    def counts(self, settings: Settings) -> PackedCounts:
        conventions, (starts, ends) = settings.conventions, settings.padding
        tokenization = settings.tokenization._replace(known=None)
        spelling = tokenization, settings.vocabulary, conventions.min_count
        lexicon, stream = self._ended(spelling, ends, conventions.boundaries == "cross")
        return PackedCounts(PackedText(lexicon, stream, settings.order, starts), ALL)

    def _end(self, spelling: Spelling, ends: int, joined: bool) -> Encoded:
        lexicon, stream = self._spelled(*spelling)
        return lexicon, with_other_ends(stream, ends, joined)

    def _spell(self, tokenization: Tokenization, vocabulary: Ngram | None, least: int) -> Encoded:
        lexicon, stream = self._lexicon, self._stream
        if least > 1:
            lexicon, stream = self._spelled(tokenization, vocabulary, 1)
            lexicon, stream = lexicon.without_rare(stream, least)
        elif tokenization.lower or tokenization.no_punctuation or vocabulary:
            lexicon, stream = self._respelled(tokenization, vocabulary)
        return lexicon, array("I", stream)

    def _respelled(self, tokenization: Tokenization, vocabulary: Ngram | None) -> Encoded:
        old = self._lexicon
        kept = tokenization.without_punctuation(old) if tokenization.no_punctuation else old
        spellings = {word: normalized(word, tokenization.lower) for word in kept}
        if not spellings:
            raise NgramError("The corpus has only punctuation. Keep it.")
        new = Lexicon(vocabulary or dict.fromkeys(spellings.values()), closed=True)
        ids = [*range(FIRST_WORD_ID), *(new[spellings[w]] if w in spellings else -1 for w in old)]
        return new, [each for each in map(ids.__getitem__, self._stream) if each >= 0]
