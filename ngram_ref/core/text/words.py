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
# The kinds: a letter, d digit, m combining mark, j joiner, f half of a flag, p any other sign.
# A hyphen, an apostrophe and a number's separator stand as - ' and , and an invisible sign as " ".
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
    """A table for `str.translate`, from a character's code to its kind. It fills as it is used."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _KINDS:
            kind = _KINDS[character]
        elif category == "Cf":  # an invisible sign, such as a zero-width space
            kind = " "
        else:
            kind = _KINDS_BY_CATEGORY.get(category[0], "p")
        self[code] = kind
        return kind


_SHAPES = _Shapes()


@lru_cache(maxsize=1 << 16)
def split_chunk(chunk: str) -> tuple[str, ...]:
    """Split a stretch of text with no space in it into tokens."""
    if UNKNOWN in chunk:
        first, *others = chunk.split(UNKNOWN)
        tokens = list(split_chunk(first))
        for part in others:
            tokens.append(UNKNOWN)
            tokens += split_chunk(part)
        return tuple(tokens)
    matches = _TOKEN_SHAPE.finditer(chunk.translate(_SHAPES))
    return tuple([chunk[match.start() : match.end()] for match in matches])


def split_words(text: str) -> list[str]:
    """Split text into words, numbers and punctuation marks.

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
