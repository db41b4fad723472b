"""Is this number right? If not, what is the likeliest cause that its digits can vouch for?"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..core.arithmetic import Magnitude, in_base, log10
from ..reports.blocks import Block, Heading, Lines, Paragraph, Table
from .answers import Answer
from .causes import Cause, Flags, distinct, simplest
from .slips import logarithm_slips

Layers = Callable[[int], Iterator[list[Cause]]]
"""The causes that are changes of settings, up to a weight."""

NO_CAUSE = "That is not the answer, and none of the common mistakes gives it."
_MOST_MATCHES = 6


class Diagnosis(NamedTuple):
    answer: Answer
    correct: bool
    matches: list[Cause]
    is_ambiguous: bool = False  # the digits given are too few to tell a cause from a coincidence
    exhaustive: bool = True

    def feedback(self) -> str:
        if self.is_ambiguous:
            return "That is not the answer. With more digits, or the fraction, we could tell why."
        return self.matches[0].explanation if self.matches else NO_CAUSE

    def fields(self, flags: Flags) -> dict[str, Any]:
        return {
            "correct": self.correct,
            "ambiguous": self.is_ambiguous,
            "exhaustive": self.exhaustive,
            "matches": [match.fields(flags) for match in self.matches],
        }

    def table(self, flags: Flags) -> Table:
        verdict = "right" if self.correct else "ambiguous" if self.is_ambiguous else "wrong"
        texts = [match.for_instructor(flags) for match in self.matches] or [""]
        return Table(["got", "verdict", "match"], [(self.answer.text, verdict, t) for t in texts])

    def blocks(self, flags: Flags) -> list[Block]:
        texts = [match.for_instructor(flags) for match in self.matches]
        if self.correct and self.answer.is_negative:
            verdict = "Yes, as the logarithm of the probability."
        elif self.correct:
            verdict = "Yes."
        elif self.is_ambiguous:
            verdict = "No. Give more digits, or the fraction: with so few, these may fit by chance."
        elif texts:
            verdict = f"No. {texts.pop(0)}"
        else:
            stopped = "" if self.exhaustive else " To save time, we did not try every combination."
            verdict = f"No, and no change of conventions or common slip gives it.{stopped}"
        blocks: list[Block] = [Heading(f"Is {self.answer.text} right?"), Paragraph(verdict)]
        also = [] if self.is_ambiguous else [Paragraph("The same number would come of this:")]
        return [*blocks, Lines(also + [Paragraph("• ", t) for t in texts])] if texts else blocks


def diagnose(
    answer: Answer, value: Magnitude, slips: Iterable[Cause], layers: Layers | None, base: str
) -> Diagnosis:
    def as_asked(candidate: Magnitude) -> Magnitude:
        # No probability is negative, so a negative answer is its logarithm.
        is_logarithm = answer.is_negative and candidate > 0
        return in_base(log10(candidate), base) if is_logarithm else candidate

    def fitting(causes: list[Cause]) -> list[Cause]:
        return distinct(cause for cause in causes if strict.agrees(as_asked(cause.value)))

    if answer.agrees(as_asked(value)):
        return Diagnosis(answer, True, [])
    if answer.is_cut_from(as_asked(value)):
        text = "You cut off the digits. Round them: the next digit is 5 or more."
        return Diagnosis(answer, False, [Cause(text, value)])
    strict, depth = answer.without_tolerance(), answer.depth
    slips = [*slips, *logarithm_slips(value, base)]
    matches = simplest(slips, layers(depth) if layers else iter(()), depth, fitting)
    if exact := [match for match in matches if answer.equals(as_asked(match.value))]:
        return Diagnosis(answer, False, exact[:_MOST_MATCHES])  # 0.5 says as much as 1/2 does
    values = {f"{abs(log10(abs(match.value))):.9f}" for match in matches}
    is_ambiguous = bool(matches) and (answer.is_rough or (len(values) > 1 and depth == 1))
    return Diagnosis(answer, False, matches[:_MOST_MATCHES], is_ambiguous)
