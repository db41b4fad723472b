"""Relative frequency, and the estimators that add a constant to every count."""

from fractions import Fraction  # noqa: F401  (the examples use it)
from functools import partial

from ..arithmetic import Number, as_written
from .estimator import Estimator, Formula, History, Level, Parameter


def mle(count: int, total: Number) -> Number:
    """Take the word's share of all that followed the context.

    The maximum likelihood estimate: Chen and Goodman (1998), section 1.

    >>> mle(count=2, total=Fraction(3))
    Fraction(2, 3)
    """
    return count / total


def add_one(count: int, total: Number, vocabulary: int) -> Number:
    """Pretend that every word followed the context once more.

    Laplace's rule: Chen and Goodman (1998), section 2.1, with δ = 1.

    >>> add_one(count=2, total=Fraction(3), vocabulary=10)  # (2 + 1) / (3 + 10)
    Fraction(3, 13)
    """
    return (count + 1) / (total + vocabulary)


def add_k(count: int, total: Number, k: Number, vocabulary: int) -> Number:
    """Pretend that every word followed the context k more times.

    Lidstone's rule: Chen and Goodman (1998), section 2.1.

    >>> add_k(count=2, total=3, k=Fraction(1, 2), vocabulary=10)  # 2.5 / 8
    Fraction(5, 16)
    """
    return (count + k) / (total + k * vocabulary)


def add_k_backoff(count: int, shorter: Number, total: Number, k: Number, vocabulary: int) -> Number:
    """Add k × V counts in all, as add-k does, but share them out by the shorter context.

    Jason Eisner's NLP course at Johns Hopkins, "add-λ with backoff".

    >>> add_k_backoff(2, Fraction(1, 5), total=3, k=Fraction(1, 2), vocabulary=10)  # (2 + 1) / 8
    Fraction(3, 8)
    """
    return (count + k * vocabulary * shorter) / (total + k * vocabulary)


def evenly(_count: int, vocabulary: Number) -> Number:
    """Give every word 1/V, as some courses do in a context that was never seen.

    It ignores `_count`, and takes it only because the model passes the count to every formula.
    """
    return 1 / vocabulary


# ---- Wiring: each rule fills a context's numbers into a formula. estimator.py explains it.


def mle_rule(history: History, level: Level) -> Formula | None:
    if history.total:
        return partial(mle, total=as_written(history.total))
    if level.conventions.unseen_context == "uniform":
        return partial(evenly, vocabulary=level.number(level.vocabulary))
    return None


def add_one_rule(history: History, level: Level) -> Formula:
    return partial(add_one, total=as_written(history.total), vocabulary=level.vocabulary)


def add_k_rule(history: History, level: Level) -> Formula:
    k = level.parameters["k"]
    return partial(add_k, total=as_written(history.total), k=k, vocabulary=level.vocabulary)


def add_k_backoff_rule(history: History, level: Level) -> Formula | None:
    if not history.total:
        return None
    k = level.parameters["k"]
    return partial(add_k_backoff, total=history.total, k=k, vocabulary=level.vocabulary)


K = Parameter("k", "K", "K is added to every count.", required=True, search=(1e-7, 1e3))

MLE = Estimator(
    "mle",
    mle_rule,
    "no smoothing",
    backs_off=False,
    conventions=("denominator", "unseen_context"),
    smooths=False,
)
ADD_ONE = Estimator(
    "add-one",
    add_one_rule,
    "add-one smoothing",
    backs_off=False,
    conventions=("denominator",),
    uses_vocabulary=True,
)
ADD_K = ADD_ONE._replace(
    name="add-k", rule=add_k_rule, description="add-k smoothing", parameters=(K,)
)
ADD_K_BACKOFF = Estimator(
    "add-k-backoff",
    add_k_backoff_rule,
    "add-k smoothing that backs off: each context gains K × V counts, shared out by the "
    "order below",
    conventions=("denominator", "floor"),
    parameters=(K,),
    uses_vocabulary=True,
)
