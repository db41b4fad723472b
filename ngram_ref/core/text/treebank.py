"""The `treebank` tokenizer: the Penn Treebank's conventions, as NLTK's word_tokenize has them."""

import re
from functools import lru_cache

from .sentences import split_sentences

_ALONE = r""";@#$%&?!*()\[\]{}<>«»“”„\u2012-\u2015"""
_PIECE = re.compile(
    rf"""
      <unk> | \.{{2,}} | -- | '' | ``? | ["{_ALONE}]
    | [,:] (?!\d)                                       # 1,000 and 3:30 stay whole
    | (?<!\w) ' (?=\w) (?! (?:s|m|d|t|n|re|ve|ll) \b )  # an opening quote, not a clitic
    | (?: [^-.,:'`"{_ALONE}] | -(?!-) | \.(?!\.) | [,:](?=\d) | (?<=\w)'(?!') | '(?!['\w])
        | '(?= (?:s|m|d|t|n|re|ve|ll) \b ) )+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLITICS = (("'",), ("'s", "'m", "'d"), ("'ll", "'re", "'ve", "n't"))
_PAIRS = ["can not", "d 'ye", "gim me", "gon na", "got ta", "lem me", "more 'n", "wan na"]
_FUSED = {pair.replace(" ", ""): pair.index(" ") for pair in _PAIRS}
_INNER_STOP = re.compile(r"\.(?<=\S\.)[^\w\s.]*\s+[^\s.]")
_CLOSERS = ")]}>\"'»” \t"


def split_treebank(text: str) -> list[str]:
    """
    >>> split_treebank('"I can\\'t pay $3.50."')
    ['``', 'I', 'ca', "n't", 'pay', '$', '3.50', '.', "''"]
    """
    if not _INNER_STOP.search(text):
        return _split_sentence(text)
    return [token for sentence in split_sentences(text) for token in _split_sentence(sentence)]


def _split_sentence(text: str) -> list[str]:
    # Only the sentence's last full stop is a token: the others belong to abbreviations.
    body = text.rstrip().rstrip(_CLOSERS)
    if body.endswith(".") and not body.endswith(".."):
        text = f"{body[:-1]} {text[len(body) - 1 :]}"
    tokens, has_fused = [], any(map(text.lower().__contains__, _FUSED))
    for chunk in text.split():
        if chunk.isalnum() and not has_fused:
            tokens.append(chunk)
        else:
            tokens += _split_chunk(chunk)
    return tokens


@lru_cache(maxsize=1 << 16)
def _split_chunk(chunk: str) -> tuple[str, ...]:
    tokens: list[str] = []
    for piece in _PIECE.findall(chunk):
        if piece in ('"', "''"):
            opens = not tokens or tokens[-1] in ("(", "[", "{", "<")
            tokens.append("``" if opens else "''")
        else:
            tokens += _split_clitics(piece)
    return tuple(tokens)


def _split_clitics(word: str) -> list[str]:
    clitics: list[str] = []
    for endings in _CLITICS:
        size = len(endings[0])
        if len(word) > size and word[-size:].lower() in endings:
            word, clitics = word[:-size], [word[-size:], *clitics]
    if cut := _FUSED.get(word.lower()):
        return [word[:cut], word[cut:], *clitics]
    return [word, *clitics]
