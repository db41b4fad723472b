"""The other ways in which a student might have split the text."""

from ..files.texts import Splitting
from .causes import Alternative


def text_alternatives(splitting: Splitting) -> list[Alternative]:
    if splitting.lower:
        case = "You kept the capitals. Here the text is put in lower case."
    else:
        case = "You put the text in lower case. Here case is kept."
    if splitting.no_punctuation:
        marks = "You kept the punctuation. Here it is dropped."
    else:
        marks = "You dropped the punctuation. Here it is kept."
    return [
        Alternative({"lower": not splitting.lower}, case),
        Alternative({"no_punctuation": not splitting.no_punctuation}, marks),
    ]
