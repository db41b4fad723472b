"""What the questions about sentences share: their wording, with markers or without."""

from ..core.conventions import CHOICES
from ..core.model import Model
from .question import Wording

AS_THEY_STAND = "Take the tokens as they stand, and add no marker."


def for_fragments(wording: Wording, model: Model) -> Wording:
    """Say that no marker is added, and what becomes of words that then lack a full context."""
    meaning = CHOICES["first_words"][model.settings.conventions.first_words]
    rule = f"{meaning[0].upper()}{meaning[1:]}."
    rules = list(wording.own_rules)
    if model.order > 1 and rule not in rules:
        rules.append(rule)
    return wording._replace(instruction=f"{wording.instruction} {AS_THEY_STAND}", own_rules=rules)
