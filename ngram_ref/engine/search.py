"""A text as one string, with a character for each word, so that Python's own search can count.

A question about a few n-grams then needs no table, and other padding is only a replacement.
"""

import re
import sys
from array import array
from collections import Counter
from collections.abc import Sequence, Sized

from .lexicon import BREAK, END_ID, FIRST_WORD_ID, START_ID

_MOST_WORDS = sys.maxunicode - FIRST_WORD_ID
_AS_IDS = f"utf-32-{sys.byteorder[0]}e", "surrogatepass"
_BREAK, _START, _END = map(chr, (BREAK, START_ID, END_ID))


def is_searchable(words: Sized) -> bool:
    """Whether Unicode has enough characters to give each word its own."""
    return len(words) < _MOST_WORDS


def _string(stream: Sequence[int]) -> str:
    return str(array("I", stream), *_AS_IDS)


def followers(stream: Sequence[int], starts: int, context: Sequence[int]) -> dict[int, int]:
    """Return the ids that follow the context, BREAK too, in rising order and with their counts."""
    # Put the <s> markers before each sentence: at the start, and after each break but the last.
    string = _BREAK + _string(stream)[:-1]
    string = string.replace(_BREAK, _BREAK + _START * starts) + _BREAK
    if context:
        first, *rest = [re.escape(chr(word)) for word in context]
        # A match uses up only its first word, since two places where a context stands may overlap.
        found = Counter(re.findall(f"(?s){first}(?={''.join(rest)}(.))", string))
    else:
        found = Counter(string)
    return {ord(word): found[word] for word in sorted(found)}


def with_other_ends(stream: Sequence[int], ends: int, joined: bool) -> Sequence[int]:
    """End each sentence as `Lexicon.encode` would have. The stream must not be joined already."""
    sentences = filter(None, _string(stream).replace(_END, "").split(_BREAK))
    closing = _END * ends
    if joined:
        string = closing.join(sentences) + closing + _BREAK
    else:
        string = (closing + _BREAK).join(sentences) + closing + _BREAK
    return array("I", string.encode(*_AS_IDS))
