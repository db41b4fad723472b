import pytest

import ngram_ref as ng

from support import random_contexts, random_corpus

pytestmark = pytest.mark.nltk


def fitted(name, arguments, corpus, order):
    from nltk import lm
    from nltk.lm.preprocessing import padded_everygram_pipeline

    model = getattr(lm, name)(*arguments, order=order)
    model.fit(*padded_everygram_pipeline(order, corpus))
    return model


@pytest.mark.parametrize(
    ("smoothing", "name", "arguments"),
    [
        ("mle", "MLE", []),
        ("add-one", "Laplace", []),
        ("add-k:0.3", "Lidstone", [0.3]),
        ("witten-bell", "WittenBellInterpolated", []),
        ("absolute", "AbsoluteDiscountingInterpolated", []),
    ],
)
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_the_nltk_preset_equals_nltk(smoothing, name, arguments, order):
    for seed in range(15):
        corpus = random_corpus(seed)
        ours, theirs = (
            ng.train(corpus, order, smoothing, "nltk"),
            fitted(name, arguments, corpus, order),
        )
        assert set(ours.vocabulary) == {word.lower() for word in theirs.vocab}
        for context in random_contexts(seed, order):
            for word in ours.vocabulary:
                expected = theirs.score(word, ours.context(context))
                assert ours.prob(word, context) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    "text",
    [
        "They'll save (about) 50% -- isn't that \"great\"?",
        "Email me@example.com; it's at 5:30 p.m., on the 1,000th day...",
        "The dogs' owner said 'no' & left [quickly].",
        "I wanna go, but I cannot: $4.50/lb is too much!",
    ],
)
def test_treebank_equals_word_tokenize(text):
    from nltk import word_tokenize

    assert ng.tokenize(text, "treebank") == word_tokenize(text, preserve_line=True)
