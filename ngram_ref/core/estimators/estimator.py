"""What every estimator is made of: a formula, a rule, and an entry that describes them.

h is a context, and h′ is h without its first word. A *formula* gives P(w | h) from numbers:

    count     c(h w): how often the word followed the context. It always comes first.
    shorter   P(w | h′); below the unigrams, 1/V. It comes second, if the estimator backs off.
    total     c(h): how often anything followed the context
    types     T(h): how many different words did

A *rule* fills in all of a formula's numbers but `count` and `shorter`, since the rest are the same
for every word after h. If it has nothing to go on it returns None, and the shorter context decides.

Formulas are plain arithmetic, so that each runs unchanged on fractions, on floats, and on the
symbols that show the working. One that uses `shorter` must be linear in it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..arithmetic import Number
from ..conventions import Conventions
from ..counts import Counts

Formula = partial[Number]


class History(NamedTuple):
    """What the corpus says about one context."""

    counts: Sequence[int]  # c(h w), for each word w that followed it
    types: int
    total: Number
    covered: Number = 0  # the sum of P(w | h′) over those words, if the estimator asks for it


@dataclass
class Level:
    """An estimator at one order of one model: all that a rule may use, beside the history."""

    estimator: "Estimator"
    order: int
    vocabulary: int  # V
    conventions: Conventions
    number: Callable[[Any], Number]  # Fraction or float
    parameters: dict[str, Any] = field(default_factory=dict)
    fallbacks: set[str] = field(default_factory=set)  # the rules for corner cases that it has used


class Symbol(NamedTuple):
    """How the working writes one argument of a formula."""

    text: str  # it may hold {context}, {ngram} and, for a tuple, {index}
    meaning: str = ""
    as_decimal: bool = False  # 0.75 reads better than 3/4


class Parameter(NamedTuple):
    """A number that `smoothing` may give, as in add-k:0.5."""

    name: str
    symbol: str
    meaning: str
    default: Fraction | None = None
    required: bool = False
    at_most: int | None = None
    below: int | None = None
    may_be_zero: bool = False
    search: tuple[float, float] | None = None  # where tuning looks for it


class Estimator(NamedTuple):
    """An estimator describes itself. Nothing else in the package knows one by its name."""

    name: str
    rule: Callable[[History, Level], Formula | None]
    description: str = ""  # for a worksheet: "Use a bigram model with …"
    backs_off: bool = True  # whether its formulas take `shorter`
    conventions: tuple[str, ...] = ("floor",)  # which of those that affect only some estimators
    parameters: tuple[Parameter, ...] = ()
    weighted: bool = False  # whether it takes a weight for each order
    # Gives more parameters for one order, from its counts and the weights.
    prepare: Callable[[Level, Counts, Sequence[Fraction]], dict[str, Any]] | None = None
    adjusted: bool = False  # whether it runs on Kneser-Ney's counts
    uses_covered: bool = False
    uses_vocabulary: bool = False  # whether V stands in its formula
    smooths: bool = True
    gives_probabilities: bool = True  # and not mere scores
    notation: Mapping[str, Symbol] = {}
    fallbacks: Mapping[str, str] = {}  # what each of its rules for corner cases does

    @property
    def search(self) -> tuple[float, float] | None:
        """Tuning chooses its first parameter."""
        return self.parameters[0].search if self.parameters else None
