"""What the questions about sentences share: score's options, and the wording for fragments."""

from ..core.conventions import CHOICES
from ..core.model import Model
from ..options.models import model_options
from ..options.option import ALL_ROWS, CHECKING, FORMAT, LOG_BASE, OUTPUT, Option, Usage
from .question import Wording

_OPTIONS = [
    Option("sentence", "the sentence to score; repeat it for several", "TEXT", repeats=True),
    Option("sentences", "score each line of these files", "FILE", many=True, reads=True),
    Option("fragment", "score the tokens as they are written, and add no <s> or </s>"),
    Option("chain_rule", "also give each word its whole history, unsmoothed"),
    Option("prior", "for several --input probs tables (default: equal)", "P1,P2,..."),
    LOG_BASE,
]
SCORE_USAGE = Usage(
    "score",
    'score corpus.txt --smoothing add-one --sentence "The dog barked."',
    {
        "score": _OPTIONS,
        **model_options("sentences"),
        "teaching": CHECKING,
        "output": [FORMAT, OUTPUT, ALL_ROWS],
    },
)
_AS_THEY_STAND = "Take the tokens as they stand, and add no marker."


def for_fragments(wording: Wording, model: Model) -> Wording:
    """Say that no marker is added, and what becomes of words that then lack a full context."""
    meaning = CHOICES["first_words"][model.settings.conventions.first_words]
    rule = f"{meaning[0].upper()}{meaning[1:]}."
    rules = list(wording.own_rules)
    if model.order > 1 and rule not in rules:
        rules.append(rule)
    return wording._replace(instruction=f"{wording.instruction} {_AS_THEY_STAND}", own_rules=rules)
