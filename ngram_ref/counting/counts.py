"""N-gram counts at every order.

Only the longest n-gram that ends at each word is counted from the text. A lower order comes from
the order above, by dropping each n-gram's first word, plus the n-grams that open a sentence and
so have no word to drop.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import repeat
from operator import and_

from ..collector import collector_paused
from ..errors import NgramError
from ..lab import Ngram
from ..labels import most_frequent
from ..limits import checked_order
from ..notebook import Displayed
from ..text.markers import START, token_list
from .lexicon import BREAK, FIRST_WORD_ID, START_ID, UNKNOWN_ID, Lexicon
from .packing import Key, Packing
from .table import Shard, Table, shard_count, sorted_shard, split_by_shard
from .tally import tally


class Counts(Displayed):
    """
    >>> counts = count([["a", "b", "a", "b"]], order=2)
    >>> counts["a", "b"], counts[("b",)], counts["b", "b"]
    (2, 2, 0)
    """

    def __init__(
        self,
        packing: Packing,
        shards: list[Shard],
        openings: Mapping[int, Mapping[Key, int]],
        padding: tuple[int, int],
        sentences: int,
        stream: Sequence[int] = (),
    ) -> None:
        self.packing = packing
        self.order = packing.order
        self.padding = padding
        self.sentences = sentences
        self.stream = stream  # empty where the counts came from a table
        self._size = len(shards)
        self._openings = openings
        top = Table(packing, self.order, len(shards), shards.__getitem__)
        self._tables = {(self.order, False): top, (self.order, True): top}

    @classmethod
    def of_text(
        cls,
        sentences: Iterable[Iterable[str]],
        order: int,
        padding: tuple[int, int] = (0, 0),
        min_count: int = 1,
    ) -> "Counts":
        lexicon = Lexicon()
        stream = lexicon.encode(sentences, ends=padding[1])
        lexicon.closed = True
        if not stream:
            raise NgramError("The corpus is empty. Give at least one sentence with a word in it.")
        if min_count > 1:
            lexicon, stream = lexicon.without_rare(stream, min_count)
        packing = Packing(lexicon, order)
        shards, openings = tally(packing, stream, padding[0], shard_count(len(stream), order))
        return cls(packing, shards, openings, padding, stream.count(BREAK), stream)

    @classmethod
    def of_table(
        cls, lexicon: Lexicon, given: Mapping[Ngram, int], order: int, padding: tuple[int, int]
    ) -> "Counts":
        packing = Packing(lexicon, order)
        longest: Counter[Key] = Counter()
        openings: Counter[Key] = Counter()
        for ngram, times in given.items():
            (longest if len(ngram) >= order else openings)[packing.pack(ngram[-order:])] += times
        sentences = sum(times for ngram, times in given.items() if ngram[-2:-1] == (START,))
        return cls(
            packing, [sorted_shard(+longest)], packing.by_order(+openings), padding, sentences
        )

    def __getitem__(self, ngram: Iterable[str]) -> int:
        words = token_list(ngram)
        count: int = self._table(len(words), False).get(self.packing.pack(words))
        # A word that the text lacks was looked up as <unk>, which the text may have.
        if count and self.has_unknown and self.packing.lexicon.unknown_words(words):
            return 0
        return count

    def __contains__(self, ngram: Iterable[str]) -> bool:
        return self[ngram] > 0

    @property
    def types(self) -> int:
        """The number of distinct words, <unk> among them if the text has it."""
        return len(self.packing.lexicon.words) - FIRST_WORD_ID + self.has_unknown

    @cached_property
    def has_unknown(self) -> bool:
        return UNKNOWN_ID in self.stream if self.stream else bool(self.raw(1).get(UNKNOWN_ID))

    def most_common(self, order: int, top: int | None = None) -> list[tuple[Ngram, int]]:
        """The n-grams of an order with their counts: the most frequent first, then by spelling."""
        table = self.raw(order)
        keys, counts = table.keys(), table.values()
        if top and top < len(keys):  # only those that may be among them are spelled out
            least = nlargest(top, counts)[-1]
            keys = [key for key, times in zip(keys, counts) if times >= least]
            counts = [times for times in counts if times >= least]
        found = dict(zip(self.packing.unpack(keys, order), counts))
        return [(ngram, found[ngram]) for ngram in most_frequent(found, top or len(found))]

    def raw(self, order: int, count_start: bool = False) -> Table:
        """How often each n-gram occurs. Those that end in <s> are there only if asked for."""
        table = self._table(order, adjusted=False)
        times = self.sentences * (self.padding[0] - order + 1)
        if not count_start or times <= 0:
            return table
        run = self.packing.opening(order - 1) | START_ID

        def build(index: int) -> Shard:
            shard = table.shards[index]
            if index != (run >> self.packing.top) % table.size and order > 1:
                return shard
            return sorted_shard(dict(zip(*shard)) | {run: times})

        return Table(self.packing, order, table.size, build)

    def adjusted(self, order: int) -> Table:
        """Kneser-Ney's counts: how many distinct words precede each n-gram.

        The top order keeps its raw counts, and so does an n-gram that begins with <s>.
        """
        return self._table(order, adjusted=True)

    def first_seen(self, order: int) -> dict[Key, int]:
        """Each n-gram's rank by where it first occurs."""
        keys = self.packing.windows(self.stream, starts=self.padding[0])
        in_order = dict.fromkeys(map(and_, keys, repeat(self.packing.mask(order))))
        return {key: rank for rank, key in enumerate(in_order)}

    def _table(self, order: int, adjusted: bool) -> Table:
        if not 1 <= order <= self.order:
            raise NgramError(f"These counts are of orders 1 to {self.order}, not {order}.")
        if (order, adjusted) not in self._tables:
            # With no <s>, an opening n-gram has no adjusted count, but it still precedes another.
            above = self._table(order + 1, adjusted and self.padding[0] > 0)
            self._tables[order, adjusted] = self._derive(above, adjusted)
        return self._tables[order, adjusted]

    def _derive(self, above: Table, adjusted: bool) -> Table:
        packing, order, starts = self.packing, above.order - 1, self.padding[0]
        size, mask = self._size if order > 1 else 1, packing.mask(order)
        opening_counts = self._openings.get(order, {}) if starts or not adjusted else {}
        openings = split_by_shard(packing, opening_counts, size)
        first_word = packing.first_word_mask(order)
        start_first = first_word & packing.opening(order - 1)

        def build(index: int) -> Shard:
            keys, counts = above.shards[index] if order > 1 else (above.keys(), above.values())
            if adjusted:
                counted: dict[Key, int] = Counter(map(and_, keys, repeat(mask)))
                counted.update(openings[index])
                if starts > 1:
                    for key, times in zip(keys, counts):
                        if key & first_word == start_first:
                            counted[key & mask] = times
            else:
                counted = dict(openings[index])
                for key, times in zip(map(and_, keys, repeat(mask)), counts):
                    counted[key] = counted.get(key, 0) + times
            return sorted_shard(counted)

        return Table(packing, order, size, build)

    def _display(self) -> tuple[Sequence[str], Iterable[Sequence[object]]]:
        return ("ngram", "count"), self.most_common(self.order, top=20)


@collector_paused()
def count(sentences: Iterable[Iterable[str]], order: int = 2) -> Counts:
    """Count the n-grams of every order up to this one, within each sentence and unpadded."""
    return Counts.of_text(sentences, checked_order(order))
