"""The working behind a command's number: each n-gram's levels, then how they are combined."""

from collections.abc import Sequence

from ..arithmetic import printable
from ..given import Mixture
from ..lab import Ngram
from ..model import Model
from ..report import Expression
from ..results import Evaluation, Factor, Score
from .levels import Level, levels_of
from .terms import Term

MOST_EVENTS = 20  # of a perplexity, whose working is shown


def working(
    model: Model, ngrams: Sequence[Ngram], is_sentence: bool, evaluation: Evaluation | None = None
) -> list[Level]:
    shown = ngrams[:MOST_EVENTS] if evaluation else ngrams
    chains = {ngram: levels_of(model, ngram) for ngram in dict.fromkeys(shown)}
    levels = list({level.name: level for chain in chains.values() for level in chain}.values())
    factors = [chains[ngram][-1] for ngram in shown]
    if evaluation:
        return [*levels, _perplexity(factors, evaluation)]
    return [*levels, _product(factors)] if is_sentence else levels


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
