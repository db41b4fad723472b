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
    # Allow for rounding error where the answer is 0, since a relative tolerance allows none.
    return math.isclose(got, expected, rel_tol=1e-6, abs_tol=0 if expected else 1e-14)


def differing(got: dict[str, Any], expected: dict[str, Any]) -> list[str]:
    """List the missing and extra n-grams, and then those with a wrong number."""
    missing_or_extra = sorted(got.keys() ^ expected.keys())
    shared = [ngram for ngram in expected if ngram in got]
    wrong = [ngram for ngram in shared if not agrees(got[ngram], expected[ngram])]
    return missing_or_extra + wrong


class _Lead(NamedTuple):
    """A suspected cause, and how far the code agrees with a reference that has that mistake."""

    checked: int
    cause: Cause
    reference: Code
    failure: Example | None  # None if it agrees on every example


class _OutOfTime(Exception):
    pass


class Verification:
    def __init__(self, solution: Solution, reference: Code) -> None:
        self.solution = solution
        self.reference = reference
        self._outcomes: dict[Example, Outcome] = {}

    def verdict(self) -> Verdict:
        loaded = self.solution.load()
        if loaded.fault:
            return Verdict(0, loaded)
        checked, example = self._first_failure(self.reference)
        if example is None:
            return Verdict(checked)
        self.smallest = example
        causes = []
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
        """Return whether the code keeps state between calls, so that its results vary."""

        def changes(example: Example) -> bool:
            before = self._outcomes[example]
            now = self._call(example)
            is_same = before.kind == now.kind and (now.fault or agrees(now.value, before.value))
            return not is_same and self.solution.left > 0

        if self.solution.left < self.solution.seconds / 2:  # loading again might use up the rest
            return False
        first_example = next(iter(self._outcomes))
        if changes(first_example):
            return True
        reloaded = self.solution.load()
        if reloaded.fault:
            return False
        return changes(failed)

    def _fails_alike(self, example: Example) -> bool:
        """Return whether the code fails in the same way here. If so, record it as the smallest.

        A wrong number must not shrink into a crash, which would be another fault.
        """
        expected = self.reference.expected(example)
        if expected is None:
            return False
        outcome = self._outcome(example)
        known = self._outcomes[self.smallest]
        if outcome.kind == known.kind and not agrees(outcome.value, expected):
            self.smallest = example
        return self.smallest == example

    def _causes(self, example: Example) -> list[Cause]:
        """Return up to three causes that explain every example, by a beam search."""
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
        reference = lead.reference
        example = lead.failure
        if example is None:
            return []
        got = self._outcome(example).value
        if got is None:
            return []
        question = reference.question(example)
        parts = reference.parts_of(question)
        own = list(reference.own_mistakes(example))
        attempts: list[_Lead] = []

        def confirmed(causes: list[Cause]) -> list[Cause]:
            results = [
                cause._replace(value=reference.result(parts, cause.value)) for cause in causes
            ]
            causes = own + results
            own.clear()  # try these with the first batch only
            fitting = [cause for cause in causes if agrees(got, cause.value)]
            changes = (cause for cause in fitting if _may_follow(lead.cause, cause))
            for cause in islice(changes, _MOST_CONFIRMED):
                with suppress(NgramError):
                    other = reference.changed(cause.changes)
                    checked, failure = self._first_failure(other)
                    attempts.append(_Lead(checked, _joined(lead.cause, cause), other, failure))
            if all(attempt.failure for attempt in attempts):
                slips = [cause for cause in fitting if not cause.changes]
                for slip in self._always(slips, reference):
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
            outcome = self._outcome(example)
            right = reference.expected(example)
            slips = [slip for slip in slips if _explains(slip, outcome, values, right)]
        return slips


def _explains(slip: Cause, outcome: Outcome, values: dict[str, Any], right: Any) -> bool:
    """Return whether a slip gives the code's number, or could have made the code crash."""
    if agrees(outcome.value, values.get(slip.identity, right)):
        return True
    return bool(outcome.fault) and _may_crash(values.get(slip.identity, 0))


def _slip_values(reference: Code, example: Example) -> dict[str, Any]:
    """Map each slip that applies to an example to the result that it gives there."""
    question = reference.question(example)
    parts = reference.parts_of(question)
    values = {slip.identity: reference.result(parts, slip.value) for slip in question.slips(parts)}
    return values | {slip.identity: slip.value for slip in reference.own_mistakes(example)}


def _may_follow(so_far: Cause, cause: Cause) -> bool:
    """Return whether `cause` is a change of settings that can be added to those so far."""
    if not cause.changes or so_far.changes.keys() & cause.changes:
        return False
    if isinstance(cause.changes.get("vocab_size"), int):  # that number holds for one corpus only
        return False
    return len(so_far.changes) + len(cause.changes) <= _MOST_CHANGES


def _joined(so_far: Cause, cause: Cause) -> Cause:
    changes = {**so_far.changes, **cause.changes} if cause.changes else {}
    return Cause(f"{so_far.explanation} {cause.explanation}".strip(), None, changes)


def _may_crash(value: Any) -> bool:
    """Return whether a value is 0 or infinite, so that a division or a logarithm may fail."""
    number = next(iter(value.values())) if isinstance(value, dict) else value
    return not 0 < abs(number) < math.inf
