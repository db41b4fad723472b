"""Hand calculations and outside answers for each estimator."""

from collections import Counter
from fractions import Fraction

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators import backoff, discounting, good_turing

from support import PETS, refusal, report

NATURAL = {
    1: 120,
    2: 40,
    3: 20,
    4: 12,
    5: 8,
    6: 5,
}  # counts of counts that fall as a real text's do


@pytest.mark.parametrize(
    ("smoothing", "word", "expected"),
    [
        # After "cat": sat 2, ran 1. There are 22 events, 9 distinct words, 15 bigrams, and V = 10.
        ("mle", "sat", "2/3"),
        ("add-one", "sat", "3/13"),
        ("add-k:0.5", "home", "1/16"),
        (
            "interpolated:0.6,0.3,uniform=0.1",
            "sat",
            Fraction(2, 5) + Fraction(9, 220) + Fraction(1, 100),
        ),
        ("witten-bell", "sat", (2 + 2 * Fraction(39, 310)) / 5),
        ("absolute:0.5", "sat", (Fraction(3, 2) + Fraction(295, 2200)) / 3),
        ("kneser-ney:0.5", "sat", (Fraction(3, 2) + Fraction(195, 1500)) / 3),
        ("katz:0.5", "sat", "1/2"),
        ("katz", "ran", "1/6"),  # with no usable ratios, the discount is 1/2
        ("katz:0.5", "home", Fraction(1, 3) / (1 - Fraction(4, 22)) * Fraction(1, 44)),
        ("stupid-backoff", "home", Fraction(2, 5) / 22),
    ],
)
def test_by_hand(smoothing, word, expected):
    model = ng.train(PETS, smoothing=smoothing, exact=True)
    assert model.prob(word, after=["cat"]) == Fraction(expected)


def test_chen_and_goodman():
    line = 'score john.txt --sentence "John read a book"'
    assert report(line)["probability_exact"] == "1/18"
    assert report(f"{line} --smoothing add-one --markers none")["probability_exact"] == "1/8281"


@pytest.mark.parametrize(("order", "kenlm"), [(3, 26.132677), (5, 28.402998)])
def test_modified_kneser_ney_has_kenlms_perplexity(order, kenlm):
    model = ng.train(ng.read("kenlm/train.txt"), order, "modified-kneser-ney")
    assert model.perplexity(ng.read("kenlm/test.txt")) == pytest.approx(kenlm, rel=1e-6)


def test_modified_discounts_by_hand():
    t = Counter({1: 10, 2: 5, 3: 2, 4: 1})  # so Y = 1/2
    assert discounting.modified_discounts(t) == (Fraction(1, 2), Fraction(7, 5), 2)
    assert discounting.modified_discounts(Counter({1: 10, 2: 5})) is None


def test_katz_ratios_by_hand():
    n = Counter(NATURAL)  # so 6·N6/N1 = 1/4
    assert backoff.katz_ratios(n)[1:3] == (Fraction(5, 9), Fraction(2, 3))
    assert backoff.katz_ratios(Counter({1: 3})) is None


def test_katz_with_real_ratios_sums_to_one_and_keeps_large_counts():
    corpus = [["a", f"w{r}.{i}"] for r, n in NATURAL.items() for i in range(n) for _ in range(r)]
    model = ng.train(corpus, 2, "katz", ng.Conventions(start=0, end=0), exact=True)
    assert model.prob("w1.0", ["a"]) == Fraction(5, 9) / len(corpus)
    assert model.prob("w6.0", ["a"]) == Fraction(6, len(corpus))
    assert sum(model.prob(word, ["a"]) for word in model.vocabulary) == 1


def test_gale_and_sampson():
    n = dict(zip([*range(1, 11), 12], [120, 40, 24, 13, 15, 5, 11, 2, 2, 1, 3]))
    probabilities = good_turing.simple_good_turing(n, good_turing.fitted_slope(n))
    assert good_turing.unseen_share(n) == pytest.approx(0.2047782)
    assert [probabilities[1], probabilities[12]] == pytest.approx([0.0009267, 0.0199696], rel=1e-4)


@pytest.mark.parametrize(
    ("smoothing", "rule"), [("modified-kneser-ney", "fixed-discounts"), ("katz", "no-ratios")]
)
@pytest.mark.parametrize("command", ["prob --word cat", "table", "perplexity --test pets.txt"])
def test_a_fallback_is_reported(command, smoothing, rule):
    fallbacks = report(f"{command} --smoothing {smoothing} pets.txt")["fallbacks"]
    assert {"order": 1, "rule": rule} in fallbacks


@pytest.mark.parametrize(
    ("smoothing", "message"),
    [
        ("good-turing", "add-one"),
        ("kneser-ney:0.5,concentration=-1", "θ ≥ 0"),
        ("absolute:0.5,concentration=1", "takes discount"),
        ("add-k", "needs its K"),
        ("add-k:0", "K > 0"),
        ("add-k:1e999999999", "exponent"),
        ("add-k:x", "not a number"),
        ("absolute:1.5", "D ≤ 1"),
        ("katz:1", "D < 1"),
        ("stupid-backoff:2", "A ≤ 1"),
        ("mle:1", "no parameter"),
        ("interpolated:0.5,0.4", "sum"),
        ("interpolated:0.5,0.3,0.2", "each order"),
        ("interpolated:1,0", "some weight"),
    ],
)
def test_bad_parameters(smoothing, message):
    assert message in refusal(f"table pets.txt --smoothing {smoothing}")


def test_katzs_other_corners_are_reported():
    model = ng.train([["a", "a"]], 2, "katz:0.5", ng.Conventions(markers="end"), exact=True)
    assert (model.prob("a", ["a"]), model.fallbacks[-1]) == (Fraction(1, 2), (2, "nothing-unseen"))
    corpus = [["a", f"w{r}.{i}"] for r, n in NATURAL.items() for i in range(n) for _ in range(r)]
    model = ng.train(corpus + [["b", "c"]] * 9, 2, "katz", ng.Conventions(0, 0), exact=True)
    assert model.prob("c", ["b"]) == Fraction(17, 18)
    assert (2, "nothing-discounted") in model.fallbacks
