import random
import re
from fractions import Fraction

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators import backoff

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
    assert "= c(a cat) / c(a)" in output(line, "cat")
    assert "= A × S(dog)" in output(line, "dog")
