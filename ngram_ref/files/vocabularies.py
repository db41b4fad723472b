"""Read a vocabulary file: words separated by white space, or a JSON list of words."""

import json
import re

from ..core.errors import NgramError, quoted
from .disk import extension

_HEADINGS = "word words token tokens term terms type types vocab vocabulary".split()
_SEPARATORS = ",;，、،；"
# A comma or semicolon next to anything but a digit, as in the,cat but not in 1,000
_JOINED = rf"[^\d{_SEPARATORS}][{_SEPARATORS}]|[{_SEPARATORS}][^\d{_SEPARATORS}]"
# A bracket or a brace, a string, and what would follow that string in JSON
_JSON_OPENING = r'\s*[\[{]\s*"[^"]*"\s*[,:\]]'
_NUMBER = r"\(?[-+]?\d[\d.,/%e-]{0,30}\)?"  # perhaps in brackets
_BULLET = r"[-*•]\s"
_QUOTED_WORD = r"""(["']).+\1"""
_REMEDY = (
    "Give just the words, one on each line. If it is right as it is, write it as a JSON list, "
    'such as ["the", "cat"].'
)


def parse_vocabulary(text: str, name: str) -> list[str]:
    """Return the words. Refuse any other form, since its counts or commas would become words."""
    if extension(name) == ".json" or re.match(_JSON_OPENING, text):
        return _from_json(text, name)
    is_table = extension(name) in (".csv", ".tsv")
    if fault := _other_form(text, is_table):
        raise NgramError(f"{name} {fault}. {_REMEDY}")
    return text.split()


def _from_json(text: str, name: str) -> list[str]:
    try:
        words = json.loads(text)
    except (ValueError, RecursionError):
        words = None
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise NgramError(f'{name} is not a JSON list of words. Write it like ["the", "cat"].')
    return words


def _other_form(text: str, is_table: bool) -> str | None:
    """Describe how the text differs from a plain list of words. Return None if it is one."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    chunks = text.split()
    opening = " ".join(chunks[:2])

    counted = [line for line in lines if _has_number_beside_word(line)]
    if len(counted) > len(lines) / 2:
        return f"has a number beside each word, as in {quoted(counted[0])}"
    if _alternates_words_and_numbers(chunks):
        return f"has a number after each word, as in {quoted(opening)}"

    bulleted = [line for line in lines if re.match(_BULLET, line)]
    if len(bulleted) > max(len(lines) / 2, 1):
        return "has a bullet before each word"
    if _starts_with_label(text):
        return f"starts with {quoted(opening)}, which looks like a heading"

    joined = [chunk for chunk in chunks if re.search(_JOINED, chunk)]
    if joined and (is_table or len(joined) >= len(chunks) / 2 or joined[0].count(",") > 1):
        return f"separates its words with commas or semicolons, as in {quoted(joined[0])}"

    in_quotes = [chunk for chunk in chunks if re.fullmatch(_QUOTED_WORD, chunk)]
    if in_quotes and (is_table or len(in_quotes) > len(chunks) / 2):
        return f"has quotes round its words, as in {quoted(in_quotes[0])}"

    if len(lines) > 1 and _is_heading(lines[0], lines[1:]):
        return f"starts with {quoted(lines[0])}, which looks like a heading"
    return None


def _alternates_words_and_numbers(chunks: list[str]) -> bool:
    """Tell whether the text runs like "the 12 cat 3"."""
    if len(chunks) < 4 or _is_number(chunks[0]):
        return False
    return all(map(_is_number, chunks[1::2]))


def _starts_with_label(text: str) -> bool:
    """Tell whether the text starts like "V = the cat" or "Words: the cat"."""
    if not re.match(r"\s*\w+ ?[=:] \S", text):
        return False
    labels = "|".join(["v", *_HEADINGS])
    return bool(re.match(rf"(?i)\s*(?:{labels})\b", text))


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))


def _has_number_beside_word(line: str) -> bool:
    """Tell whether the line is like "the 12" or "the,12"."""
    cells = line.split()
    if len(cells) < 2:
        cells = re.split("[,;:=]", line)
    if len(cells) > 2 and "\t" not in line:
        return False
    numbers = sum(map(_is_number, cells))
    return all(cells) and 0 < numbers < len(cells)


def _is_heading(first: str, rest: list[str]) -> bool:
    """Tell whether the first line is a usual heading, ends in a colon, or is the only phrase."""
    if first.lower().strip('#":; ') in _HEADINGS or re.search(r"\w:$", first):
        return True
    if len(first.split()) < 2 or len(rest) < 2:
        return False
    return all(len(line.split()) == 1 for line in rest)
