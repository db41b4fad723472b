"""Read the Brown Corpus through NLTK. Nothing is downloaded."""

import sys

from ..core.errors import NgramError, not_one_of

_CORPORA = ("nltk:brown", "nltk:brown-tagged")


def read_brown(source: str) -> list[list[str]]:
    """Return the sentences of `nltk:brown` or `nltk:brown-tagged`. `/CATEGORY` may follow."""
    corpus, slash, category = source.partition("/")
    if corpus not in _CORPORA:
        raise not_one_of("An NLTK source", corpus, _CORPORA)
    # NLTK finds and opens the files. Splitting their lines here is several times faster.
    files = _read_files(category if slash else None)
    lines = [line.split() for file in files for line in file]
    keep_tags = corpus.endswith("tagged")
    distinct_tokens = set().union(*lines)
    spelling = {token: sys.intern(_spell(token, keep_tags)) for token in distinct_tokens}
    return [list(map(spelling.__getitem__, line)) for line in lines if line]


def _spell(token: str, keep_tag: bool) -> str:
    """Turn Brown's "jury/nn" into "jury", or into "jury/NN" if the tag is kept."""
    word, _, tag = token.rpartition("/")
    if not word:
        return token
    return f"{word}/{tag.upper()}" if keep_tag else word


def _read_files(category: str | None) -> list[list[str]]:
    """Return the lines of each file in the category, or in the whole corpus."""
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
