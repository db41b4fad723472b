"""Text in which each line starts with its own id, as in a transcript or a list in a handout."""

import re
from itertools import pairwise

from ..core.errors import NgramError, quoted

# Such as 1. or (2) or u03 or 84-121123-0004; or a letter, as in a) or B.
_ID = re.compile(r"\s*((?=[^\s\d|]{0,40}\d)[^\s|]{1,80}|\(?[a-zA-Z][.)])(?:[\s|]|$)")
_FEWEST_IDS = 3


def has_ids(text: str) -> bool:
    """Whether every line starts with an id. Ids rise, and occur nowhere else in the text."""
    ids, rests = [], []
    lines = (found[0] for found in re.finditer(r"\S.*", text))
    has_title = False
    for number, line in enumerate(lines):
        if match := _ID.match(line):
            ids.append(match[1])
            rests.append(line[match.end() :])
        elif number == 0:
            has_title = True
        else:
            return False
    if len(ids) < _FEWEST_IDS or not any(rests):
        return False
    if has_title and ids[0].isdecimal():  # bare numbers are no sure sign if a line lacks one
        return False
    rise = all(earlier < later for earlier, later in pairwise(map(_in_natural_order, ids)))
    return rise and set(ids).isdisjoint(" ".join(rests).split())


def _in_natural_order(id_: str) -> list[tuple[str, int]]:
    """Make a sort key under which u9 comes before u10."""
    parts = re.findall(r"(\D*)(\d*)", id_.strip("()[].:"))
    return [(letters, int(digits or 0)) for letters, digits in parts]


def without_ids(text: str, name: str) -> str:
    """Drop the id from each line. A text with none, such as a test text, stays as it is."""
    lines = text.split("\n")
    matches = [_ID.match(line) for line in lines]
    if not any(matches):
        return text
    for number, (line, match) in enumerate(zip(lines, matches), 1):
        if line.strip() and not match:
            raise NgramError(
                f"{name}, line {number}, {quoted(line.strip())}, does not start with an id, as "
                "other lines do. Give it one, or remove the line."
            )
    return "\n".join(line[match.end() :] if match else "" for line, match in zip(lines, matches))
