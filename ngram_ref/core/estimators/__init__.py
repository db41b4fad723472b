"""The estimators: each is a formula that turns counts into P(w | h).

Here w is a word, h is the context before it, and h′ is h without its first word. A formula is a
plain function of numbers. The first two are about the word:

    count       c(h w): how often the word followed the context
    shorter     P(w | h′), the shorter context's estimate. A unigram's h is empty and cannot be
                shortened, so there `shorter` is 1/V.

The rest are the numbers of the context, and are the same for every word after it:

    total       c(h): how often anything followed the context
    types       T(h): how many different words followed it
    vocabulary  V: the size of the vocabulary. By default it counts the words, </s> and <unk>.
    k, discount and so on: the estimator's parameters

Some examples pass Fraction(3) for 3, only so that the answer is an exact fraction and not a float.

Each file starts with its formulas, and each formula has a worked example. Read them in this order:

    additive.py       relative frequency, add-one and add-k
    interpolated.py   linear interpolation
    discounting.py    Witten-Bell, absolute discounting and Kneser-Ney
    good_turing.py    Good-Turing estimates
    backoff.py        stupid backoff and Katz

You may stop at the line marked "Wiring" in each. The code below that line connects the formulas to
the model, and estimator.py explains how.
"""
