"""A language model: P(word | context), and all that follows from it."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, compress, dropwhile, islice
from typing import Any, NamedTuple

from .arithmetic import Number, add_up, likeliest_first
from .counts import Counts, padded, run_together
from .errors import MAX_GENERATED_WORDS, NgramError, whole_number
from .estimators.additive import MLE
from .estimators.estimator import Formula, History, Level
from .results import Evaluation, Events, Factor, Predictions, Score
from .settings import Settings
from .text.markers import (
    END,
    MARKERS,
    SPELLINGS,
    START,
    UNKNOWN,
    Ngram,
    as_marker,
    check_is_list,
    spelled,
    unwrapped,
    with_own_markers,
)

Listed = tuple[list[str], list[Number], list[Number]]


class Step(NamedTuple):
    """One context's part in the recursion."""

    followers: Mapping[str, Any]  # each word's count after it
    formula: Formula | None  # None if it has nothing to go on
    level: Level


class Model:
    """Get one from `train` or `load_arpa`. A query never changes it."""

    def __init__(self, counts: Counts, settings: Settings, exact: bool = False) -> None:
        self.counts, self.settings, self.order = counts, settings, settings.order
        self._estimator, self._conventions = settings.smoothing.estimator, settings.conventions
        self._starts, self._ends = self._conventions.padding(self.order)
        self.markers = self._counted_markers()
        self.vocabulary_size = self._conventions.vocab_size or len(counts.words) + len(self.markers)
        self._number = Fraction if exact else float
        self._uniform: Number = self._number(1) / self.vocabulary_size
        if self._estimator.adjusted:
            self._used = counts.adjusted
        else:
            self._used = counts if START in self.markers else counts.without_start
        self._levels: dict[int, Level] = {}
        self._steps: dict[Ngram, Step] = {}

    def _counted_markers(self) -> tuple[str, ...]:
        """V counts the markers asked for, if the padding has them; and <unk> if the text has."""
        asked = self._conventions.markers
        start = (START,) if "start" in asked and self._starts else ()
        end = (END,) if "end" in asked and self._ends else ()
        has_unknown = "unk" in asked or self.settings.replaces_words or (UNKNOWN,) in self.counts
        return (*start, *end, UNKNOWN) if has_unknown else (*start, *end)

    # ---- One probability

    def prob(self, word: str, after: Iterable[str] = ()) -> Number:
        """P(word | after). `<s>` at the start of `after` means the start of a sentence."""
        if spelled(word) not in self.counts.words:
            word = as_marker(word)
        return self._number(self.probabilities([(*self.context(after), word)])[0])

    def context(self, after: Iterable[str]) -> Ngram:
        """The context that the model sees: padded as the conventions pad, and cut to its order."""
        check_is_list(after)
        words = [spelled(token) for token in after]
        if words and SPELLINGS.get(words[0].lower()) == START:
            words = [*[START] * self._starts, *dropwhile(lambda w: as_marker(w) == START, words)]
        return tuple(words[max(len(words) - self.order + 1, 0) :])

    def probabilities(self, ngrams: Iterable[Ngram]) -> list[Number]:
        """For each n-gram, the probability of its last word after the others."""
        known = (tuple(map(self._known, ngram)) for ngram in ngrams)
        return [self._estimate(ngram[-1], ngram[:-1]) for ngram in known]

    def _known(self, token: str) -> str:
        """A word outside the vocabulary is read as <unk>."""
        return token if token in self.counts.words or token in MARKERS else UNKNOWN

    def _estimate(self, word: str, context: Ngram) -> Number:
        """The one recursion: each context refines the estimate of the next shorter one."""
        if word == START and START not in self.markers:
            return self._number(0)
        followers, formula, level = self._step(context)
        if not level.estimator.backs_off:
            return formula(followers[word]) if formula else self._number(0)
        shorter = self._estimate(word, context[1:]) if context else self._uniform
        return formula(followers[word], shorter) if formula else shorter

    def _step(self, context: Ngram) -> Step:
        """Find what followed the context, and let the estimator's rule fill in its formula."""
        if context not in self._steps:
            level, followers = self._level(len(context) + 1), self._used.after(context)
            counts = list(followers.values())
            total = self._number(self._total(context, counts))
            covered = self._covered(context, followers) if level.estimator.uses_covered else 0
            formula = level.estimator.rule(History(counts, len(counts), total, covered), level)
            self._steps[context] = Step(followers, formula, level)
        return self._steps[context]

    def _total(self, context: Ngram, counts: Iterable[int]) -> int:
        """c(h). The two ways to count it differ where h can end a sentence."""
        if not context or self._conventions.denominator == "continuations":
            return sum(counts)
        return self.counts[context] if "denominator" in self._estimator.conventions else sum(counts)

    def _covered(self, context: Ngram, words: Iterable[str]) -> Number:
        """How much probability the shorter context gives these words."""
        return add_up([self._estimate(w, context[1:]) if context else self._uniform for w in words])

    def _level(self, order: int) -> Level:
        """The estimator at one order, with its parameters as this model's kind of number."""
        if order not in self._levels:
            estimator, given, weights = self.settings.smoothing
            no_floor = "floor" in estimator.conventions and self._conventions.floor == "none"
            if order == 1 and (no_floor or not estimator.gives_probabilities):
                estimator = MLE
            level = Level(estimator, order, self.vocabulary_size, self._conventions, self._number)
            level.parameters.update({name: self._number(value) for name, value in given.items()})
            if estimator.prepare:
                level.parameters |= estimator.prepare(level, self._used, weights)
            self._levels[order] = level
        return self._levels[order]

    # ---- Sentences

    def ngrams(self, sentence: Iterable[str], fragment: bool = False) -> list[Ngram]:
        """Each token that a sentence asks the model to predict, after its context."""
        if not fragment:
            return self._windows(padded(unwrapped(sentence), self._starts, self._ends))
        tokens = with_own_markers(sentence)
        predicts_start = self.order == 1 and START in self.markers
        return [(token,) for token in tokens] if predicts_start else self._windows(tokens)

    def text_ngrams(self, sentences: Iterable[Iterable[str]]) -> Iterator[Ngram]:
        return (ngram for tokens in self._padded(sentences) for ngram in self._windows(tokens))

    def _padded(self, sentences: Iterable[Iterable[str]]) -> list[Ngram]:
        text = (unwrapped(each, f"Sentence {n}") for n, each in enumerate(sentences, 1))
        sequences = [padded(words, self._starts, self._ends) for words in text if words]
        return run_together(sequences) if self._conventions.boundaries == "cross" else sequences

    def _windows(self, tokens: Ngram) -> list[Ngram]:
        first = self.order - 1 if self._conventions.first_words == "skip" else 0
        places = (place for place in range(first, len(tokens)) if tokens[place] != START)
        return [tokens[max(place - self.order + 1, 0) : place + 1] for place in places]

    def score(self, sentence: Iterable[str], fragment: bool = False) -> Score:
        """A sentence's probability, factor by factor. A `fragment` gets no padding."""
        ngrams = self.ngrams(sentence, fragment)
        return Score(list(map(Factor, ngrams, self.probabilities(ngrams))))

    def log10_scores(self, sentences: Iterable[Iterable[str]]) -> list[float]:
        """The logarithm of each sentence's probability."""
        check_is_list(sentences)
        return [self.score(words).log10 for words in sentences]

    def perplexity(self, sentences: Iterable[Iterable[str]]) -> float:
        return self.evaluate(sentences).perplexity

    def evaluate(self, sentences: Iterable[Iterable[str]]) -> Evaluation:
        """Perplexity on held-out sentences, with the figures behind it."""
        if not self._estimator.gives_probabilities:
            raise NgramError(
                f"{self._estimator.name} gives scores, not probabilities, so it has no perplexity. "
                "Use another estimator, such as katz."
            )
        check_is_list(sentences)
        events = self._events(sentences)
        length = sum(events.times)
        if self._conventions.per == "words":
            length -= sum(compress(events.times, events.ending))
        if not length:
            raise NgramError("The held-out text has no word to predict. Give more text.")
        starts = events.sequences * self._starts
        return Evaluation(events, length + starts if self._conventions.per == "padded" else length)

    def _events(self, sentences: Iterable[Iterable[str]]) -> Events:
        text = self._padded(sentences)
        times = Counter(ngram for tokens in text for ngram in self._windows(tokens))
        words = [self._known(ngram[-1]) for ngram in times]
        unknown, ending = map(UNKNOWN.__eq__, words), map(END.__eq__, words)
        return Events(self.probabilities(times), list(times.values()), unknown, ending, len(text))

    def likelihood(self, sentences: list[list[str]]) -> Callable[["Model"], float]:
        """For tuning: a text's log10 under any model that differs from this in its parameter.

        Events of probability zero are left out, since no parameter changes them.
        """
        return lambda model: model.evaluate(sentences).log10_without_zeros

    # ---- The next word

    def predict(self, after: Iterable[str] = (), top: int = 5, prefix: str = "") -> Predictions:
        """The likeliest next words: never <s>, <unk> or a word of probability zero."""
        context = tuple(map(self._known, self.context(after)))
        ranking = (pair for pair in self._ranking(context) if pair[0].startswith(str(prefix)))
        return Predictions(islice(ranking, whole_number("top", top, 1)))

    def generate(
        self,
        after: Iterable[str] = (),
        seed: int | None = None,
        greedy: bool = False,
        max_words: int = 50,
    ) -> list[str]:
        """Continue a text, or start a sentence. Stops at </s>, or where no word can follow."""
        max_words = whole_number("max_words", max_words, 1, MAX_GENERATED_WORDS)
        check_is_list(after)
        opening = [END] if self._conventions.boundaries == "cross" and self._ends else [START]
        context = tuple(map(self._known, self.context(list(after) or opening)))
        draw = random.Random(seed).random  # the one method that is stable across Python versions
        words: list[str] = []
        while len(words) < max_words and words[-1:] != [END]:
            if greedy:
                word, _ = next(self._ranking(context), (None, 0))
            else:
                word = self._sample(context, draw())
            if word is None:
                break
            words.append(word)
            context = (*context, word)[max(len(context) - self.order + 2, 0) :]
        return words

    def _candidates(self) -> list[str]:
        return [*self.counts.words, *[END][: self._ends]]

    def _ranking(self, context: Ngram) -> Iterator[tuple[str, Number]]:
        words = self._candidates()
        if self._conventions.ties == "first-seen":  # after the longest context first
            seen = [w for each in self._contexts(context) for w in self._used.first_seen(each)]
            place = {word: n for n, word in enumerate(dict.fromkeys(seen + words))}
            words.sort(key=place.__getitem__)
        else:
            words.sort()
        possible = [(word, p) for word in words if (p := self._estimate(word, context))]
        return iter(sorted(possible, key=lambda pair: likeliest_first(pair[1])))

    def _sample(self, context: Ngram, chance: float) -> str | None:
        """The word at which the running sum of probabilities, alphabetically, passes chance."""
        words = sorted(self._candidates())
        sums = list(accumulate(float(self._estimate(word, context)) for word in words))
        return next((word for word, total in zip(words, sums) if total > chance * sums[-1]), None)

    # ---- A look inside

    @property
    def vocabulary(self) -> tuple[str, ...]:
        """The words and markers that V counts, in code point order."""
        return tuple(sorted([*self.counts.words, *self.markers]))

    @property
    def fallbacks(self) -> list[tuple[int, str]]:
        """Each order and rule for a corner case that a query has needed so far."""
        return sorted((n, rule) for n, level in self._levels.items() for rule in level.fallbacks)

    def unknown_words(self, tokens: Iterable[str]) -> list[str]:
        words = dict.fromkeys(map(spelled, tokens))
        return [word for word in words if self._known(word) == UNKNOWN != word]

    def count(self, ngram: Ngram) -> int:
        """c(h w), with unknown words as <unk>."""
        is_counted = ngram[-1] != START or START in self.markers
        return self.counts[tuple(map(self._known, ngram))] if is_counted else 0

    def context_count(self, context: Ngram) -> int:
        """c(h), with unknown words as <unk>."""
        counts = self.counts if START in self.markers else self.counts.without_start
        context = tuple(map(self._known, context))
        return self._total(context, counts.after(context).values())

    def steps(self, ngram: Ngram) -> list[tuple[Any, Step]]:
        """The way to an n-gram's probability: its count and formula, from the shortest context."""
        *context, word = map(self._known, ngram)
        steps = map(self._step, reversed(self._contexts(tuple(context))))
        return [(step.followers[word], step) for step in steps]

    def backoffs(self, contexts: Sequence[Ngram]) -> list[Number]:
        """For each context, what a word that it never had gets, as a share of `shorter`."""
        steps, one = map(self._step, contexts), self._number(1)
        return [formula(followers[""], one) if formula else one for followers, formula, _ in steps]

    def listing(self) -> Iterator[Listed]:
        """For each order, as ARPA has them: the n-grams, their probabilities and back-offs."""
        counts = self.counts.without_start
        for order in range(1, self.order + 1):
            ngrams = list(counts.of_order(order) if order > 1 else zip([*MARKERS, *counts.words]))
            backoffs = self.backoffs(ngrams) if order < self.order else []
            yield list(map(" ".join, ngrams)), self.probabilities(ngrams), backoffs

    def _contexts(self, context: Ngram) -> list[Ngram]:
        """The context, and each shorter one that the estimator consults."""
        backs_off = self._estimator.backs_off
        return [context[cut:] for cut in range(len(context) + 1 if backs_off else 1)]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.counts, self.settings, self._number is Fraction)

    def __repr__(self) -> str:
        return f"<Model: order {self.order}, {self.settings.smoothing}, V={self.vocabulary_size}>"
