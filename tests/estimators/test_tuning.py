from fractions import Fraction
from itertools import product

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators.tuning import best_weights

from support import refusal, report

GRIDS = {
    "add-k": [0.001, 0.01, 0.03, 0.1, 0.3, 1],
    "absolute": [0.3, 0.5, 0.7, 0.8, 0.9, 1],
    "kneser-ney": [0.3, 0.5, 0.7, 0.8, 0.9, 1],
    "katz": [0.3, 0.5, 0.7, 0.9],
    "interpolated": [
        f"{a}/10,{b}/10,uniform={10 - a - b}/10"
        for a, b in product(range(1, 9), repeat=2)
        if a + b < 10
    ],
}


@pytest.mark.parametrize("name", GRIDS)
def test_tuning_beats_a_grid(name):
    corpus, held_out = ng.read("kenlm/train.txt"), ng.read("kenlm/test.txt")
    tuned = ng.train(corpus, 2, name, tune=held_out).perplexity(held_out)
    grid = [ng.train(corpus, 2, f"{name}:{value}").perplexity(held_out) for value in GRIDS[name]]
    assert tuned <= min(grid) * (1 + 1e-6)


@pytest.mark.parametrize("name", ["add-k", "interpolated"])
def test_the_reported_value_reproduces_the_tuned_model(name):
    line = "perplexity kenlm/train.txt --order 3 --test kenlm/test.txt --smoothing"
    tuned = report(f"{line} {name} --tune kenlm/test.txt")
    assert report(line, tuned["smoothing"])["perplexity"] == tuned["perplexity"]


def test_nothing_to_tune():
    assert "nothing that --tune" in refusal("table pets.txt --tune pets.txt")


def test_the_weights_are_those_of_a_converged_search():
    # By hand, 3 log(0.1 + 0.2x) + 2 log(0.3 − 0.2x) is greatest at x = 0.7.
    events = [((0.3, 0.1), 3), ((0.1, 0.3), 2)]
    weights = best_weights([Fraction(1, 2)] * 2, events)
    assert list(weights) == pytest.approx([0.7, 0.3], abs=1e-4)
