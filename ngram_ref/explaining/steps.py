"""One n-gram's working, step by step. It runs the estimator's own formulas on symbols."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from inspect import signature
from operator import add
from typing import Any, NamedTuple

from ..core.estimators.additive import add_k, mle
from ..core.estimators.estimator import Estimator, Formula, Symbol
from ..core.estimators.interpolated import weights_of
from ..core.model import Model, Step
from ..core.text.display import conditional, label
from ..core.text.markers import START, Ngram
from ..reports.blocks import Expression
from .terms import Term

_NOTATION = {
    "count": Symbol("{c}({ngram})", "c(…) is a count in the corpus."),
    "total": Symbol("{c}({context})"),
    "types": Symbol("T({context})", "T(h) is the number of distinct words seen after h."),
    "vocabulary": Symbol("V", "V is the size of the vocabulary."),
}
_ADJUSTED = (
    "a(h w) is the adjusted count: how many distinct words precede h w. The top order, and an "
    "n-gram that starts with <s>, keep their plain counts. a(h) is its sum over w."
)


class Line(NamedTuple):
    """One equation of the working."""

    name: str
    term: Term
    remark: str = ""
    legend: tuple[str, ...] = ()

    def fields(self) -> dict[str, Any]:
        formula, numbers = (Expression("", e) for e in (self.term.symbols, self.term.numbers))
        return {"name": self.name, "formula": formula, "numbers": numbers, "value": self.term.value}

    def by_name(self) -> Term:
        return Term(self.term.value, self.name)


def letter_of(model: Model) -> str:
    return "P" if model.settings.smoothing.estimator.gives_probabilities else "S"


def lines_of(model: Model, ngram: Ngram) -> list[Line]:
    """The shortest context first."""
    letter = letter_of(model)
    if ngram[-1] == START and START not in model.markers:
        return [_zero(conditional(ngram, letter), f"{START} is never predicted.")]
    shorter = Term(Fraction(1, model.vocabulary_size), "1/V")
    if model.settings.smoothing.weights:
        return list(_weighted_sum(model, ngram, shorter))
    lines: list[Line] = []
    for count, step in model.steps(ngram):
        line = _line(model, step, ngram[-step.level.order :], count, shorter, letter)
        if not _mentions(line.term.symbols, shorter.symbols):
            lines.clear()  # the shorter contexts play no part
        lines.append(line)
        shorter = line.by_name()
    return lines


def _zero(name: str, remark: str) -> Line:
    return Line(name, Term(Fraction(0), 0), remark)


def _line(model: Model, step: Step, ngram: Ngram, count: Any, shorter: Term, letter: str) -> Line:
    formula, estimator, name = step.formula, step.level.estimator, conditional(ngram, letter)
    is_adjusted = model.settings.smoothing.estimator.adjusted and len(ngram) < model.order
    if formula is None and not estimator.backs_off:
        return _zero(name, "The context was never seen, so there is no count to divide by.")
    if formula is None:
        remark = "The context was never seen, so it passes everything to the shorter one."
        return Line(name, shorter, remark, (_ADJUSTED,) * is_adjusted)
    meanings: dict[str, str] = {}

    def term(argument: str, value: Any, index: int = 0) -> Any:
        if isinstance(value, tuple):
            return tuple(term(argument, each, place) for place, each in enumerate(value))
        text, meaning, as_decimal = _notation(estimator).get(argument, Symbol(argument))
        words = {"ngram": label(ngram), "context": label(ngram[:-1]) or "·", "index": index}
        written = text.format(c="a" if is_adjusted else "c", **words)
        written = "N" if written == "c(·)" and argument == "total" else written
        meanings[written] = meaning
        return None if value is None else Term(value, written, _shown(value, as_decimal))

    first = next(iter(signature(formula.func).parameters))
    numbers = {argument: term(argument, value) for argument, value in formula.keywords.items()}
    below = [shorter] * estimator.backs_off
    result: object = formula.func(term(first, count), *below, **numbers)
    value = formula(count, *[each.value for each in below])  # the same, but not reduced
    if not isinstance(result, Term):
        return Line(name, Term(value, result), "" if count else "It is not listed.")
    result.value = value
    legend = [text for written, text in meanings.items() if _mentions(result.symbols, written)]
    return Line(name, result, "", (*[_ADJUSTED] * is_adjusted, *filter(None, legend)))


def _notation(estimator: Estimator) -> dict[str, Symbol]:
    parameters = {p.name: Symbol(p.symbol, p.meaning, True) for p in estimator.parameters}
    return {**_NOTATION, **parameters, **estimator.notation}


def _shown(value: Any, as_decimal: bool) -> Any:
    is_short = as_decimal and Fraction(f"{float(value):.6g}") == value
    return float(value) if is_short else value


def _mentions(expression: object, part: object) -> bool:
    operands = expression.operands if isinstance(expression, Expression) else ()
    return expression == part or any(_mentions(each, part) for each in operands)


def _weighted_sum(model: Model, ngram: Ngram, uniform: Term) -> Iterator[Line]:
    """The textbooks' flat sum. Its weights are those that the recursion gives each order."""
    used, shares = {0: uniform}, [Fraction(1)]
    lines = []
    for count, step in model.steps(ngram):
        order, formula = step.level.order, step.formula
        name = conditional(ngram[-order:], "f")
        if formula and ("k" in step.level.parameters or model.context_count(ngram[-order:-1])):
            numbers = {key: value for key, value in formula.keywords.items() if key != "share"}
            own: Formula = partial(add_k, **numbers) if "k" in numbers else partial(mle, **numbers)
            alone = step.level.estimator._replace(backs_off=False)
            own_step = Step(step.followers, own, replace(step.level, estimator=alone))
            lines.append(_line(model, own_step, ngram[-order:], count, uniform, "f"))
        elif formula and "k" in formula.keywords:
            lines.append(Line(name, uniform, "The context was never seen."))
        else:
            fate = "is lost" if formula else "passes to the lower orders"
            remark = f"The context was never seen, so its weight {fate}."
            lines.append(_zero(name, remark))
        if formula:
            used[order] = lines[-1].by_name()
            shares.append(formula.keywords["share"])
    yield from reversed(lines)
    terms = [
        Term(weight, f"λ{order}", _shown(weight, True)) * estimate
        for (order, estimate), weight in zip(used.items(), weights_of(shares))
        if weight or order
    ]
    meaning = (
        "f is one order's own estimate. λ is each order's weight, scaled up in proportion where a "
        "higher order has passed its weight down."
    )
    yield Line(conditional(ngram), reduce(add, reversed(terms)), legend=(meaning,))
