"""Keeps text as text in a spreadsheet, by a leading apostrophe."""

import re

# What a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value:
# 3/11, May 5, 10 am, and names like SEPT2. The months are those of several languages.
_DATE_WORD = (
    r"(?:jan|ene|gen|f[eé][bv]|m[aä]r|a[bpv]r|m[ae][giy]|ju[iln]|giu|lug|aug|aoû|ago|se[pt]|o[cktu]t"
    r"|nov|d[eéi][cz]|mon|tue|wed|thu|fri|sat|sun)[^\W\d]{0,6}|(?<=[\d ])(?:[ap]m?|[et年月日])"
)
_NOT_TEXT = (
    r"(?i)'*(?!')"  # all the apostrophes at once, so that a long run of them is read once
    rf"(?:[-=+@#]|(?:true|false)$|(?=.*\d)[\W\d]*(?:(?:{_DATE_WORD})(?:[\W\d]+|$)){{0,3}}$)"
)


def guarded(text: str) -> str:
    """Text that stays text in a spreadsheet."""
    return "'" + text if re.match(_NOT_TEXT, text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if re.match(_NOT_TEXT, text) else text
