"""A verdict on some code, for people and for programs."""

import json
from collections.abc import Callable
from contextlib import closing
from fractions import Fraction
from operator import attrgetter
from typing import Any

from ...explaining.causes import Cause
from ...explaining.wording import in_a_list
from ...questions.code import Code
from ...questions.code_examples import SEEN_WORDS
from ...reports.blocks import Block, Heading, Lines, Paragraph
from ..own_number import cause_fields, for_instructor
from .solutions import Solution
from .verification import Verdict, Verification, differing

_LONGEST_ARGUMENT = 1500  # characters


def _counterexample(verdict: Verdict, reference: Code) -> dict[str, Any] | None:
    """Return the failing arguments with both results. Of a table, give one wrong n-gram."""
    if not (verdict.example and verdict.outcome):
        return None
    arguments = reference.arguments(verdict.example)
    expected = reference.expected(verdict.example)
    got = verdict.outcome.value
    if not isinstance(expected, dict):
        return arguments | {"expected": expected, "got": got}
    if got is None:
        ngram = next(iter(expected))
        return arguments | {"ngram": ngram, "expected": expected[ngram], "got": None}
    ngram = differing(got, expected)[0]
    return arguments | {"ngram": ngram, "expected": expected.get(ngram), "got": got.get(ngram)}


class Finding:
    def __init__(self, verdict: Verdict, reference: Code) -> None:
        self.verdict = verdict
        self.reference = reference
        self.is_right = verdict.outcome is None
        self.counterexample = _counterexample(verdict, reference)

    @property
    def error(self) -> str:
        outcome = self.verdict.outcome
        if not outcome or not outcome.fault:
            return ""
        who = "Your function" if self.verdict.example else "Your file"
        if outcome.place:
            return f"{who} {outcome.fault}, at {outcome.place}."
        return f"{who} {outcome.fault}."

    def fields(self) -> dict[str, Any]:
        matches = [cause_fields(cause, Code.USAGE) for cause in self.verdict.causes]
        fields: dict[str, Any] = {
            "correct": self.is_right,
            "checked": self.verdict.checked,
            "counterexample": self.counterexample,
            "diagnosis": {"matches": matches},
        }
        if self.verdict.groups and not self.is_right:
            fields["groups"] = dict(self.verdict.groups)
        if self.error:
            fields["error"] = self.error
        return fields

    def summary(self, tell: Callable[[Cause], str]) -> list[Paragraph]:
        """Describe the counterexample and its causes. `tell` puts a cause into words."""
        example = self.verdict.example
        found = self.counterexample
        if self.error and not found:
            return [Paragraph(self.error)]
        if not (example and found):
            return [Paragraph(f"Right on all {self.verdict.checked} examples."), *self._groups()]
        lines = [Paragraph("The smallest example that we found, on which it goes wrong:")]
        if example.is_real:
            lines = [Paragraph("It is right on small corpora, but goes wrong on the course's:")]
        for name, value in self.reference.arguments(example).items():
            text = json.dumps(value, ensure_ascii=False)
            if len(text) > _LONGEST_ARGUMENT:
                text = f"{text[:100]} … and so on, for {text.count(',') + 1:,} tokens"
            lines.append(Paragraph(f"{name} = {text}"))
        lines.append(self._comparison(found))
        for number, cause in enumerate(self.verdict.causes):
            lines.append(Paragraph("Or else: " if number else "Why: ", tell(cause)))
        return lines + self._groups()

    def _groups(self) -> list[Paragraph]:
        lines = []
        for opening, is_right in [("It passes", True), ("It fails", False)]:
            names = [name for name, passes in self.verdict.groups.items() if passes == is_right]
            if names:
                lines.append(Paragraph(f"{opening} on {in_a_list(names)}."))
        return lines

    @property
    def share(self) -> Fraction:
        """Return the share of the groups that pass. It is 0 unless the plain case passes."""
        groups = self.verdict.groups
        if not groups.get(SEEN_WORDS):
            return Fraction(self.is_right)
        return Fraction(sum(groups.values()), len(groups))

    def _comparison(self, counterexample: dict[str, Any]) -> Paragraph:
        """Say what the code returned, and what it should have returned."""
        if self.error:
            returned = [self.error]
        else:
            got = counterexample["got"]
            if got is None:
                got = "nothing"
            ending = "."
            if "ngram" in counterexample:
                ending = f' for "{counterexample["ngram"]}".'
            returned = ["You returned ", got, ending]
        expected = counterexample["expected"]
        if expected is None:
            return Paragraph(*returned, " That n-gram is not in the corpus.")
        return Paragraph(*returned, " The answer is ", expected, ".")

    def feedback(self) -> str:
        """Return the summary as plain text for the student, without command-line flags."""
        sentences = []
        for line in self.summary(attrgetter("explanation")):
            sentences.append("".join(map(_as_text, line.parts)))
        return " ".join(sentences).strip()

    def working(self) -> list[Block]:
        if not (self.verdict.example and self.counterexample):
            return []
        if sum(map(len, self.verdict.example.text)) > 40:  # hundreds of factors would tell nothing
            return []
        return self.reference.example_working(
            self.verdict.example, self.counterexample.get("ngram", "")
        )

    def blocks(self) -> list[Block]:
        working = self.working()
        summary = Lines(self.summary(lambda cause: for_instructor(cause, Code.USAGE)))
        return [summary, Heading("Working"), *working] if working else [summary]


def _as_text(part: Any) -> str:
    if isinstance(part, str):
        return part
    return f"{float(part):.7g}"


def check_code(solution: Solution, question: Code) -> Finding:
    with closing(solution):
        return Finding(Verification(solution, question).verdict(), question)
