"""One entry is all that an estimator needs. Everything else follows from it."""

from fractions import Fraction
from functools import partial

import pytest

import ngram_ref as ng
from ngram_ref.core.arithmetic import log10
from ngram_ref.core.estimators.estimator import Estimator, Parameter
from ngram_ref.core.estimators.smoothing import ESTIMATORS

from support import PETS, output, report

LINE = "prob pets.txt --smoothing toy:2 --word sat --after cat"


def toy(count, shorter, total, strength):
    return (count + strength * shorter) / (total + strength)


def toy_rule(history, level):
    return partial(toy, total=history.total, strength=level.parameters["strength"])


@pytest.fixture(autouse=True)
def _toy(monkeypatch):
    strength = Parameter("strength", "M", "M is the strength.", Fraction(1), search=(0.01, 100))
    monkeypatch.setitem(ESTIMATORS, "toy", Estimator("toy", toy_rule, parameters=(strength,)))


def test_its_number_and_signature():
    found = report(LINE)
    assert found["signature"] == "standard; smoothing=toy:2; V=10"
    assert Fraction(found["probability_exact"]) == (2 + 2 * Fraction(32, 240)) / 5


def test_its_working():
    assert "P(sat | cat) = (c(cat sat) + M × P(sat)) / (c(cat) + M)" in output(LINE, "--explain")


def test_its_diagnosis():
    for flags in (["--markers", "end"], ["--floor", "none"]):
        number = report(LINE, *flags)["probability_exact"]
        assert flags in [
            m.get("flags") for m in report(LINE, "--got", number)["diagnosis"]["matches"]
        ]


def test_its_tuning_and_export_in_the_engine():
    model = ng.train(PETS * 999, 3, "toy", tune=ng.read("pets-test.txt"))
    assert model.settings.smoothing.parameters["strength"] == 100  # the test text is full of news
    ng.save_arpa(model, "m.arpa")
    assert ng.load_arpa("m.arpa").perplexity(PETS) == pytest.approx(model.perplexity(PETS))


def test_a_formula_that_goes_below_zero_is_named_as_the_cause():
    with pytest.raises(ng.NgramError, match="below zero"):
        log10(-0.25)
