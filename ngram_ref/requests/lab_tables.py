"""The lab's steps, run on a request's corpus and laid out as rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, cached_property, partial
from operator import add
from typing import TYPE_CHECKING, Any, cast

from .. import lab
from ..core.arithmetic import Ratio
from ..core.errors import NgramError
from ..core.text.display import in_order, label, most_frequent
from ..core.text.markers import END, START
from ..progress import progress
from ..reports.blocks import BeforeAndAfter, Change, Table
from .texts import RequestedText

if TYPE_CHECKING:
    from ..core.counts import Counts

COLUMNS = {
    "unsmoothed": ("ngram", "count", "unsmoothed"),
    "add-one": ("ngram", "count", "add_one"),
    "both": ("ngram", "count", "unsmoothed", "add_one", "change"),
}
_MOST_BARS, _MOST_PANELS = 8, 4
_MOST_TOKENS = 20_000  # for the lab's own Steps 2 to 5


def _step_6(total: int, distinct: int, times: int) -> tuple[Any, ...]:
    before = _written_over(total, lab.unsmoothed(times, total))
    after = _written_over(total + distinct, lab.add_one(times, total, distinct))
    return times, before, after, Change(lab.change(before, after))


def _written_over(denominator: int, value: Fraction) -> Fraction:
    # Students are asked to edit Step 6, after which its denominator may be another.
    return value if denominator % value.denominator else Ratio.of(value, denominator)


class LabTables(RequestedText):
    @cached_property
    def _small(self) -> list[list[str]] | None:
        """The sentences, unless they pass a classroom's size. No more are read than it takes."""
        sentences, size = [], 0
        for words in self.sentences():
            sentences.append(words)
            if (size := size + len(words)) > _MOST_TOKENS:
                return None
        return sentences

    @cached_property
    def _large(self) -> "Counts | None":
        """Past a classroom's size, Steps 2 to 5 are left to the engine, which needs no lists."""
        if self._small is not None:
            return None
        from ..engine.training import count

        progress.stage, order = "Counting", self.request.order
        return self.once(("lab", self.tokenization.key), lambda: count(self.sentences(), order))

    def tally(self, order: int) -> lab.Tally:
        return self.once(("tally", self.tokenization.key, order), lambda: self._tally(order))

    def _tally(self, order: int) -> lab.Tally:
        if self._large is None:
            return lab.tally(self._small or [], order)
        from ..core.estimators.good_turing import total

        sizes, counts = self._large.count_of_counts(order), cast(Any, self._large)
        return lab.Tally(order, total(sizes), sizes.total(), counts)  # its counts are for lookups

    def _top_rows(self, order: int, top: int) -> list[tuple[Any, ...]]:
        if self._large is None:
            return self._rows(order, most_frequent(self.tally(order).counts, top))
        return self._rows(order, [ngram for ngram, _ in self._large.most_common(order, top)])

    def followers(self, context: lab.Ngram) -> Counter[str]:
        """In the order of the text, if ties go by that."""
        if self._large is None:
            return lab.next_words(self.tally(len(context) + 1).counts, context)
        after, by_text = self._large.after(context), self.request.get("ties") == "first-seen"
        words = self._large.first_seen(context) if by_text else after
        return Counter({word: after[word] for word in words})

    def row(self, ngram: lab.Ngram) -> tuple[Any, ...]:
        return self._rows(len(ngram), [ngram])[0]

    def _cells(self, order: int) -> Callable[[int], tuple[Any, ...]]:
        """Within an order Step 6 depends on the count alone, so it is done once for each."""
        _, total, distinct, _ = self.tally(order)
        return self.once((total, distinct), lambda: cache(partial(_step_6, total, distinct)))

    def _rows(self, order: int, ngrams: Iterable[lab.Ngram]) -> list[tuple[Any, ...]]:
        cells, counts = self._cells(order), self.tally(order).counts
        return [(ngram, *cells(counts[ngram])) for ngram in ngrams]

    def _all_rows(self, order: int) -> Iterable[tuple[Any, ...]]:
        """In alphabetical order, so that a changed count moves no row in a golden file."""
        counts = self.tally(order).counts if self._large is None else self._large.of_order(order)
        ngrams = in_order(counts)
        return map(add, zip(ngrams), map(self._cells(order), map(counts.__getitem__, ngrams)))

    def table(self, order: int) -> Table:
        rows, top = partial(self._all_rows, order), partial(self._top_rows, order)
        return Table(COLUMNS["both"], rows, self.tally(order).distinct, top)

    def context(self) -> lab.Ngram:
        words = self.tokenization.context(self.request.get("after"))
        if not (context := tuple(word for word in words if word not in (START, END))):
            raise NgramError("`after` has no words, and the lab adds no markers. Give a word.")
        return context

    def ranking(self, context: lab.Ngram) -> list[tuple[Any, ...]]:
        """The rows of the n-grams that continue the context, the likeliest first."""
        order = len(context) + 1
        followers = self.followers(context)
        words = sorted(followers) if self.request.get("ties") == "alphabetical" else list(followers)
        words.sort(key=followers.__getitem__, reverse=True)
        return self._rows(order, [(*context, word) for word in words])

    def plot(self, highest: int) -> BeforeAndAfter:
        panels: dict[str, list[Any]] = {}
        for order in range(1, min(highest, _MOST_PANELS) + 1):
            rows, size = self._top_rows(order, _MOST_BARS), self.tally(order).distinct
            part = f", the top {len(rows)} of {size:,}" if len(rows) < size else ""
            if rows:
                panels[f"{order}-grams{part}"] = [(label(row[0]), *row[2:]) for row in rows]
        return BeforeAndAfter("Probabilities before and after add-one smoothing", panels)
