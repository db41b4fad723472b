"""The `treebank` tokenizer: the Penn Treebank's conventions, as NLTK's word_tokenize has them."""

import re
from functools import lru_cache

from .sentences import split_sentences

# The signs that are always tokens of their own
_ALONE = r""";@#$%&?!*()\[\]{}<>«»“”„\u2012-\u2015"""
_PIECE = re.compile(
    rf"""
      <unk>
    | \.{{2,}} | --                                     # an ellipsis or a dash
    | '' | ``? | ["{_ALONE}]                            # a quote, or a sign that stands alone
    | [,:] (?!\d)                                       # 1,000 and 3:30 stay whole
    | (?<!\w) ' (?=\w) (?! (?:s|m|d|t|n|re|ve|ll) \b )  # an opening quote, not a clitic
    | (?:                                               # a word, which is any run of:
          [^-.,:'`"{_ALONE}]                            #   an ordinary character
        | -(?!-) | \.(?!\.)                             #   a single hyphen or full stop
        | [,:](?=\d)                                    #   a separator in a number
        | (?<=\w)'(?!') | '(?!['\w])                    #   an apostrophe that opens no word
        | '(?= (?:s|m|d|t|n|re|ve|ll) \b )              #   the apostrophe of a clitic
      )+
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The endings that are split off a word, in this order. Those of one group have one length.
_CLITICS = (("'",), ("'s", "'m", "'d"), ("'ll", "'re", "'ve", "n't"))
# Pairs of tokens that are written as one word. _FUSED has each such word, and where to cut it.
_PAIRS = ["can not", "d 'ye", "gim me", "gon na", "got ta", "lem me", "more 'n", "wan na"]
_FUSED = {pair.replace(" ", ""): pair.index(" ") for pair in _PAIRS}
_ANY_FUSED = re.compile("|".join(_FUSED))
# A full stop after a word, with more text after it: there may be several sentences.
_INNER_STOP = re.compile(r"\.(?<=\S\.)[^\w\s.]*\s+[^\s.]")
_CLOSERS = ")]}>\"'»” \t"


def split_treebank(text: str) -> list[str]:
    """Split text into tokens as the Penn Treebank does.

    >>> split_treebank('"I can\\'t pay $3.50."')
    ['``', 'I', 'ca', "n't", 'pay', '$', '3.50', '.', "''"]
    """
    if not _INNER_STOP.search(text):
        return _split_sentence(text)
    tokens = []
    for sentence in split_sentences(text):
        tokens += _split_sentence(sentence)
    return tokens


def _split_sentence(text: str) -> list[str]:
    """Split one sentence. Only its last full stop is a token: others belong to abbreviations."""
    body = text.rstrip().rstrip(_CLOSERS)
    if body.endswith(".") and not body.endswith(".."):
        stop = len(body) - 1
        text = f"{text[:stop]} {text[stop:]}"
    has_fused = _ANY_FUSED.search(text.lower()) is not None
    tokens = []
    for chunk in text.split():
        if chunk.isalnum() and not has_fused:
            tokens.append(chunk)
        else:
            tokens += _split_chunk(chunk)
    return tokens


@lru_cache(maxsize=1 << 16)
def _split_chunk(chunk: str) -> tuple[str, ...]:
    """Split a stretch of text with no space in it. A double quote becomes `` or ''."""
    tokens: list[str] = []
    for piece in _PIECE.findall(chunk):
        if piece in ('"', "''"):
            opens = not tokens or tokens[-1] in ("(", "[", "{", "<")
            tokens.append("``" if opens else "''")
        else:
            tokens += _split_clitics(piece)
    return tuple(tokens)


def _split_clitics(word: str) -> list[str]:
    """Split "can't" into "ca" and "n't", and "gonna" into "gon" and "na"."""
    clitics: list[str] = []
    for endings in _CLITICS:
        size = len(endings[0])
        if len(word) > size and word[-size:].lower() in endings:
            clitics.insert(0, word[-size:])
            word = word[:-size]
    cut = _FUSED.get(word.lower())
    if cut is not None:
        return [word[:cut], word[cut:], *clitics]
    return [word, *clitics]
