"""What might explain a wrong number, and the search through combinations of settings."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

Changes = Mapping[str, Any]
Flags = Callable[[dict[str, Any]], Iterable[str]]
Picker = Callable[[list["Cause"]], list["Cause"]]


class Cause(NamedTuple):
    explanation: str  # to the student, with no flag in it
    value: Any  # the number that it gives, or one for each cell of a table
    changes: Changes = MappingProxyType({})  # the options that give it; a slip has none
    weight: int = 1  # 1 for one common mistake; more for a rare one, or for several at once
    name: str = ""  # for a slip whose explanation holds numbers

    @property
    def identity(self) -> str:
        return self.name or self.explanation

    def flags(self, spell: Flags) -> list[str]:
        return [] if None in self.changes.values() else list(spell(dict(self.changes)))

    def fields(self, spell: Flags) -> dict[str, Any]:
        flags = self.flags(spell)
        return {"explanation": self.explanation} | ({"flags": flags} if flags else {})

    def for_instructor(self, spell: Flags) -> str:
        flags = self.flags(spell)
        return f"{self.explanation} ({shlex.join(flags)})" if flags else self.explanation


class Alternative(NamedTuple):
    """Another value for one setting."""

    changes: Changes
    explanation: str | Callable[[Changes], str]  # the latter is given all the changes tried with it
    weight: int = 1
    combines: bool = True


def combinations(
    alternatives: list[Alternative], attempt: Callable[[Changes], Any], value: Any, depth: int
) -> Iterator[list[Cause]]:
    """The causes of weight 1, then those of weight 2, and so on.

    `attempt` gives the value under some changes, or None. A change that leaves the value as it was
    is neither offered nor built on, unless that value is 0 or infinite and so hides everything.
    """
    waiting: dict[int, dict[frozenset[int], Any]] = defaultdict(dict)  # with each parent's value
    for place, alternative in enumerate(alternatives):
        waiting[alternative.weight][frozenset([place])] = value
    for weight in range(1, depth + 1):
        layer = []
        for places, before in waiting.pop(weight, {}).items():
            chosen = [alternatives[place] for place in sorted(places)]
            changes = {name: each for one in chosen for name, each in one.changes.items()}
            after = attempt(changes)
            if after is None or (_same(after, before) and after not in (0, float("inf"))):
                continue
            if not _same(after, before):
                layer.append(Cause(_explanation(chosen, changes), after, changes, weight))
            for place, other in enumerate(alternatives if chosen[0].combines else ()):
                if other.combines and changes.keys().isdisjoint(other.changes):
                    waiting[weight + other.weight].setdefault(places | {place}, after)
        yield layer


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, list):
        return all(map(_same, one, other))
    is_finite = type(one) is type(other) and abs(one) < float("inf")
    return bool(one == other or (is_finite and abs(one - other) * 10**11 < abs(one)))


def _explanation(chosen: list[Alternative], changes: Changes) -> str:
    texts = (each.explanation for each in chosen)
    return " ".join(text if isinstance(text, str) else text(changes) for text in texts)


def distinct(causes: Iterable[Cause]) -> list[Cause]:
    """The first of those that a student would read as the same."""
    firsts: dict[str, Cause] = {}
    for cause in causes:
        firsts.setdefault(cause.explanation, cause)
    return list(firsts.values())


def simplest(
    slips: Iterable[Cause], layers: Iterator[list[Cause]], depth: int, pick: Picker
) -> list[Cause]:
    """What `pick` takes from the lightest causes of which it takes any, the likeliest first."""
    slips = list(slips)
    for weight in range(1, depth + 1):
        causes = [slip for slip in slips if slip.weight == weight] + next(layers, [])
        # A wrong V and no smoothing are the commonest of all.
        causes.sort(key=lambda cause: list(cause.changes) not in (["markers"], ["smoothing"]))
        if picked := pick(causes):
            return picked
    return []
