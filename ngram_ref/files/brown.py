"""The Brown Corpus, through NLTK. Nothing is downloaded."""

import sys

from ..core.errors import NgramError, not_one_of

_CORPORA = ("nltk:brown", "nltk:brown-tagged")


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
