"""How the working writes each argument of a formula. One that is not here keeps its own name."""

from fractions import Fraction
from typing import Any

from ..labels import label

_SYMBOLS = {
    "count": "{c}({ngram})",
    "total": "{c}({context})",
    "types": "T({context})",
    "vocabulary": "V",
    "k": "K",
    "a": "A",
    "discount": "D",
    "d": "D{index}",
    "n1": "N1({context})",
    "n2": "N2({context})",
    "n3": "N3({context})",
    "ratio": "d{index}",
    "kept": "kept({context})",
    "covered": "covered({context})",
    "listed": "listed({ngram})",
    "backoff": "backoff({context})",
}
MEANINGS = {
    "count": "c(…) is a count in the corpus.",
    "types": "T(h) is the number of distinct words seen after h.",
    "vocabulary": "V is the size of the vocabulary.",
    "a": "A is the fixed penalty for backing off.",
    "discount": "D is the discount.",
    "d": "D1, D2 and D3 are this order's discounts for counts of 1, 2, and 3 or more.",
    "n1": "N1, N2 and N3 count the words seen after h 1, 2, and 3 or more times.",
    "ratio": "d1 to d5 are the Good-Turing ratios; for larger counts, d6 is 1.",
    "kept": "kept(h) is the probability that the words seen after h keep.",
    "covered": "covered(h) is the probability of those words one order down.",
    "listed": "listed(h w) is the probability that the source gives.",
    "backoff": "backoff(h) is the weight that the source gives, or else 1.",
}
ADJUSTED = (
    "a(h w) is the adjusted count: how many distinct words precede h w. The top order, and an "
    "n-gram that starts with <s>, keep their plain counts. a(h) is its sum over w."
)
_PARAMETERS = ("k", "a", "discount", "d", "weight")


def symbol(argument: str, ngram: tuple[str, ...], index: int, adjusted: bool) -> str:
    if argument == "total" and not ngram[1:] and not adjusted:
        return "N"
    words = {"ngram": label(ngram), "context": label(ngram[:-1]) or "·"}
    return _SYMBOLS.get(argument, argument).format(c="a" if adjusted else "c", index=index, **words)


def as_typed(argument: str, value: Any) -> Any:
    """A parameter reads best as it was typed: 0.75, not 3/4."""
    is_short = argument in _PARAMETERS and Fraction(f"{float(value):.6g}") == value
    return float(value) if is_short else value
