"""The page's views and fields. A field is a command's option, unless it is one of `OWN`."""

from collections.abc import Container, Iterator
from html import escape
from typing import NamedTuple

from ..core.errors import flag
from ..core.estimators.smoothing import ESTIMATORS
from ..options.option import Option
from ..questions.generate import Generation
from ..questions.lab import Lab
from ..questions.perplexity import Perplexity
from ..questions.predict import NextWord
from ..questions.question import AnyQuestion
from ..questions.score import SentenceProbability
from ..questions.table import ProbabilityTable


class View(NamedTuple):
    title: str
    kind: type[AnyQuestion]
    fields: tuple[str, ...]  # those that stand above its result
    ignores: tuple[str, ...] = ()  # its command's options whose fields belong to another view


VIEWS = {
    "lab": View("The lab", Lab, ("after", "ngram", "blank")),
    "table": View("Table", ProbabilityTable, ("words", "blank")),
    "score": View("Sentence", SentenceProbability, ("sentence", "got", "explain")),
    "predict": View("Next word", NextWord, ("after",)),
    "generate": View("Generate", Generation, ("after", "greedy")),
    "perplexity": View(
        "Perplexity", Perplexity, ("test", "got", "explain"), ignores=("sentence", "fragment")
    ),
}
LABELS = {
    "corpus": "Corpus",
    "order": "Order",
    "smoothing": "Estimator",
    "smoothing_numbers": "Its parameters",
    "versus": "Compare with",
    "versus_numbers": "Its parameters",
    "conventions": "Conventions",
    "after": "The words so far",
    "ngram": "N-gram to compare",
    "words": "Only these words",
    "sentence": "Sentence",
    "test": "Test text",
    "got": "Your own number",
    "greedy": "Always take the likeliest word",
    "explain": "Show the working",
    "blank": "Let me fill it in",
}
OWN = [
    Option("corpus", "One sentence on each line.", "FILE", reads=True),
    Option("smoothing", "", choices=tuple(ESTIMATORS)),
    Option("smoothing_numbers", "", "TEXT"),
    Option("versus", "", choices=tuple(ESTIMATORS)),
    Option("versus_numbers", "", "TEXT"),
]
_MODEL = ("order", "smoothing", "smoothing_numbers", "versus", "versus_numbers", "conventions")
# A link may set any field, so nothing that names a file, or prints without limit, is one.
_LEFT_OUT = ("encoding", "format", "output", "plot", "all", "answers", "sentences", "prior", "only")


def _fields() -> dict[str, Option]:
    options: dict[str, Option] = {}
    for view in VIEWS.values():
        options |= view.kind.USAGE.options
    kept = {name: option for name, option in options.items() if name not in _LEFT_OUT}
    return kept | {option.name: option for option in OWN}


FIELDS = _fields()


def label_of(name: str) -> str:
    return LABELS.get(name, flag(name))


def form_parts(shown: Container[str]) -> dict[str, str]:
    """Return the HTML for each placeholder in index.html that holds fields."""
    asked = dict.fromkeys(name for view in VIEWS.values() for name in view.fields)
    switches_last = sorted(asked, key=lambda name: (FIELDS[name].is_switch, name == "got"))
    more = [name for name in FIELDS if name not in LABELS]
    places = {"corpus": ["corpus"], "model": _MODEL, "query": switches_last, "more": more}
    parts = {}
    for place, names in places.items():
        parts[place] = "".join(_field(FIELDS[name], name in shown) for name in names)
    parts["views"] = "".join(_tabs())
    return parts


def _tabs() -> Iterator[str]:
    for view, (title, *_) in VIEWS.items():
        yield (
            f'<label><input type="radio" name="view" value="{view}"><span>{title}</span></label>\n'
        )


def _field(option: Option, is_shown: bool) -> str:
    """Return the HTML of a field: its control, its hint, and a place for its error."""
    name = option.name
    classes = "field switch" if option.is_switch else "field"
    hidden = "" if is_shown else " hidden"
    hint = ""
    if name == "corpus" or name not in LABELS:
        hint = f"<small>{escape(option.help)}</small>"
    return (
        f'<div class="{classes}" data-field="{name}"{hidden}>{_control(option)}{hint}'
        f'<p class="error" id="{name}-error" role="alert"></p></div>\n'
    )


def _control(option: Option) -> str:
    """Return a labelled checkbox, menu, text area or text box, whichever suits the option."""
    name = option.name
    attributes = f'id="{name}" name="{name}" aria-describedby="{name}-error"'
    label = f'<label for="{name}">{escape(label_of(name))}</label>'
    if option.is_switch:
        return f'<input type="checkbox" {attributes}>{label}'
    if option.choices:
        choices = "".join(f"<option>{escape(each)}</option>" for each in option.choices)
        return f'{label}<select {attributes}><option value=""></option>{choices}</select>'
    attributes += ' dir="auto" spellcheck="false" autocapitalize="off"'
    if option.reads:
        rows = 7 if name == "corpus" else 2
        return f'{label}<textarea {attributes} rows="{rows}"></textarea>'
    if name == "order":
        attributes += ' inputmode="numeric"'
    return f"{label}<input {attributes}>"
