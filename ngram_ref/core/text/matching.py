"""Splits plain text, such as a query, so that it matches a corpus that came tokenized."""

import re
from collections.abc import Mapping

_OPENING = "\"“«([$£¿¡'"
_CLOSING = "\"”»)].,;:!?%…'"
_CLITICS = ("n't", "'s", "'m", "'d", "'ll", "'re", "'ve")
_MOST_PIECES = 12  # no word has more marks round it, and a line of dots must not take long


def split_to_match(text: str, known: Mapping[str, int]) -> list[str]:
    """Split the text as the corpus would have it. `known` counts the corpus's tokens.

    >>> split_to_match("Mr. Lee's dog left.", {"Mr.": 1, "'s": 1})
    ['Mr.', 'Lee', "'s", 'dog', 'left', '.']
    """
    chunks = []
    for chunk in text.split():
        if "--" in chunk and chunk not in known:
            chunks += re.sub("--+", r" \g<0> ", chunk).split()  # a dash is a chunk of its own
        else:
            chunks.append(chunk)
    tokens = []
    for place, chunk in enumerate(chunks, 1):
        if chunk.isalnum():
            tokens.append(chunk)
        else:
            tokens += _peeled(chunk, known, is_last=place == len(chunks))
    return tokens


def _peeled(chunk: str, known: Mapping[str, int], is_last: bool) -> list[str]:
    """Take marks and clitics off the chunk's ends, until what is left is a known token."""
    before = []
    after = []
    for _ in range(_MOST_PIECES):
        if len(chunk) <= 1 or _is_whole(chunk, known, is_last):
            break
        if chunk[0] in _OPENING:
            before.append(chunk[0])
            chunk = chunk[1:]
            continue
        ending = _ending(chunk, known, is_last)
        if not ending:
            break
        after.append(ending)
        chunk = chunk.removesuffix(ending)
    return [*before, chunk, *reversed(after)]


def _is_whole(chunk: str, known: Mapping[str, int], is_last: bool) -> bool:
    """Tell whether the chunk is one known token.

    At the end of a sentence, "no." is "no" and a full stop if the corpus has "no" more often.
    """
    if is_last and chunk.endswith(".") and known.get(chunk[:-1], 0) > known.get(chunk, 0):
        return False
    return chunk in known


def _ending(chunk: str, known: Mapping[str, int], is_last: bool) -> str:
    """Return the clitic or the mark to take off the chunk's end, or "" if there is none."""
    for clitic in _CLITICS:
        if clitic in known and chunk.endswith(clitic):
            return clitic
    stem = chunk[:-1]
    mark = chunk[-1]
    is_abbreviation = mark == "." and stem not in known and ("." in stem or not is_last)
    if mark in _CLOSING and not is_abbreviation:
        return mark
    return ""
