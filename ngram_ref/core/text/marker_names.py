"""A course's own names for the markers, such as START and STOP."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import NgramError, quoted
from .markers import END, MARKERS, START, UNKNOWN, check_is_list


class MarkerNames(NamedTuple):
    start: str = START
    end: str = END
    unknown: str = UNKNOWN

    @classmethod
    def parse(cls, names: str | Iterable[str] | None) -> "MarkerNames":
        if not names:
            return cls()
        parts = [n.strip() for n in (names.split(",") if isinstance(names, str) else names)]
        are_words = all(len(name.split()) == 1 for name in parts)
        swaps = any(name in MARKERS and name != own for name, own in zip(parts, MARKERS))
        if len(parts) not in (2, 3) or not are_words or swaps or {*parts[2:]} & {*parts[:2]}:
            raise NgramError(
                f"`marker_names` cannot be {quoted(names)}. Name the start, the end and perhaps "
                "the unknown word, as in START,STOP or BOS,EOS,OOV."
            )
        return cls(*parts)

    def __str__(self) -> str:
        return ",".join(self if self.unknown != UNKNOWN else self[:2])

    def __bool__(self) -> bool:
        return self != MARKERS

    def ours(self, token: str) -> str:
        """One name may serve for both ends. Alone, it is the one that can be predicted."""
        return dict(zip(self, MARKERS)).get(token, token)

    def in_tokens(self, tokens: Iterable[str]) -> list[str]:
        """
        >>> MarkerNames("#", "#").in_tokens(["#", "a", "#"])
        ['<s>', 'a', '</s>']
        """
        check_is_list(tokens)
        tokens = list(tokens)
        opening = next((n for n, token in enumerate(tokens) if token != self.start), len(tokens))
        return [*[START] * opening, *map(self.ours, tokens[opening:])]

    def in_sentences(self, sentences: Iterable[Iterable[str]]) -> Iterable[list[str]]:
        check_is_list(sentences)
        return map(self.in_tokens, sentences)

    def in_text(self, text: str, spaced: bool) -> str:
        """With our markers for theirs. Where tokens are `spaced`, a name must stand alone."""
        names = dict.fromkeys(sorted(self if spaced else self[:2], key=len, reverse=True))
        alone = r"(?<!\S){}(?!\S)" if spaced else "{}"
        opening = rf"(?m)^(?:[ \t]*{alone.format(re.escape(self.start))})+"
        text = re.sub(opening, f"{START} " if spaced else START, text)
        pattern = "|".join(alone.format(re.escape(name)) for name in names if name not in MARKERS)
        return re.sub(pattern, lambda name: self.ours(name[0]), text)

    def theirs(self, text: str) -> str:
        return re.sub("|".join(MARKERS), lambda marker: self[MARKERS.index(marker[0])], text)
