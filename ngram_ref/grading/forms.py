"""What is particular to a form's export: its headings, and which of several rows is the latest."""

import re
from collections.abc import Sequence

from ..files.sheets import SheetRow

_TIME = re.compile(
    r"(\d+)[-/.](\d+)[-/.](\d+)(?:[ ,T]+(\d+)[:.](\d+)(?:[:.](\d+))?\s*([ap])?)?", re.IGNORECASE
)


def part_columns(header: SheetRow, question_ids: Sequence[str]) -> dict[int, str]:
    """Find each column whose heading starts with a part's whole id, and return it with that id.

    >>> part_columns(SheetRow(1, ["Q1. P(a)", "Q10", "q1-2", "Q1 [Score]"]), ["Q1"])
    {0: 'q1', 2: 'q1-2'}
    """
    longest_first = sorted(question_ids, key=len, reverse=True)
    whole_id = rf"(?i)(?:{'|'.join(map(re.escape, longest_first))})(?:-\d+)?(?![^\W_]|[-.]\d)"
    columns = {}
    for column, cell in enumerate(header.cells):
        is_googles_own = cell.endswith(("[Score]", "[Feedback]"))
        if (match := re.match(whole_id, cell)) and not is_googles_own:
            columns[column] = match[0].lower()
    return columns


def latest(times: Sequence[str]) -> int | None:
    """Return the place of the latest time, or None if that is in doubt.

    With no times it is the last, since a form adds each row at the end.

    >>> latest(["3/12/2027 1:05 PM", "3/12/2027 11:00 AM"]), latest(["3/4/2027", "4/3/2027"])
    (0, None)
    """
    if not any(times):
        return len(times) - 1
    matches = [_TIME.match(each) for each in times]
    places = set()
    for is_day_first in (False, True):
        moments = [_moment(match, is_day_first) for match in matches if match]
        if len(moments) == len(times) and all(month <= 12 for _, month, *_ in moments):
            places.add(max(range(len(times)), key=lambda place: (moments[place], place)))
    return places.pop() if len(places) == 1 else None


def _moment(match: re.Match[str], is_day_first: bool) -> tuple[int, ...]:
    first, second, third, hour, minute, seconds = (int(each or 0) for each in match.groups()[:6])
    if match[7]:
        hour = hour % 12 + (12 if match[7].lower() == "p" else 0)
    if first > 31:
        return first, second, third, hour, minute, seconds
    day, month = (first, second) if is_day_first else (second, first)
    return third, month, day, hour, minute, seconds
