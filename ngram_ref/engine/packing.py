"""An n-gram as one integer, its key.

A key has a field of bits for each word. From the top down they hold the context, nearest word
first, and then the predicted word. At order 4:

    "a b c d"  ->  | c | b | a | d |
    "c d"      ->  | c | 0 | 0 | d |

So shortening a context is one AND, and sorting brings together the n-grams that share a context,
at every order at once. A key with 0 for its word stands for the context.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableSequence, Sequence
from typing import Any

from .lexicon import START_ID, Lexicon

Key = int
Store = Callable[[Key], None]


class Packing:
    def __init__(self, lexicon: Lexicon, order: int) -> None:
        self.lexicon = lexicon
        self.order = order
        self.bits = bits = len(lexicon.words).bit_length()
        self.top = bits * (order - 1)  # where the nearest word of the context lies
        self.word_mask = (1 << bits) - 1
        self.context_mask = (1 << bits * order) - 1 - self.word_mask
        self.shifts = [*range(self.top, 0, -bits)]
        fitting = (code for code in "LQ" if bits * order <= 8 * array(code).itemsize)
        self._array_code = next(fitting, None)  # L is the quicker

    @property
    def is_compact(self) -> bool:
        """Whether keys fit arrays. A second process would copy every long key that it read."""
        return self._array_code is not None

    def mask(self, order: int) -> int:
        """What to AND a key with to keep its last `order` words."""
        dropped = self.bits * (self.order - order + 1)
        return self.context_mask >> dropped << dropped | self.word_mask

    def first_word_mask(self, order: int) -> int:
        """The field of an n-gram's first word, which is empty in a shorter one."""
        return self.mask(order) - self.mask(order - 1) if order > 1 else self.word_mask

    def pack(self, ngram: Sequence[str]) -> Key:
        ids, bits, top = self.lexicon, self.bits, self.top
        context = word = 0
        for token in ngram:
            context = word << top | context >> bits
            try:
                word = ids.get(token) or ids.id_of(token)  # the first is only quicker
            except TypeError:
                word = ids.id_of(token)
        return context | word

    def unpack(self, keys: Sequence[Key], order: int) -> Iterator[tuple[str, ...]]:
        words, mask = self.lexicon.words, self.word_mask
        shifts = [*reversed(self.shifts[: order - 1]), 0]
        return zip(*[[words[key >> shift & mask] for key in keys] for shift in shifts])

    def context(self, words: Sequence[str]) -> Key:
        return self.as_context(self.pack(words))

    def as_context(self, key: Key) -> Key:
        """The context that this n-gram is for the word after it."""
        return ((key & self.word_mask) << self.top | key >> self.bits) & self.context_mask

    def as_ngram(self, context: Key) -> Key:
        return context << self.bits & self.context_mask | context >> self.top

    def opening(self, starts: int) -> Key:
        """The context of a sentence's first word."""
        return sum(START_ID << shift for shift in self.shifts[:starts])

    def key_store(self, keys: Sequence[Key] = ()) -> MutableSequence[Key]:
        """A list, in a fifth of the room if the keys are short enough."""
        return array(self._array_code, keys) if self._array_code else list(keys)

    def route_ngrams(
        self, stream: Iterable[int], starts: int, stores: list[Store], short: Store
    ) -> None:
        """Send the longest n-gram that ends at each word to a store, by the word before it.

        One too near its sentence's start to have the full order goes to `short`.
        """
        top, bits, mask, size = self.top, self.bits, self.context_mask, len(stores)
        # A list with an entry for each word is quickest, if the text repays making it.
        store_of: Any = defaultdict(lambda: stores[0])
        if size > 1:
            store_of = stores * (1 + len(self.lexicon.words) // size)
        context = opening = self.opening(starts)
        to_top = 1 << top & mask
        lacking = at_first = max(self.order - 2 - starts, 0)  # short ones, after the first
        store = first_store = short if starts < self.order - 1 else store_of[opening >> top]
        for word in stream:
            if word:
                store(context + word)  # Python adds and multiplies sooner than it shifts
                context = word * to_top + (context >> bits & mask)  # as_context, without the call
                if lacking:
                    lacking -= 1
                else:
                    store = store_of[word]
            else:
                context, lacking, store = opening, at_first, first_store

    def windows(self, stream: Iterable[int], starts: int) -> list[Key]:
        """The same n-grams, in the order of the text."""
        keys: list[Key] = []
        self.route_ngrams(stream, starts, [keys.append], keys.append)
        return keys

    def order_of(self, key: Key) -> int:
        context = key & self.context_mask
        lowest_bit = (context & -context).bit_length() - 1
        return self.order - lowest_bit // self.bits + 1 if context else 1

    def by_order(self, counts: Mapping[Key, int]) -> dict[int, dict[Key, int]]:
        groups: dict[int, dict[Key, int]] = defaultdict(dict)
        for key, count in counts.items():
            groups[self.order_of(key)][key] = count
        return dict(groups)
