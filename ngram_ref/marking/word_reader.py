"""Finds the word that an answer gives, among its labels and remarks."""

import re
from difflib import get_close_matches

from ..core.errors import quoted
from ..core.text.markers import MARKERS, as_marker
from ..core.text.tokens import normalized
from ..questions.question import Part
from .dressing import HARMLESS, Unclear, check_remark, split_at_remark, without_noise

_QUOTES = "\"'“”„«»`*_$"
_PADDING = HARMLESS | {"became", "becomes", "best", "highest", "p", "w", "argmax", "change"}
_PADDING |= {"likelier"}
_SYMBOL = re.compile(r"(?i)\b[pc]\((?:[^()]*\|[^()]*|[^()]* [^()]*)\)")  # P(a | b) and c(a b)
_BRACKETS = re.compile(r"(?<!\w)\(((?:[^()]|\([^()]*\))*)\)")
_CLAUSE_BREAK = re.compile(r"(?:[;,.]| [-–—]+) |\n")
_CHOICE_BREAK = re.compile(r"(?i) or | and |(?<![<\d])/")
_LONGEST = 1000  # characters


def _spellings(text: str) -> list[str]:
    """Return the text as it stands, then without its quotes, then without closing marks too."""
    text = normalized(text).replace("␣", " ")
    unquoted = text.strip(_QUOTES + " ")
    return [as_marker(each) for each in (text, unquoted, unquoted.strip(_QUOTES + " .!?,")) if each]


def is_right_word(text: str, part: Part) -> bool:
    """Quotes round a word are nothing, and nor is its letter case, unless that makes another."""
    for spelling in _spellings(text):
        if spelling in part.words:
            return True
        if spelling in part.others:
            return False
        if spelling.lower() in map(str.lower, part.words):
            return True
    return False


def _is_candidate(text: str, part: Part) -> bool:
    return is_right_word(text, part) or any(each in part.others for each in _spellings(text))


def names_right_word(text: str, part: Part) -> bool:
    """Say whether the one word that the answer gives is right, or raise `Unclear`."""
    if _is_candidate(text, part):
        return is_right_word(text, part)
    if len(text) > _LONGEST:
        raise Unclear(f"{quoted(text)} is too long.")
    plain = re.sub(r"\\text\w*\{([^{}]*)\}", r"\1", without_noise(text))
    plain = _SYMBOL.sub(" ", plain)
    main, remarks = _main_and_remarks(plain, part)
    choices = [_word_in(each, part) for each in _CHOICE_BREAK.split(main)]
    for remark in remarks:
        if _is_candidate(remark, part):  # a second word, and nothing to say what it is for
            choices.append(remark)
        else:
            check_remark(remark)
    if all(is_right_word(choice, part) for choice in choices):
        return True
    if len({_bare(choice) for choice in choices}) > 1:
        raise Unclear("It offers several answers.")
    if any(is_right_word(word, part) for word in _words(plain)):
        raise Unclear("It has the right word, but seems to give another.")
    _check_is_another_word(choices[0], part)
    return False


def _words(text: str) -> list[str]:
    return re.findall(r"(?:(?!->)[^\s(),;:=|→])+", text.replace("->", " "))


def _bare(word: str) -> str:
    return (_spellings(word) or [""])[-1].lower()


def _main_and_remarks(text: str, part: Part) -> tuple[str, list[str]]:
    """A remark stands in brackets, or follows the answer after a comma or a word like "since"."""
    remarks = _BRACKETS.findall(text)
    text = _BRACKETS.sub(" ", text).strip() or "".join(remarks[:1])
    clauses = _CLAUSE_BREAK.split(text)
    for place, clause in enumerate(clauses):
        for word in re.finditer(r"\S+", clause):
            if _stands_out(word[0], part) or (word.start() == 0 and word[0] == clause):
                main, remark = split_at_remark(clause[word.start() :], r"\S")
                before = " ".join([*clauses[:place], clause[: word.start()]])
                return f"{before} {main}", [*remarks, remark, *clauses[place + 1 :]]
    return text, remarks


def _stands_out(word: str, part: Part) -> bool:
    """Whether it could be the answer, and is no word such as "the" that is often padding."""
    return _is_candidate(word, part) and not _is_padding(word, part)


def _is_padding(word: str, part: Part) -> bool:
    if part.is_letter and _is_candidate(word, part):  # "A" is then no article
        return False
    context = " ".join(re.findall(r'after "([^"]*)"', part.asks)).split()
    is_label_or_number = re.fullmatch(r"(?i)q?[-\d./%≈<>▼▲\"']+", word)
    if is_label_or_number and not _is_candidate(word, part):
        return True
    return _bare(word) in _PADDING or _bare(word) in context


def _word_in(text: str, part: Part) -> str:
    """Return the one word that is no padding. If all may be padding, it is the last."""
    if _is_candidate(text, part):
        return text.strip()
    words = _words(text) or ["?"]
    others = [word for word in words if not _is_padding(word, part)] or words[-1:]
    answer = next((word for word in others if _is_candidate(word, part)), others[-1])
    for word in others:
        are_both_right = is_right_word(word, part) and is_right_word(answer, part)
        if _bare(word) != _bare(answer) and not are_both_right:
            raise Unclear(f"We do not know what {quoted(word)} means here.")
    return answer


def _check_is_another_word(word: str, part: Part) -> None:
    """A word that the question does not know may be a misspelling, or a name for a marker."""
    bare = _bare(word)
    if _is_candidate(word, part) or bare in part.others:
        return
    alike = [each.lower() for each in part.words if each[:1].lower() == bare[:1]]
    is_near = get_close_matches(bare, alike, cutoff=0.7)  # "trigram" is no misspelt "bigram"
    if is_near or not bare.isalpha() or part.is_open_ended or set(part.words) & set(MARKERS):
        raise Unclear(f"{quoted(word)} is none of the words that could be the answer.")
