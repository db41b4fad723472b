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
    """Compute all that the page shows for a state: its panels or an error, and its fields."""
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
    """Map each field that this view uses to its placeholder, which shows its default."""
    state = visit.state
    shown = {name: str(option.default or "") for name, option in visit.options.items()}
    if "conventions" in shown:
        preset = PRESETS.get(state.get("conventions", ""), PRESETS["standard"])
        for convention in fields(preset):
            value = getattr(preset, convention.name)
            if convention.name in shown and value:
                shown[convention.name] = str(value)
        shown["smoothing"] = str(visit.kind.USAGE.options["smoothing"].default)
        is_blank = state.get("blank") and "blank" in shown
        if not is_blank:
            shown["versus"] = "nothing"
    for field in shown.keys() & {"smoothing", "versus"}:
        numbers = visit.numbers(field)
        if numbers is not None:
            shown[f"{field}_numbers"] = numbers or _default_parameter(state[field])
    has_chosen_cell = visit.view == "table" and "word" in state and not state.get("blank")
    if "got" in shown or has_chosen_cell:
        shown["got"] = "such as 3/11 or 0.27"
    shown["corpus"] = ""
    for name, example in visit.examples.items():
        if name in shown:
            shown[name] = example
    return shown


def _default_parameter(estimator: str) -> str:
    """Return the default of an estimator's first parameter, or "" if there is none."""
    parameters = ESTIMATORS[estimator].parameters
    if parameters and parameters[0].default:
        return plain_number(parameters[0].default)
    return ""


def _error(error: NgramError, visit: Visit, shown: State) -> dict[str, str]:
    """Return an error's text in the page's terms, and the field beside which to show it."""
    message = error.args[0]
    field = _field_named_in(message, shown)
    chosen = visit.state.get(visit.estimator)
    if field in ("tune", "") and visit.estimator in shown and chosen and chosen in message:
        field = "smoothing"
    if field == "smoothing":
        numbers = f"{visit.estimator}_numbers"
        field = numbers if numbers in shown else visit.estimator
    message = re.sub(r"^corpus\.txt", "The corpus", message)
    return {"field": field, "text": NgramError(message).spelled(_spell_option)}


def _field_named_in(message: str, shown: State) -> str:
    """Return the first shown field that a message names, as name.txt or as `name`."""
    unquoted = re.sub(r'"[^"]*"', "", message)  # quoted text is the user's own
    for match in re.finditer(r"\b(\w+)\.txt|`(\w+)", unquoted):
        name = match[1] or match[2]
        if name in shown:
            return name
    return ""


def _spell_option(name: str, value: str) -> str:
    if name in LABELS and not value:
        return f"“{LABELS[name]}”"
    return f"{flag(name)} {value}".strip()
