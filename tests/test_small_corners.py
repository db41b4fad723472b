"""Values worked by hand, for corners that the larger tests pass over."""

import math
from fractions import Fraction

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators.backoff import katz_ratios
from ngram_ref.core.estimators.good_turing import simple_good_turing, unseen_share
from ngram_ref.core.estimators.tuning import least
from ngram_ref.marking.answers import Answer, Tolerance

CORPUS = [["a", "b"], ["a", "c"]]


def test_the_start_marker_is_counted_only_where_v_counts_it():
    usual, with_start = (ng.train(CORPUS, conventions=c) for c in ("standard", "jurafsky-martin"))
    assert (usual.count(("<s>",)), usual.context_count(()), usual.prob("<s>")) == (0, 6, 0)
    assert (with_start.count(("<s>",)), with_start.context_count(())) == (2, 8)


def test_generation_stops_at_the_end_or_at_the_limit_and_follows_its_seed():
    assert ng.train(CORPUS).generate(greedy=True) == ["a", "b", "</s>"]
    endless = ng.train([list("abcacba")], conventions=ng.Conventions(end=0))
    assert len(endless.generate(seed=1)) == 50
    assert endless.generate(seed=1) == endless.generate(seed=1) != endless.generate(seed=2)


def test_unknown_events_are_counted():
    assert ng.train(CORPUS, smoothing="add-one").evaluate([["a", "b", "z"]]).unknown == 1


def test_an_ngram_seen_once_at_the_top_order_is_in_the_counts():
    assert ("a", "b") in ng.count(CORPUS)


@pytest.mark.parametrize("best", [0.0123, 0.3071, 0.9])
def test_the_parabola_finds_four_digits(best):
    assert float(least(lambda x: 7 + math.log(x / best) ** 2, 0.001, 0.999)) == best


def test_simple_good_turing_keeps_turings_estimate_only_while_it_differs_significantly():
    # With a slope of −2 the line has r²/(r + 1). At r = 1 Turing has 0.2, far from its 0.5. At
    # r = 2 he has 1.65, which is within 1.96 × 0.277 of its 4/3.
    found = simple_good_turing({1: 1000, 2: 100, 3: 55, 4: 30}, slope=-2)
    assert [found[r] / found[1] * 0.2 for r in (2, 3, 4)] == pytest.approx([4 / 3, 9 / 4, 16 / 5])


def test_with_nothing_seen_once_nothing_is_left_for_the_unseen():
    assert unseen_share({2: 3}) == 0


def test_a_katz_ratio_above_one_is_unusable():
    assert katz_ratios({1: 120, 2: 70, 3: 20, 4: 12, 5: 8, 6: 5}) is None  # 1* = 140/120


@pytest.mark.parametrize(
    ("text", "value"),
    [("-inf", -math.inf), ("P(a) = 1/4", 0.25), ("+(1/2)", 0.5), ("2 X 1/8", 0.25)],
)
def test_answers(text, value):
    assert Answer.parse(text, Tolerance()).agrees(value)


def test_an_absolute_tolerance_is_not_stretched():
    near = Answer.parse("0.515", Tolerance.parse("0.01"))
    assert (near.agrees(Fraction(51, 100)), near.agrees(Fraction(1, 2))) == (True, False)


def test_without_exact_a_probability_is_a_float():
    assert type(ng.train([["a", "b"]]).prob("b", ["a"])) is float


def test_a_smoothed_model_stops_generating_at_the_end():
    model = ng.train([["a", "b", "c"]], smoothing="add-one")
    assert model.generate(greedy=True) == ["a", "b", "c", "</s>"]


def test_a_unigram_fragment_predicts_its_start_only_if_v_counts_it():
    counted = ng.Conventions(markers="start,end")
    for order, conventions, factors in [(1, counted, 2), (1, "standard", 1), (2, counted, 1)]:
        model = ng.train([["a"]], order, conventions=conventions)
        assert len(model.score(["<s>", "a"], fragment=True).factors) == factors


def test_a_test_text_that_runs_on():
    model = ng.train([["a"], ["b"]], conventions=ng.Conventions(boundaries="cross"))
    assert model.perplexity([["a"], ["b"]]) == 1  # b follows </s>, and never <s>


@pytest.mark.parametrize(("twice", "once"), [(40, 0.8), (39, 0.5)])
def test_where_simple_good_turing_turns_to_the_line(twice, once):
    # The line gives r* = 1/2 for r = 1, and 4/3 for r = 2. With 40 seen twice, Turing's 0.8 is
    # 0.3 from it, and 1.96 deviations are 0.293. With 39 those are 0.28 and 0.289.
    estimates = simple_good_turing({1: 100, 2: twice}, slope=-2)
    assert estimates[1] / estimates[2] == pytest.approx(once / (4 / 3))


def test_a_models_settings_keep_its_marker_names():
    conventions = ng.Conventions(marker_names="START,STOP")
    assert ng.train(CORPUS, conventions=conventions).settings.conventions == conventions
