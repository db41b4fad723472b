"""From the page's state to commands, which run on real files, exactly as they would be typed."""

import os
import shlex
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..core.errors import MAX_PAGE_TEXT, NgramError
from ..core.estimators.smoothing import ESTIMATORS
from ..core.text.markers import START
from ..files.disk import write_files
from ..reports.report import Report
from ..requests.parser import PROGRAM
from ..requests.request import Commands, Request
from ..requests.texts import RequestedText
from .form import OWN, VIEWS, fields

State = dict[str, str]
TOO_LONG = (
    f"The page takes up to {MAX_PAGE_TEXT:,} characters. For more, save the text in a file, and "
    "use the command line that is shown below the result."
)


class Runs:
    def __init__(self, state: State, commands: Commands, folder: str) -> None:
        self.state, self.commands, self.folder = state, commands, os.path.join(folder, "")
        self.view = state["view"] if state.get("view") in VIEWS else next(iter(VIEWS))
        own = [each.name for each in OWN]
        options = commands.options(self.view).items()
        self.options = {n: o for n, o in options if n in fields(commands) and n not in own}
        self.lines: list[str] = []  # the command lines of what was run
        self.files: dict[str, str] = {}
        self.estimator = "smoothing"  # the field that names the one in use

    def file(self, name: str, text: str) -> str:
        if self.files.get(name) != text and len(text) <= MAX_PAGE_TEXT:
            write_files({self.folder + name: [text]})
        self.files[name] = text
        return self.folder + name

    def request(self, command: str, **changes: Any) -> Request:
        options, given = self.commands.options(command), dict[str, Any]()
        for name, option in self.options.items():
            text = self.state.get(name, "")
            text = text if text.strip() else self.examples.get(name, "")
            if text and name in options:
                value = self.file(f"{name}.txt", text) if option.reads else text
                if option.many or option.repeats:
                    given[name] = text.split() if option.many and not option.reads else [value]
                else:
                    given[name] = option.is_switch or value
        if "smoothing" in options and (estimator := self.state.get(self.estimator)):
            usual, typed = self.numbers(self.estimator), self.state.get(f"{self.estimator}_numbers")
            numbers = "" if usual is None else (typed or "").strip() or usual
            given["smoothing"] = f"{estimator}:{numbers}" if numbers else estimator
        corpus = self.file("corpus.txt", self.state.get("corpus", ""))
        return self.commands.request(command, [corpus], given | changes)

    def report(self, command: str, **changes: Any) -> Report:
        request = self.request(command, **changes)
        typed = request.moved(os.path.basename).arguments() or []
        self.lines.append(shlex.join([PROGRAM, *typed]))
        for name, text in self.files.items():
            if len(text) > MAX_PAGE_TEXT:
                raise NgramError(f"{name} is too long. {TOO_LONG}")
        return request.report()

    def numbers(self, field: str) -> str | None:
        """Parameters to start from, for the estimator in this field. None if it takes none."""
        estimator = ESTIMATORS.get(self.state.get(field, ""))
        if not estimator or not (estimator.parameters or estimator.weighted):
            return None
        if self.state.get("tune", "").strip():
            return ""
        if estimator.weighted:
            typed = self.state.get("order", "").strip()
            order = int(typed) if typed.isdecimal() and len(typed) < 3 else 2
            return ",".join([str(Fraction(1, order or 1))] * order)
        return "0.5" if estimator.parameters[0].required else ""

    @cached_property
    def _text(self) -> RequestedText:
        names = ("input", "tokenizer", "lower", "no_punctuation", "marker_names")
        given = {name: self.state.get(name) or None for name in names}
        corpus = self.state.get("corpus", "")
        corpus = corpus if len(corpus) <= MAX_PAGE_TEXT else ""
        return RequestedText(
            self.commands.request("table", [self.file("corpus.txt", corpus)], given)
        )

    def joined(self, tokens: list[str]) -> str:
        """As text that gives these tokens back."""
        if self.state.get("tokenizer") == "characters":
            return "".join(tokens).replace("␣", " ")
        return " ".join(tokens)

    @cached_property
    def examples(self) -> State:
        """What an empty field stands for, so that each view has a result from the start."""
        words: list[str] = []
        with suppress(NgramError):  # the command itself will say what is wrong
            words = next(iter(self._text.sentences()))[:12]
        if self.view == "lab":
            has_next = words[1:] and self.state.get("order", "").strip() != "1"
            return {"after": self.joined(words[:-1][:2])} if has_next else {}
        text = self.joined(words)
        opening = START if self.view == "predict" else ""
        return {"sentence": text, "test": text, "after": opening}
