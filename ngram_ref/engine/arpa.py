"""A large ARPA model, which scores a text in bulk."""

from collections.abc import Iterable
from itertools import chain, compress, repeat

from ..core.arithmetic import Number, log10
from ..core.results import Events
from ..core.text.markers import END, START, UNKNOWN, Ngram, check_is_list
from ..listed import ArpaModel, ArpaTables, backed_off
from .lexicon import BREAK, Lexicon, sentence_sums
from .prediction import LargeModel
from .process import collection_paused, on_two_cores


class LargeArpaModel(LargeModel, ArpaModel):
    _is_first_text = True

    @property
    def _scores_as_kenlm(self) -> bool:
        return self._conventions.first_words != "skip" and self._conventions.boundaries != "cross"

    @collection_paused()
    def _events(self, sentences: Iterable[Iterable[str]]) -> Events:
        if not self._scores_as_kenlm:
            return super()._events(sentences)
        stream, tokens = self._encoded(sentences)
        unknown, ending = (map(m.__eq__, compress(tokens, stream)) for m in (UNKNOWN, END))
        probabilities = list(compress(self._scored(tokens), stream))
        return Events(probabilities, [1] * len(probabilities), unknown, ending, stream.count(BREAK))

    @collection_paused()
    def log10_scores(self, sentences: Iterable[Iterable[str]]) -> list[float]:
        check_is_list(sentences)
        stream, tokens = self._encoded(text := list(sentences))
        if not self._scores_as_kenlm or stream.count(BREAK) < len(text):  # it drops empty sentences
            return super().log10_scores(text)
        return sentence_sums(stream, map(log10, compress(self._scored(tokens), stream)))

    def _encoded(self, sentences: Iterable[Iterable[str]]) -> tuple[list[int], list[str]]:
        """A text's stream, and the same in the model's words. A break is the next one's <s>."""
        lexicon = Lexicon()
        stream = lexicon.encode(sentences, ends=1)
        spellings = [START, *map(self._known, lexicon.words[1:])]
        return stream, list(map(spellings.__getitem__, stream))

    def _scored(self, tokens: list[str]) -> list[Number]:
        """Each token's probability: the recursion, an order at a time over the whole text."""
        tokens = [START, *tokens]
        # No word is empty, so an n-gram that reaches back past its sentence is never listed.
        before = [token if token != END else "" for token in tokens]

        def looked_up(order: int) -> tuple[list[float | None], list[float]]:
            columns = (chain(repeat("", back), before) for back in range(order - 1, 0, -1))
            ngrams = list(zip(*columns, tokens))
            probabilities, backoffs = self._tables(ngrams, order)
            weights = [*map(backoffs.get, ngrams, repeat(1.0))] if order < self.order else []
            return list(map(probabilities.get, ngrams)), weights

        found: list[Number] = [0.0] * len(tokens)
        backoffs: Iterable[Number] = found
        orders = range(1, self.order + 1)
        for listed, weights in on_two_cores(looked_up, orders, self._is_first_text):
            found, backoffs = list(map(backed_off, listed, found, backoffs)), chain([1.0], weights)
        self._is_first_text = False
        return found[1:]

    def _tables(self, ngrams: list[Ngram], order: int) -> ArpaTables:
        """For one text, picking its n-grams out is quicker than making tables of them all."""
        if self._is_first_text and order > 1:
            return ArpaTables.of(self.counts.sections[order - 1], set(ngrams))
        return self.counts.tables(order)
