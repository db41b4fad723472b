"""The `words` tokenizer: words and numbers whole, and each punctuation mark alone."""

import re
import unicodedata
from functools import lru_cache

from .markers import UNKNOWN

EMOJI = range(0x1F000, 0x1FB00)  # by their place, since an older Python may not know them

# `re` has no class for combining marks, so \w+ would cut Hindi or Arabic words apart. We match
# on a text's shape instead, in which each character stands as the letter of its kind.
_TOKEN_SHAPE = re.compile(
    r"""
    [adm] [admj]*                       # letters, digits, their marks and joiners,
    (?: (?: [-'] | (?<=d) , (?=d) )     # joined as in don't, well-known, 3.14 and 1,000
        [ad] [admj]* )*
    | --+                               # a dash that is typed as hyphens
    | ff                                # a flag is two letters of a special alphabet
    | [^\ j] (?: m | jp )*              # anything else stands alone; an emoji keeps its parts
    """,
    re.VERBOSE,
)
_KINDS = {
    **dict.fromkeys("-\u2010\u2011", "-"),
    "'": "'",
    **dict.fromkeys(".,\u066b\u066c", ","),  # with Arabic's decimal and thousands signs
    **dict.fromkeys("\u200c\u200d\u2060", "j"),
    **dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)), "m"),  # skin tones
    **dict.fromkeys(map(chr, range(0xE0020, 0xE0080)), "m"),  # the tags of Wales's flag
    **dict.fromkeys(map(chr, range(0x1F1E6, 0x1F200)), "f"),
    "_": "a",
}
_KINDS_BY_CATEGORY = {"L": "a", "M": "m", "N": "d"}


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        other = " " if category == "Cf" else "p"  # invisible signs, such as a zero-width space
        self[code] = _KINDS.get(chr(code)) or _KINDS_BY_CATEGORY.get(category[0], other)
        return self[code]


_SHAPES = _Shapes()


@lru_cache(maxsize=1 << 16)
def split_chunk(chunk: str) -> tuple[str, ...]:
    """The tokens of a stretch of text with no space in it."""
    if UNKNOWN in chunk:
        parts = re.split(f"({UNKNOWN})", chunk)
        return tuple(
            token for part in parts for token in ([part] if part == UNKNOWN else split_chunk(part))
        )
    matches = _TOKEN_SHAPE.finditer(chunk.translate(_SHAPES))
    return tuple([chunk[match.start() : match.end()] for match in matches])


def split_words(text: str) -> list[str]:
    """
    >>> split_words("It's a well-known 3.14, no?")
    ["It's", 'a', 'well-known', '3.14', ',', 'no', '?']
    """
    tokens = []
    for chunk in text.split():
        if chunk.isalnum():
            tokens.append(chunk)
        else:
            tokens += split_chunk(chunk)
    return tokens
