"""Estimators that turn to the shorter context only for a word that the longer one never had."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import repeat

from ..arithmetic import Number
from ..counting.packing import Key
from ..counting.scoring import Choice, Step
from .additive import mle, mle_step
from .good_turing import adjusted_count
from .parts import Setup, pass_down

RELIABLE = 5  # Katz leaves larger counts as they are
FALLBACK_DISCOUNT = Fraction(1, 2)


def stupid_backoff(count: int, lower: Number, total: Number, a: Number) -> Number:
    """A score, not a probability: nothing is taken from the seen words to pay for the rest."""
    return count / total if count else a * lower


def katz(
    count: int, lower: Number, total: Number, discount: Number, kept: Number, covered: Number
) -> Number:
    """The seen words have `kept` of the probability here, and `covered` of it one order down."""
    alpha = (1 - kept) / (1 - covered)
    return (count - discount) / total if count else alpha * lower


def katz_good_turing(
    count: int,
    lower: Number,
    total: Number,
    ratio: tuple[Number, ...],
    kept: Number,
    covered: Number,
) -> Number:
    """The same, with each small count scaled down by its Good-Turing ratio."""
    alpha = (1 - kept) / (1 - covered)
    return ratio[min(count, RELIABLE + 1)] * count / total if count else alpha * lower


def katz_ratios(n: Mapping[int, int]) -> tuple[Fraction, ...] | None:
    """Katz's d_r at index r, where n[r] n-grams occur r times. None where one is unusable."""
    small = range(1, RELIABLE + 1)
    if not all(n[r] for r in small):
        return None
    large = Fraction((RELIABLE + 1) * n[RELIABLE + 1], n[1])
    if large == 1:
        return None
    ratios = [(adjusted_count(r, n) / r - large) / (1 - large) for r in small]
    return (Fraction(0), *ratios, Fraction(1)) if all(0 < d <= 1 for d in ratios) else None


def stupid_backoff_step(setup: Setup, order: int) -> Step:
    if order == 1:
        return mle_step(setup, order)
    denominator, a = setup.denominator(order), setup.number(setup.parameters[0])
    return Step(
        setup.raw(order),
        lambda context, counts: (stupid_backoff, (denominator(context, counts), a)),
    )


def katz_step(setup: Setup, order: int) -> Step:
    if setup.is_plain(order):
        return mle_step(setup, order)
    table, number = setup.raw(order), setup.number
    discount = number(setup.parameters[0] if setup.parameters else FALLBACK_DISCOUNT)
    ratios = () if setup.parameters else katz_ratios(table.count_of_counts)
    if ratios is None:
        setup.fallbacks.add((order, "no-ratios"))
    ratio = tuple(map(number, ratios or ()))
    words_known = len(setup.raw(1).keys())
    if not setup.is_plain(1):
        words_known = max(words_known, setup.vocabulary)
    chosen: dict[Key, Choice] = {}  # else each order would redo the sums of all below it

    def choose(context: Key, counts: list[int]) -> Choice:
        total = number(sum(counts))
        if len(counts) >= words_known:
            setup.fallbacks.add((order, "nothing-unseen"))
            return mle, (total,)
        covered = _covered(setup, order, table.followers(context)[0])
        if ratio:
            freed = sum([count * (1 - ratio[count]) for count in counts if count <= RELIABLE])
            if freed:
                return katz_good_turing, (total, ratio, 1 - freed / total, covered)
            setup.fallbacks.add((order, "nothing-discounted"))
        return katz, (total, discount, 1 - discount * len(counts) / total, covered)

    def rule(context: Key, counts: list[int]) -> Choice:
        if counts and context not in chosen:
            chosen[context] = choose(context, counts)
        return chosen[context] if counts else (pass_down, ())

    return Step(table, rule)


def _covered(setup: Setup, order: int, followers: Sequence[Key]) -> Number:
    """The probability that the order below gives these words."""
    if order == 1:
        return setup.number(len(followers)) / setup.vocabulary
    # The shorter context saw each of them too, so their estimates need no order below that.
    return sum(setup.step(order - 1).estimate(followers, repeat(setup.number(0))))
