"""Calls a student's model.py under the signatures that `verify` uses."""

from model import Bigrams


def prob(sentences, word, after):
    return Bigrams(sentences).prob(word, after[-1])


def perplexity(sentences, test):
    return Bigrams(sentences).perplexity(test)
