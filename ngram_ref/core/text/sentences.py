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
_ROMAN = r"(?=[IVXLC])C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})"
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
_STOPS = ".!?…।॥؟۔։።။"
# One language's closing quote is another's opening one: »so«, «so», „so“ and ”so”.
_QUOTES = "\"'“”„‘’‚«»‹›"
_CLOSERS = _QUOTES + ")]}*_」』）》〉】"
_OPENING_MARKS = _QUOTES + "([{*_¿¡「『（《〈【"
_FOOTNOTE = r"(?:\[\w{1,4}(?:[-–,]\d{1,4})*\]|[⁰¹²³⁴-⁹†‡])"
_STOP_AND_FOOTNOTES = re.compile(f"(?<=[{_STOPS}{_QUOTES})]){_FOOTNOTE}{{1,20}}$")
_WIDE_STOPS = re.compile(f'[^。！？]*[。！？]+(?:[」』”’）》〉】"]|{_FOOTNOTE})*|[^。！？]+')
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_EMOTICON = re.compile(r"[:;=]-?[()DP]+|<3")
_RULE = re.compile(r"([-=_*~])\1{2,}")


def split_sentences(text: str) -> list[str]:
    """A line end is a space, and a blank line ends a sentence.

    >>> split_sentences("Dr. Lee paid 3.14 for\\ntea. Was it good? Yes!")
    ['Dr. Lee paid 3.14 for tea.', 'Was it good?', 'Yes!']
    """
    if not isinstance(text, str):
        raise NgramError(f"split_sentences() takes one string, not {quoted(text)}.")
    lines = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    return [
        sentence
        for paragraph in re.split(r"\n[^\S\n]*\n|\u2029", lines)
        for passage in _WIDE_STOPS.findall(paragraph)  # these need no space after them
        for sentence in _split_passage(passage.split())
    ]


def _split_passage(chunks: list[str]) -> Iterator[str]:
    start = 0
    for index in range(1, len(chunks)):
        last, following = chunks[index - 1], chunks[index]
        if last[-1].isalpha() and following[0].isalnum():
            continue
        before = chunks[index - 2] if index - start > 1 else ""
        if _ends_sentence(before, last, following):
            yield " ".join(chunks[start:index])
            start = index
    if chunks:
        yield " ".join(chunks[start:])


def _ends_sentence(before: str, last: str, following: str) -> bool:
    """Whether a sentence ends between `last` and `following`. `before` is "" at its start."""
    if _RULE.fullmatch(last) or _RULE.fullmatch(following):
        return True
    if _EMOTICON.fullmatch(following) or following[0] in ",;:" + _STOPS:
        return False
    if not following.strip(_CLOSERS) and following[0] in "”’»)]}":
        return False
    next_word = following.lstrip(_OPENING_MARKS)
    capital = next_word[:1].isupper()
    if _EMOTICON.fullmatch(last):
        return capital or before.endswith(tuple(_STOPS))
    last = _STOP_AND_FOOTNOTES.sub("", last)
    stopped = last.rstrip(_CLOSERS)
    if not stopped and before.endswith(tuple(_STOPS)):  # a closing mark set off by a space
        return not next_word[:1].islower()
    if not stopped.endswith(tuple(_STOPS)):
        return False
    if stopped != last and next_word[:1].islower():  # "Why?" she asked.
        return False
    if stopped.endswith(("..", "…")) or (stopped == "." and before == "."):
        return capital
    if not stopped.endswith("."):
        return True
    word = stopped[:-1].lstrip(_OPENING_MARKS)
    return _full_stop_ends(word, next_word, opens=not before) or (stopped != last and capital)


def _full_stop_ends(word: str, next_word: str, opens: bool) -> bool:
    name = word.lower().rpartition("-")[2]  # as in "ex-Gov."
    if _leads_into(name, next_word):
        return False
    if opens and re.fullmatch(r"\d{1,2}(\.\d+)*|[a-z]|[ivx]+", word.lower()):  # an item's number
        return False
    initial = len(word) == 1 and word.isupper() and word != "I"
    if initial or name in _ABBREVIATIONS or _INITIALS.fullmatch(name):
        opener = re.match(r"[A-Z][a-z]*\b(?!\.)", next_word)
        return bool(opener and (opener[0].lower() in _OPENERS or name == "etc"))
    return True


def _leads_into(name: str, next_word: str) -> bool:
    """Whether this is a title such as "Dr.", or a reference such as "vol. IV"."""
    if name in _LEADING:
        return True
    if next_word == "I":
        return name in _BEFORE_ONE
    return name in _BEFORE_NUMBER and bool(_NUMBER.match(next_word))


def is_abbreviation(word: str, next_word: str) -> bool:
    """Whether a full stop after this word may be part of it.

    >>> is_abbreviation("No", "5"), is_abbreviation("No", "Thanks"), is_abbreviation("U.S", "")
    (True, False, True)
    """
    word = word.lstrip(_OPENING_MARKS)
    name = word.lower().rpartition("-")[2]
    if len(word) == 1 and word.isalpha() and word != "I":
        return bool(next_word) or word.isupper()
    return _leads_into(name, next_word) or name in _ABBREVIATIONS or bool(_INITIALS.fullmatch(name))
