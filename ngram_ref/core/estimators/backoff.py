"""Estimators that turn to the shorter context only for a word that the longer one never had."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from ..arithmetic import Number
from ..counts import Counts
from .estimator import Estimator, Formula, History, Level, Parameter, Symbol
from .good_turing import adjusted_count

RELIABLE = 5  # Katz leaves larger counts as they are
FALLBACK_DISCOUNT = Fraction(1, 2)


def stupid_backoff(count: int, shorter: Number, total: Number, penalty: Number) -> Number:
    """Use the relative frequency if the word was seen, and else a part of the shorter estimate.

    This is a score, not a probability: nothing is taken from the seen words to pay for the rest.
    Brants and others (2007), equation 5.

    >>> stupid_backoff(count=0, shorter=Fraction(1, 10), total=3, penalty=Fraction(2, 5))
    Fraction(1, 25)
    """
    if count:
        return count / total
    return penalty * shorter


def katz(
    count: int, shorter: Number, total: Number, discount: Number, kept: Number, covered: Number
) -> Number:
    """Discount the seen words, and share what they give up among the unseen ones.

    The seen words keep `kept` of the probability in all, so 1 − kept is left. The shorter context
    gives the seen words `covered`, and so gives the unseen ones 1 − covered. We scale its
    estimates until they fill just what is left.

    Katz back-off: Chen and Goodman (1998), section 2.4.

    >>> half = Fraction(1, 2)
    >>> katz(0, Fraction(1, 10), total=3, discount=half, kept=Fraction(2, 3), covered=half)
    Fraction(1, 15)
    """
    if count:
        return (count - discount) / total
    return (1 - kept) / (1 - covered) * shorter


def katz_good_turing(
    count: int,
    shorter: Number,
    total: Number,
    ratio: tuple[Number, ...],
    kept: Number,
    covered: Number,
) -> Number:
    """Back off as `katz` does, but discount a small count by its Good-Turing ratio.

    A count of r keeps ratio[r] of its value. Every count above RELIABLE uses the last ratio, 1.

    >>> katz_good_turing(1, 0, total=3, ratio=(0, Fraction(5, 9)), kept=0, covered=0)
    Fraction(5, 27)
    """
    if count:
        return ratio[min(count, RELIABLE + 1)] * count / total
    return (1 - kept) / (1 - covered) * shorter


def katz_undiscounted(count: int, _shorter: Number, total: Number) -> Number:
    """Use the relative frequency, where every word has followed the context and none is unseen.

    It ignores `_shorter`, and takes it only because the model passes that to every formula of an
    estimator that backs off.
    """
    return count / total


def katz_ratios(n: Mapping[int, int]) -> tuple[Fraction, ...] | None:
    """Compute Katz's ratios, with d_r at index r, where n[r] n-grams occur r times.

    Return None if any ratio is undefined, or is not between 0 and 1.

    >>> katz_ratios({1: 120, 2: 40, 3: 20, 4: 12, 5: 8, 6: 5})[1]  # (2/3 − 1/4) / (1 − 1/4)
    Fraction(5, 9)
    """
    small = range(1, RELIABLE + 1)
    if not all(n[r] for r in small):
        return None
    # Large counts give up nothing, so Katz corrects the small ones' ratios to make up for it.
    correction = Fraction((RELIABLE + 1) * n[RELIABLE + 1], n[1])
    if correction == 1:
        return None
    ratios = [(adjusted_count(r, n) / r - correction) / (1 - correction) for r in small]
    if not all(0 < ratio <= 1 for ratio in ratios):
        return None
    return (Fraction(0), *ratios, Fraction(1))  # the last is for every larger count


# ---- Wiring: each rule fills a context's numbers into a formula. estimator.py explains it.


def stupid_backoff_rule(history: History, level: Level) -> Formula:
    return partial(stupid_backoff, total=history.total, penalty=level.parameters["penalty"])


def katz_rule(history: History, level: Level) -> Formula | None:
    counts, types, total, covered = history
    discount = level.parameters["discount"]
    ratio = level.parameters["ratio"]  # empty, if the fixed discount is to be used
    if not types:
        return None
    if types >= level.parameters["words"]:
        level.fallbacks.add("nothing-unseen")
        return partial(katz_undiscounted, total=total)
    if ratio:
        freed = sum(counts.count(r) * r * (1 - ratio[r]) for r in range(1, RELIABLE + 1))
        if freed:
            kept = 1 - freed / total
            return partial(katz_good_turing, total=total, ratio=ratio, kept=kept, covered=covered)
        level.fallbacks.add("nothing-discounted")
    kept = 1 - discount * types / total
    return partial(katz, total=total, discount=discount, kept=kept, covered=covered)


def _katz_at_order(level: Level, counts: Counts, _: object) -> dict[str, Any]:
    """Compute one order's Good-Turing ratios, and how many words can follow a context at all."""
    words = counts.count_of_counts(1).total()
    if level.conventions.floor == "uniform":
        words = max(words, level.vocabulary)
    if "discount" in level.parameters:
        return {"words": words, "ratio": ()}
    ratios = katz_ratios(counts.count_of_counts(level.order))
    if ratios is None:
        level.fallbacks.add("no-ratios")
        ratios = ()
    ratio = tuple(level.number(each) for each in ratios)
    return {"words": words, "ratio": ratio, "discount": level.number(FALLBACK_DISCOUNT)}


KATZ = Estimator(
    "katz",
    katz_rule,
    "Katz back-off",
    details=(
        "Each count loses D, if this rule names one. If not, counts up to 5 are scaled by "
        "Katz's Good-Turing ratios. The words unseen after a context share what is lost, in "
        "proportion to their probabilities one order down. A context that every word has followed "
        "loses nothing."
    ),
    parameters=(Parameter("discount", "D", "D is the discount.", below=1, search=(1e-3, 0.999)),),
    prepare=_katz_at_order,
    uses_covered=True,
    notation={
        "ratio": Symbol(
            "d{index}", "d1 to d5 are the Good-Turing ratios; larger counts use d6 = 1."
        ),
        "kept": Symbol("kept({context})", "kept(h) is what the words seen after h keep in all."),
        "covered": Symbol("covered({context})", "covered(h) is what they have one order down."),
    },
    fallbacks={
        "no-ratios": "the counts give no usable Good-Turing ratios, so each loses 1/2 instead",
        "nothing-discounted": "a context had only large counts, so each of them loses 1/2",
        "nothing-unseen": "a context was followed by every word, so it is not discounted",
    },
)
STUPID_BACKOFF = Estimator(
    "stupid-backoff",
    stupid_backoff_rule,
    "stupid backoff, down to the unigram's relative frequency",
    conventions=("denominator",),
    parameters=(
        Parameter("penalty", "A", "A is the penalty for backing off.", Fraction(2, 5), at_most=1),
    ),
    gives_probabilities=False,
    details=(
        "Multiply by A at each step down, also from a context that was never seen. A word with "
        "too short a context starts lower, and that is no step."
    ),
)
