"""Finds the likeliest cause of wrong numbers, as far as their digits can identify one."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core.arithmetic import log10
from ..explaining.causes import Cause
from ..questions.question import Part
from .answers import Answer
from .search import Search, distinct

CUT_OFF = "You cut off the digits. Round them: the next digit is 5 or more."
_MOST_CAUSES = 6
# Every cause is tried first on so many of a table's cells.
_WRONG_TRIED = 24
_RIGHT_TRIED = 12


class Diagnosis(NamedTuple):
    causes: Sequence[Cause] = ()  # the likeliest first
    explained: Sequence[int] = ()  # the places of the wrong parts that the first one gives
    is_ambiguous: bool = False  # the digits are too few to tell a cause from a coincidence
    exhaustive: bool = True


def diagnose(
    search: Search, parts: Sequence[Part], answers: Mapping[int, Answer], wrong: list[int]
) -> Diagnosis:
    """`answers` has each number that was written, under its part's place."""
    if not wrong:
        return Diagnosis()
    if len(wrong) == 1:
        return _of_one(search, parts[wrong[0]], answers[wrong[0]], wrong[0])
    return _of_several(search, parts, answers, wrong)


def _of_one(search: Search, part: Part, answer: Answer, place: int) -> Diagnosis:
    if answer.is_cut_from(part.answer):
        return Diagnosis([Cause(CUT_OFF, [part.answer])], [place])
    strict = answer.without_tolerance()

    def fitting(causes: list[Cause]) -> list[Cause]:
        return distinct(cause for cause in causes if strict.agrees(cause.value[0]))

    causes = search.simplest([part], answer.depth, fitting)
    if not causes:
        return Diagnosis(exhaustive=search.exhaustive)
    exact = [cause for cause in causes if answer.equals(cause.value[0])]
    if exact:  # 0.5 says as much as 1/2 does
        return Diagnosis(exact[:_MOST_CAUSES], [place], exhaustive=search.exhaustive)
    values = {f"{abs(log10(abs(cause.value[0]))):.9f}" for cause in causes}
    is_ambiguous = answer.is_rough or (len(values) > 1 and answer.depth == 1)
    return Diagnosis(causes[:_MOST_CAUSES], [place], is_ambiguous, search.exhaustive)


def _of_several(
    search: Search, parts: Sequence[Part], answers: Mapping[int, Answer], wrong: list[int]
) -> Diagnosis:
    """Find the cause that explains most of the wrong numbers, and spoils few of the right ones."""
    some_wrong = _spread(wrong, _WRONG_TRIED)
    some_right = _spread(sorted(answers.keys() - wrong), _RIGHT_TRIED)
    written = [answers[place].without_tolerance() for place in some_wrong]
    written += [answers[place] for place in some_right]

    def merit(cause: Cause) -> int:
        fits = list(map(Answer.agrees, written, cause.value))
        explained = sum(fits[: len(some_wrong)])
        contradicted = fits[len(some_wrong) :].count(False)
        is_most = 2 * explained > len(some_wrong)
        is_half_of_many = 2 * explained == len(some_wrong) and explained > 1
        if (is_most or is_half_of_many) and 2 * contradicted <= explained:
            return explained - contradicted
        return 0

    def best(causes: list[Cause]) -> list[Cause]:
        merits = list(map(merit, causes))
        most = max(merits, default=0)
        return distinct(cause for cause, each in zip(causes, merits) if each == most > 0)

    different_numbers = len({answers[place].text for place in wrong})
    depth = min(2, max(different_numbers, answers[wrong[0]].depth))
    causes = search.simplest([parts[place] for place in some_wrong + some_right], depth, best)
    if not causes:
        return Diagnosis(exhaustive=search.exhaustive)
    values = search.values(causes[0], [parts[place] for place in wrong])
    explained = [
        n for n, value in zip(wrong, values) if answers[n].without_tolerance().agrees(value)
    ]
    return Diagnosis(causes, explained, exhaustive=search.exhaustive)


def _spread(places: list[int], most: int) -> list[int]:
    """Take at most so many, evenly."""
    step = max(math.ceil(len(places) / most), 1)
    return places[::step]
