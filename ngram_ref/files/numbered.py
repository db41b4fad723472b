"""Detect and remove the ids that start the lines of a transcript or of a numbered list."""

import re
from itertools import pairwise

from ..core.errors import NgramError, quoted

# An id (group 1), and the space or bar after it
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
    """Tell whether the lines start with ids. Ids increase, and occur nowhere else in the text."""
    ids = []
    sentences = []
    lines_without_id = 0
    for line in re.finditer(r"\S.*", text):
        if match := _ID.match(line[0]):
            ids.append(match[1])
            sentences.append(line[0][match.end() :])
        else:
            lines_without_id += 1
            if lines_without_id > 1 + len(ids) / 2:  # more than a title and some wrapped lines
                return False
    if len(ids) < _FEWEST_IDS or not any(sentences):
        return False
    if ids[0].isdecimal():  # a bare number may well be a word, so it needs more evidence
        return lines_without_id == 0 and _are_increasing(ids) and not _any_is_a_word(ids, sentences)
    first_list = _before_restart(ids)
    if len(first_list) < _FEWEST_IDS or not _are_increasing(first_list):
        return False
    # "1." may end a sentence by chance, but an id such as u01 that occurs again is a word.
    return not (ids[0].isalnum() and _any_is_a_word(ids, sentences))


def _any_is_a_word(ids: list[str], sentences: list[str]) -> bool:
    words = " ".join(sentences).split()
    return not set(ids).isdisjoint(words)


def _before_restart(ids: list[str]) -> list[str]:
    """Return the ids up to where the first one comes again, as it does in a second list."""
    if ids[0] in ids[1:]:
        return ids[: ids.index(ids[0], 1)]
    return ids


def _are_increasing(ids: list[str]) -> bool:
    """Tell whether the ids count up in Roman numerals, or increase in natural order."""
    bare = [id_.strip("()[].:").lower() for id_ in ids]
    if all(id_ == numeral for id_, numeral in zip(bare, _ROMAN)):
        return True
    keys = map(_in_natural_order, bare)
    return all(earlier < later for earlier, later in pairwise(keys))


def has_bare_ids(text: str) -> bool:
    """Tell whether the first line's id is a bare number, which could also be a word."""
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
    sentences = []
    for number, (line, match) in enumerate(zip(lines, matches), 1):
        if match:
            sentences.append(line[match.end() :])
        elif not line.strip():
            sentences.append("")
        else:
            raise NgramError(
                f"{name}, line {number}, {quoted(line.strip())}, does not start with an id, as "
                "other lines do. Give it one, or remove the line."
            )
    return "\n".join(sentences)
