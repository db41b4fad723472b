"""Common slips in the lab's Step 6."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import starmap
from typing import NamedTuple

from ..lab import Ngram, Tally
from .answer_sheets import Cell
from .slips import Slip


class _Numbers(NamedTuple):
    c: int
    n: int
    v: int
    k: int  # 1 in the add-one column, and 0 in the other
    context: int  # c(h)
    tokens: int
    words: int


_SLIPS: dict[str, Callable[[_Numbers], Fraction]] = {
    "V was left out of the denominator": lambda x: Fraction(x.c + x.k, x.n),
    "nothing was added to the count": lambda x: Fraction(x.c, x.n + x.k * x.v),
    "N in place of V": lambda x: Fraction(x.c + x.k, x.n + x.k * x.n),
    "V is the distinct words, not n-grams": lambda x: Fraction(x.c + x.k, x.n + x.k * x.words),
    "N is the tokens, not the n-grams": lambda x: Fraction(x.c + x.k, x.tokens + x.k * x.v),
    "conditional for joint": lambda x: Fraction(x.c + x.k, x.context + x.k * x.words),
    "the two columns were swapped": lambda x: Fraction(x.c + 1 - x.k, x.n + (1 - x.k) * x.v),
}


def lab_slips(tally: Callable[[int], Tally], cells: Sequence[Cell]) -> Iterator[Slip]:
    tallies = {order: tally(order) for order in {1, *(len(ngram) for ngram, _ in cells)}}
    contexts: Counter[Ngram] = Counter()
    for each in tallies.values():
        for ngram, count in each.counts.items():
            contexts[ngram[:-1]] += count

    def numbers(ngram: Ngram, column: str) -> _Numbers:
        (_, n, v, counts), (_, tokens, words, _) = tallies[len(ngram)], tallies[1]
        k = int(column == "add_one")
        return _Numbers(counts[ngram], n, v, k, contexts[ngram[:-1]], tokens, words)

    for explanation, formula in _SLIPS.items():
        yield Slip(explanation, map(formula, starmap(numbers, cells)))
