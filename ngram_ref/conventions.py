"""Whatever courses disagree on. Options, the signature and the diagnosis come from these fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any

from .errors import flag, not_one_of
from .limits import whole_number

MARKER_NAMES = ("start", "end", "unk")


def _convention(default: object, meaning: str, *choices: object) -> Any:
    return field(default=default, metadata={"meaning": meaning, "choices": choices})


@dataclass(frozen=True)
class Conventions:
    """One course's way of doing things. The defaults are the `standard` preset.

    >>> Conventions(markers="none", start=0).differences(Conventions())
    {'start': '0', 'markers': 'none'}
    """

    start: int | str = _convention(1, "how many <s> open a sentence", 0, 1, "n-1")
    end: int | str = _convention(1, "how many </s> close it", 0, 1, "n-1")
    markers: str = _convention("end,unk", "what V counts beside the words: start,end,unk or none")
    vocab_size: int | None = _convention(None, "V outright, or auto to count it")
    min_count: int = _convention(1, "words rarer than this become <unk>")
    denominator: str = _convention(
        "continuations", "what c(h) counts", "continuations", "occurrences"
    )
    floor: str = _convention("uniform", "what lies below the unigram level", "uniform", "none")
    unseen_context: str = _convention(
        "pass", "what interpolation does with an unseen context's weight", "pass", "zero"
    )
    per: str = _convention("events", "what perplexity's N counts", "events", "words", "padded")
    ties: str = _convention("alphabetical", "the order among equals", "alphabetical", "first-seen")

    def __post_init__(self) -> None:
        """Check each value, and accept it as the command line spells it."""
        size = None if self.vocab_size == "auto" else self.vocab_size  # type: ignore[comparison-overlap]
        checked = {
            "markers": _marker_list(self.markers),
            "vocab_size": None if size is None else whole_number("--vocab-size", size, 1),
            "min_count": whole_number("--min-count", self.min_count, 1),
        }
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if str(value) not in choices:
                raise not_one_of(flag(name), value, choices)
            checked[name] = choices[str(value)]
        vars(self).update(checked)

    @staticmethod
    def preset(name: "str | Conventions") -> "Conventions":
        if isinstance(name, Conventions):
            return name
        if str(name) not in PRESETS:
            raise not_one_of("--conventions", name, PRESETS)
        return PRESETS[name]

    def padding(self, order: int) -> tuple[int, int]:
        """How many <s> and </s> a sentence gets in a model of this order."""
        start, end = (order - 1 if size == "n-1" else int(size) for size in (self.start, self.end))
        return start, end

    def differences(self, other: "Conventions") -> dict[str, str]:
        """Our values where they are not the other's, as the command line spells them."""
        return {
            name: "auto" if value is None else str(value)
            for name, value in vars(self).items()
            if value != getattr(other, name)
        }


def _marker_list(markers: str | Iterable[str]) -> str:
    names = markers.replace(",", " ").split() if isinstance(markers, str) else list(markers)
    for name in names:
        if name not in MARKER_NAMES and names != ["none"]:
            raise not_one_of("--markers", name, ["some of start,end,unk", "or none"])
    return ",".join(name for name in MARKER_NAMES if name in names) or "none"


CHOICES = {
    each.name: {str(choice): choice for choice in each.metadata["choices"]}
    for each in fields(Conventions)
    if each.metadata["choices"]
}

PRESETS = {
    "standard": Conventions(),
    "jurafsky-martin": Conventions(start="n-1", markers="start,end", unseen_context="zero"),
    "nltk": Conventions(start="n-1", end="n-1", markers="start,end,unk", floor="none"),
}
