"""The chain rule with no Markov assumption: each word given every word before it, unsmoothed."""

from collections.abc import Sequence
from fractions import Fraction

from .arithmetic import Ratio
from .counting.lexicon import BREAK
from .errors import NgramError
from .limits import MAX_CHAIN_RULE_TOKENS
from .model import Model
from .results import Factor, Score
from .text.markers import END, START
from .training import CountedModel

NEEDS_A_CORPUS = "--chain-rule counts whole histories, so it needs a corpus as its source."


def chain_rule(model: Model, sentence: Sequence[str]) -> Score:
    if not isinstance(model, CountedModel) or not model.counts.stream:
        raise NgramError(NEEDS_A_CORPUS)
    if len(sentence) > MAX_CHAIN_RULE_TOKENS:
        raise NgramError(f"--chain-rule takes at most {MAX_CHAIN_RULE_TOKENS:,} tokens.")
    stream, id_of = model.counts.stream, model.packing.lexicon.id_of
    history: tuple[str, ...] = (START,) * model.starts
    # The places in the corpus just after the history so far.
    places = [
        place
        for place, word in enumerate(stream)
        if word != BREAK and (not history or place == 0 or stream[place - 1] == BREAK)
    ]
    factors = []
    for word in [*sentence, *[END] * model.ends]:
        if model.conventions.denominator == "continuations":
            places = [place for place in places if stream[place] != BREAK]
        total, wanted = len(places), id_of(word)
        places = [place + 1 for place in places if stream[place] == wanted]
        history += (word,)
        estimate = Ratio.of(Fraction(len(places), total), total) if total else Fraction(0)
        factors.append(Factor(history, estimate))
    return Score(factors)
