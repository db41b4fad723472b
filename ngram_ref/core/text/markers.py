"""The three tokens that are not words, and the checks on tokens from a Python caller."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile

from ..errors import NgramError, quoted

Ngram = tuple[str, ...]

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
MARKERS = (START, END, UNKNOWN)
SPELLINGS = {
    **dict.fromkeys([START, "<bos>", "<start>"], START),
    **dict.fromkeys([END, "<eos>", "<stop>", "<end>"], END),
}


def spelled(token: object) -> str:
    """Markers are the same in any letter case. Words are not."""
    if not isinstance(token, str) or not token:
        raise NgramError(f"A token must be a non-empty string, not {quoted(repr(token))}.")
    return token.lower() if token.lower() in MARKERS else token


def as_marker(token: str) -> str:
    """Our spelling of a token that stands alone: <BOS> is <s>."""
    return SPELLINGS.get(token.lower(), token)


def check_is_list(items: object) -> None:
    """A bare string would silently be taken as a list of its characters."""
    if isinstance(items, (str, bytes)) or not hasattr(items, "__iter__"):
        raise NgramError(
            f"Expected a list, not {quoted(items)}. A sentence is a list of tokens: split text "
            "with tokenize(), or read a file with read()."
        )


def unwrapped(sentence: Iterable[str], place: str = "The sentence") -> list[str]:
    """A sentence's words, without any markers written round them, so that none is padded twice.

    >>> unwrapped(["<BOS>", "I", "am", "</s>"])
    ['I', 'am']
    """
    check_is_list(sentence)
    words = [spelled(token) for token in sentence]
    if words and (words[0].lower() in SPELLINGS or words[-1].lower() in SPELLINGS):
        words = list(map(as_marker, words))  # in any other sentence, <end> may well be a word
        words = list(dropwhile(START.__eq__, words))
        while words[-1:] == [END]:
            words.pop()
    if START in words or END in words:
        raise NgramError(
            f"{place} has {END if END in words else START} inside a sentence. Remove it, or start "
            "a new sentence there (in a text file, a new line)."
        )
    return words


def with_own_markers(fragment: Iterable[str]) -> Ngram:
    """A fragment's tokens, with just the markers that are written round it."""
    check_is_list(fragment)
    tokens = list(map(spelled, fragment))
    words = unwrapped(tokens, "The fragment")
    starts = len(list(takewhile(lambda token: as_marker(token) == START, tokens)))
    return (*[START] * starts, *words, *[END] * (len(tokens) - starts - len(words)))
