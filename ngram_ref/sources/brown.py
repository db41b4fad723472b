"""The Brown Corpus, through NLTK. Nothing is downloaded."""

import sys
from collections.abc import Callable, Container

from ..errors import NgramError, not_one_of
from ..text.words import split_chunk

_CORPORA = ("nltk:brown", "nltk:brown-tagged")
_MOST_PIECES = 12  # in one of Brown's tokens, such as "u.s.s.r."


def read_brown(source: str) -> list[list[str]]:
    """`nltk:brown` or `nltk:brown-tagged`, and optionally `/CATEGORY`."""
    corpus, slash, category = source.partition("/")
    if corpus not in _CORPORA:
        raise not_one_of("An NLTK source", corpus, _CORPORA)
    # NLTK finds and opens the files. Splitting their lines here is several times faster.
    lines = [line.split() for text in _texts(category if slash else None) for line in text]
    pairs = {token: token.rpartition("/") for token in set().union(*lines)}
    tagged = corpus.endswith("tagged")
    spelling = {
        token: sys.intern(f"{word}/{tag.upper()}" if tagged and word else word or token)
        for token, (word, _, tag) in pairs.items()
    }
    return [list(map(spelling.__getitem__, line)) for line in lines if line]


def _texts(category: str | None) -> list[list[str]]:
    try:
        from nltk.corpus import brown
    except ImportError:
        raise NgramError("nltk: sources need NLTK. Run: python -m pip install nltk") from None
    try:
        if category is not None and category not in brown.categories():
            raise not_one_of("Brown's category", category, brown.categories())
        files = brown.fileids(categories=category)
        return [brown.raw(file).splitlines() for file in files]
    except NgramError:
        raise
    except (LookupError, OSError, ValueError) as error:
        detail = "" if isinstance(error, LookupError) else f" ({error})"
        raise NgramError(
            f"NLTK cannot find or open the Brown corpus{detail}. Run: python -m nltk.downloader "
            "brown. If you have it, set NLTK_DATA to its folder, which must not be a link, nor "
            "writable by others."
        ) from None


def brown_splitter(vocabulary: Container[str]) -> Callable[[str], list[str]]:
    """The `words` tokenizer, but keeping whole what Brown has whole and not in pieces: "mr."."""

    def split(text: str) -> list[str]:
        tokens = []
        for pieces in map(split_chunk, text.split()):
            start = 0
            while start < len(pieces):
                end = min(len(pieces), start + _MOST_PIECES)
                while end > start + 1 and not _belong_together(pieces[start:end], vocabulary):
                    end -= 1
                tokens.append("".join(pieces[start:end]))
                start = end
        return tokens

    return split


def _belong_together(pieces: tuple[str, ...], vocabulary: Container[str]) -> bool:
    return "".join(pieces) in vocabulary and any(piece not in vocabulary for piece in pieces)
