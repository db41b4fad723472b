"""An n-gram as one integer, its key.

A key has a field of bits for each word. From the top down they hold the context, nearest word
first, and then the predicted word. At order 4:

    "a b c d"  ->  | c | b | a | d |
    "c d"      ->  | c | 0 | 0 | d |

So shortening a context is one AND, and sorting brings together the n-grams that share a context,
at every order at once. A key with 0 for its word stands for the context.
"""

from collections.abc import Iterable, Iterator, Sequence

from .lexicon import START_ID, Lexicon

Key = int


class Packing:
    def __init__(self, lexicon: Lexicon, order: int) -> None:
        self.lexicon = lexicon
        self.order = order
        self.bits = bits = len(lexicon.words).bit_length()
        self.top = bits * (order - 1)  # where the nearest word of the context lies
        self.word_mask = (1 << bits) - 1
        self.context_mask = (1 << bits * order) - 1 - self.word_mask
        self._shifts = [*range(self.top, 0, -bits)]

    def mask(self, order: int) -> int:
        """What to AND a key with to keep its last `order` words."""
        dropped = self.bits * (self.order - order + 1)
        return self.context_mask >> dropped << dropped | self.word_mask

    def first_word_mask(self, order: int) -> int:
        """The field of an n-gram's first word, which is empty in a shorter one."""
        return self.mask(order) - self.mask(order - 1) if order > 1 else self.word_mask

    def context(self, words: Sequence[str]) -> Key:
        key, id_of, bits = 0, self.lexicon.id_of, self.bits
        for word in words:
            key = key >> bits | id_of(word) << self.top
        return key

    def pack(self, ngram: Sequence[str]) -> Key:
        return self.context(ngram[:-1]) | self.lexicon.id_of(ngram[-1])

    def pack_columns(self, columns: Sequence[Iterable[int]]) -> list[Key]:
        """Many n-grams at once, from the ids of their first words, their second words, …"""
        keys = list(columns[-1])
        for ids, shift in zip(reversed(columns[:-1]), self._shifts):
            keys = [key | id_ << shift for key, id_ in zip(keys, ids)]
        return keys

    def unpack(
        self, keys: Sequence[Key], order: int, spelling: Sequence[str] = ()
    ) -> Iterator[tuple[str, ...]]:
        words, mask = spelling or self.lexicon.words, self.word_mask
        shifts = [*reversed(self._shifts[: order - 1]), 0]
        return zip(*[[words[key >> shift & mask] for key in keys] for shift in shifts])

    def as_context(self, key: Key) -> Key:
        """The context that this n-gram is for the word after it."""
        return ((key & self.word_mask) << self.top | key >> self.bits) & self.context_mask

    def as_ngram(self, context: Key) -> Key:
        return context << self.bits & self.context_mask | context >> self.top

    def opening(self, starts: int) -> Key:
        """The context of a sentence's first word."""
        return sum(START_ID << shift for shift in self._shifts[:starts])

    def windows(self, stream: Iterable[int], starts: int) -> Iterator[Key]:
        """The longest n-gram that ends at each word of the stream."""
        top, bits, mask = self.top, self.bits, self.context_mask
        context = opening = self.opening(starts)
        for word in stream:
            if word:
                yield context | word
                context = (word << top | context >> bits) & mask  # as_context, without the call
            else:
                context = opening

    def by_order(self, keys: list[Key]) -> dict[int, list[Key]]:
        """The keys of each order that occurs, lowest first: a sentence's own sequence."""
        groups = {}
        for order in range(self.order, 0, -1):
            if not keys:
                break
            first_word = self.first_word_mask(order)
            if group := [key for key in keys if key & first_word]:
                groups[order] = group
                keys = [key for key in keys if not key & first_word] if group != keys else []
        return dict(reversed(groups.items()))
