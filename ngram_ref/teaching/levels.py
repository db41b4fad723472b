"""One n-gram's working, level by level. It runs the estimator's own formulas on symbols."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, NamedTuple

from ..counting.scoring import Choice, Step
from ..given import given
from ..lab import Ngram
from ..labels import conditional
from ..model import Model
from ..report import Expression
from ..smoothing.additive import mle
from ..smoothing.interpolated import interpolated, weight_lost
from ..smoothing.parts import nothing, pass_down
from ..text.markers import START
from ..training import CountedModel
from .notation import ADJUSTED, MEANINGS, as_typed, symbol
from .terms import Term, on_terms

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


def levels_of(model: Model, ngram: Ngram) -> list[Level]:
    """The shortest context first."""
    name = model.symbol
    if ngram[-1] == START and START not in model.markers:
        return [
            Level(conditional(ngram, name), Term(Fraction(0), 0), f"{START} is never predicted.")
        ]
    context = model.packing.context(ngram[:-1])
    steps = {step: step.choice(context) for step in model.steps(len(ngram))}
    lower = Term(model.uniform, "1/V")
    if isinstance(model, CountedModel) and model.smoothing.name == "interpolated":
        return list(_interpolation(model, steps, ngram, lower))
    levels: list[Level] = []
    for step, choice in steps.items():
        level = _level(model, step, ngram[-step.table.order :], choice, lower, name)
        if not _mentions(level.term.symbols, lower.symbols):
            levels.clear()  # the shorter contexts play no part
        levels.append(level)
        lower = _named(level)
    return levels


def _level(model: Model, step: Step, ngram: Ngram, choice: Choice, lower: Term, name: str) -> Level:
    formula, numbers = choice
    count, name = step.table.get(model.packing.pack(ngram)), conditional(ngram, name)
    if formula is nothing or (formula is given and count is None):
        return Level(name, Term(0 * model.uniform, 0), _UNSEEN.get(formula, "It is not listed."))
    adjusted = isinstance(model, CountedModel) and model.smoothing.estimator.adjusted
    adjusted = adjusted and len(ngram) < model.order
    meanings: list[tuple[str, str]] = []

    def term(argument: str, value: Any, index: int = 0) -> Any:
        if isinstance(value, tuple):
            return tuple(term(argument, each, index) for index, each in enumerate(value))
        written = symbol(argument, ngram, index, adjusted)
        meanings.append((written, MEANINGS.get(argument, "")))
        return None if value is None else Term(value, written, as_typed(argument, value))

    first, _, *rest = formula.__code__.co_varnames[: formula.__code__.co_argcount]
    result = on_terms(formula)(term(first, count), lower, *map(term, rest, numbers))
    result.value = formula(count, lower.value, *numbers)  # the same, but not reduced
    legend = [meaning for written, meaning in meanings if _mentions(result.symbols, written)]
    legend = [ADJUSTED] * adjusted + list(filter(None, legend))
    return Level(name, result, _UNSEEN.get(formula, ""), tuple(legend))


def _named(level: Level) -> Term:
    return Term(level.term.value, level.name)


def _mentions(expression: object, part: object) -> bool:
    operands = expression.operands if isinstance(expression, Expression) else ()
    return expression == part or any(_mentions(each, part) for each in operands)


def _interpolation(
    model: CountedModel, steps: dict[Step, Choice], ngram: Ngram, uniform: Term
) -> Iterator[Level]:
    """The textbooks' flat sum. Its weights are those that the recursion gives each order."""
    terms, left = [], Fraction(1)
    for step, (formula, numbers) in reversed(steps.items()):
        order = step.table.order
        if formula is interpolated:
            level = _level(model, step, ngram[-order:], (mle, numbers[:1]), uniform, "f")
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
    return Term(value, f"λ{order}", as_typed("weight", value))
