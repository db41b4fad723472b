"""Find an example on which a solution differs, shrink it, and look for the cause."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ...core.errors import NgramError
from ..causes import Cause, distinct
from .calls import Outcome
from .examples import Example, shrunk
from .references import Reference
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


class _OutOfTime(Exception):
    pass


class Verification:
    def __init__(self, solution: Solution, reference: Reference) -> None:
        self.solution, self.reference = solution, reference
        self._outcomes: dict[Example, Outcome] = {}

    def verdict(self, examples: Iterable[Example]) -> Verdict:
        if (loaded := self.solution.load()).fault:
            return Verdict(0, loaded)
        checked, example = self._first_failure(self.reference, examples)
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
        return self.solution.call(arguments, is_table=self.reference.kind == "lab")

    def _outcome(self, example: Example) -> Outcome:
        if example not in self._outcomes:
            self._outcomes[example] = self._call(example)
        return self._outcomes[example]

    def _first_failure(
        self, reference: Reference, examples: Iterable[Example]
    ) -> tuple[int, Example | None]:
        checked = 0
        for checked, example in enumerate(examples, 1):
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
        leads = [(Cause("", None), self.reference, example)]
        for _ in range(_MOST_CHANGES):
            attempts = [each for lead in leads for each in self._attempts(*lead)]
            if found := [cause for _, cause, _, failure in attempts if failure is None]:
                return sorted(distinct(found), key=lambda cause: len(cause.changes))[:3]
            # A change that mends some examples may be one of several that are needed.
            attempts.sort(key=lambda attempt: -attempt[0])
            leads = [(cause, other, failed) for _, cause, other, failed in attempts[:2] if failed]
        return []

    def _attempts(
        self, so_far: Cause, reference: Reference, example: Example
    ) -> Iterator[tuple[int, Cause, Reference, Example | None]]:
        """Each cause that explains this example, with how far it gets, and where it fails."""

        def joined(cause: Cause) -> Cause:
            changes = {**so_far.changes, **cause.changes} if cause.changes else {}
            return Cause(f"{so_far.explanation} {cause.explanation}".strip(), None, changes)

        got = self._outcome(example).value
        if got is None:
            return
        fitting = (
            cause
            for cause in reference.changes(example)
            if agrees(got, cause.value) and so_far.changes.keys().isdisjoint(cause.changes)
            if len(so_far.changes) + len(cause.changes) <= _MOST_CHANGES
        )
        confirmed = math.inf
        for cause in islice(fitting, _MOST_CONFIRMED):
            if cause.weight > confirmed:
                break
            with suppress(NgramError):
                other = reference.under(cause.changes)
                checked, failure = self._first_failure(other, other.examples())
                confirmed = confirmed if failure else cause.weight
                yield checked, joined(cause), other, failure
        if confirmed == math.inf:
            for slip in self._slips(reference, example):
                yield 0, joined(slip), reference, None

    def _slips(self, reference: Reference, first: Example) -> list[Cause]:
        """Those that explain every example. One that does not apply leaves the answer as it is."""
        slips = [s for s in reference.slips(first) if agrees(self._outcome(first).value, s.value)]
        for example in reference.examples():
            if not slips:
                break
            values = {slip.identity: slip.value for slip in reference.slips(example)}
            outcome, right = self._outcome(example), reference.expected(example)
            slips = [
                slip
                for slip in slips
                if agrees(outcome.value, values.get(slip.identity, right))
                or (outcome.fault and not 0 < abs(_any_of(values.get(slip.identity, 0))) < math.inf)
            ]
        return slips


def _any_of(value: Any) -> Any:
    return next(iter(value.values())) if isinstance(value, dict) else value
