"""Homework 5. A sentence is a list of words, with no <s> or </s>: add those yourself."""


class Bigrams:
    def __init__(self, sentences):
        """Count what you need from the training sentences."""

    def prob(self, word, previous):
        """Return P(word | previous), with add-one smoothing."""
        raise NotImplementedError

    def perplexity(self, sentences):
        """Return the perplexity of these sentences. They may be long."""
        raise NotImplementedError
