"""Corpora that are built to bring faults out, and the way to shrink an example."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, product
from random import Random
from typing import Any, NamedTuple

Text = tuple[tuple[str, ...], ...]

# Some words are parts of others, or differ only in case, which undoes code that joins or folds.
WORDS = ("a", "cat", "the", "cats", "The", "he", "in", "to", "into", ".")
UNSEEN = ("dog", "zebra")
_MORE_WORDS = tuple(map("".join, product("bdfgklmnprsvw", "aeiou", "bdgmnp")))


class Example(NamedTuple):
    sentences: Text
    text: Text = ()  # to be scored
    ngram: tuple[str, ...] = ()
    order: int = 0  # for the lab


class Texts:
    """Seeded, and by `random` alone, which is the same in every version of Python."""

    def __init__(
        self, words: Sequence[str], most_words: int | None, unused: Container[str]
    ) -> None:
        every = dict.fromkeys([*words, *WORDS, *_MORE_WORDS])
        self.words = [word for word in every if word not in unused][:most_words]
        self._chance = Random(0).random

    def below(self, size: int) -> int:
        return int(self._chance() * size)

    def sentence(self, words: Sequence[str], longest: int) -> tuple[str, ...]:
        return tuple(words[self.below(len(words))] for _ in range(1 + self.below(longest)))

    def corpora(self, order: int) -> Iterator[Text]:
        """The smallest first."""
        for size in range(1, 41):
            words = self.words[: 2 + size % 9]
            longest = min(size, 3 + order + size % 4)
            corpus = tuple(self.sentence(words, longest) for _ in range(1 + self.below(size) // 4))
            yield corpus + corpus[:1] * (size % 3 == 0)
        yield (*[tuple(self.words[:2])] * 300, self.sentence(self.words[:4], 6))
        yield (tuple(self.words[:1] * (order + 3)), tuple(self.words[:2] * (order + 2)))
        yield self.natural(150)

    def underflowing(self, order: int) -> Example:
        """Every factor is small but above zero, under any estimator, and there are a thousand."""
        word, other = self.words[:2]
        corpus = ((word,) * order, *[(word,) * (order - 1) + (other,) * 3] * 9)
        return Example(corpus, ((word,) * 1000,))

    def natural(self, tokens: int) -> Text:
        """As in real text, a few words and phrases are common and most are rare."""
        words = self.words[: tokens // 3]
        sums = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
        corpus: list[tuple[str, ...]] = []
        while sum(map(len, corpus)) < tokens:
            points = [self._chance() * sums[-1] for _ in range(2 + self.below(5))]
            fresh = tuple(next(w for w, s in zip(words, sums) if s > point) for point in points)
            corpus.append(self._part_of(corpus) + fresh if corpus and self.below(2) else fresh)
        return tuple(corpus)

    def tiered(self) -> Text:
        """Counts that fall off as evenly as Good-Turing needs, at every order."""
        fresh = iter(self.words * 99)
        corpus = [
            sentence
            for times, sentences in enumerate([24, 9, 5, 3, 2, 1], 1)
            for sentence in [(next(fresh), next(fresh)) for _ in range(sentences)] * times
        ]
        return (*corpus, self.sentence(self.words[:12], 4), self.sentence(self.words[:12], 4))

    def _part_of(self, corpus: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
        sentence = corpus[self.below(len(corpus))]
        return sentence[self.below(len(sentence)) :][:12]

    def tests(self, corpus: Text) -> list[tuple[str, ...]]:
        """Sentences to ask about: seen, spliced, shuffled, and with unseen words."""
        words = list(dict.fromkeys(word for sentence in corpus for word in sentence))
        return [
            corpus[self.below(len(corpus))][:12],
            corpus[-1][: 1 + self.below(3)] + self._part_of(corpus),
            self.sentence(words, 5),
            self.sentence([*words[:4], *UNSEEN], 5),
        ]


def shrunk(example: Example, fails: Callable[[Example], bool]) -> Example:
    """An example that still fails, and from which no token can go."""
    while True:
        before = example
        for name in ("sentences", "text"):
            size = _tokens(getattr(example, name))
            while size:  # long runs of tokens first, then ever shorter ones
                start = 0
                while start < _tokens(text := getattr(example, name)):
                    rest: Any = _without(text, start, start + size)
                    if rest and fails(smaller := example._replace(**{name: rest})):
                        example = smaller
                    else:
                        start += size
                size //= 2
        for word in sorted({word for words in example.sentences for word in words}):
            # Sentences that are alike stay alike only if each loses the word.
            kept = (tuple(w for w in words if w != word) for words in example.sentences)
            smaller = example._replace(sentences=tuple(filter(None, kept)))
            example = smaller if smaller.sentences and fails(smaller) else example
        if example.order > 1 and fails(lower := example._replace(order=example.order - 1)):
            example = lower
        if example == before:
            return example


def _tokens(text: Text) -> int:
    return sum(map(len, text))


def _without(text: Text, start: int, end: int) -> Text:
    firsts = accumulate(map(len, text), initial=0)
    rest = (s[: max(start - first, 0)] + s[max(end - first, 0) :] for s, first in zip(text, firsts))
    return tuple(filter(None, rest))
