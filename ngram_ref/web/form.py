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


VIEWS = {
    "lab": View("The lab", Lab, ("after", "ngram", "blank")),
    "table": View("Table", ProbabilityTable, ("words", "blank")),
    "score": View("Sentence", SentenceProbability, ("sentence", "got", "explain")),
    "predict": View("Next word", NextWord, ("after",)),
    "generate": View("Generate", Generation, ("after", "greedy")),
    "perplexity": View("Perplexity", Perplexity, ("test", "got", "explain")),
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
    """The HTML of each place in index.html that holds fields."""
    known = FIELDS
    asked = dict.fromkeys(name for view in VIEWS.values() for name in view.fields)
    switches_last = sorted(asked, key=lambda name: (known[name].is_switch, name == "got"))
    more = [name for name in known if name not in LABELS]
    places = {"corpus": ["corpus"], "model": _MODEL, "query": switches_last, "more": more}
    parts = {
        place: "".join(_field(known[n], n in shown) for n in names)
        for place, names in places.items()
    }
    return parts | {"views": "".join(_tabs())}


def _tabs() -> Iterator[str]:
    for view, (title, *_) in VIEWS.items():
        yield (
            f'<label><input type="radio" name="view" value="{view}"><span>{title}</span></label>\n'
        )


def _field(option: Option, is_shown: bool) -> str:
    name = option.name
    common = f'id="{name}" name="{name}" aria-describedby="{name}-error"'
    typed = f'{common} dir="auto" spellcheck="false" autocapitalize="off"'
    label = f'<label for="{name}">{escape(label_of(name))}</label>'
    if option.is_switch:
        control = f'<input type="checkbox" {common}>{label}'
    elif option.choices:
        choices = "".join(f"<option>{escape(each)}</option>" for each in option.choices)
        control = f'{label}<select {common}><option value=""></option>{choices}</select>'
    elif option.reads:
        control = f'{label}<textarea {typed} rows="{7 if name == "corpus" else 2}"></textarea>'
    else:
        control = f"{label}<input {typed}" + ' inputmode="numeric"' * (name == "order") + ">"
    hint = "" if name in LABELS and name != "corpus" else f"<small>{escape(option.help)}</small>"
    return (
        f'<div class="field{" switch" * option.is_switch}" data-field="{name}"'
        f"{' hidden' * (not is_shown)}>{control}{hint}"
        f'<p class="error" id="{name}-error" role="alert"></p></div>\n'
    )
