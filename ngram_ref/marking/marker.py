"""The one marker. `got`, a single table, an assignment and the page all mark through it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.errors import NgramError
from ..core.text.markers import as_marker
from ..core.text.tokens import normalized
from ..files.guards import unguarded
from ..files.sheets import check_is_no_date
from ..questions.question import AnyQuestion, Part
from .answers import Answer, Tolerance
from .diagnosis import CUT_OFF, Diagnosis, diagnose
from .search import Search

NO_CAUSE = "That is not right, and we cannot tell what went wrong. Compare it with the working."
_TOO_FEW_DIGITS = "That is not the answer. With more digits, or the fraction, we could tell why."
_NOT_ANSWERED = ("", "n/a", "na", "n.a", "none", "todo", "tbd")


class Mark(NamedTuple):
    verdict: str  # correct, wrong or missing
    written: str = ""
    feedback: str = ""  # to the student, with no flag in it
    number: Answer | None = None  # what was written, if it could be read as a number
    is_unreadable: bool = False


class Marking(NamedTuple):
    marks: list[Mark]  # one for each part
    diagnosis: Diagnosis


class Marker:
    def __init__(self, question: AnyQuestion, parts: list[Part], tolerance: Tolerance) -> None:
        self.parts = parts
        self.tolerance = tolerance
        self.search = Search(question)

    def mark(self, written: Sequence[Sequence[str]]) -> Marking:
        """Mark what was written for each part. If a part has several cells, all must be right."""
        marks = list(map(self._mark_part, self.parts, written))
        numbers = {place: mark.number for place, mark in enumerate(marks) if mark.number}
        wrong = [place for place in numbers if marks[place].verdict == "wrong"]
        diagnosis = diagnose(self.search, self.parts, numbers, wrong)
        explained = set(diagnosis.explained)
        for place in wrong:
            if diagnosis.is_ambiguous:
                feedback = _TOO_FEW_DIGITS
            elif place in explained:
                feedback = diagnosis.causes[0].explanation
            elif numbers[place].is_cut_from(self.parts[place].answer):
                feedback = CUT_OFF
            else:
                feedback = NO_CAUSE
            marks[place] = marks[place]._replace(feedback=feedback)
        return Marking(marks, diagnosis)

    def _mark_part(self, part: Part, cells: Sequence[str]) -> Mark:
        # "none" may be the right word.
        cells = [cell for cell in cells if not _is_unanswered(cell) or _is_right_word(cell, part)]
        if not cells:
            return Mark("missing", feedback="No answer was given.")
        marks = [self._mark_cell(part, cell) for cell in dict.fromkeys(cells)]
        written = " and ".join(mark.written for mark in marks)
        first_wrong = next((mark for mark in marks if mark.verdict != "correct"), marks[0])
        return first_wrong._replace(written=written)

    def _mark_cell(self, part: Part, cell: str) -> Mark:
        written = unguarded(cell)
        if part.words:
            if _is_right_word(cell, part):
                return Mark("correct", written)
            return Mark("wrong", written, "That is not the answer.")
        try:
            check_is_no_date(cell)
            number = Answer.parse(cell, self.tolerance)
        except NgramError as error:
            return Mark("wrong", written, error.with_flags(), is_unreadable=True)
        if number.is_negative and part.cell[0]:
            feedback = "A probability is never negative: give no logarithm."
            return Mark("wrong", written, feedback, is_unreadable=True)
        return Mark("correct" if number.agrees(part.answer) else "wrong", written, number=number)


def _is_unanswered(cell: str) -> bool:
    return cell.lower().strip("?-–—_.…' ") in _NOT_ANSWERED


def _is_right_word(cell: str, part: Part) -> bool:
    """Quotes round a word are nothing, and nor is its letter case, unless that makes another."""
    if not part.words:
        return False
    written = normalized(unguarded(cell)).replace("␣", " ")
    bare = as_marker(written.strip("\"'“”. "))
    if as_marker(written) in part.words or bare in part.words:
        return True
    return bare not in part.others and bare.lower() in map(str.lower, part.words)
