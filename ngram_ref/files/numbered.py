"""Text in which each line starts with its own id, as in a transcript or a list in a handout."""

import re
from itertools import pairwise

from ..core.errors import NgramError, quoted

_ID = re.compile(
    r"""\s*(
        \(?\d{1,9}[.)、．](?=[^\W\d_])                  # 1.Text, with no space
      | (?:
            [A-Z][a-z]{1,12}\ \d{1,9}[:.)]              # Sentence 1:
          | \d{1,9}\ [-–—.:)]                           # 1 -
          | (?=[^\s\d|]{0,40}\d)[^\s|]{1,80}            # 1. or (2) or u03 or 84-121123-0004
          | \(?(?:[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})[.)]   # a) or iv.
        )(?=[\s|]|$)
    )[\s|]?""",
    re.VERBOSE,
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()
_FEWEST_IDS = 3


def has_ids(text: str) -> bool:
    """Whether the lines start with ids. Ids rise, and occur nowhere else in the text."""
    ids, rests = [], []
    without = 0
    for line in re.finditer(r"\S.*", text):
        if match := _ID.match(line[0]):
            ids.append(match[1])
            rests.append(line[0][match.end() :])
        else:
            without += 1
            if without > 1 + len(ids) / 2:  # more than a title and some wrapped lines
                return False
    if len(ids) < _FEWEST_IDS or not any(rests):
        return False
    if ids[0].isdecimal():  # a bare number may well be a word, so it takes more to be sure
        return not without and _rise(ids) and set(ids).isdisjoint(" ".join(rests).split())
    restart = ids.index(ids[0], 1) if ids[0] in ids[1:] else len(ids)  # as a second list does
    if restart < _FEWEST_IDS or not _rise(ids[:restart]):
        return False
    # "1." may end a sentence by chance, but an id such as u01 that occurs again is a word.
    return not ids[0].isalnum() or set(ids).isdisjoint(" ".join(rests).split())


def _rise(ids: list[str]) -> bool:
    bare = [id_.strip("()[].:").lower() for id_ in ids]
    if bare[: len(_ROMAN)] == _ROMAN[: len(bare)]:
        return True
    return all(earlier < later for earlier, later in pairwise(map(_in_natural_order, bare)))


def has_bare_ids(text: str) -> bool:
    """Whether the first line's id is a number alone, which could be a word too."""
    match = _ID.match(text.lstrip())
    return bool(match and match[1].isdecimal())


def _in_natural_order(id_: str) -> list[tuple[str, int]]:
    """Make a sort key under which u9 comes before u10."""
    parts = re.findall(r"(\D*)(\d*)", id_)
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
