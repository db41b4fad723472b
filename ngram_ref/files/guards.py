"""Stop a spreadsheet from reinterpreting a cell's text, by adding a leading apostrophe."""

import re

# A month, in one of several languages, or a day of the week
MONTH_OR_DAY = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|a[bpv]r|m[ae][giy]|ju[iln]|giu|lug|aug|aoû|ago|se[pt]|o[cktu]t"
    r"|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)[^\W\d]{0,6}"
)
# Letters that may follow a number, as in 10 am, 1e5, 2027-03-11T10:00 and 3月
_NUMBER_SUFFIX = r"(?<=[\d ])(?:[ap]m?|[et年月日])"
# Digits and punctuation with up to three such words, as in 3/11, May 5 and SEPT2
_NUMBER_OR_DATE = rf"(?=.*\d)[\W\d]*(?:(?:{MONTH_OR_DAY}|{_NUMBER_SUFFIX})(?:[\W\d]+|$)){{0,3}}$"
_FORMULA = r"[-=+@#]"
_TRUTH_VALUE = r"(?:true|false)$"
# This takes all the apostrophes at once, so that a long run of them is read only once.
_APOSTROPHES = r"'*(?!')"
_NEEDS_GUARD = rf"(?i){_APOSTROPHES}(?:{_FORMULA}|{_TRUTH_VALUE}|{_NUMBER_OR_DATE})"


def guarded(text: str) -> str:
    """Add an apostrophe if a spreadsheet would read a formula, number, date or truth value."""
    return "'" + text if re.match(_NEEDS_GUARD, text) else text


def unguarded(text: str) -> str:
    """Remove the apostrophe that `guarded` added, if there is one."""
    return text.removeprefix("'") if re.match(_NEEDS_GUARD, text) else text


def is_plain_integer(text: str) -> bool:
    """Whether a spreadsheet keeps these digits as they are, so that they need no guard."""
    return bool(re.fullmatch(r"[1-9][0-9]{0,10}", text))
