"""From sentences to counts: padding, n-grams, and Kneser-Ney's continuation counts."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any

from .conventions import Conventions
from .errors import NgramError
from .notebook import html_table
from .text.display import most_frequent
from .text.markers import END, START, UNKNOWN, Ngram, check_is_list


def padded(words: Iterable[str], starts: int, ends: int) -> Ngram:
    """Put <s> before a sentence and </s> after it.

    >>> padded(["I", "am"], starts=2, ends=1)
    ('<s>', '<s>', 'I', 'am', '</s>')
    """
    return (START,) * starts + tuple(words) + (END,) * ends


def run_together(sentences: Iterable[Ngram]) -> list[Ngram]:
    """Join padded sentences into one sequence, in which only the first keeps its <s>.

    >>> run_together([("<s>", "a", "</s>"), ("<s>", "b", "</s>")])
    [('<s>', 'a', '</s>', 'b', '</s>')]
    """
    sequence: list[str] = []
    for number, tokens in enumerate(sentences):
        if number == 0:
            sequence += tokens
        else:
            sequence += [token for token in tokens if token != START]
    return [tuple(sequence)]


def count_ngrams(sentences: Iterable[Ngram], order: int) -> Counter[Ngram]:
    """Count how often each run of 1 to `order` tokens occurs.

    >>> count_ngrams([("a", "b", "a")], order=2)
    Counter({('a',): 2, ('b',): 1, ('a', 'b'): 1, ('b', 'a'): 1})
    """
    counts: Counter[Ngram] = Counter()
    for tokens in sentences:
        for length in range(1, order + 1):
            for start in range(len(tokens) - length + 1):
                counts[tokens[start : start + length]] += 1
    return counts


def continuation_counts(ngrams: Iterable[Ngram]) -> Counter[Ngram]:
    """Count the different words that come before each n-gram. This is Kneser-Ney's idea.

    However common "Francisco" is, it follows only "San", so it is unlikely in a new context.

    >>> continuation_counts({("San", "Francisco"): 90, ("the", "bay"): 2, ("a", "bay"): 1})
    Counter({('bay',): 2, ('Francisco',): 1})
    """
    # `ngrams` lists each n-gram once, so "San Francisco" adds 1 to "Francisco", and not 90.
    return Counter(ngram[1:] for ngram in ngrams if len(ngram) > 1)


class Followers(dict[str, int]):
    """How often each word followed one context. A word that never did has a count of 0."""

    def __missing__(self, word: str) -> int:
        return 0


class Counts(Mapping[Ngram, int]):
    """A read-only mapping from the n-grams of every order to their counts. An unseen one has 0.

    >>> counts = Counts(count_ngrams([("a", "b", "a", "b")], 2), order=2, words=["a", "b"])
    >>> counts["a", "b"], counts["b", "b"], dict(counts.after(("b",)))
    (2, 0, {'a': 1})
    """

    def __init__(self, ngrams: Mapping[Ngram, int], order: int, words: Iterable[str]) -> None:
        self.order = order
        # The vocabulary, without the markers. A dict serves as a set that keeps its order.
        self.words: Collection[str] = dict.fromkeys(words)
        self._ngrams = ngrams

    @cached_property
    def _by_context(self) -> dict[Ngram, Followers]:
        """The same counts, grouped by context."""
        by_context: dict[Ngram, Followers] = {}
        for ngram, count in self._ngrams.items():
            context = ngram[:-1]
            if context not in by_context:
                by_context[context] = Followers()
            by_context[context][ngram[-1]] = count
        return by_context

    def after(self, context: Ngram) -> Mapping[str, int]:
        """Return the words that followed the context, each with its count."""
        followers = self._by_context.get(context, Followers())
        return MappingProxyType(followers)  # a read-only view

    @cached_property
    def without_start(self) -> "Counts":
        """The counts without the n-grams that end in <s>, which most courses never predict."""
        kept = {ngram: count for ngram, count in self._ngrams.items() if ngram[-1] != START}
        return Counts(kept, self.order, self.words)

    @cached_property
    def adjusted(self) -> "Counts":
        """The counts that Kneser-Ney uses: continuation counts below the top order.

        An n-gram that starts with <s> keeps its plain count, since no word can come before it.
        One that ends in <s> is left out, since Kneser-Ney never predicts <s>.

        >>> counts = Counts(count_ngrams([("<s>", "a", "b")] * 3, 2), order=2, words=["a", "b"])
        >>> counts.adjusted["a", "b"], counts.adjusted[("b",)]  # only "a" comes before "b"
        (3, 1)
        """
        continuations = continuation_counts(self._ngrams)
        adjusted = {}
        for ngram, count in self._ngrams.items():
            if len(ngram) < self.order and ngram[0] != START:
                count = continuations[ngram]
            # A continuation count is 0 if the n-gram only ever opens an unpadded sentence.
            if count and ngram[-1] != START:
                adjusted[ngram] = count
        return Counts(adjusted, self.order, self.words)

    def of_order(self, order: int) -> dict[Ngram, int]:
        """Return the n-grams of one order, with their counts."""
        return {ngram: count for ngram, count in self._ngrams.items() if len(ngram) == order}

    def count_of_counts(self, order: int) -> Counter[int]:
        """Count how many n-grams of this order occur once, how many twice, and so on."""
        return Counter(self.of_order(order).values())

    def most_common(self, order: int, top: int | None = None) -> list[tuple[Ngram, int]]:
        """List one order's n-grams, the most frequent first and equals in alphabetical order."""
        counts = self.of_order(order)
        return [(ngram, counts[ngram]) for ngram in most_frequent(counts, top or len(counts))]

    def first_seen(self, context: Ngram) -> list[str]:
        """List the words that followed the context, in the order of the text."""
        return list(self.after(context))

    def __getitem__(self, ngram: Sequence[str]) -> int:
        check_is_list(ngram)
        if not 1 <= len(ngram) <= self.order:
            raise NgramError(f"These counts are of orders 1 to {self.order}, not {len(ngram)}.")
        return self._count(tuple(ngram))

    def _count(self, ngram: Ngram) -> int:
        return self._ngrams.get(ngram, 0)

    def __contains__(self, ngram: Any) -> bool:
        check_is_list(ngram)
        return 1 <= len(ngram) <= self.order and self[ngram] > 0

    def get(self, ngram: Ngram, default: Any = None) -> Any:
        if ngram in self:
            return self[ngram]
        return default

    def __iter__(self) -> Iterator[Ngram]:
        for order in range(1, self.order + 1):
            yield from self.of_order(order)

    def __len__(self) -> int:
        return sum(self.count_of_counts(order).total() for order in range(1, self.order + 1))

    def __repr__(self) -> str:
        return f"<Counts of {len(self):,} n-grams, up to order {self.order}>"

    def _repr_html_(self) -> str:
        return html_table(["n-gram", "count"], self.most_common(self.order, top=20))


def count_sentences(
    sentences: list[list[str]], order: int, conventions: Conventions, words: Iterable[str] | None
) -> Counts:
    """Put <unk> for each word outside the vocabulary, pad each sentence, and count.

    The vocabulary is `words`. If none are given, it is every word seen `min_count` times or more.
    """
    if not words:
        seen = Counter(word for sentence in sentences for word in sentence if word != UNKNOWN)
        words = [word for word, count in seen.items() if count >= conventions.min_count]
    vocabulary = {word: word for word in words}  # so that equal words share one string in memory

    starts, ends = conventions.padding(order)
    text = []
    for sentence in sentences:
        if sentence:
            known = [vocabulary.get(word, UNKNOWN) for word in sentence]
            text.append(padded(known, starts, ends))
    if conventions.boundaries == "cross":
        text = run_together(text)
    return Counts(count_ngrams(text, order), order, vocabulary)
