"""Find an example on which a solution differs, shrink it, and look for the cause."""

import math
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ...core.errors import NgramError
from ...explaining.causes import Cause
from ...questions.code import Code
from ...questions.code_examples import Example, shrunk
from ..search import Search, distinct
from .calls import Outcome
from .solutions import Solution

_MOST_CHANGES = 3  # more would explain nothing to a student
_MOST_CONFIRMED = 25  # candidates at each step
_UNDERFLOW = (
    "You multiplied so many probabilities that the product became too small for a float. "
    "Add their logarithms instead."
)
_REMEMBERS = (
    "Your function gives different results for the same arguments, so it keeps something from "
    "one call to the next. Count afresh in each call: look for a global, or a default argument."
)


class Verdict(NamedTuple):
    checked: int
    outcome: Outcome | None = None  # None if all was right
    example: Example | None = None  # None too if the file did not load
    causes: tuple[Cause, ...] = ()


def agrees(got: Any, expected: Any) -> bool:
    if isinstance(expected, dict) and isinstance(got, dict):
        return not differing(got, expected)
    if got is None or expected is None:
        return False
    # Subtraction may leave a speck where the answer is 0.
    return math.isclose(got, expected, rel_tol=1e-6, abs_tol=0 if expected else 1e-14)


def differing(got: dict[str, Any], expected: dict[str, Any]) -> list[str]:
    """The n-grams that are missing or are too many, and then those with a wrong number."""
    wrong = [n for n in expected if n in got and not agrees(got[n], expected[n])]
    return sorted(got.keys() ^ expected.keys()) + wrong


class _Lead(NamedTuple):
    """Some mistakes, and how far the code agrees with a reference that makes them too."""

    checked: int
    cause: Cause
    reference: Code
    failure: Example | None  # None if it agrees on every example


class _OutOfTime(Exception):
    pass


class Verification:
    def __init__(self, solution: Solution, reference: Code) -> None:
        self.solution, self.reference = solution, reference
        self._outcomes: dict[Example, Outcome] = {}

    def verdict(self) -> Verdict:
        if (loaded := self.solution.load()).fault:
            return Verdict(0, loaded)
        checked, example = self._first_failure(self.reference)
        if example is None:
            return Verdict(checked)
        self.smallest, causes = example, []
        with suppress(_OutOfTime):  # what has been found by then still holds
            if self._remembers(example):
                causes = [Cause(_REMEMBERS, None)]
            else:
                shrunk(example, self._fails_alike)
                causes = self._causes(self.smallest)
        return Verdict(checked, self._outcomes[self.smallest], self.smallest, tuple(causes))

    def _call(self, example: Example) -> Outcome:
        if self.solution.left <= 0 and self._outcomes:
            raise _OutOfTime
        arguments = list(self.reference.arguments(example).values())
        return self.solution.call(arguments, is_table=self.reference.asked.of == "lab")

    def _outcome(self, example: Example) -> Outcome:
        if example not in self._outcomes:
            self._outcomes[example] = self._call(example)
        return self._outcomes[example]

    def _first_failure(self, reference: Code) -> tuple[int, Example | None]:
        checked = 0
        for checked, example in enumerate(reference.examples(), 1):
            if not agrees(self._outcome(example).value, reference.expected(example)):
                return checked, example
        return checked, None

    def _remembers(self, failed: Example) -> bool:
        def changes(example: Example) -> bool:
            before, now = self._outcomes[example], self._call(example)
            is_same = before.kind == now.kind and (now.fault or agrees(now.value, before.value))
            return not is_same and self.solution.left > 0

        if self.solution.left < self.solution.seconds / 2:  # loading again might use up the rest
            return False
        return changes(next(iter(self._outcomes))) or (
            not self.solution.load().fault and changes(failed)
        )

    def _fails_alike(self, example: Example) -> bool:
        """A wrong number must not shrink into a crash, which would be another fault."""
        expected = self.reference.expected(example)
        if expected is None:
            return False
        outcome, known = self._outcome(example), self._outcomes[self.smallest]
        if outcome.kind == known.kind and not agrees(outcome.value, expected):
            self.smallest = example
        return self.smallest == example

    def _causes(self, example: Example) -> list[Cause]:
        if self.reference.underflows(example):
            return [Cause(_UNDERFLOW, None)]
        leads = [_Lead(0, Cause("", None), self.reference, example)]
        for _ in range(_MOST_CHANGES):
            attempts = [attempt for lead in leads for attempt in self._follow(lead)]
            if found := [attempt.cause for attempt in attempts if attempt.failure is None]:
                return sorted(distinct(found), key=lambda cause: len(cause.changes))[:3]
            # A change that mends some examples may be one of several that are needed.
            leads = sorted(attempts, key=lambda attempt: -attempt.checked)[:2]
        return []

    def _follow(self, lead: _Lead) -> list[_Lead]:
        """Try on every example each cause that explains the lead's failure."""
        reference, example = lead.reference, lead.failure
        got = self._outcome(example).value if example else None
        if example is None or got is None:
            return []
        question = reference.question(example)
        parts = reference.parts_of(question)
        own = list(reference.own_mistakes(example))
        attempts: list[_Lead] = []

        def confirmed(causes: list[Cause]) -> list[Cause]:
            causes = own + [c._replace(value=reference.result(parts, c.value)) for c in causes]
            own.clear()
            fitting = [cause for cause in causes if agrees(got, cause.value)]
            changes = (cause for cause in fitting if _may_follow(lead.cause, cause))
            for cause in islice(changes, _MOST_CONFIRMED):
                with suppress(NgramError):
                    other = reference.changed(cause.changes)
                    checked, failure = self._first_failure(other)
                    attempts.append(_Lead(checked, _joined(lead.cause, cause), other, failure))
            if all(attempt.failure for attempt in attempts):
                for slip in self._always([c for c in fitting if not c.changes], reference):
                    attempts.append(_Lead(0, _joined(lead.cause, slip), reference, None))
            return [attempt.cause for attempt in attempts if attempt.failure is None]

        Search(question).simplest(parts, 2, confirmed)
        return attempts

    def _always(self, slips: list[Cause], reference: Code) -> list[Cause]:
        """Keep the slips that explain every example. One that does not apply changes nothing."""
        for example in reference.examples():
            if not slips:
                break
            values = _slip_values(reference, example)
            outcome, right = self._outcome(example), reference.expected(example)
            slips = [
                slip
                for slip in slips
                if agrees(outcome.value, values.get(slip.identity, right))
                or (outcome.fault and _may_crash(values.get(slip.identity, 0)))
            ]
        return slips


def _slip_values(reference: Code, example: Example) -> dict[str, Any]:
    question = reference.question(example)
    parts = reference.parts_of(question)
    values = {slip.identity: reference.result(parts, slip.value) for slip in question.slips(parts)}
    return values | {slip.identity: slip.value for slip in reference.own_mistakes(example)}


def _may_follow(so_far: Cause, cause: Cause) -> bool:
    """Whether it is a change of settings that can be added to those so far."""
    if not cause.changes or so_far.changes.keys() & cause.changes:
        return False
    if isinstance(cause.changes.get("vocab_size"), int):  # that number holds for one corpus only
        return False
    return len(so_far.changes) + len(cause.changes) <= _MOST_CHANGES


def _joined(so_far: Cause, cause: Cause) -> Cause:
    changes = {**so_far.changes, **cause.changes} if cause.changes else {}
    return Cause(f"{so_far.explanation} {cause.explanation}".strip(), None, changes)


def _may_crash(value: Any) -> bool:
    """Code that arrives at 0 or at infinity may well divide by it, or take its logarithm."""
    number = next(iter(value.values())) if isinstance(value, dict) else value
    return not 0 < abs(number) < math.inf
