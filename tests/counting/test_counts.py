import random
from collections import Counter

import pytest

import ngram_ref as ng
from ngram_ref import lab
from ngram_ref.counting.counts import Counts

from support import random_corpus


def large_corpus(words):
    """Enough for many shards; with many words and a high order, for keys wider than 64 bits."""
    rng = random.Random(words)
    return [
        [f"w{int(words ** rng.random())}" for _ in range(rng.randint(1, 12))] for _ in range(700)
    ]


CORPORA = [*map(random_corpus, range(20)), large_corpus(20), large_corpus(5000)]


def listed(counts, table):
    return dict(zip(counts.packing.unpack(table.keys(), table.order), table.values()))


@pytest.mark.parametrize("order", [1, 2, 3, 7])
def test_the_fast_counter_equals_the_labs_plain_steps(order):
    for corpus in CORPORA:
        counts = ng.count(corpus, order)
        for each in range(1, order + 1):
            assert dict(counts.most_common(each)) == lab.tally(corpus, each).counts


@pytest.mark.parametrize("padding", [(0, 0), (1, 1), (3, 1), (3, 3), (0, 1)])
def test_padded_and_adjusted_counts_equal_their_definitions(padding):
    for corpus in CORPORA:
        counts = Counts.of_text(corpus, 4, padding)
        padded = [["<s>"] * padding[0] + words + ["</s>"] * padding[1] for words in corpus]
        for order in (1, 2, 3, 4):
            plain = lab.tally(padded, order).counts
            assert listed(counts, counts.raw(order, count_start=True)) == plain
            raw = {ngram: times for ngram, times in plain.items() if ngram[-1] != "<s>"}
            assert listed(counts, counts.raw(order)) == raw
            before = Counter(ngram[1:] for ngram in lab.tally(padded, order + 1).counts)
            adjusted = {g: c if order == 4 or g[0] == "<s>" else before[g] for g, c in raw.items()}
            assert listed(counts, counts.adjusted(order)) == +Counter(adjusted)


def test_lookups():
    counts = ng.count([["a", "b", "<unk>"], ["a", "b"]], order=2)
    assert (counts["a", "b"], counts["b", "a"], counts["b", "<unk>"]) == (2, 0, 1)
    assert counts["b", "zebra"] == counts["b", "<b>"] == 0
    with pytest.raises(ng.NgramError, match="orders 1 to 2"):
        counts["a", "b", "a"]
