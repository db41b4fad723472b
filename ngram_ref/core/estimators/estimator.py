"""The wiring between a formula and the model. To follow model.py, read as far as `Step`.

An estimator has three parts:

1. A *formula* computes P(w | h). __init__.py names its arguments. The model calls every formula
   in the same way: with `count` first, and `shorter` second if the estimator backs off.
2. A *rule* fills in the formula's other arguments, once for each context. It takes them from the
   context's numbers (a `History`) and from the parameters of that order (a `Level`). It returns
   None if the context tells nothing, and then the shorter context decides.
3. An `Estimator` gives the rule a name, and describes it. smoothing.py lists them all.

For example, the rule of KNESER_NEY in discounting.py is `absolute_rule`. For one context it might
return partial(absolute, total=2, types=1, discount=0.75). The model keeps that in a `Step`, and
calls it with each word's `count` and `shorter`.

Formulas are plain arithmetic, so that each runs unchanged on fractions, on floats, and on the
symbols with which --explain shows the working. An ARPA file has one backoff weight for each
context, so export refuses a formula that does not give unseen words a fixed multiple of `shorter`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ..arithmetic import Number
from ..conventions import Conventions
from ..counts import Counts

Formula = partial[Number]  # a formula that lacks only `count` and perhaps `shorter`


class History(NamedTuple):
    """The numbers of one context. "History" is another word for context, and is the h of c(h)."""

    counts: Sequence[int]  # c(h w), for each word w that followed it
    types: int  # T(h): how many different words followed it
    total: Number  # c(h): how often anything followed it
    covered: Number = 0  # the sum of P(w | h′) over those words, if the estimator asks for it


@dataclass
class Level:
    """What all the contexts of one order share: the estimator, V and the parameters."""

    estimator: "Estimator"
    order: int
    vocabulary: int  # V
    conventions: Conventions
    number: Callable[[Any], Number]  # Fraction or float
    parameters: dict[str, Any] = field(default_factory=dict)
    fallbacks: set[str] = field(default_factory=set)  # the corner cases that its rule has met


class Step(NamedTuple):
    """One context, ready for the recursion: its counts, and the formula with its numbers in."""

    followers: Mapping[str, Any]  # the count of each word after the context
    formula: Formula | None  # None if the context tells nothing
    level: Level

    @property
    def backs_off(self) -> bool:
        """Whether the formula takes the shorter context's estimate."""
        return self.level.estimator.backs_off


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
    search: tuple[float, float] | None = None  # the lowest and highest values that tuning tries


class Estimator(NamedTuple):
    """An estimator's rule and its description. Other code reads these fields, never its name."""

    name: str
    rule: Callable[[History, Level], Formula | None]
    description: str = ""  # for a worksheet: "Use …"
    backs_off: bool = True  # whether its formulas take `shorter`
    conventions: tuple[str, ...] = ("floor",)  # which of floor, denominator, unseen_context apply
    parameters: tuple[Parameter, ...] = ()
    weighted: bool = False  # whether it takes a weight for each order
    # Computes more parameters for one order, from its counts and the weights.
    prepare: Callable[[Level, Counts, Sequence[Fraction]], dict[str, Any]] | None = None
    adjusted: bool = False  # whether it runs on Kneser-Ney's counts
    uses_covered: bool = False  # whether its rule needs `History.covered`
    uses_vocabulary: bool = False  # whether V stands in its formula
    smooths: bool = True  # whether an unseen word can get more than zero
    gives_probabilities: bool = True  # False for scores, which need not sum to one
    notation: Mapping[str, Symbol] = {}  # how the working writes its formulas' own arguments
    fallbacks: Mapping[str, str] = {}  # each corner case's name, and what the rule does in it
    details: str = ""  # for a worksheet: all of the method on which courses differ

    @property
    def search(self) -> tuple[float, float] | None:
        """The range in which tuning looks for the first parameter, or None if it cannot."""
        return self.parameters[0].search if self.parameters else None
