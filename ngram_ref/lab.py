"""The lab, a function to a step. This file needs nothing else from the package.

Its probabilities are joint: an n-gram's share of all the n-grams of its order.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

Ngram = tuple[str, ...]

TOKENIZED_TEXT = (
    ("This", "is", "ngram", "model"),
    ("This", "is", "smoothed", "model"),
    ("This", "is", "unsmoothed", "model"),
    ("This", "is", "ngram", "lab"),
)


def all_ngrams(sentences: Iterable[Sequence[str]], order: int) -> list[Ngram]:
    """Step 2: every run of `order` words within a sentence, repeats included.

    >>> all_ngrams([["a", "b", "a", "b"], ["c"]], 2)
    [('a', 'b'), ('b', 'a'), ('a', 'b')]
    """
    ngrams: list[Ngram] = []
    for sentence in sentences:
        for start in range(len(sentence) - order + 1):
            ngrams.append(tuple(sentence[start : start + order]))
    return ngrams


def distinct_ngrams(ngrams: list[Ngram]) -> set[Ngram]:
    """Step 3: the n-gram vocabulary."""
    return set(ngrams)


def totals(ngrams: list[Ngram], vocabulary: set[Ngram]) -> tuple[int, int]:
    """Step 4: N, the number of n-grams, and V, the number of distinct ones."""
    return len(ngrams), len(vocabulary)


def count_ngrams(ngrams: list[Ngram]) -> Counter[Ngram]:
    """Step 5: how often each occurs. One pass; `ngrams.count` for each would be quadratic."""
    return Counter(ngrams)


def unsmoothed(count: int, total: int) -> Fraction:
    """Step 6 without smoothing: c / N."""
    return Fraction(count, total)


def add_one(count: int, total: int, distinct: int) -> Fraction:
    """Step 6 with add-one smoothing: (c + 1) / (N + V)."""
    return Fraction(count + 1, total + distinct)


class Tally(NamedTuple):
    """What Steps 2 to 5 find at one order."""

    order: int
    total: int
    distinct: int
    counts: Counter[Ngram]


def tally(sentences: Iterable[Sequence[str]], order: int) -> Tally:
    """Run Steps 2 to 5 at one order."""
    ngrams = all_ngrams(sentences, order)
    vocabulary = distinct_ngrams(ngrams)
    total, distinct = totals(ngrams, vocabulary)
    return Tally(order, total, distinct, count_ngrams(ngrams))


def next_words(counts: Counter[Ngram], context: Ngram) -> Counter[str]:
    """Task 2: count the words seen after the context. The most frequent is the likeliest.

    >>> next_words(tally(TOKENIZED_TEXT, 3).counts, ("This", "is")).most_common(1)
    [('ngram', 2)]
    """
    words: Counter[str] = Counter()
    for ngram, count in counts.items():
        if ngram[:-1] == context:
            words[ngram[-1]] = count
    return words


def change(before: Fraction, after: Fraction) -> str:
    """Task 3: say what smoothing did to a probability.

    >>> change(unsmoothed(2, 8), add_one(2, 8, 7))
    'decreased'
    """
    if after > before:
        return "increased"
    if after < before:
        return "decreased"
    return "unchanged"
