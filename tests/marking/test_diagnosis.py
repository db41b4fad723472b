import math
import random
from fractions import Fraction

import pytest

from ngram_ref.marking.answers import Answer

from support import cli, output, refusal, report, write

CAT = "prob cat.txt --smoothing add-one --word cat --after a"
CHOICES = [
    ["--lower"],
    ["--no-punctuation"],
    ["--start 0", "--start n-1"],
    ["--end 0", "--end n-1"],
    ["--markers none", "--markers start,end", "--markers start,end,unk", "--markers unk"],
    ["--min-count 2"],
    ["--denominator occurrences", "--floor none", "--unseen-context zero"],
]
QUESTIONS = [
    ("prob t.txt --word cat --after 'The'", "probability"),
    ("score t.txt --sentence 'The cat sat.'", "probability"),
    ("perplexity t.txt --test held.txt", "perplexity"),
]


@pytest.mark.parametrize(
    ("text", "value", "agrees"),
    [
        *[(text, "3/11", True) for text in ("6/22", "0.27", ".273", "27.3%", "2.727e-1")],
        *[(text, "3/11", False) for text in ("0.3", "0.28", "0.272", "27/100", "27")],
        *[(text, "3/11", True) for text in ("(2+1)/(2+9)", "3/11 = 0.273", "≈0.27", "0.2727...")],
        *[(text, "3/11", True) for text in ("2.7 x 10^-1", "2.7×10⁻¹", "0,273", "3/11 (0.273)")],
        *[(text, "3/11", True) for text in ("0.27272728085517883", "(1/11)(3)", "3/11 (add-one)")],
        *[(text, "3/11", False) for text in ("(2+1)/(2+7)", "3/11 = 0.5", "0.2727399", "0.28...")],
        ("0.2", "10/49", True),
        ("0.66...", "2/3", True),
        ("0.66", "2/3", False),
        ("(1/8)^(-1/3)", "2", True),
        ("0.12", "1/8", True),
        ("0.13", "1/8", True),
        ("0.5", "1/2", True),
        ("0", "0", True),
        ("0", "9/100", False),
        ("0.1", "9/100", False),
        ("290", "293.3", True),
        ("300", "293.3", False),
        (repr(0.1 + 0.2), "3/10", True),
    ],
)
def test_what_counts_as_right(text, value, agrees):
    assert Answer.parse(text).agrees(Fraction(value)) == agrees


@pytest.mark.parametrize("seed", range(45))
def test_the_flags_reproduce_a_number_from_random_conventions(seed):
    write("t.txt", "The cat sat.\nthe cat, the dog\nA dog sat on the cat.\nThe dog ran.\n")
    write("held.txt", "The dog sat, a yak ran.\n")
    rng, (question, field) = random.Random(seed), QUESTIONS[seed % 3]
    smoothing = rng.choice(["add-one", "add-k:0.3", "interpolated", "witten-bell", "kneser-ney"])
    line = f"{question} --smoothing {smoothing} --order {rng.choice([2, 3])}"
    drawn = [rng.choice(each) for each in rng.sample(CHOICES, rng.randint(1, 4))]
    drawn += ["--per padded"] * (field == "perplexity" and seed % 2)
    number = float(report(" ".join([line, *drawn]))[field])
    diagnosis = report(line, "--got", f"{number:.12e}")["diagnosis"]
    flags = [match["flags"] for match in diagnosis["matches"] if "flags" in match]
    assert flags or diagnosis["correct"], drawn
    for each in flags or [[]]:
        assert float(report(line, *each)[field]) == pytest.approx(number, rel=1e-9, abs=0), drawn
    assert sum(flag.startswith("--") for flag in (flags or [[]])[0]) <= len(drawn)


@pytest.mark.parametrize(
    ("line", "got", "explanation"),
    [
        (CAT, "3/2", "left V out"),
        (CAT, "2/11", "added nothing"),
        (CAT.replace("add-one", "add-k:0.5"), "2.5/11", "not multiply V"),
        (CAT.replace("add-one", "add-k:0.5"), "1/1", "denominator once"),
        (CAT, "3/19", "number of tokens, not"),
        (CAT, "3/12", "V = 10. Here V = 9"),
        (f"{CAT} --markers none", "3/12", "in place of V"),
        (CAT, "3/21", "all the n-grams"),
        ("prob pets.txt --word ran --after cat", "1/2", "word's count"),
        (CAT, f"{math.log(3 / 11):.5f}", "log base"),
        ("perplexity cat.txt --test cat.txt", f"{2 ** (math.log(4) / 12):.6f}", "log base"),
        ("prob sam.txt --lower --word i", "0/1", "kept the capitals"),
    ],
)
def test_common_slips_are_named(line, got, explanation):
    matches = report(line, "--got", got)["diagnosis"]["matches"]
    assert any(explanation in match["explanation"] for match in matches), matches


def test_a_logarithm_and_infinity_can_be_right():
    assert report(CAT, "--got", "-0.5643")["diagnosis"]["correct"]
    assert report("perplexity pets.txt --test pets-test.txt --got inf")["diagnosis"]["correct"]


def test_few_digits_single_nothing_out():
    assert "by chance" in output(CAT, "--got", "0.33")
    assert "by chance" not in output(CAT, "--got", "0.3333")


def test_nothing_is_invented():
    assert report(CAT, "--got", "0.918273")["diagnosis"]["matches"] == []
    assert "--got" in refusal(CAT, "--got", "much")


@pytest.mark.brown
@pytest.mark.parametrize(
    ("got", "explanation"),
    [("1.72061e-25", "V = 49816. Here V = 49817"), ("1.408e-26", "kept the capitals")],
)
def test_on_brown(got, explanation):
    line = "score nltk:brown --lower --conventions jurafsky-martin --smoothing add-one"
    diagnosis = report(line, "--sentence", "The dog barked at the cat.", "--got", got)["diagnosis"]
    assert explanation in diagnosis["matches"][0]["explanation"]


@pytest.mark.parametrize(
    "text", ["9^9^9^9", "__import__('os')", "1/0", "(-1)^0.5", "2(3", "1e9999^99"]
)
def test_arithmetic_is_never_run_and_never_long(text):
    assert "--got" in refusal(CAT, "--got", text)


@pytest.mark.parametrize(("tolerance", "right"), [("0.005", True), ("2%", True), ("0.5%", False)])
def test_the_tolerance(tolerance, right):
    line = "prob cat.txt --smoothing add-one --word dog --after a --got 0.09 --tolerance"
    assert report(line, tolerance)["diagnosis"]["correct"] == right


SAM = "score sam.txt --smoothing add-one --sentence 'I am Sam'"  # 3/15 × 3/15 × 2/14 × 2/14
PETS = "perplexity pets.txt --smoothing add-one --test two.txt"


@pytest.mark.parametrize(
    ("line", "got", "explanation"),
    [
        (SAM, "18/3150", "factor for </s>, P(</s> | Sam)"),
        (SAM, "12/2940", "factor for the first word, P(I | <s>)"),
        (SAM, f"{0.2 * 0.2 * 0.143 * 0.143:.4g}", "rounded each factor"),
        (CAT, "0.272", "cut off"),
        (CAT.replace("add-one", "interpolated:0.7,0.3"), "0.4167", "reverse order"),
        ("prob pets.txt --smoothing kneser-ney --word sat --after cat", "0.48314", "plain counts"),
        (
            PETS,
            f"{((15 / 2 * 11 / 1) ** 0.5 + (15 / 5 * 14 / 4 * 13) ** (1 / 3)) / 2:.4f}",
            "averaged",
        ),
    ],
)
def test_the_likeliest_cause_comes_first(line, got, explanation):
    write("two.txt", "a\nthe cat\n")
    diagnosis = report(line, "--got", got)["diagnosis"]
    assert explanation in diagnosis["matches"][0]["explanation"]
    assert not diagnosis["ambiguous"]


def test_few_arbitrary_numbers_get_a_confident_cause():
    rng = random.Random(0)
    answers = [f"{rng.uniform(0.1, 0.6):.3f}" for _ in range(150)]
    found = [report(CAT, "--got", each)["diagnosis"] for each in answers]
    assert sum(bool(each["matches"]) and not each["ambiguous"] for each in found) <= 4


def test_a_change_with_no_effect_is_never_offered():
    matches = report(CAT, "--got", "0.333333333333")["diagnosis"]["matches"]
    assert matches
    assert not [each for each in matches if "punctuation" in each["explanation"]]


def test_a_logarithm_is_judged_in_the_base_given_and_may_be_zero():
    write("x.txt", "x y z\nx y w\nx y z\n"), write("y.txt", "p q\n"), write("i.txt", "x y\n")
    line = "classify x.txt y.txt --test i.txt --smoothing add-one --log-base 2 --got=-0.1946"
    assert report(line)["diagnosis"]["correct"]
    assert report("prob x.txt --word y --after x --log-base 2 --got 0")["diagnosis"]["correct"]


def first_cause(line, got):
    diagnosis = report(line, "--got", got)["diagnosis"]
    return diagnosis["matches"][0], diagnosis["ambiguous"]


@pytest.mark.parametrize("size", [25, 100, 5000])
@pytest.mark.parametrize(("line", "field"), [(SAM, "probability"), (PETS, "perplexity")])
def test_it_solves_for_v(line, field, size):
    write("two.txt", "a\nthe cat\n")
    number = float(report(line, "--vocab-size", size)[field])
    cause, is_hedged = first_cause(line, f"{number:.9e}")
    assert (cause["flags"], is_hedged) == (["--vocab-size", str(size)], False)


def test_a_solved_v_needs_digits_that_vouch_for_it():
    assert first_cause(CAT, "3/103")[0]["flags"] == ["--vocab-size", "101"]
    assert first_cause(CAT, "3/103")[1]  # any wrong denominator is some V
    assert report(CAT, "--got", "0.0291")["diagnosis"]["matches"] == []


def test_v_squared_and_a_grids_columns_are_named():
    assert "V²" in first_cause(CAT, "3/83")[0]["explanation"]
    table = "table sam.txt --smoothing add-one --words I am Sam"
    write("a.csv", output(f"{table} --vocab-size 3 --format csv"))
    assert "explains all the wrong numbers. You used 3, the number of the grid's columns" in (
        cli(f"{table} --answers a.csv").out
    )


@pytest.mark.parametrize(("line", "got"), [(CAT, "0.3"), (SAM, "0.0008"), (SAM, "0.00")])
def test_too_few_digits_is_said_first(line, got):
    assert "too few digits" in first_cause(line, got)[0]["explanation"]


def test_ignoring_the_markers_is_one_mistake_which_three_digits_can_show():
    number = float(report(f"{SAM} --start 0 --end 0 --markers none")["probability"])
    assert "ignored the markers" in first_cause(SAM, f"{number:.3g}")[0]["explanation"]


def test_rival_causes_are_told_with_may_everywhere():
    model = "cat.txt --smoothing add-one"
    assert "may be" in output(f"prob {model} --word cat --after a --got 1")
    write("a.csv", "ngram,probability\na a,1/11\na cat,1\ncat a,1/11\n")
    assert "may explain" in cli(f"table {model} --words a cat --answers a.csv").out
    ask = "ask = prob --smoothing add-one --word cat --after a"
    write("hw.ini", f"[assignment]\ncorpus = cat.txt\n[Q1]\n{ask}\n")
    write("s1.csv", "question,answer\nQ1,1\n")
    (grade,) = report("assignment hw.ini --answers s1.csv")["grades"]
    assert "may be" in grade["parts"][0]["feedback"]
