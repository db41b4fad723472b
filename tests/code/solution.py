"""A right solution of each kind, as a student might write it: add-one bigrams, and the lab."""

import math
from collections import Counter


def count(sentences):
    pairs, firsts, words = Counter(), Counter(), set()
    for sentence in sentences:
        words.update(sentence)
        tokens = ["<s>", *sentence, "</s>"]
        for i in range(len(tokens) - 1):
            pairs[tokens[i], tokens[i + 1]] += 1
            firsts[tokens[i]] += 1
    return pairs, firsts, len(words) + 2


def estimate(model, previous, word):
    pairs, firsts, v = model
    return (pairs[previous, word] + 1) / (firsts[previous] + v)


def prob(sentences, word, after):
    return estimate(count(sentences), after[-1], word)


def factors(model, sentence):
    return [estimate(model, a, b) for a, b in zip(["<s>", *sentence], [*sentence, "</s>"])]


def score(sentences, sentence):
    return math.prod(factors(count(sentences), sentence))


def log_score(sentences, sentence):
    every = factors(count(sentences), sentence)
    return sum(map(math.log2, every))


def perplexity(sentences, test):
    model = count(sentences)
    every = [p for sentence in test for p in factors(model, sentence)]
    return math.exp(-sum(map(math.log, every)) / len(every))


def lab(sentences, order):
    ngrams = [tuple(s[i : i + order]) for s in sentences for i in range(len(s) - order + 1)]
    times = Counter(ngrams)
    return [[ngram, (c + 1) / (len(ngrams) + len(times))] for ngram, c in times.items()]


def kneser_ney(sentences, word, after):
    pairs, firsts, v = count(sentences)
    before = Counter(second for _, second in pairs)
    lower = (max(before[word] - 0.75, 0) + 0.75 * len(before) / v) / len(pairs)
    total = firsts[after[-1]]
    if not total:
        return lower
    followers = sum(first == after[-1] for first, _ in pairs)
    return (max(pairs[after[-1], word] - 0.75, 0) + 0.75 * followers * lower) / total
