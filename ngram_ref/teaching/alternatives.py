"""The other ways in which a course might have set a question, each with its explanation."""

from collections.abc import Container
from itertools import combinations
from typing import Any, NamedTuple

from ..conventions import CHOICES, PRESETS
from ..model import Model
from ..text.markers import END, START, UNKNOWN
from ..text.tokens import Tokenization
from ..training import CountedModel

_MARKERS = {"start": START, "end": END, "unk": UNKNOWN}
_MEANINGS = {
    "denominator": {
        "continuations": "c(h) counts only the times that a word followed h",
        "occurrences": "c(h) counts every occurrence of h",
    },
    "floor": {"uniform": "unigrams smoothed towards 1/V", "none": "unigrams not smoothed"},
    "unseen_context": {
        "pass": "an unseen context passes its weight on",
        "zero": "an unseen context contributes zero",
    },
    "per": {
        "events": "N counts what was predicted",
        "words": "N counts the words alone",
        "padded": "N counts the words and all markers",
    },
}


class Alternative(NamedTuple):
    settings: dict[str, Any]
    explanation: str


Choices = list[Alternative]
"""The other values of one setting."""


def text_alternatives(tokenization: Tokenization) -> list[Choices]:
    lower, dropped = tokenization.lower, tokenization.no_punctuation
    case = "case was kept" if lower else "the text was lower-cased"
    punctuation = f"punctuation was {'kept' if dropped else 'dropped'}"
    return [
        [Alternative({"lower": not lower}, case)],
        [Alternative({"no_punctuation": not dropped}, punctuation)],
    ]


def model_alternatives(model: Model, offered: Container[str]) -> tuple[list[Choices], Choices]:
    """The settings to try in every combination, and some rarer changes to try alone."""
    counted = model if isinstance(model, CountedModel) else None
    relevant = {"per", *(counted.smoothing.estimator.conventions if counted else ())}
    combined = [_marker_choices(counted)] if counted else []
    combined += [_padding_choices("start", model.starts, model.order)]
    combined += [_padding_choices("end", model.ends, model.order)]
    for name, values in CHOICES.items():
        if name in relevant and name in offered:
            others = [value for value in values if value != getattr(model.conventions, name)]
            meanings = _MEANINGS.get(name, {})
            combined.append(
                [Alternative({name: v}, meanings.get(v, f"{name} is {v}")) for v in others]
            )
    if not counted:
        return combined, []
    if model.conventions.min_count == 1:
        combined.append([Alternative({"min_count": 2}, f"words seen once became {UNKNOWN}")])
    else:
        combined.append([Alternative({"min_count": 1}, "rare words were kept")])
    if model.conventions.vocab_size:
        combined.append([Alternative({"vocab_size": "auto"}, "V was counted, not taken as given")])
    presets = [Alternative({"conventions": name}, f"the {name} conventions") for name in PRESETS]
    return combined, presets + _other_models(counted)


def _padding_choices(side: str, now: int, order: int) -> Choices:
    sizes = {order - 1: "n-1", 1: "1", 0: "0"}
    marker = _MARKERS[side]
    return [
        Alternative({side: spelling}, f"sentences had {size or 'no'} {marker}")
        for size, spelling in sorted(sizes.items())
        if size != now
    ]


def _marker_choices(model: CountedModel) -> Choices:
    now = set(model.conventions.markers.split(","))
    # Where V is not used, only <s> matters: V's counting it makes it a word to predict.
    toggles = list(_MARKERS) if model.uses_vocabulary_size else ["start"]
    choices = []
    for size in range(1, len(toggles) + 1):
        for toggled in combinations(toggles, size):
            markers = ",".join(name for name in _MARKERS if (name in now) != (name in toggled))
            changes = [f"{'without' if n in now else 'with'} {_MARKERS[n]}" for n in toggled]
            choices.append(Alternative({"markers": markers or "none"}, f"V {', '.join(changes)}"))
    return choices


def _other_models(model: CountedModel) -> Choices:
    others = [
        Alternative({"smoothing": "mle"}, "no smoothing was used"),
        Alternative({"smoothing": "add-one"}, "add-one smoothing was used"),
    ]
    if model.uses_vocabulary_size and model.counts.stream:
        counts, markers = model.counts, model.counts.sentences * (model.ends + 1)
        tokens, ngrams = len(counts.stream) - markers, len(counts.raw(model.order).keys())
        sizes = {
            tokens + counts.sentences * (model.starts + model.ends): "N, with the markers,",
            tokens + counts.sentences * model.ends: f"N, with each {END},",
            ngrams: f"the number of distinct {model.order}-grams",
            tokens: "N, the number of tokens,",
        }
        others += [
            Alternative({"vocab_size": n}, f"{what} in place of V") for n, what in sizes.items()
        ]
    for order in (model.order - 1, model.order + 1):
        others.append(Alternative({"order": order}, f"a model of order {order}"))
    for name in ("words", "whitespace", "treebank"):
        others.append(Alternative({"tokenizer": name}, f"the text was split by {name}"))
    return others
