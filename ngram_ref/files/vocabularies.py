"""A vocabulary file: words parted by white space, or a JSON list of them."""

import json
import re

from ..core.errors import NgramError, quoted
from .disk import extension

_HEADINGS = "word words token tokens term terms type types vocab vocabulary".split()
_SEPARATORS = ",;，、،；"
_JOINED = rf"[^\d{_SEPARATORS}][{_SEPARATORS}]|[{_SEPARATORS}][^\d{_SEPARATORS}]"
_REMEDY = (
    "Give just the words, one on each line. If it is right as it is, write it as a JSON list, "
    'such as ["the", "cat"].'
)


def parse_vocabulary(text: str, name: str) -> list[str]:
    """Return the words. Refuse any other form, since its counts or commas would become words."""
    if extension(name) == ".json" or re.match(r'\s*[\[{]\s*"[^"]*"\s*[,:\]]', text):
        return _from_json(text, name)
    if fault := _other_form(text, is_table=extension(name) in (".csv", ".tsv")):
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


def _other_form(text: str, is_table: bool) -> str:
    """Say what the text is, if it is no plain list of words."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    chunks = text.split()
    counted = [line for line in lines if _has_number_beside_word(line)]
    if len(counted) > len(lines) / 2:
        return f"has a number beside each word, as in {quoted(counted[0])}"
    if len(chunks) > 3 and all(map(_is_number, chunks[1::2])) and not _is_number(chunks[0]):
        return f"has a number after each word, as in {quoted(' '.join(chunks[:2]))}"
    if sum(bool(re.match(r"[-*•]\s", line)) for line in lines) > max(len(lines) / 2, 1):
        return "has a bullet before each word"
    if re.match(r"\s*\w+ ?[=:] \S", text) and re.match(
        rf"(?i)\s*(?:v|{'|'.join(_HEADINGS)})\b", text
    ):
        return f"starts with {quoted(' '.join(chunks[:2]))}, which looks like a heading"
    joined = [chunk for chunk in chunks if re.search(_JOINED, chunk)]
    if joined and (is_table or len(joined) >= len(chunks) / 2 or joined[0].count(",") > 1):
        return f"parts its words with commas or semicolons, as in {quoted(joined[0])}"
    wrapped = [chunk for chunk in chunks if re.fullmatch(r"""(["']).+\1""", chunk)]
    if wrapped and (is_table or len(wrapped) > len(chunks) / 2):
        return f"has quotes round its words, as in {quoted(wrapped[0])}"
    if len(lines) > 1 and _is_heading(lines[0], lines[1:]):
        return f"starts with {quoted(lines[0])}, which looks like a heading"
    return ""


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"\(?[-+]?\d[\d.,/%e-]{0,30}\)?", cell))


def _has_number_beside_word(line: str) -> bool:
    cells = line.split() if len(line.split()) > 1 else re.split("[,;:=]", line)
    if len(cells) > 2 and "\t" not in line:
        return False
    return all(cells) and 0 < sum(map(_is_number, cells)) < len(cells)


def _is_heading(first: str, rest: list[str]) -> bool:
    if first.lower().strip('#":; ') in _HEADINGS or re.search(r"\w:$", first):
        return True
    return len(first.split()) > 1 and len(rest) > 1 and all(len(s.split()) == 1 for s in rest)
