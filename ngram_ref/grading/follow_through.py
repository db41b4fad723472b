"""Finds one mistake that explains several of a student's wrong answers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..assignments.versions import SetQuestion
from ..explaining.causes import Cause
from ..marking.marker import Mark


class WrongPart(NamedTuple):
    question: SetQuestion
    place: int  # among the question's parts
    mark: Mark

    @property
    def id(self) -> str:
        return self.question.ids[self.place]

    def told(self, cause: Cause) -> str:
        """Explain the cause, with this part's own numbers if it found that cause itself."""
        own = (each for each in self.mark.causes if _key(each) == _key(cause))
        return next(own, cause).explanation


def shared_mistakes(wrong: list[WrongPart]) -> Iterator[tuple[Cause, list[WrongPart]]]:
    """Yield each cause that gives what was written in several parts, with those parts in order.

    Only a cause that one of the parts proves by itself is tried.
    """
    left = [part for part in wrong if part.mark.number]
    causes = {_key(cause): cause for part in left for cause in part.mark.causes}
    explained = {key: _explained_by(cause, left) for key, cause in causes.items() if left[1:]}
    while explained:
        # In a tie, take the cause that earns nothing: the student may have left out the method.
        best = max(explained, key=lambda key: (len(explained[key]), causes[key].omits_method))
        ids = explained.pop(best)
        if len(ids) < 2:
            return
        yield causes[best], [part for part in left if part.id in ids]
        explained = {key: others - ids for key, others in explained.items()}


def _key(cause: Cause) -> object:
    return frozenset(cause.changes.items()) or cause.identity


def _explained_by(cause: Cause, wrong: list[WrongPart]) -> set[str]:
    ids = set()
    for question in {part.question: None for part in wrong}:
        own = [part for part in wrong if part.question is question]
        values = question.marker.search.values(cause, [question.parts[each.place] for each in own])
        for part, value in zip(own, values):
            assert part.mark.number
            answer = part.mark.number.without_tolerance()
            is_telling = abs(value) not in (0, math.inf)  # many mistakes give those
            if is_telling and answer.agrees(value):
                ids.add(part.id)
    return ids
