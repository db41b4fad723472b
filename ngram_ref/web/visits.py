"""From the page's state to a question, and to the command line that asks the same."""

import shlex
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..core.errors import MAX_PAGE_TEXT, NgramError
from ..core.estimators.smoothing import ESTIMATORS
from ..core.text.markers import START
from ..experiments.sources import TextFile
from ..options.arguments import Arguments
from ..options.parser import PROGRAM
from ..questions.question import AnyQuestion
from ..questions.tokenize import Tokens
from .form import FIELDS, OWN, VIEWS

State = dict[str, str]
TOO_LONG = (
    f"The page takes up to {MAX_PAGE_TEXT:,} characters. For more, save the text in a file, and "
    "use the command line that is shown below the result."
)


class Visit:
    def __init__(self, state: State) -> None:
        self.state = state
        self.view = state["view"] if state.get("view") in VIEWS else next(iter(VIEWS))
        self.kind = VIEWS[self.view].kind
        own = [option.name for option in OWN]
        self.options = {
            name: option
            for name, option in self.kind.USAGE.options.items()
            if name in FIELDS and name not in own and name not in VIEWS[self.view].ignores
        }
        self.lines: list[str] = []  # the command lines that give what is shown
        self.files: dict[str, str] = {}  # the files that those read
        self.estimator = "smoothing"  # the field that names the one in use

    def file(self, name: str, text: str) -> TextFile:
        self.files[name] = text
        return TextFile(name, text)

    def arguments(self, kind: type[AnyQuestion], **changes: Any) -> Arguments:
        """Return what the fields say, as the options of a kind of question."""
        given: dict[str, Any] = {}
        for name, option in self.options.items():
            text = self.state.get(name, "")
            if not text.strip():
                text = self.examples.get(name, "")
            if not text or name not in kind.USAGE.options:
                continue
            value = self.file(f"{name}.txt", text) if option.reads else text
            if option.is_switch:
                given[name] = True
            elif option.many and not option.reads:
                given[name] = text.split()
            else:
                given[name] = [value] if option.many or option.repeats else value
        if "smoothing" in kind.USAGE.options and self.state.get(self.estimator):
            given["smoothing"] = self._smoothing()
        corpus = self.file("corpus.txt", self.state.get("corpus", ""))
        return Arguments.checked(kind.USAGE, [corpus], given | changes)

    def offer(self, arguments: Arguments) -> None:
        self.lines.append(shlex.join([PROGRAM, *(arguments.line() or [])]))

    def question(self, **changes: Any) -> AnyQuestion:
        """Build the view's question, and offer its command line."""
        arguments = self.arguments(self.kind, **changes)
        self.offer(arguments)
        for name, text in self.files.items():
            if len(text) > MAX_PAGE_TEXT:
                raise NgramError(f"{name} is too long. {TOO_LONG}")
        return self.kind.parse(arguments)

    def _smoothing(self) -> str:
        name = self.state[self.estimator]
        usual = self.numbers(self.estimator)
        if usual is None:
            return name
        numbers = self.state.get(f"{self.estimator}_numbers", "").strip() or usual
        return f"{name}:{numbers}" if numbers else name

    def numbers(self, field: str) -> str | None:
        """Return parameters to start from for the estimator in a field; None if it takes none."""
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

    def joined(self, tokens: list[str]) -> str:
        """Write tokens as they would be typed in a field."""
        if self.state.get("tokenizer") == "characters":
            return "".join(tokens).replace("␣", " ")
        return " ".join(tokens)

    def _first_words(self) -> list[str]:
        corpus = TextFile("corpus.txt", self.state.get("corpus", "")[:MAX_PAGE_TEXT])
        given = {
            name: self.state.get(name) or None for name in Tokens.USAGE.options if name in FIELDS
        }
        with suppress(NgramError):  # the question itself will say what is wrong
            experiment = Arguments.checked(Tokens.USAGE, [corpus], given).text_experiment()
            return next(iter(experiment.sentences()))[:12]
        return []

    @cached_property
    def examples(self) -> State:
        """Return what an empty field stands for, so that each view has a result from the start."""
        words = self._first_words()
        if self.view == "lab":
            has_next = len(words) > 1 and self.state.get("order", "").strip() != "1"
            return {"after": self.joined(words[:-1][:2])} if has_next else {}
        text = self.joined(words)
        return {"sentence": text, "test": text, "after": START if self.view == "predict" else ""}
