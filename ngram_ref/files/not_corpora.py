"""Text files that would give a wrong model if each line were read as a sentence."""

import re

from ..core.errors import NgramError
from .numbered import has_ids

_SAMPLE = 100_000  # characters
_LISTS = "lists of tokens, not plain text. Add `input=python` or `input=json`"
_OTHER_FORMATS = {
    r"""\n[ \t]*(?:\w+[ \t]*=[ \t]*\[[\s\[(]*['"‘“]|\[\s*\[\s*['"‘“])""": _LISTS,
    r"""\A\s*\[(['"])[^'"\n]*\1(?:\]|,[ \t]*\1)""": _LISTS,
    r"\n\\data\\[ \t]*\n": "an ARPA model, not plain text. Add `input=arpa`",
    r"\n1(?:\t[^\t\n]+){9}\n2[-\t]": "CoNLL-U, not plain text. Add `input=conllu`",
    r"(?i)\A\s*<(?:!doctype|html|\?xml)": "a web page or XML, not plain text. Save it as text",
}
_INSIST = "(or insist: `input=lines`)"


def check_is_plain_text(text: str, name: str) -> None:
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
    if len(rows) < 2 or len(lines) - len(rows) > max(1, len(lines) / 10):
        return
    left, right = zip(*rows)
    if all(re.fullmatch(r"\d[\d.,/%e-]*", cell.strip()) for cell in right[1:]):
        raise NgramError(
            f"{name} has a tab and then a number on its lines, so it is a list, not sentences. "
            f"For n-grams add `input=counts` or `input=probs`; else remove the numbers {_INSIST}."
        )
    shorter, longer = sorted(max(len(cell.split()) for cell in side) for side in (left, right))
    if shorter == 1 < longer:
        raise NgramError(
            f"{name} has a tab on its lines, which parts a label from the words. Remove the "
            f"column of labels or, if it holds counts, add `input=counts` {_INSIST}."
        )


def is_wrapped_prose(text: str) -> bool:
    """Whether most lines end in mid-sentence, though the text does mark where sentences end."""
    lines = _first_lines(text)
    unfinished = [line for line in lines if line[-1].isalnum() or line[-1] in ",;-"]
    stops = sum(len(re.findall(r"[^\W\d]{3}[.!?][\"”’]?(?: +[A-ZÀ-Þ\"“]|$)", s)) for s in lines)
    return len(unfinished) > len(lines) / 2 and stops > len(lines) / 10 and len(lines) > 1


def _first_lines(text: str) -> list[str]:
    sample = text[: text.find("\n", _SAMPLE)] if "\n" in text[_SAMPLE:] else text
    return [line.strip() for line in sample.split("\n") if line.strip()]
