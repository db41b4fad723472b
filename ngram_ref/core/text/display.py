"""N-grams as people see them: in order, in a table and in a message."""

import re
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Any

# Controls, line separators, marks that reorder the text round them, and what XML forbids.
INVISIBLE = "\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"


def visible(text: str) -> str:
    r"""
    >>> print(visible("a\x1b[31m"))
    a\x1b[31m
    """
    if text.isprintable():
        return text
    return re.sub(f"[\x00-\x1f{INVISIBLE}]", lambda match: ascii(match[0])[1:-1], text)


def label(ngram: Iterable[str]) -> str:
    """An n-gram on one line. A space within a token is shown, to tell it from those between."""
    return visible(" ".join([token.replace(" ", "␣") for token in ngram]))


def labels(ngrams: Sequence[tuple[str, ...]]) -> Iterable[str]:
    """The same for many. Mostly none has anything to show, and one look tells."""
    text = "".join(map("".join, ngrams))
    return map(" ".join if text.isprintable() and " " not in text else label, ngrams)


def in_order(ngrams: Iterable[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """By code point. As strings they sort the same, in half the time."""
    return sorted(ngrams, key="\0".join)


def most_frequent(counts: Mapping[tuple[str, ...], Any], top: int) -> list[tuple[str, ...]]:
    """The most frequent first, and equals by code point."""
    least = min(nlargest(top, counts.values()), default=0)
    frequent = in_order(ngram for ngram, count in counts.items() if count >= least)
    return sorted(frequent, key=counts.__getitem__, reverse=True)[:top]


def conditional(ngram: tuple[str, ...], name: str = "P") -> str:
    """
    >>> conditional(("the", "cat", "sat"))
    'P(sat | the cat)'
    """
    given = f" | {label(ngram[:-1])}" if ngram[1:] else ""
    return f"{name}({label(ngram[-1:])}{given})"


def listed(items: Iterable[str], most: int = 10, quotes: bool = True) -> str:
    """Some labels in a sentence."""
    names = [f'"{item}"' if quotes else item for item in items]
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
