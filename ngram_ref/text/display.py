"""N-grams as people see them: in order, in a table, in a message and in a spreadsheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import Any

# Controls, line separators, marks that reorder the text round them, and what XML forbids.
INVISIBLE = "\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff"
# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value:
# 3/11, May 5, 10 am, and names like SEPT2. The months are those of several languages.
_DATE_WORD = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|a[bpv]r|m[ae][giy]|ju[iln]|giu|lug|aug|aoû|ago|se[pt]|o[cktu]t"
    r"|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)[^\W\d]{0,6}|(?<=[\d ])(?:[ap]m?|[et年月日])"
)
_NOT_TEXT = (
    r"(?i)'*(?!')"  # all the apostrophes at once, so that a long run of them is read once
    rf"(?:[-=+@#]|(?:true|false)$|(?=.*\d)[\W\d]*(?:(?:{_DATE_WORD})(?:[\W\d]+|$)){{0,3}}$)"
)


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


def guarded(text: str) -> str:
    """Text that stays text in a spreadsheet."""
    return "'" + text if re.match(_NOT_TEXT, text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if re.match(_NOT_TEXT, text) else text
