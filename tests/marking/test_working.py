import math
import random
import re
from fractions import Fraction

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators import additive, backoff, discounting, interpolated

from support import ESTIMATORS, output, random_corpus, report


def worked_out(numbers):
    """Do the printed arithmetic, as a student would."""
    code = numbers.replace("×", "*").replace("−", "-").replace("^", "**")
    return eval(re.sub(r"[\d.]+(?:e[-+]\d+)?", r"F('\g<0>')", code), {"F": Fraction})


@pytest.mark.parametrize("smoothing", ESTIMATORS)
def test_the_printed_arithmetic_yields_the_reported_probability(smoothing):
    for seed in range(30):
        rng, order = random.Random(seed), 1 + seed % 4
        options = {
            "after": " ".join(rng.choices("abz", k=rng.randint(0, 3))),
            "word": rng.choice(["a", "b", "z", "</s>"]),
            "conventions": rng.choice(["standard", "jurafsky-martin", "nltk"]),
            "denominator": rng.choice(["continuations", "occurrences"]),
        }
        corpus = random_corpus(seed)
        result = ng.run("prob", corpus, order=order, smoothing=smoothing, explain=True, **options)
        printed = re.findall(r'"numbers": "(.*)"', result.render("json"))
        assert list(map(worked_out, printed)) == [level["value"] for level in result["working"]]
        assert worked_out(printed[-1]) == result["probability"]


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ("score pets.txt --order 3 --smoothing kneser-ney --sentence 'a cat a cat'", "probability"),
        ("score first.csv second.csv --input probs --sentence 'a b'", "probability"),
        ("score kenlm/pruned.arpa --sentence 'the yak the'", "probability"),
        ("perplexity pets.txt --smoothing add-one --test pets-test.txt --per words", "perplexity"),
        ("perplexity kenlm/train.txt --smoothing katz --test kenlm/test.txt", "perplexity"),
    ],
)
def test_the_last_line_yields_the_result(line, field):
    result = report(line, "--explain")
    found = float(worked_out(result["working"][-1]["numbers"]))
    assert found == pytest.approx(result[field], rel=1e-6, abs=0)


def test_formulas_are_in_their_textbook_form():
    line = "prob cat.txt --word cat --after a --explain --smoothing"
    assert "(c(a cat) + 1) / (c(a) + V)\n    = (2 + 1) / (2 + 9)" in output(line, "add-one")
    assert "(max(c(a cat) − D, 0) + D × T(a) × P(cat)) / c(a)" in output(line, "kneser-ney")
    assert "= 0.6 × 1 + 0.4 × 1/6" in output(line, "interpolated:0.6,0.4")


def test_a_formula_may_compare_its_numbers(monkeypatch):
    def edited(count, shorter, total, penalty):
        return max(count, 1) / total if count > 0 else penalty * shorter

    monkeypatch.setattr(backoff, "stupid_backoff", edited)
    line = "prob cat.txt --smoothing stupid-backoff --after a --explain --word"
    assert "= max(c(a cat), 1) / c(a)" in output(line, "cat")
    assert "= A × S(dog)" in output(line, "dog")


def at_least_one(number):
    return max(number, 1)


# Each is a student's edit of witten_bell, with the working of P(cat | a) that it should get.
# None means that the working can only show the value.
EDITS = {
    "a default argument": (
        lambda count, shorter, total, types, extra=2: (count + extra * shorter) / (total + extra),
        "(c(a cat) + 2 × P(cat)) / (c(a) + 2)",
    ),
    "a keyword-only default": (
        lambda count, shorter, total, types, *, extra=2: count / (total + extra),
        "c(a cat) / (c(a) + 2)",
    ),
    "a helper": (
        lambda count, shorter, total, types: at_least_one(count) / total,
        "c(a cat) / c(a)",
    ),
    "max of a list": (
        lambda count, shorter, total, types: max([count, 0]) / total,
        "c(a cat) / c(a)",
    ),
    "the square root of a fraction": (
        lambda count, shorter, total, types: math.sqrt(count / total / 4) / types,
        "0.5 / T(a)",
    ),
    "a constant": (lambda count, shorter, total, types: Fraction(1, 7), "1/7"),
    "an operator that terms lack": (
        lambda count, shorter, total, types: abs(-count) / (total + types),
        None,
    ),
    "a lookup": (
        lambda count, shorter, total, types: {2: 1}.get(count, count) / total,
        None,
    ),
    "a branch that a term takes otherwise": (
        lambda count, shorter, total, types: count / total / (2 if type(count) is int else 3),
        None,
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_formula_shows_its_working_or_at_least_its_value(edit, monkeypatch):
    formula, written = EDITS[edit]
    monkeypatch.setattr(discounting, "witten_bell", formula)
    line = "prob cat.txt --smoothing witten-bell --after a --word cat --explain"
    result = report(line)
    last = result["working"][-1]
    assert last["value"] == pytest.approx(result["probability"])
    assert float(worked_out(last["numbers"])) == pytest.approx(result["probability"], rel=1e-5)
    assert ("cannot show" in output(line)) == (written is None)
    assert written is None or last["formula"] == written
    for style in ("latex", "html", "markdown"):
        assert output(line, "--format", style)


def test_an_edited_formula_that_returns_zero_is_not_called_unlisted(monkeypatch):
    monkeypatch.setattr(additive, "add_one", lambda count, total, vocabulary: 0)
    assert "listed" not in output("prob cat.txt --smoothing add-one --after a --word dog --explain")


def test_an_edited_interpolation_is_not_shown_as_the_textbooks_sum(monkeypatch):
    def edited(count, shorter, total, share):
        return share * count / (total + 1) + (1 - share) * shorter

    monkeypatch.setattr(interpolated, "interpolated", edited)
    result = report("prob cat.txt --smoothing interpolated:0.6,0.4 --after a --word cat --explain")
    last = result["working"][-1]
    assert "(c(a) + 1)" in last["formula"]
    assert float(worked_out(last["numbers"])) == pytest.approx(result["probability"], rel=1e-5)
