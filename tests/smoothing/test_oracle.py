"""Every estimator under random conventions, against its definition written out with no tricks."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import ngram_ref as ng

from support import random_contexts, random_corpus

HALF = Fraction(1, 2)


class Oracle:
    def __init__(self, corpus, order, conventions):
        self.order, self.conventions = order, conventions
        sizes = {0: 0, 1: 1, "n-1": order - 1}
        self.starts, ends = sizes[conventions.start], sizes[conventions.end]
        seen = Counter(word for words in corpus for word in words)
        self.words = {word for word in seen if seen[word] >= conventions.min_count}
        counted = {
            "<s>": self.starts and "start" in conventions.markers,
            "</s>": ends and "end" in conventions.markers,
            "<unk>": "unk" in conventions.markers or conventions.min_count > 1,
        }
        self.v = len(self.words) + sum(map(bool, counted.values()))
        padded = [("<s>",) * self.starts + self.known(words) + ("</s>",) * ends for words in corpus]
        spans = [(s, i, i + n) for s in padded for n in range(1, order + 1) for i in range(len(s))]
        self.all = Counter(s[i:j] for s, i, j in spans if j <= len(s))
        self.raw = {g: c for g, c in self.all.items() if g[-1] != "<s>" or counted["<s>"]}
        before = Counter(g[1:] for g in self.all)
        self.adjusted = {
            g: c if len(g) == order or g[0] == "<s>" else before[g]
            for g, c in self.all.items()
            if g[-1] != "<s>"
        }

    def known(self, words):
        return tuple(w if w in self.words or w in ("<s>", "</s>") else "<unk>" for w in words)

    def after(self, h, counts=None):
        return +Counter({g[-1]: c for g, c in (counts or self.raw).items() if g[:-1] == h})

    def total(self, h):
        by_occurrences = h and self.conventions.denominator == "occurrences"
        return self.all[h] if by_occurrences else self.after(h).total()

    def mle(self, w, h):
        return Fraction(self.after(h)[w], self.total(h) or 1)

    def add_k(self, w, h):
        return (self.after(h)[w] + HALF) / (self.total(h) + HALF * self.v)

    def interpolated(self, w, h):
        contexts = [h[i:] for i in range(len(h) + 1)]
        if self.conventions.unseen_context == "pass":
            contexts = list(filter(self.total, contexts))
        return (sum(self.mle(w, each) for each in contexts) + Fraction(1, self.v)) / (
            len(contexts) + 1
        )

    def stupid_backoff(self, w, h):
        return (
            self.mle(w, h) if self.after(h)[w] or not h else self.stupid_backoff(w, h[1:]) * 2 / 5
        )

    def recursive(self, w, h, formula, counts=None):
        def lower(word):
            return self.recursive(word, h[1:], formula, counts) if h else Fraction(1, self.v)

        seen = self.after(h, counts)
        if not h and self.conventions.floor == "none":
            return Fraction(seen[w], seen.total() or 1)
        return formula(w, seen, lower) if seen else lower(w)

    def witten_bell(self, w, h):
        def formula(w, seen, lower):
            return (seen[w] + len(seen) * lower(w)) / (seen.total() + len(seen))

        return self.recursive(w, h, formula)

    def absolute(self, w, h, counts=None):
        def formula(w, seen, lower):
            return (max(seen[w] - HALF, 0) + HALF * len(seen) * lower(w)) / seen.total()

        return self.recursive(w, h, formula, counts)

    def kneser_ney(self, w, h):
        return self.absolute(w, h, self.adjusted)

    def katz(self, w, h):
        def formula(w, seen, lower):
            left = 1 - sum(map(lower, seen))
            if left <= 0:
                return Fraction(seen[w], seen.total())
            freed = HALF * len(seen) / seen.total()
            return (seen[w] - HALF) / seen.total() if seen[w] else freed * lower(w) / left

        return self.recursive(w, h, formula)


@pytest.mark.parametrize(
    "smoothing",
    ["mle", "interpolated", "stupid-backoff", "witten-bell"]
    + [f"{name}:0.5" for name in ("add-k", "absolute", "kneser-ney", "katz")],
)
def test_against_the_definition(smoothing):
    for seed in range(120):
        choose, corpus, order = random.Random(seed).choice, random_corpus(seed), 1 + seed % 4
        conventions = ng.Conventions(
            start=choose([0, 1, "n-1"]),
            end=choose([0, 1, "n-1"]),
            markers=choose(["none", "end", "end,unk", "start,end", "start,end,unk"]),
            min_count=choose([1, 1, 2]),
            denominator=choose(["continuations", "occurrences"]),
            floor=choose(["uniform", "none"]),
            unseen_context=choose(["pass", "zero"]),
        )
        model = ng.train(corpus, order, smoothing, conventions, exact=True)
        oracle = Oracle(corpus, order, conventions)
        expected = getattr(oracle, smoothing.partition(":")[0].replace("-", "_"))
        for context in random_contexts(seed, order):
            for word in ("a", "c", "z", "</s>"):
                *h, w = oracle.known([*model.context(context), word])
                assert model.prob(word, context) == expected(w, tuple(h)), (seed, context, word)
