"""The chain rule with no Markov assumption: each word given every word before it, unsmoothed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..core.arithmetic import as_written
from ..core.counts import padded
from ..core.errors import MAX_CHAIN_RULE_TOKENS, NgramError
from ..core.model import Model
from ..core.results import Factor, Score
from ..core.text.markers import START, UNKNOWN


def chain_rule(model: Model, corpus: Iterable[list[str]], sentence: Sequence[str]) -> Score:
    if len(sentence) > MAX_CHAIN_RULE_TOKENS:
        raise NgramError(f"`chain_rule` takes at most {MAX_CHAIN_RULE_TOKENS:,} tokens.")
    starts, ends = model.settings.padding

    def known(words: Iterable[str]) -> tuple[str, ...]:
        tokens = [word if word in model.counts.words else UNKNOWN for word in words]
        return padded(tokens, 0, ends)

    # A place is a sentence of the corpus and an index in it that follows the history so far.
    places: list[tuple[tuple[str, ...], int]] = []
    for tokens in map(known, corpus):
        if starts:  # the history begins with <s>, so it matches only at the start
            places.append((tokens, 0))
        else:
            places += [(tokens, at) for at in range(len(tokens))]
    history = (START,) * starts
    factors = []
    for token, word in zip(padded(sentence, 0, ends), known(sentence)):
        if model.settings.conventions.denominator == "continuations":
            places = [(tokens, at) for tokens, at in places if at < len(tokens)]
        total = len(places)
        places = [(tokens, at + 1) for tokens, at in places if tokens[at : at + 1] == (word,)]
        history += (token,)
        estimate = len(places) / as_written(Fraction(total)) if total else Fraction(0)
        factors.append(Factor(history, estimate))
    return Score(factors)
