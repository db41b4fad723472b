r"""Find the sections of an ARPA file, and read the n-gram counts in its \data\ header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core.errors import MAX_ORDER, quoted

_DATA_LINE = r"(?im)^[ \t]*\\data\\[ \t]*$"
# IRSTLM marks its intermediate and quantized formats with iARPA or qARPA above \data\.
_IRSTLM_FORMAT = r"(?m)^[ \t]*[iq]ARPA\b"
# A word that starts with a backslash and ends its line, such as \2-grams: or \end\.
# Few lines have a backslash, so that is quicker to look for than the start of a line.
# The backslash must open a word, or a run of backslashes would be read again from each one.
_HEADING = r"\\(?<!\S\\)(\S+)[ \t]*(?=\n|\Z)"


class ArpaError(Exception):
    """A fault in an ARPA file. `position` is its index in the file's text, if that is known."""

    def __init__(self, problem: str, position: int = 0) -> None:
        self.problem = problem
        self.position = position


class Section(NamedTuple):
    """A run of lines in a file, held as two indexes so that no text is copied."""

    text: str  # the whole file
    start: int
    end: int

    def batches(self, size: int) -> Iterator["Section"]:
        """Split the section into runs of whole lines, each about `size` characters long."""
        start = self.start
        while start < self.end:
            newline = self.text.find("\n", start + size, self.end)
            end = self.end if newline == -1 else newline + 1
            yield Section(self.text, start, end)
            start = end

    def lines(self) -> Iterator["Section"]:
        return self.batches(size=0)

    def __bytes__(self) -> bytes:
        """Encode the lines. Bytes split faster than text, and never at a no-break space."""
        return self.text[self.start : self.end].encode(errors="replace")


def find_sections(text: str) -> dict[str, Section]:
    r"""Map each heading from \data\ up to \end\ to the lines below it.

    A key is the heading in lower case, without its first backslash, as in "2-grams:".
    """
    headings = _find_headings(text, _find_data_line(text))
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    sections: dict[str, Section] = {}
    for heading, end in zip(headings, ends):
        name = heading[1].lower()
        if name == "end\\":
            return sections
        if name in sections:
            raise ArpaError("repeats a section. Join the two", heading.start())
        sections[name] = Section(text, heading.end(), end)
    raise ArpaError(
        "ends the file with no \\end\\, so it may be cut short. Get it again", len(text)
    )


def _find_data_line(text: str) -> int:
    """Return the index at which the model starts. Refuse IRSTLM's look-alike formats."""
    data_line = re.search(_DATA_LINE, text)
    if not data_line:
        raise ArpaError("does not start an ARPA model: no line says \\data\\")
    preamble = text[: data_line.start()]
    if irstlm := re.search(_IRSTLM_FORMAT, preamble):
        raise ArpaError(
            f"says {irstlm[0].strip()}, IRSTLM's own format, whose numbers differ from ARPA's. "
            "Convert it with: compile-lm --text=yes",
            irstlm.start(),
        )
    return data_line.start()


def _find_headings(text: str, start: int) -> list[re.Match[str]]:
    """Find the words that start with a backslash and are alone on their lines."""
    headings = []
    for match in re.compile(_HEADING).finditer(text, start):
        line_start = text.rfind("\n", 0, match.start()) + 1
        before = text[line_start : match.start()]
        if not before.strip(" \t"):
            headings.append(match)
    return headings


def declared_counts(header: Section) -> list[tuple[int, int]]:
    """Read the lines "ngram 1=COUNT" and so on. Return each one's position and its count."""
    declared: list[tuple[int, int]] = []
    for line in header.lines():
        text = bytes(line).decode().replace("\t", " ").strip()
        if not text:
            continue
        order = len(declared) + 1
        match = re.fullmatch(f"(?i)ngram +{order} *= *([0-9]{{1,18}})", text)
        if not match:
            raise ArpaError(f'should read "ngram {order}=COUNT", not {quoted(text)}', line.start)
        if order > MAX_ORDER:
            raise ArpaError(f"passes the highest order, which is {MAX_ORDER}", line.start)
        declared.append((line.start, int(match[1])))
    unigram_count = declared[0][1] if declared else 0
    if unigram_count == 0:
        raise ArpaError('needs "ngram 1=COUNT" below it, with a count above zero', header.start)
    return declared
