"""Corpora that are built to bring faults out, and the way to shrink an example."""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, product
from random import Random
from typing import Any, NamedTuple

Text = tuple[tuple[str, ...], ...]

# Some words are parts of others, or differ only in case, to catch code that joins or lowercases.
WORDS = ("a", "cat", "the", "cats", "The", "he", "in", "to", "into", ".")
UNSEEN = ("dog", "zebra")
_MORE_WORDS = tuple(map("".join, product("bdfgklmnprsvw", "aeiou", "bdgmnp")))


class Example(NamedTuple):
    sentences: Text
    text: Text = ()  # to be scored
    ngram: tuple[str, ...] = ()
    order: int = 0  # for the lab
    is_real: bool = False  # its sentences are the course's corpus


SEEN_WORDS = "seen words"
REAL_CORPUS = "the course's corpus"
GROUPS = (
    SEEN_WORDS,
    "short sentences",
    "unseen n-grams",
    "unseen contexts",
    "unseen words",
    "long texts",
    REAL_CORPUS,
)


def has_rare_and_common(corpus: Text, min_count: int) -> bool:
    counts = Counter(word for sentence in corpus for word in sentence).values()
    return min(counts) < min_count <= max(counts)


def with_rare_and_common(corpus: Text, min_count: int) -> Text:
    """Add what a real corpus has: a word that becomes <unk>, and one that does not."""
    if min_count == 1 or has_rare_and_common(corpus, min_count):
        return corpus
    common = corpus[0][0]
    return (*corpus, (common, "yak", *[common] * max(min_count - 2, 0)))


class Texts:
    """Seeded texts. They use only `Random.random`, which is the same in every Python version."""

    def __init__(
        self, words: Sequence[str], most_words: int | None, unused: Container[str]
    ) -> None:
        every = dict.fromkeys([*words, *WORDS, *_MORE_WORDS])
        self.words = [word for word in every if word not in unused][:most_words]
        self._chance = Random(0).random

    def below(self, size: int) -> int:
        """Draw a whole number from 0 to `size` - 1."""
        return int(self._chance() * size)

    def sentence(self, words: Sequence[str], longest: int) -> tuple[str, ...]:
        length = 1 + self.below(longest)
        return tuple(words[self.below(len(words))] for _ in range(length))

    def corpora(self, order: int) -> Iterator[Text]:
        """Yield random corpora of growing size, then repetitive ones, then a natural one."""
        for size in range(1, 41):
            words = self.words[: 2 + size % 9]
            longest = min(size, 3 + order + size % 4)
            sentences = 1 + self.below(size) // 4
            corpus = tuple(self.sentence(words, longest) for _ in range(sentences))
            if size % 3 == 0:
                corpus += corpus[:1]  # repeat the first sentence
            yield corpus
        pair = tuple(self.words[:2])
        yield (pair,) * 300 + (self.sentence(self.words[:4], 6),)
        yield (pair[:1] * (order + 3), pair * (order + 2))
        yield self.natural(150)

    def underflowing(self, order: int) -> Example:
        """Return a text of a thousand factors, each small but above zero under any estimator."""
        word, other = self.words[:2]
        rare = (word,) * order
        common = (word,) * (order - 1) + (other,) * 3
        corpus = (rare,) + (common,) * 9
        long_sentence = (word,) * 1000
        return Example(corpus, (long_sentence,))

    def natural(self, tokens: int) -> Text:
        """Draw a corpus by Zipf's law: a few words and phrases are common, and most are rare."""
        words = self.words[: tokens // 3]
        cumulative = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))

        def draw_word() -> str:
            point = self._chance() * cumulative[-1]
            return next(word for word, bound in zip(words, cumulative) if bound > point)

        corpus: list[tuple[str, ...]] = []
        while sum(map(len, corpus)) < tokens:
            length = 2 + self.below(5)
            sentence = tuple(draw_word() for _ in range(length))
            if corpus and self.below(2):
                sentence = self._part_of(corpus) + sentence
            corpus.append(sentence)
        return tuple(corpus)

    def tiered(self) -> Text:
        """Return a corpus whose counts of counts fall smoothly, as Good-Turing needs."""
        fresh = iter(self.words * 99)
        corpus: list[tuple[str, ...]] = []
        for times, sentences in enumerate([24, 9, 5, 3, 2, 1], 1):
            tier = [(next(fresh), next(fresh)) for _ in range(sentences)]
            corpus += tier * times
        return (*corpus, self.sentence(self.words[:12], 4), self.sentence(self.words[:12], 4))

    def _part_of(self, corpus: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
        sentence = corpus[self.below(len(corpus))]
        return sentence[self.below(len(sentence)) :][:12]

    def tests(self, corpus: Text) -> list[tuple[str, ...]]:
        """Draw sentences to score: seen, spliced, shuffled, and with unseen words."""
        words = list(dict.fromkeys(word for sentence in corpus for word in sentence))
        seen = corpus[self.below(len(corpus))][:12]
        spliced = corpus[-1][: 1 + self.below(3)] + self._part_of(corpus)
        shuffled = self.sentence(words, 5)
        with_unseen = self.sentence([*words[:4], *UNSEEN], 5)
        return [seen, spliced, shuffled, with_unseen]


def shrunk(example: Example, fails: Callable[[Example], bool]) -> Example:
    """Shrink a failing example until it would pass if any one token were removed."""
    while True:
        before = example
        example = _drop_runs(example, "sentences", fails)
        example = _drop_runs(example, "text", fails)
        example = _drop_words(example, fails)
        if example.order > 1:
            lower = example._replace(order=example.order - 1)
            if fails(lower):
                example = lower
        if example == before:
            return example


def _drop_runs(example: Example, field: str, fails: Callable[[Example], bool]) -> Example:
    """Remove runs of tokens from one field, the longest first, while the example still fails."""
    size = _tokens(getattr(example, field))
    while size:
        start = 0
        while start < _tokens(getattr(example, field)):
            rest: Any = _without(getattr(example, field), start, start + size)
            smaller = example._replace(**{field: rest})
            if rest and fails(smaller):
                example = smaller
            else:
                start += size
        size //= 2
    return example


def _drop_words(example: Example, fails: Callable[[Example], bool]) -> Example:
    """Try removing each word from all the sentences at once, so that equal ones stay equal."""
    vocabulary = {word for sentence in example.sentences for word in sentence}
    for dropped in sorted(vocabulary):
        sentences = []
        for sentence in example.sentences:
            kept = tuple(word for word in sentence if word != dropped)
            if kept:
                sentences.append(kept)
        smaller = example._replace(sentences=tuple(sentences))
        if sentences and fails(smaller):
            example = smaller
    return example


def _tokens(text: Text) -> int:
    return sum(map(len, text))


def _without(text: Text, start: int, end: int) -> Text:
    """Remove the tokens from `start` up to `end`, counting through the whole text."""
    sentences = []
    offset = 0
    for sentence in text:
        kept = sentence[: max(start - offset, 0)] + sentence[max(end - offset, 0) :]
        if kept:
            sentences.append(kept)
        offset += len(sentence)
    return tuple(sentences)
