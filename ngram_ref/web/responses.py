"""The one call that the page makes: its state in, and all that it is to show out."""

import re
from dataclasses import fields
from tempfile import TemporaryDirectory
from typing import Any

from ..core.arithmetic import plain_number
from ..core.conventions import PRESETS
from ..core.errors import NgramError, flag
from ..core.estimators.smoothing import ESTIMATORS
from ..requests.request import Commands
from .form import LABELS
from .runs import Runs, State
from .views import panel

_MOST_HTML = 400_000  # characters; more would freeze the page while it is drawn


def respond(state: State, commands: Commands) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        runs, panels, error = Runs(state, commands, folder), [], None
        shown = _shown(runs)
        compares = "versus" in shown and state.get("versus")
        try:
            for estimator in ["smoothing", "versus"] if compares else ["smoothing"]:
                runs.estimator = estimator
                parts = panel(runs)._asdict()
                if len(str(parts)) > _MOST_HTML:
                    raise NgramError("The result is too long for the page. Use the command line.")
                panels.append(
                    parts | {n: parts[n].replace(runs.folder, "") for n in ("main", "detail")}
                )
        except NgramError as fault:
            panels, error = [], _error(fault, runs, shown)
    used = {name: text for name, text in runs.files.items() if name in " ".join(runs.lines)}
    return {
        "view": runs.view,
        "panels": panels,
        "error": error,
        "shown": shown,
        "lines": runs.lines,
        "files": used,
    }


def _shown(runs: Runs) -> State:
    """The fields that this view uses, each with what it means when it is left empty."""
    state = runs.state
    shown = {name: str(option.default or "") for name, option in runs.options.items()}
    if "conventions" in shown:
        preset = PRESETS.get(state.get("conventions", ""), PRESETS["standard"])
        values = {each.name: getattr(preset, each.name) for each in fields(preset)}
        shown |= {name: str(value) for name, value in values.items() if name in shown and value}
        shown["smoothing"] = str(runs.commands.options(runs.view)["smoothing"].default)
        shown |= {} if state.get("blank") and "blank" in shown else {"versus": "nothing"}
    for field in shown.keys() & {"smoothing", "versus"}:
        if (numbers := runs.numbers(field)) is not None:
            usual = [each.default for each in ESTIMATORS[state[field]].parameters[:1]]
            shown[f"{field}_numbers"] = numbers or "".join(map(plain_number, filter(None, usual)))
    if "got" in shown or (runs.view == "table" and "word" in state and not state.get("blank")):
        shown["got"] = "such as 3/11 or 0.27"
    return shown | {"corpus": ""} | {n: text for n, text in runs.examples.items() if n in shown}


def _error(error: NgramError, runs: Runs, shown: State) -> dict[str, str]:
    """Its text, and the field beside which it belongs."""
    message = error.args[0].replace(runs.folder, "")
    named = re.findall(r"\b(\w+)\.txt|`(\w+)", re.sub(r'"[^"]*"', "", message))
    field = next((name for pair in named for name in pair if name in shown), "")
    chosen = runs.state.get(runs.estimator)
    if field in ("tune", "") and runs.estimator in shown and chosen and chosen in message:
        field = "smoothing"
    if field == "smoothing":
        numbers = f"{runs.estimator}_numbers"
        field = numbers if numbers in shown else runs.estimator

    def spell(name: str, value: str) -> str:
        is_labelled = name in LABELS and not value
        return f"“{LABELS[name]}”" if is_labelled else f"{flag(name)} {value}".strip()

    text = NgramError(re.sub(r"^corpus\.txt", "The corpus", message)).spelled(spell)
    return {"field": field, "text": text}
