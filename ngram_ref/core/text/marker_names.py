"""A course's own names for the markers, such as START and STOP."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import NgramError, quoted
from .markers import END, MARKERS, START, UNKNOWN, check_is_list


class MarkerNames(NamedTuple):
    """What a course calls <s>, </s> and <unk>. Its names are "theirs", and these are "ours"."""

    start: str = START
    end: str = END
    unknown: str = UNKNOWN

    @classmethod
    def parse(cls, names: str | Iterable[str] | None) -> "MarkerNames":
        """Read two or three names, as in START,STOP or BOS,EOS,OOV."""
        if not names:
            return cls()
        given = names.split(",") if isinstance(names, str) else names
        parts = [name.strip() for name in given]
        are_words = all(len(name.split()) == 1 for name in parts)
        swaps_ours = any(name in MARKERS and name != own for name, own in zip(parts, MARKERS))
        unknown_is_shared = len(parts) == 3 and parts[2] in parts[:2]
        if len(parts) not in (2, 3) or not are_words or swaps_ours or unknown_is_shared:
            raise NgramError(
                f"`marker_names` cannot be {quoted(names)}. Name the start, the end and perhaps "
                "the unknown word, as in START,STOP or BOS,EOS,OOV."
            )
        return cls(*parts)

    def __str__(self) -> str:
        if self.unknown == UNKNOWN:
            return f"{self.start},{self.end}"
        return f"{self.start},{self.end},{self.unknown}"

    def __bool__(self) -> bool:
        """Tell whether any name differs from ours."""
        return self != MARKERS

    def ours(self, token: str) -> str:
        """Convert one token to our spelling. A name that serves for both ends becomes </s>."""
        if token == self.unknown:
            return UNKNOWN
        if token == self.end:
            return END
        if token == self.start:
            return START
        return token

    def in_tokens(self, tokens: Iterable[str]) -> list[str]:
        """Convert a sentence to our spelling. A name for both ends is <s> where it opens it.

        >>> MarkerNames("#", "#").in_tokens(["#", "a", "#"])
        ['<s>', 'a', '</s>']
        """
        check_is_list(tokens)
        tokens = list(tokens)
        starts = 0
        while starts < len(tokens) and tokens[starts] == self.start:
            starts += 1
        return [START] * starts + [self.ours(token) for token in tokens[starts:]]

    def in_sentences(self, sentences: Iterable[Iterable[str]]) -> Iterable[list[str]]:
        """Convert each sentence to our spelling."""
        check_is_list(sentences)
        return map(self.in_tokens, sentences)

    def in_text(self, text: str, spaced: bool) -> str:
        """Put our markers for theirs in a text. If tokens are `spaced`, a name must stand alone."""

        def pattern_of(name: str) -> str:
            if spaced:
                return rf"(?<!\S){re.escape(name)}(?!\S)"  # with a space or nothing on each side
            return re.escape(name)

        # Do the start of each line first, since one name may serve for both ends.
        opening = rf"(?m)^(?:[ \t]*{pattern_of(self.start)})+"
        text = re.sub(opening, f"{START} " if spaced else START, text)

        names = [self.start, self.end]
        if spaced:
            names.append(self.unknown)
        names.sort(key=len, reverse=True)  # one name may begin with another
        any_name = "|".join(pattern_of(name) for name in names if name not in MARKERS)
        return re.sub(any_name, lambda match: self.ours(match[0]), text)

    def theirs(self, text: str) -> str:
        """Put their names for our markers in a text."""
        names = dict(zip(MARKERS, self))
        return re.sub("|".join(MARKERS), lambda match: names[match[0]], text)
