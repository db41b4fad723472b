"""The working behind a number, level by level. It runs the estimator's own formulas."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from ..arithmetic import printable
from ..counting.scoring import Formula, Step
from ..given import Mixture, given
from ..labels import conditional, label
from ..model import Model
from ..report import Expression
from ..results import Evaluation, Factor, Score
from ..smoothing.additive import mle
from ..smoothing.interpolated import interpolated, weight_lost
from ..smoothing.parts import nothing, pass_down
from ..text.markers import START
from ..training import CountedModel
from .terms import Term, on_terms

Ngram = tuple[str, ...]
MOST_EVENTS = 20  # of a perplexity, whose working is shown

# Each formula's argument: its symbol in the textbooks, and what it means.
SYMBOLS = {
    "count": ("{c}({ngram})", ""),
    "listed": ("listed({ngram})", "listed(h w) is the probability that the source gives."),
    "total": ("{c}({context})", ""),
    "types": ("T({context})", "T(h) is the number of distinct words seen after h."),
    "vocabulary": ("V", "V is the size of the vocabulary."),
    "k": ("K", ""),
    "a": ("A", "A is the fixed penalty for backing off."),
    "discount": ("D", "D is the discount."),
    "d": (
        "D{index}",
        "D1, D2 and D3 are this order's discounts for counts of 1, 2, and 3 or more.",
    ),
    "n1": (
        "N1({context})",
        "N1, N2 and N3 count the words seen after h 1, 2, and 3 or more times.",
    ),
    "n2": ("N2({context})", ""),
    "n3": ("N3({context})", ""),
    "ratio": ("d{index}", "d1 to d5 are the Good-Turing ratios; for larger counts, d6 is 1."),
    "kept": ("kept({context})", "kept(h) is the probability that the words seen after h keep."),
    "covered": (
        "covered({context})",
        "covered(h) is the probability of those words one order down.",
    ),
    "backoff": ("backoff({context})", "backoff(h) is the weight that the source gives, or else 1."),
}
_ADJUSTED = (
    "a(h w) is the adjusted count: how many distinct words precede h w. The top order, and an "
    f"n-gram that starts with {START}, keep their plain counts. a(h) is its sum over w."
)
_UNSEEN = {
    nothing: "The context was never seen: its count is 0, so there is nothing to divide by.",
    pass_down: "The context was never seen, so it passes everything to the shorter one.",
}


class Level(NamedTuple):
    name: str
    term: Term
    remark: str = ""
    legend: tuple[str, ...] = ()

    def fields(self) -> dict[str, Any]:
        formula, numbers = (Expression("", e) for e in (self.term.symbols, self.term.numbers))
        return {"name": self.name, "formula": formula, "numbers": numbers, "value": self.term.value}


def working(
    model: Model, ngrams: Sequence[Ngram], kind: str, evaluation: Evaluation | None = None
) -> list[Level]:
    """Every level of each n-gram, the shortest context first, then how they are combined."""
    shown = ngrams[:MOST_EVENTS] if evaluation else ngrams
    chains = {ngram: _levels(model, ngram) for ngram in dict.fromkeys(shown)}
    levels = list({level.name: level for chain in chains.values() for level in chain}.values())
    factors = [chains[ngram][-1] for ngram in shown]
    if evaluation:
        return [*levels, _perplexity(factors, evaluation)]
    return [*levels, _product(factors)] if kind == "product" else levels


def _levels(model: Model, ngram: Ngram) -> list[Level]:
    name = "P" if model.gives_probabilities else "S"
    if ngram[-1] == START and START not in model.markers:
        return [
            Level(conditional(ngram, name), Term(Fraction(0), 0), f"{START} is never predicted.")
        ]
    steps = model.steps(len(ngram))
    lower = Term(model.uniform, "1/V")
    if isinstance(model, CountedModel) and model.smoothing.name == "interpolated":
        return list(_interpolation(model, steps, ngram, lower))
    levels: list[Level] = []
    for step in steps:
        suffix = ngram[-step.table.order :]
        level = _level(
            model, step, suffix, *step.choice(model.packing.context(ngram[:-1])), lower, name
        )
        if not _mentions(level.term.symbols, lower.symbols):
            levels.clear()  # the shorter contexts play no part
        levels.append(level)
        lower = _named(level)
    return levels


def _level(
    model: Model,
    step: Step,
    ngram: Ngram,
    formula: Formula,
    numbers: tuple[Any, ...],
    lower: Term,
    name: str,
) -> Level:
    count, name = step.table.get(model.packing.pack(ngram)), conditional(ngram, name)
    if formula is nothing or (formula is given and count is None):
        return Level(name, Term(0 * model.uniform, 0), _UNSEEN.get(formula, "It is not listed."))
    adjusted = isinstance(model, CountedModel) and model.smoothing.estimator.adjusted
    adjusted = adjusted and len(ngram) < model.order
    parts = {"c": "a" if adjusted else "c", "ngram": label(ngram), "context": label(ngram[:-1])}
    meanings: list[tuple[str, str]] = []

    def term(argument: str, value: Any, index: int = 0) -> Any:
        if isinstance(value, tuple):
            return tuple(term(argument, each, index) for index, each in enumerate(value))
        symbol, meaning = SYMBOLS.get(argument, (argument, ""))
        symbol = symbol.format(index=index, **parts).replace("c()", "N").replace("()", "(·)")
        meanings.append((symbol, meaning))
        return None if value is None else Term(value, symbol, _as_typed(argument, value))

    first, _, *rest = formula.__code__.co_varnames[: formula.__code__.co_argcount]
    result = on_terms(formula)(term(first, count), lower, *map(term, rest, numbers))
    if len(numbers) and isinstance(numbers[0], Fraction):
        result.value = formula(count, lower.value, *numbers)  # the same, but left as written
    if result is lower:
        result = Term(lower.value, lower.symbols, lower.numbers)
    legend = [meaning for symbol, meaning in meanings if _mentions(result.symbols, symbol)]
    legend = [_ADJUSTED] * adjusted + list(filter(None, legend))
    return Level(name, result, _UNSEEN.get(formula, ""), tuple(legend))


def _as_typed(argument: str, value: Any) -> Any:
    """A parameter reads best as it was typed: 0.75, not 3/4."""
    if argument not in ("k", "a", "discount", "d", "weight") or not isinstance(value, Fraction):
        return value
    return float(value) if Fraction(f"{float(value):.6g}") == value else value


def _named(level: Level) -> Term:
    return Term(level.term.value, level.name)


def _mentions(expression: object, part: object) -> bool:
    operands = expression.operands if isinstance(expression, Expression) else ()
    return expression == part or any(_mentions(each, part) for each in operands)


def _interpolation(
    model: CountedModel, steps: list[Step], ngram: Ngram, uniform: Term
) -> Iterator[Level]:
    """The textbooks' flat sum. Its weights are those that the recursion gives each order."""
    terms, left = [], Fraction(1)
    for step in reversed(steps):
        order, (formula, numbers) = step.table.order, step.choice(model.packing.context(ngram[:-1]))
        if formula is interpolated:
            level = _level(model, step, ngram[-order:], mle, numbers[:1], uniform, "f")
        else:
            fate = "is lost" if formula is weight_lost else "passes to the lower orders"
            remark = f"The context was never seen, so its weight {fate}."
            level = Level(conditional(ngram[-order:], "f"), Term(Fraction(0), 0), remark)
        yield level
        if formula is not pass_down:
            terms.append(_weight(order, left * numbers[-1]) * _named(level))
            left *= 1 - numbers[-1]
    terms += [_weight(0, left) * uniform] if left else []
    meaning = (
        "f is the relative frequency. λ is each order's weight, scaled up in proportion where a "
        "higher order has passed its weight down."
    )
    yield Level(conditional(ngram), reduce(add, terms), legend=(meaning,))


def _weight(order: int, value: Fraction) -> Term:
    return Term(value, f"λ{order}", _as_typed("weight", value))


def _product(factors: list[Level]) -> Level:
    value = Score([Factor((), level.term.value) for level in factors]).magnitude
    names, values = [f.name for f in factors], [f.term.value for f in factors]
    term = Term(value, Expression("×", *names), Expression("×", *values))
    return Level(f"{factors[0].name[0]}(sentence)", term)


def _perplexity(factors: list[Level], evaluation: Evaluation) -> Level:
    if len(factors) == evaluation.events:
        product = _product(factors).term
        symbols = Expression("^", product.symbols, Expression("/", "−1", "N"))
        numbers = Expression("^", product.numbers, Expression("/", "−1", evaluation.length))
        return Level("perplexity", Term(evaluation.perplexity, symbols, numbers))
    symbols = Expression("^", 10, Expression("/", "−Σ log10 P", "N"))
    numbers = Expression("^", 10, Expression("/", -evaluation.log10, evaluation.length))
    remark = f"Those are the first {len(factors)} of {evaluation.events:,} events. Over them all:"
    return Level("perplexity", Term(evaluation.perplexity, symbols, numbers), remark)


def marginal_level(mixture: Mixture) -> Level:
    parts = list(enumerate(zip(mixture.priors, mixture.scores), 1))
    symbols = [Expression("×", f"P(model {i})", f"P(sentence | model {i})") for i, _ in parts]
    numbers = [Expression("×", prior, score.magnitude) for _, (prior, score) in parts]
    value = printable(mixture.probability)
    return Level("P(sentence)", Term(value, Expression("+", *symbols), Expression("+", *numbers)))
