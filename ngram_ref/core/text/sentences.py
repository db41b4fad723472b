"""Prose to sentences, by rules. The abbreviations are English; the end marks are any script's."""

import re
from collections.abc import Iterator

from ..errors import NgramError, quoted

# These lead into what follows, so they do not end a sentence.
_LEADING = frozenset(
    "mr mrs ms mx messrs mme mlle dr drs prof rev fr hon sen rep gov pres gen col lt maj capt "
    "cmdr sgt cpl pvt adm supt mt e.g i.e eg ie cf viz vs v approx ca esp incl attn".split()
)
# These are abbreviations before a number, and most are plain words elsewhere.
_BEFORE_NUMBER = frozenset(
    "no nos nr p pp vol vols fig figs tab tabs tbl ch chs chap sec secs sect art eq eqs eqn ex ext "
    "op para pt bk app thm def rm ste tel c ref refs mar".split()
)
# After these, "I" is a number. After the others it is more likely to open a sentence: "No. I left."
_BEFORE_ONE = frozenset("vol vols ch chs pt bk pp tbl eq eqn thm".split())
# A Roman numeral below 400: its hundreds, tens and units, which may not all be empty
_ROMAN = r"(?=[IVXLC])C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
# The start of 12, A1 or B.2, or a whole Roman numeral in either case
_NUMBER = re.compile(rf"[A-Z]?\.?\d|(?:{_ROMAN}|{_ROMAN.lower()})(?![\w'’])")
# These may end a sentence or not: the next word tells.
_ABBREVIATIONS = frozenset(
    "etc al inc corp co ltd bros jr sr esq st ave blvd rd hwy apt dept univ assn govt est misc "
    "jan feb apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri "
    "ft lb lbs oz mi yd sq hr hrs min mins yr yrs ed eds ibid "
    "ala ariz calif colo conn fla ga kan ky md mich minn mo neb nev okla tenn va vt wis".split()
)
# Words that are capitalised only when they open a sentence.
_OPENERS = frozenset(
    "a an the this that these those there here i you he she it we they my your his her its our "
    "their and but or so yet if when while although though because since after before as in on "
    "at for to of by with from however then now also thus still what who why how where which "
    "is are was were do does did have has can could would should please thanks thank let no not "
    "yes some many most all both each every one".split()
)
# The marks that end a sentence, in Latin, Indic, Arabic, Armenian, Ethiopic and Burmese script
_STOPS = ".!?…।॥؟۔։።။"
# One language's closing quote is another's opening one: »so«, «so», „so“ and ”so”.
_QUOTES = "\"'“”„‘’‚«»‹›"
_CLOSERS = _QUOTES + ")]}*_」』）》〉】"
_OPENING_MARKS = _QUOTES + "([{*_¿¡「『（《〈【"
# [1], [a], [2-4], a raised digit or a dagger
_FOOTNOTE = r"(?:\[\w{1,4}(?:[-–,]\d{1,4})*\]|[⁰¹²³⁴-⁹†‡])"
# The footnotes at the end of a chunk, after a stop, a quote or a bracket
_FINAL_FOOTNOTES = re.compile(f"(?<=[{_STOPS}{_QUOTES})]){_FOOTNOTE}{{1,20}}$")
# Text up to a Chinese or Japanese stop, with its closing marks; or the text after the last stop
_WIDE_STOPS = re.compile(f'[^。！？]*[。！？]+(?:[」』”’）》〉】"]|{_FOOTNOTE})*|[^。！？]+')
# U.S or Ph.D, without the last full stop. [^\W\d_] is a letter of any script.
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_EMOTICON = re.compile(r"[:;=]-?[()DP]+|<3")
# A line across the page, such as --- or ***
_RULE = re.compile(r"([-=_*~])\1{2,}")
# The label of an item in a list: 1, 2.3, a or iv
_ITEM_LABEL = re.compile(r"\d{1,2}(\.\d+)*|[a-z]|[ivx]+")
# A capitalised word with no full stop after it, which would make it an initial
_CAPITALISED = re.compile(r"[A-Z][a-z]*\b(?!\.)")
# A blank line, or Unicode's paragraph separator
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\u2029")


def split_sentences(text: str) -> list[str]:
    """Split prose into sentences. A line end counts as a space, and a blank line ends a sentence.

    >>> split_sentences("Dr. Lee paid 3.14 for\\ntea. Was it good? Yes!")
    ['Dr. Lee paid 3.14 for tea.', 'Was it good?', 'Yes!']
    """
    if not isinstance(text, str):
        raise NgramError(f"split_sentences() takes one string, not {quoted(text)}.")
    text = text.removeprefix("\ufeff")  # a byte order mark
    text = re.sub(r"\r\n?", "\n", text)
    sentences: list[str] = []
    for paragraph in _PARAGRAPH_BREAK.split(text):
        for passage in _WIDE_STOPS.findall(paragraph):  # these stops need no space after them
            sentences += _split_passage(passage.split())
    return sentences


def _split_passage(chunks: list[str]) -> Iterator[str]:
    """Group chunks into sentences. A chunk is a stretch of text between two spaces."""
    start = 0
    for index in range(1, len(chunks)):
        last = chunks[index - 1]
        following = chunks[index]
        if last[-1].isalpha() and following[0].isalnum():  # the usual gap, between two words
            continue
        before = chunks[index - 2] if index - start > 1 else ""
        if _ends_sentence(before, last, following):
            yield " ".join(chunks[start:index])
            start = index
    if chunks:
        yield " ".join(chunks[start:])


def _ends_sentence(before: str, last: str, following: str) -> bool:
    """Decide whether a sentence ends between the chunks `last` and `following`.

    `before` is the chunk before `last`, or "" if `last` opens the sentence.
    """
    if _RULE.fullmatch(last) or _RULE.fullmatch(following):
        return True

    # Some chunks cannot open a sentence: an emoticon, a comma or a stop, and a closing mark.
    if _EMOTICON.fullmatch(following) or following[0] in ",;:" + _STOPS:
        return False
    if not following.strip(_CLOSERS) and following[0] in "”’»)]}":
        return False

    next_word = following.lstrip(_OPENING_MARKS)
    capital = next_word[:1].isupper()
    if _EMOTICON.fullmatch(last):
        return capital or before.endswith(tuple(_STOPS))

    # Look for a stop behind any footnotes, quotes and brackets.
    last = _FINAL_FOOTNOTES.sub("", last)
    stopped = last.rstrip(_CLOSERS)
    has_closer = stopped != last
    if not stopped and before.endswith(tuple(_STOPS)):  # a closing mark set off by a space
        return not next_word[:1].islower()
    if not stopped.endswith(tuple(_STOPS)):
        return False
    if has_closer and next_word[:1].islower():  # "Why?" she asked.
        return False
    if stopped.endswith(("..", "…")) or (stopped == "." and before == "."):  # an ellipsis
        return capital
    if not stopped.endswith("."):
        return True
    if has_closer and capital:
        return True
    word = stopped[:-1].lstrip(_OPENING_MARKS)
    return _full_stop_ends(word, next_word, opens=not before)


def _full_stop_ends(word: str, next_word: str, opens: bool) -> bool:
    """Decide whether a full stop after this word ends the sentence, which it perhaps `opens`."""
    name = _abbreviated_name(word)
    if _leads_into(name, next_word):
        return False
    if opens and _ITEM_LABEL.fullmatch(word.lower()):
        return False
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    if is_initial or name in _ABBREVIATIONS or _INITIALS.fullmatch(name):
        # After an abbreviation, a capital may only be a name's: "J. Smith", but "in the U.S. The".
        capitalised = _CAPITALISED.match(next_word)
        if capitalised is None:
            return False
        return name == "etc" or capitalised[0].lower() in _OPENERS
    return True


def _abbreviated_name(word: str) -> str:
    """Return the part of a word to look up among the abbreviations: "gov" for "ex-Gov"."""
    return word.lower().rpartition("-")[2]


def _leads_into(name: str, next_word: str) -> bool:
    """Tell whether this is a title such as "Dr.", or a reference such as "vol. IV"."""
    if name in _LEADING:
        return True
    if next_word == "I":
        return name in _BEFORE_ONE
    return name in _BEFORE_NUMBER and bool(_NUMBER.match(next_word))


def is_abbreviation(word: str, next_word: str) -> bool:
    """Tell whether a full stop after this word may be part of it.

    >>> is_abbreviation("No", "5"), is_abbreviation("No", "Thanks"), is_abbreviation("U.S", "")
    (True, False, True)
    """
    word = word.lstrip(_OPENING_MARKS)
    name = _abbreviated_name(word)
    if len(word) == 1 and word.isalpha() and word != "I":
        return bool(next_word) or word.isupper()
    return _leads_into(name, next_word) or name in _ABBREVIATIONS or bool(_INITIALS.fullmatch(name))
