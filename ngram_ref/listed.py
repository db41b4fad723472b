"""Models whose probabilities are listed, not estimated: in a table, or in an ARPA file."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import compress, repeat
from typing import Any, NamedTuple

from .core.arithmetic import Number
from .core.conventions import Conventions
from .core.counts import Counts
from .core.estimators.estimator import Estimator, Symbol
from .core.estimators.smoothing import Smoothing
from .core.model import Listed, Model, Step
from .core.settings import Settings
from .core.text.markers import END, MARKERS, UNKNOWN, Ngram
from .core.text.tokens import normalized

SPACE = "<space>"  # ARPA's spelling of the token " "
ZERO = -99  # its logarithm of zero, as in SRILM. Other readers refuse -inf.


def as_listed(listed: Number) -> Number:
    """The probability as listed, and zero for one that is not."""
    return listed or Fraction(0)


def backed_off(listed: Number | None, shorter: Number, backoff: Number) -> Number:
    """The probability as listed; else the shorter context's, times this one's back-off weight."""
    return backoff * shorter if listed is None else listed


def _no_rule(*_: object) -> None:
    """A listed model chooses its own formulas."""


LISTED = Estimator(
    "as given",
    _no_rule,
    backs_off=False,
    conventions=(),
    smooths=False,
    notation={
        "listed": Symbol("listed({ngram})", "listed(h w) is the probability that the file gives."),
        "backoff": Symbol("backoff({context})", "backoff(h) is the file's weight, or else 1."),
    },
)
ARPA = LISTED._replace(backs_off=True, smooths=True)


class ListedModel(Model):
    """Its `counts` hold probabilities."""

    def _counted_markers(self) -> tuple[str, ...]:
        return tuple(marker for marker in (END, UNKNOWN) if self._lists(marker))

    def _lists(self, marker: str) -> bool:
        return self.counts.after(())[marker] is not None


class ArpaLines(NamedTuple):
    """Some lines of an ARPA file, column by column. Numbers stay text until they are needed."""

    words: list[list[str]]
    logarithms: bytes  # with spaces between them
    backoffs: bytes

    def ngrams(self) -> Iterator[Ngram]:
        return zip(*self.words)


class ArpaTables(NamedTuple):
    probabilities: dict[Ngram, float]
    backoffs: dict[Ngram, float]

    @classmethod
    def of(cls, section: list[ArpaLines], wanted: set[Ngram] | None = None) -> "ArpaTables":
        tables = cls({}, {})
        for lines in section:
            chosen = list(map(wanted.__contains__, lines.ngrams())) if wanted else repeat(True)
            ngrams = list(zip(*(compress(column, chosen) for column in lines.words)))
            for table, text in zip(tables, (lines.logarithms, lines.backoffs)):
                logarithms = map(float, compress(text.split(), chosen))
                table.update(zip(ngrams, map(pow, repeat(10.0), logarithms)))
        return tables


class ArpaEntries(Counts):
    def __init__(self, sections: list[list[ArpaLines]]) -> None:
        words = (word for lines in sections[0] for word in lines.words[0] if word not in MARKERS)
        super().__init__({}, len(sections), words)
        self.sections = sections
        self._tables: dict[int, ArpaTables] = {}
        self._followers: dict[int, dict[Ngram, list[str]]] = {}

    def tables(self, order: int) -> ArpaTables:
        if order not in self._tables:
            self._tables[order] = ArpaTables.of(self.sections[order - 1])
        return self._tables[order]

    @cached_property
    def without_start(self) -> Counts:
        return self

    def after(self, context: Ngram) -> Mapping[str, Any]:
        return _Listed(self, context)

    def followers(self, context: Ngram) -> list[str]:
        """Only prediction needs them, so they are gathered when it first asks."""
        order = len(context) + 1
        if order not in self._followers:
            found: dict[Ngram, list[str]] = {}
            for ngram in self.tables(order).probabilities:
                found.setdefault(ngram[:-1], []).append(ngram[-1])
            self._followers[order] = found
        return self._followers[order].get(context, [])

    def first_seen(self, context: Ngram) -> list[str]:
        """A file has no text, so the order is that of its unigrams."""
        return sorted(self.after(context), key=lambda word: self._places.get(word, len(self.words)))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {word: place for place, word in enumerate(self.words)}

    def of_order(self, order: int) -> dict[Ngram, Any]:
        return dict(self.tables(order).probabilities)

    def _count(self, ngram: Ngram) -> Any:
        return self.after(ngram[:-1])[ngram[-1]] or 0


class _Listed(Mapping[str, Any]):
    def __init__(self, entries: ArpaEntries, context: Ngram) -> None:
        self.entries, self.context = entries, context
        self.probabilities = entries.tables(len(context) + 1).probabilities

    def __getitem__(self, word: str) -> float | None:
        return self.probabilities.get((*self.context, word))

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries.followers(self.context))

    def __len__(self) -> int:
        return len(self.entries.followers(self.context))


class ArpaModel(ListedModel):
    counts: ArpaEntries

    @classmethod
    def of(cls, entries: ArpaEntries, conventions: Conventions) -> "ArpaModel":
        """Text is padded as KenLM pads it, whatever the conventions."""
        conventions = replace(conventions, start=1, end=1)
        return cls(entries, Settings(entries.order, Smoothing(ARPA, {}), conventions))

    def listing(self) -> Iterator[Listed]:
        yield next(super().listing())  # the unigrams have every marker
        for order in range(2, self.order + 1):
            probabilities, backoffs = self.counts.tables(order)
            weights = [backoffs.get(n, 1.0) for n in probabilities if order < self.order]
            yield list(map(" ".join, probabilities)), [*probabilities.values()], [*weights]

    def _known(self, token: str) -> str:
        """As it is written, and else in its normal form."""
        if token in self.counts.words or token in MARKERS:
            return token
        return self._normal_forms.get(normalized(token), UNKNOWN)

    @cached_property
    def _normal_forms(self) -> dict[str, str]:
        return {" " if w == SPACE else normalized(w): w for w in reversed(list(self.counts.words))}

    def _step(self, context: Ngram) -> Step:
        backoff = self.counts.tables(len(context)).backoffs.get(context, 1.0) if context else 0.0
        formula = partial(backed_off, backoff=backoff)
        return Step(self.counts.after(context), formula, self._level(len(context) + 1))
