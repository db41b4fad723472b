"""A verdict on some code, for people and for programs."""

import json
from collections.abc import Callable
from contextlib import closing
from operator import attrgetter
from typing import Any

from ...explaining.causes import Cause
from ...questions.code import Code
from ...reports.blocks import Block, Heading, Lines, Paragraph
from ..own_number import cause_fields, for_instructor
from .solutions import Solution
from .verification import Verdict, Verification, differing

_LONGEST_ARGUMENT = 1500  # characters


class Finding:
    def __init__(self, verdict: Verdict, reference: Code) -> None:
        self.verdict, self.reference = verdict, reference
        self.is_right = verdict.outcome is None
        self.counterexample: dict[str, Any] | None = None
        example, outcome = verdict.example, verdict.outcome
        if example and outcome:
            expected, got, ngram = reference.expected(example), outcome.value, {}
            if isinstance(expected, dict):
                name = (differing(got, expected) if got is not None else list(expected))[0]
                expected, got, ngram = expected.get(name), (got or {}).get(name), {"ngram": name}
            results = {"expected": expected, "got": got}
            self.counterexample = reference.arguments(example) | ngram | results

    @property
    def error(self) -> str:
        outcome = self.verdict.outcome
        if not outcome or not outcome.fault:
            return ""
        who = "Your function" if self.verdict.example else "Your file"
        return f"{who} {outcome.fault}" + (f", at line {outcome.line}." if outcome.line else ".")

    def fields(self) -> dict[str, Any]:
        matches = [cause_fields(cause, Code.USAGE) for cause in self.verdict.causes]
        return {
            "correct": self.is_right,
            "checked": self.verdict.checked,
            "counterexample": self.counterexample,
            "diagnosis": {"matches": matches},
        } | ({"error": self.error} if self.error else {})

    def summary(self, tell: Callable[[Cause], str]) -> list[Paragraph]:
        example, found = self.verdict.example, self.counterexample
        if not (example and found):
            return [Paragraph(self.error or f"Right on all {self.verdict.checked} examples.")]
        lines = [Paragraph("The smallest example that we found, on which it goes wrong:")]
        for name, value in self.reference.arguments(example).items():
            text = json.dumps(value, ensure_ascii=False)
            if len(text) > _LONGEST_ARGUMENT:
                text = f"{text[:100]} … and so on, for {text.count(',') + 1:,} tokens"
            lines.append(Paragraph(f"{name} = {text}"))
        of = f' for "{found["ngram"]}"' if "ngram" in found else ""
        got, expected = "nothing" if found["got"] is None else found["got"], found["expected"]
        answer = [" The answer is ", expected, "."]
        if expected is None:
            answer = [" That n-gram is not in the corpus."]
        returned = [self.error] if self.error else ["You returned ", got, f"{of}."]
        lines.append(Paragraph(*returned, *answer))
        for number, cause in enumerate(self.verdict.causes):
            lines.append(Paragraph("Or else: " if number else "Why: ", tell(cause)))
        return lines

    def feedback(self) -> str:
        """To the student, with no flag in it."""
        lines = self.summary(attrgetter("explanation"))
        parts: list[Any] = [part for line in lines for part in (*line.parts, " ")]
        return "".join(p if isinstance(p, str) else f"{float(p):.7g}" for p in parts).strip()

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


def check_code(solution: Solution, question: Code) -> Finding:
    with closing(solution):
        return Finding(Verification(solution, question).verdict(), question)
