"""From sentences to a model: count them, then put an estimator over the counts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from .conventions import Conventions
from .counts import Counts, count_sentences
from .errors import MAX_ORDER, NgramError, whole_number
from .estimators.additive import ADD_K, MLE
from .estimators.smoothing import ESTIMATORS, Smoothing, parse_smoothing
from .estimators.tuning import best_weights, least
from .model import Model
from .renamed import RenamedModel
from .settings import Settings
from .text.marker_names import MarkerNames
from .text.markers import MARKERS, as_marker, check_is_list, spelled, unwrapped

Sentences = Iterable[Iterable[str]]


class Trainer:
    """Counts text and builds models. A subclass may do either step in a faster way."""

    def count_text(self, sentences: Sentences, settings: Settings) -> Counts:
        check_is_list(sentences)
        text = [unwrapped(each, f"Sentence {n}") for n, each in enumerate(sentences, 1)]
        if not any(text):
            raise NgramError("The corpus is empty. Give at least one sentence with a word in it.")
        return count_sentences(text, settings.order, settings.conventions, settings.vocabulary)

    def build(
        self, counts: Counts, settings: Settings, exact: bool = False, precompute: bool = False
    ) -> Model:
        """Put the estimator over the counts. The plain model has nothing to precompute."""
        return Model(counts, settings, exact)

    def count(self, sentences: Sentences, order: int = 2) -> Counts:
        """Count the n-grams of every order up to this one, within each sentence and unpadded."""
        order = whole_number("order", order, 1, MAX_ORDER)
        settings = Settings(order, Smoothing(MLE, {}), Conventions(start=0, end=0))
        return self.count_text(sentences, settings)

    def train(
        self,
        sentences: Sentences,
        order: int = 2,
        smoothing: str = "mle",
        conventions: str | Conventions = "standard",
        exact: bool = False,
        tune: Sentences | None = None,
        vocabulary: Iterable[str] | None = None,
    ) -> Model:
        """Estimate a model. With `exact` it computes in fractions; `tune` is held-out text.

        >>> train([["a", "b"], ["a", "c"]], smoothing="add-one", exact=True).prob("b", after=["a"])
        Fraction(2, 7)
        """
        order = whole_number("order", order, 1, MAX_ORDER)
        chosen = parse_smoothing(str(smoothing), order, tune is not None)
        settings = Settings(order, chosen, Conventions.preset(conventions))
        if settings.conventions.marker_names:
            names = MarkerNames.parse(settings.conventions.marker_names)
            ours = replace(settings.conventions, marker_names="")
            tune = None if tune is None else names.in_sentences(tune)
            words = None if vocabulary is None else names.in_tokens(vocabulary)
            model = self.train(
                names.in_sentences(sentences), order, smoothing, ours, exact, tune, words
            )
            return RenamedModel(model, names)
        settings = settings if vocabulary is None else with_vocabulary(settings, vocabulary)
        counts = self.count_text(sentences, settings)
        return self.build(
            counts,
            settings if tune is None else self.tuned(counts, settings, tune),
            exact,
            precompute=True,
        )

    def tuned(self, counts: Counts, settings: Settings, text: Sentences) -> Settings:
        """With the parameters that give the held-out text its lowest perplexity."""
        check_is_list(text)
        held_out = [unwrapped(each, f"Held-out sentence {n}") for n, each in enumerate(text, 1)]
        if not any(held_out):
            raise NgramError("The held-out text is empty. Give at least one sentence.")
        estimator, parameters, weights = settings.smoothing
        if estimator.weighted:
            weights = best_weights(weights, self._frequencies(counts, settings, held_out).items())
            return replace(settings, smoothing=Smoothing(estimator, parameters, weights))
        if not (search := estimator.search):
            tunable = [name for name, each in ESTIMATORS.items() if each.weighted or each.search]
            raise NgramError(
                f"{estimator.name} has nothing that `tune` can choose. Use {', '.join(tunable)}."
            )

        def trying(value: float | Fraction) -> Settings:
            changed = parameters | {estimator.parameters[0].name: Fraction(value)}
            return replace(settings, smoothing=Smoothing(estimator, changed))

        likelihood = self.build(counts, trying(search[0])).likelihood(held_out)
        return trying(least(lambda x: -likelihood(self.build(counts, trying(x))), *search))

    def _frequencies(
        self, counts: Counts, settings: Settings, held_out: list[list[str]]
    ) -> Counter[tuple[float, ...]]:
        """Count the events with each list of estimates: 1/V, then each order's frequency."""
        k = settings.smoothing.parameters
        plain = self.build(counts, replace(settings, smoothing=Smoothing(ADD_K if k else MLE, k)))
        events = Counter(plain.text_ngrams(held_out))
        endings = list({ngram[cut:] for ngram in events for cut in range(len(ngram))})
        estimates = dict(zip(endings, map(float, plain.probabilities(endings))))
        if settings.conventions.unseen_context == "pass" and not k:
            seen = {context: plain.context_count(context) for context in {n[:-1] for n in endings}}
            estimates = {ngram: p for ngram, p in estimates.items() if seen[ngram[:-1]]}
        found: Counter[tuple[float, ...]] = Counter()
        for ngram, times in events.items():
            used = (ngram[-length:] for length in range(1, len(ngram) + 1))
            found[(1 / plain.vocabulary_size, *(estimates[n] for n in used if n in estimates))] += (
                times
            )
        return found


def ignores_unseen_context(smoothing: Smoothing) -> bool:
    """With k, each order that is interpolated gives 1/V in a context that was never seen."""
    return smoothing.estimator.weighted and "k" in smoothing.parameters


def check_follows_unseen_context(smoothing: Smoothing, asked: str) -> None:
    if ignores_unseen_context(smoothing) and asked != "uniform":
        raise NgramError(
            f"`unseen_context={asked}` does not apply: with k, a context that was never seen "
            "gives every word 1/V. Leave out the k, or use `unseen_context=uniform`."
        )


def with_vocabulary(settings: Settings, tokens: Iterable[str]) -> Settings:
    check_is_list(tokens)
    words = tuple(dict.fromkeys(w for w in map(spelled, tokens) if as_marker(w) not in MARKERS))
    if not words:
        raise NgramError("`vocabulary` has no words. List at least one.")
    if settings.conventions.min_count > 1:
        raise NgramError("`vocabulary` and `min_count` both choose the words. Leave one out.")
    return replace(settings, vocabulary=words)


train = Trainer().train
count = Trainer().count
