"""Tell whether a text came tokenized, as in "Mr. Lee 's dog left .", or is plain text.

Each line has one vote. It takes a clear majority to win, and a close vote is an error. So adding a
line can never take a corpus from one reading straight to the other.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from ..core.errors import NgramError, quoted

Split = Callable[[str], list[str]]

_TOKENIZED_MAJORITY = 3  # tokenized lines must be over three times as many as plain ones
_PLAIN_MAJORITY = 2  # plain lines must be at least twice as many as tokenized ones

_MOSTLY_TAGGED = 0.75  # a line is tokenized if over this share of its words have tags

# A comma, a full stop, 's or n't with a space on each side.
# French sets ? and ! apart too, and plain text has ". . .", so those are no evidence.
_SET_APART = re.compile(r"[ \t](?<=[^\s.].)(?:,|\.(?! \.)|['’][sS]|[nN]['’][tT])(?!\S)")
_UNKNOWN = re.compile(r"(?i)(?<!\S)<unk>(?!\S)")
_TAG = re.compile(r"[/_](?<=\S.)[^\s\d/_][^\s/_]*(?!\S)")  # as in the/DT
# A fast filter. It matches every line that _SET_APART, _UNKNOWN or _TAG would match.
_ANY_SIGN_OF_TOKENS = re.compile(r"[,.'’/_<](?:(?<=[ \t].)|(?<=[ \t][nN].)|(?<=[/_<]))")

# A mark touches a word if it follows anything but a space or ASCII punctuation. The marks of
# Chinese and Japanese need no space after them.
_TOUCHING = re.compile(
    r"""[.,;:?!)"”।॥؟،؛۔։።။。，、！？；](?<=[^\s!-/:-@\[-`{-~].)"""
    r"""(?:[.,?!)"'”’»]{0,4}(?![^\s<])|(?<=[。，、！？；]))"""
)
# A final stop with a space before it, perhaps followed by closing quotes and a marker
_ENDS_SET_APART = re.compile(r" [.?!](?: [^\w\s]{1,2}){0,3}(?: <[/\w]{1,6}>)?\s*$")
_MARKER = r"(?ia)<(?:/?s|unk|bos|eos|start|stop|end)>"
_LONGEST_ABBREVIATION = 20  # characters


def is_tokenized(texts: Mapping[str, str], split: Split) -> bool:
    """Tell whether the texts, taken together, are already tokenized.

    `texts` maps each file's name to its text. `split` is the tokenizer for plain text.

    >>> from ngram_ref.core.text.words import split_words
    >>> is_tokenized({"news.txt": "Mr. Lee 's dog left ."}, split_words)
    True
    >>> is_tokenized({"news.txt": "Mr. Lee's dog left."}, split_words)
    False
    """
    lines = [line for text in texts.values() for line in text.split("\n")]
    tokenized, plain = _votes(lines)
    if len(plain) >= _PLAIN_MAJORITY * len(tokenized):
        return False
    if len(tokenized) == 1 and not plain:
        # Without this one line the text would be plain, so the line cannot decide for the others.
        lines.remove(tokenized[0])
    elif len(tokenized) > _TOKENIZED_MAJORITY * len(plain):
        plain = _from_wholly_plain_files(texts, plain)
        if not plain:
            return True
    disputed = first_split_further(lines, split)
    if disputed is None:  # both readings give the same tokens
        return not plain
    plain_example = plain[0] if plain else disputed
    raise _ambiguous(texts, tokenized[0], plain_example)


def _votes(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return the tokenized lines and the plain ones. Stop once one side has won for certain."""
    more_tokenized = filter(_looks_tokenized, filter(_ANY_SIGN_OF_TOKENS.search, lines))
    more_plain = filter(_looks_plain, filter(_TOUCHING.search, lines))
    tokenized: list[str] = []
    plain: list[str] = []
    while True:
        # Each side in turn looks for just enough lines to beat the other.
        votes_before = len(tokenized) + len(plain)
        tokenized_to_win = _TOKENIZED_MAJORITY * len(plain) + 2
        tokenized += islice(more_tokenized, tokenized_to_win - len(tokenized))
        plain_to_win = _PLAIN_MAJORITY * len(tokenized)
        plain += islice(more_plain, plain_to_win - len(plain))
        if len(tokenized) + len(plain) == votes_before:
            return tokenized, plain


def _from_wholly_plain_files(texts: Mapping[str, str], plain: list[str]) -> list[str]:
    """Return the lines of `plain` that come from a file with no tokenized line at all."""
    if not plain or len(texts) < 2:
        return []
    wanted = set(plain)
    found = []
    for text in texts.values():
        lines = text.split("\n")
        if not any(map(_looks_tokenized, lines)):
            found += [line for line in lines if line in wanted]
    return found


def first_split_further(lines: Iterable[str], split: Split) -> str | None:
    """Return the first line in which `split` finds other tokens than the spaces give."""
    for line in lines:
        chunks = re.sub(_MARKER, " ", line).split()
        if split(" ".join(chunks)) != chunks:
            return line
    return None


def _looks_tokenized(line: str) -> bool:
    """Tell whether the line is tagged, or has far more marks set apart than touching a word."""
    if ("/" in line or "_" in line) and _is_tagged(line):
        return True
    apart = len(_SET_APART.findall(line))
    if "<" in line:
        apart += len(_UNKNOWN.findall(line))
    return apart > _TOKENIZED_MAJORITY * _touching_marks(line)


def _is_tagged(line: str) -> bool:
    """Tell whether most words have a part-of-speech tag, as in the/DT dog/NN."""
    words = sum(not chunk.startswith("<") for chunk in line.split())
    without_end_markers = re.sub(r"</[sS]>", "", line)
    tags = len(_TAG.findall(without_end_markers))
    return tags > 1 and tags > _MOSTLY_TAGGED * words


def _looks_plain(line: str) -> bool:
    return _touching_marks(line) > 0 and not _looks_tokenized(line)


def _touching_marks(line: str) -> int:
    """Count the punctuation marks that touch a word, except for the stops of abbreviations."""
    marks = list(_TOUCHING.finditer(line))
    stops = [mark.start() for mark in marks if mark[0].startswith(".")]
    others = len(marks) - len(stops)
    # If the line's last stop stands apart, then any stop that touches a word belongs to it.
    if not stops or _ENDS_SET_APART.search(line):
        return others
    return others + sum(not _ends_abbreviation(line, place) for place in stops)


def _ends_abbreviation(line: str, stop: int) -> bool:
    """Tell whether the full stop at this index belongs to an abbreviation."""
    from ..core.text.sentences import is_abbreviation  # its patterns are slow to compile

    before = line[max(stop - _LONGEST_ABBREVIATION, 0) : stop].split()
    after = line[stop + 1 : stop + _LONGEST_ABBREVIATION].split()
    next_word = after[0] if after and not after[0].startswith("<") else ""
    return is_abbreviation(before[-1], next_word)


def _ambiguous(texts: Mapping[str, str], tokenized: str, plain: str) -> NgramError:
    """Build the error for a close vote, quoting one line from each side."""

    def place(line: str) -> str:
        name = next(name for name, text in texts.items() if line in text.split("\n"))
        number = texts[name].split("\n").index(line) + 1
        return f"{name}, line {number}, {quoted(line.strip())}"

    return NgramError(
        f"We cannot tell whether this text is already tokenized. {place(tokenized)} looks "
        f"tokenized, but {place(plain)} does not. Add `tokenizer=whitespace` to keep the tokens "
        "as they are spaced, or `tokenizer=words` to split off the punctuation."
    )
