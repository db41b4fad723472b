"""The other ways in which a course might have set a question, each told to a student."""

from collections.abc import Container, Iterator
from itertools import combinations

from ..core.conventions import CHOICES, MARKER_NAMES, PRESETS, affecting
from ..core.estimators.additive import ADD_ONE, MLE
from ..core.estimators.smoothing import ESTIMATORS
from ..core.model import Model
from ..core.text.markers import END, START, UNKNOWN
from .causes import Alternative
from .wording import model_name, padding_in_words, what_v_counts

_RARE = ("cross", "uniform")


def model_alternatives(model: Model, offered: Container[str]) -> Iterator[Alternative]:
    """Some do not apply to a model that is listed, or that comes from a table. Trying tells."""
    settings, conventions = model.settings, model.settings.conventions
    yield from _marker_alternatives(model)
    for side, marker, now in zip(("start", "end"), (START, END), settings.padding):
        for size, spelling in sorted({model.order - 1: "n-1", 1: "1", 0: "0"}.items()):
            if size != now:
                theirs, ours = (padding_in_words(each, marker) for each in (size, now))
                text = f"You gave each sentence {theirs}. Here it has {ours}."
                yield Alternative({side: spelling}, text)
    for name in _named_choices(model):
        now = getattr(conventions, name)
        for value, meaning in CHOICES[name].items():
            if name in offered and value != now:
                text = f"You worked as if {meaning}. Here {CHOICES[name][now]}."
                yield Alternative({name: value}, text, 1 + (value in _RARE and name != "floor"))
    if conventions.min_count == 1:
        yield Alternative({"min_count": 2}, f"You made words seen once {UNKNOWN}. Here they stay.")
    else:
        yield Alternative({"min_count": 1}, f"You kept the rare words. Here they become {UNKNOWN}.")
    size = model.vocabulary_size
    if conventions.vocab_size:
        yield Alternative({"vocab_size": "auto"}, f"You counted V. Here it is given: V = {size}.")
    if settings.vocabulary:
        text = "You took the words from the corpus. Here they are listed."
        yield Alternative({"vocabulary": None}, text)
    for alternative in _other_models(model):
        yield alternative._replace(combines=False)


def _named_choices(model: Model) -> list[str]:
    """Return the conventions that choose among described ways, and that can affect this model."""
    names = [*affecting("perplexity"), *model.settings.smoothing.estimator.conventions]
    return [
        name for name in names + affecting("sentences") + affecting("counts") if name in CHOICES
    ]


def _marker_alternatives(model: Model) -> Iterator[Alternative]:
    def explanation(other: Model) -> str:
        if model.settings.uses_vocabulary_size and other.vocabulary_size != model.vocabulary_size:
            ours = f"V = {model.vocabulary_size}, since it counts {what_v_counts(model)}"
            return f"You used V = {other.vocabulary_size}. Here {ours}."
        if {*other.markers, START} != {*model.markers, START}:
            return f"Your V counts {what_v_counts(other)}. Here it counts {what_v_counts(model)}."
        if START in other.markers:
            return f"You counted {START} as a word. Here it is never predicted."
        return f"You left {START} out of the counts. Here it counts as a word."

    now = set(model.settings.conventions.markers.split(","))
    # Where V is not used, only <s> matters: V's counting it makes it a word to predict.
    toggles = MARKER_NAMES[::-1] if model.settings.uses_vocabulary_size else ("start",)
    for size in range(1, len(toggles) + 1):
        for toggled in combinations(toggles, size):
            markers = ",".join(name for name in MARKER_NAMES if (name in now) != (name in toggled))
            yield Alternative({"markers": markers or "none"}, explanation)


def _other_models(model: Model) -> Iterator[Alternative]:
    smoothing = model.settings.smoothing
    estimator, _, weights = smoothing
    yield Alternative({"smoothing": MLE.name}, "You used no smoothing.")
    yield Alternative({"smoothing": ADD_ONE.name}, "You used add-one smoothing.")
    if weights:
        backwards = str(smoothing._replace(weights=(weights[0], *weights[:0:-1])))
        last = f"{float(weights[-1]):g}"
        text = f"You took the weights in reverse order. {last} belongs to the longest context."
        yield Alternative({"smoothing": backwards}, text)
    for other in ESTIMATORS.values():
        if estimator.adjusted and other.rule is estimator.rule and not other.adjusted:
            text = "You used plain counts in the lower orders. Here they are continuation counts."
            yield Alternative({"smoothing": str(smoothing._replace(estimator=other))}, text)
    for size, what, weight in other_sizes(model):
        text = f"You used {size}, {what}, in place of V = {model.vocabulary_size}."
        yield Alternative({"vocab_size": size}, text, weight)
    for order, weight in [(model.order - 1, 1), (model.order + 1, 2)]:
        text = f"You used a {model_name(order)} model. This is a {model_name(model.order)} model."
        yield Alternative({"order": order}, text, weight)
    for name in PRESETS:
        text = f"You followed another course's conventions: {name}."
        yield Alternative({"conventions": name}, text, 2)
    for name in ("words", "whitespace", "treebank"):
        yield Alternative({"tokenizer": name}, "You split the text into other tokens.", 2)


def other_sizes(model: Model) -> list[tuple[int, str, int]]:
    """What students put in place of V, each with its weight."""
    if not model.settings.uses_vocabulary_size:
        return []
    unigrams = model.counts.after(())
    tokens = sum(unigrams.values()) - unigrams[START] - unigrams[END]
    distinct = model.counts.without_start.count_of_counts(model.order).total()
    return [
        (tokens, "the number of tokens", 1),
        (tokens + unigrams[END], f"the number of tokens with each {END}", 2),
        (sum(unigrams.values()), "the number of tokens with the markers", 2),
        (distinct, f"the number of distinct {model.order}-grams", 2),
    ]
