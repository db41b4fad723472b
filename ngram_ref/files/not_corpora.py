"""Detect files that would give a wrong model if each line were read as a sentence."""

import re

from ..core.errors import NgramError
from .numbered import has_ids

_SAMPLE = 100_000  # characters
_LISTS = "lists of tokens, not plain text. Add `input=python` or `input=json`"
# A pattern that gives each format away, and what to say about it
_OTHER_FORMATS = {
    # A line that starts with: corpus = ["  or  [["
    r"""\n[ \t]*(?:\w+[ \t]*=[ \t]*\[[\s\[(]*['"‘“]|\[\s*\[\s*['"‘“])""": _LISTS,
    # A file that starts with: ["a"]  or  ["a", "
    r"""\A\s*\[(['"])[^'"\n]*\1(?:\]|,[ \t]*\1)""": _LISTS,
    r"\n\\data\\[ \t]*\n": "an ARPA model, not plain text. Add `input=arpa`",
    # Word 1 of a sentence, with ten columns, and then word 2
    r"\n1(?:\t[^\t\n]+){9}\n2[-\t]": "CoNLL-U, not plain text. Add `input=conllu`",
    r"(?i)\A\s*<(?:!doctype|html|\?xml)": "a web page or XML, not plain text. Save it as text",
}
_INSIST = "(or insist: `input=lines`)"
_NUMBER = r"\d[\d.,/%e-]*"
# A word of three letters or more and a stop, before a capital, a quote or the end of the line
_SENTENCE_END = r"[^\W\d]{3}[.!?][\"”’]?(?: +[A-ZÀ-Þ\"“]|$)"


def check_is_plain_text(text: str, name: str) -> None:
    """Refuse text that is in another format, or has ids or a second column on its lines."""
    opening = f"\n{text[:_SAMPLE]}\n"
    for pattern, what in _OTHER_FORMATS.items():
        if match := re.search(pattern, opening):
            line = opening.count("\n", 0, match.start() + 1)
            raise NgramError(f"{name}, line {line}, looks like {what} {_INSIST}.")
    if has_ids(text):
        raise NgramError(
            f"Each line of {name} starts with its own id or number. Add `input=numbered` to drop "
            "them, or `input=lines` to keep them as words."
        )
    _check_has_no_column(text, name)


def _check_has_no_column(text: str, name: str) -> None:
    """Refuse a column of labels or of counts. A title or a few stray lines do not hide it."""
    lines = _first_lines(text)
    rows = [line.split("\t") for line in lines if line.count("\t") == 1]
    stray_lines = len(lines) - len(rows)
    if len(rows) < 2 or stray_lines > max(1, len(lines) / 10):
        return
    left, right = zip(*rows)
    if all(re.fullmatch(_NUMBER, cell.strip()) for cell in right[1:]):  # below any header
        raise NgramError(
            f"{name} has a tab and then a number on its lines, so it is a list, not sentences. "
            f"For n-grams add `input=counts` or `input=probs`; else remove the numbers {_INSIST}."
        )
    shorter, longer = sorted([_most_words(left), _most_words(right)])
    if shorter == 1 and longer > 1:
        raise NgramError(
            f"{name} has a tab on its lines, which parts a label from the words. Remove the "
            f"column of labels or, if it holds counts, add `input=counts` {_INSIST}."
        )


def _most_words(cells: tuple[str, ...]) -> int:
    return max(len(cell.split()) for cell in cells)


def is_wrapped_prose(text: str) -> bool:
    """Tell whether most lines end in mid-sentence, though the text does punctuate its sentences."""
    lines = _first_lines(text)
    if len(lines) < 2:
        return False
    unfinished = [line for line in lines if line[-1].isalnum() or line[-1] in ",;-"]
    sentence_ends = sum(len(re.findall(_SENTENCE_END, line)) for line in lines)
    return len(unfinished) > len(lines) / 2 and sentence_ends > len(lines) / 10


def _first_lines(text: str) -> list[str]:
    """Return the stripped, non-empty lines of a sample from the start of the text."""
    sample_end = text.find("\n", _SAMPLE)
    if sample_end != -1:
        text = text[:sample_end]
    return [line.strip() for line in text.split("\n") if line.strip()]
