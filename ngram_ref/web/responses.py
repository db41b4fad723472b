"""The one call that the page makes: its state in, and all that it is to show out."""

import re
from dataclasses import fields
from typing import Any

from ..core.arithmetic import plain_number
from ..core.conventions import PRESETS
from ..core.errors import NgramError, flag
from ..core.estimators.smoothing import ESTIMATORS
from .form import LABELS
from .views import panel
from .visits import State, Visit

_MOST_HTML = 400_000  # characters; more would freeze the page while it is drawn


def respond(state: State) -> dict[str, Any]:
    visit = Visit(state)
    shown = _shown(visit)
    estimators = ["smoothing"]
    if "versus" in shown and state.get("versus"):
        estimators.append("versus")
    panels = []
    error = None
    try:
        for estimator in estimators:
            visit.estimator = estimator
            panels.append(panel(visit)._asdict())
            if len(str(panels[-1])) > _MOST_HTML:
                raise NgramError("The result is too long for the page. Use the command line.")
    except NgramError as fault:
        panels = []
        error = _error(fault, visit, shown)
    used = {name: text for name, text in visit.files.items() if name in " ".join(visit.lines)}
    return {
        "view": visit.view,
        "panels": panels,
        "error": error,
        "shown": shown,
        "lines": visit.lines,
        "files": used,
    }


def _shown(visit: Visit) -> State:
    """The fields that this view uses, each with what it means when it is left empty."""
    state = visit.state
    shown = {name: str(option.default or "") for name, option in visit.options.items()}
    if "conventions" in shown:
        preset = PRESETS.get(state.get("conventions", ""), PRESETS["standard"])
        values = {each.name: getattr(preset, each.name) for each in fields(preset)}
        shown |= {name: str(value) for name, value in values.items() if name in shown and value}
        shown["smoothing"] = str(visit.kind.USAGE.options["smoothing"].default)
        shown |= {} if state.get("blank") and "blank" in shown else {"versus": "nothing"}
    for field in shown.keys() & {"smoothing", "versus"}:
        if (numbers := visit.numbers(field)) is not None:
            usual = [each.default for each in ESTIMATORS[state[field]].parameters[:1]]
            shown[f"{field}_numbers"] = numbers or "".join(map(plain_number, filter(None, usual)))
    if "got" in shown or (visit.view == "table" and "word" in state and not state.get("blank")):
        shown["got"] = "such as 3/11 or 0.27"
    return shown | {"corpus": ""} | {n: text for n, text in visit.examples.items() if n in shown}


def _error(error: NgramError, visit: Visit, shown: State) -> dict[str, str]:
    """Its text, and the field beside which it belongs."""
    message = error.args[0]
    named = re.findall(r"\b(\w+)\.txt|`(\w+)", re.sub(r'"[^"]*"', "", message))
    field = next((name for pair in named for name in pair if name in shown), "")
    chosen = visit.state.get(visit.estimator)
    if field in ("tune", "") and visit.estimator in shown and chosen and chosen in message:
        field = "smoothing"
    if field == "smoothing":
        numbers = f"{visit.estimator}_numbers"
        field = numbers if numbers in shown else visit.estimator

    def spell(name: str, value: str) -> str:
        is_labelled = name in LABELS and not value
        return f"“{LABELS[name]}”" if is_labelled else f"{flag(name)} {value}".strip()

    text = NgramError(re.sub(r"^corpus\.txt", "The corpus", message)).spelled(spell)
    return {"field": field, "text": text}
