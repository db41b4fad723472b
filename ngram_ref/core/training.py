"""From sentences to a model: count them, then put an estimator over the counts."""

from collections.abc import Iterable
from dataclasses import replace

from .conventions import Conventions
from .counts import Counts, count_sentences
from .errors import MAX_ORDER, NgramError, whole_number
from .estimators.additive import MLE
from .estimators.smoothing import Smoothing, parse_smoothing
from .model import Model
from .renamed import RenamedModel
from .settings import Settings
from .text.marker_names import MarkerNames
from .text.markers import MARKERS, as_marker, check_is_list, spelled, unwrapped_sentences
from .tuning import tuned_settings

Sentences = Iterable[Iterable[str]]


class Trainer:
    """Counts text and builds models. A subclass may do either step in a faster way."""

    def count_text(self, sentences: Sentences, settings: Settings) -> Counts:
        """Check the sentences, and count their n-grams as the settings say."""
        text = unwrapped_sentences(sentences)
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
        no_padding = Conventions(start=0, end=0)
        settings = Settings(order, Smoothing(MLE, {}), no_padding)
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

        Below, V is 5 (a, b, c, </s> and <unk>), so P(b | a) = (1 + 1) / (2 + 5).

        >>> train([["a", "b"], ["a", "c"]], smoothing="add-one", exact=True).prob("b", after=["a"])
        Fraction(2, 7)
        """
        order = whole_number("order", order, 1, MAX_ORDER)
        chosen = parse_smoothing(str(smoothing), order, to_tune=tune is not None)
        settings = Settings(order, chosen, Conventions.preset(conventions))

        if settings.conventions.marker_names:
            # Train on <s> and </s>, and wrap the model so that it uses the course's names for them.
            names = MarkerNames.parse(settings.conventions.marker_names)
            if tune is not None:
                tune = names.in_sentences(tune)
            if vocabulary is not None:
                vocabulary = names.in_tokens(vocabulary)
            sentences = names.in_sentences(sentences)
            without_names = replace(settings.conventions, marker_names="")
            model = self.train(sentences, order, smoothing, without_names, exact, tune, vocabulary)
            return RenamedModel(model, names)

        if vocabulary is not None:
            settings = with_vocabulary(settings, vocabulary)
        counts = self.count_text(sentences, settings)
        if tune is not None:
            settings = self.tuned(counts, settings, tune)
        return self.build(counts, settings, exact, precompute=True)

    def tuned(self, counts: Counts, settings: Settings, text: Sentences) -> Settings:
        """Return the settings with the parameters that give held-out text its lowest perplexity."""
        return tuned_settings(lambda trial: self.build(counts, trial), settings, text)


def ignores_unseen_context(smoothing: Smoothing) -> bool:
    """Tell whether this is interpolation with k, which gives 1/V in any context never seen."""
    return smoothing.estimator.weighted and "k" in smoothing.parameters


def check_follows_unseen_context(smoothing: Smoothing, asked: str) -> None:
    """Refuse a value of `unseen_context` that this smoothing would ignore."""
    if ignores_unseen_context(smoothing) and asked != "uniform":
        raise NgramError(
            f"`unseen_context={asked}` does not apply: with k, a context that was never seen "
            "gives every word 1/V. Leave out the k, or use `unseen_context=uniform`."
        )


def with_vocabulary(settings: Settings, tokens: Iterable[str]) -> Settings:
    """Return a copy of the settings with a fixed vocabulary: these tokens, less any markers."""
    check_is_list(tokens)
    words = [word for word in map(spelled, tokens) if as_marker(word) not in MARKERS]
    if not words:
        raise NgramError("`vocabulary` has no words. List at least one.")
    if settings.conventions.min_count > 1:
        raise NgramError("`vocabulary` and `min_count` both choose the words. Leave one out.")
    distinct = tuple(dict.fromkeys(words))
    return replace(settings, vocabulary=distinct)


# The functions that a user calls, as in train(sentences, order=2)
train = Trainer().train
count = Trainer().count
