"""Typed test text, the likeliest sentence, and a few given numbers. Values are worked by hand."""

import math

import pytest

import ngram_ref as ng

from support import output, refusal, report, write

COUNTS = "s.csv --input counts --word car --after 'my old' --smoothing"
PROBS = "p.csv --input probs --word tea --after 'very hot' --smoothing"
TWO = "score a.txt --sentence 'we like tea' --sentence 'you like jam'"


@pytest.fixture(autouse=True)
def _files(_scratch_folder):
    write("a.txt", "we like tea\nwe like jam\nyou like tea\n")
    write("p.csv", "ngram,p\nP(tea | very hot),0.2\nP(tea | hot),0.1\nP(tea),0.01\n")
    write("s.csv", "ngram,count\nmy old car,0\nmy old,7\nold car,6\nold,40\n")


def assignment(ask, head=""):
    write("hw.ini", f"[assignment]\n{head}\n[Q1]\nask = {ask}\n")
    return "assignment hw.ini"


def answers(line):
    (question,) = report(line)["questions"]
    return [part.get("answer_exact", part["answer"]) for part in question["parts"]]


@pytest.mark.parametrize(
    ("options", "probability", "length"),
    [
        ("--sentence 'we like tea'", 4 / 9, 4),
        ("--sentence 'we like tea' --sentence 'you like jam'", 4 / 81, 8),
        ("--sentence 'like tea' --fragment --first-words skip", 2 / 3, 1),
        ("--sentence 'like tea' --fragment --per padded", 3 / 12 * 2 / 3, 2),
        ("--sentence '<s> we like tea </s>' --fragment --per padded", 4 / 9, 5),
        ("--sentence '<s> we like tea </s>' --fragment --per words", 4 / 9, 3),
    ],
)
def test_the_perplexity_of_typed_text(options, probability, length):
    found = report(f"perplexity a.txt {options} --explain")["perplexity"]
    assert found == pytest.approx(probability ** (-1 / length))


def test_perplexity_takes_one_test_text():
    assert "--sentence" in refusal("perplexity a.txt")
    assert "--sentence" in refusal("perplexity a.txt --test a.txt --sentence we")


@pytest.mark.parametrize(
    ("got", "cause"), [(1.2247, "perplexity"), (0.20273, "base"), (-0.29248, "minus")]
)
def test_cross_entropy_as_the_answer(got, cause):
    options = {"sentence": "we like tea", "only": "cross-entropy", "explain": True}
    right = ng.run("perplexity", "a.txt", got=0.2925, **options)
    assert right["diagnosis"]["correct"]
    assert right["working"][-1]["value"] == pytest.approx(math.log2(9 / 4) / 4)
    wrong = ng.run("perplexity", "a.txt", got=got, **options)
    assert cause in wrong["diagnosis"]["matches"][0]["explanation"]


def test_a_drawn_sentence_is_the_test_text():
    line = assignment("perplexity a.txt --sentence {sentence} --fragment")
    sheet = output(f"{line} --blank --student s1")
    assert "{sentence}" not in sheet
    assert "add no marker" in sheet


def test_the_likeliest_sentence():
    assert answers(assignment(TWO)) == ["4/9", "1/9", "A"]
    assert answers(assignment(f"{TWO} --log-base 2"))[1] == pytest.approx(-math.log2(9))
    assert [report(f"{TWO} --got {got}")["diagnosis"]["correct"] for got in "AB"] == [True, False]
    tied = "score a.txt --sentence 'we like jam' --sentence 'you like tea' --sentence we --got"
    assert [report(tied, got)["diagnosis"]["correct"] for got in "ABC"] == [True, True, False]


@pytest.mark.parametrize(
    ("written", "verdict"),
    [
        ("A", "correct"),
        ("a", "correct"),
        ("(A)", "correct"),
        ("Sentence A is likelier.", "correct"),
        ("B", "wrong"),
        ("b", "wrong"),
        ("A B", "review"),
        ("A or B", "review"),
    ],
)
def test_the_letter_is_marked(written, verdict):
    write("s01.csv", f"question,answer\nQ1-1,4/9\nQ1-2,1/9\nQ1-3,{written}\n")
    (grade,) = report(f"{assignment(TWO)} --answers s01.csv")["grades"]
    assert [part["verdict"] for part in grade["parts"]] == ["correct", "correct", verdict]


def test_a_slip_in_every_sentence_gets_its_cause():
    write("s01.csv", "question,answer\nQ1-1,2/3\nQ1-2,1/3\nQ1-3,A\n")
    (grade,) = report(f"{assignment(TWO)} --answers s01.csv")["grades"]
    assert "<s>" in grade["parts"][1]["feedback"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("interpolated:0.5,0.4,0.1", "141/1000"),
        ("interpolated:0.5,0.5 --order 2", "11/200"),
        ("interpolated:0,0.5,0.5 --after 'not hot'", "11/200"),
        ("interpolated:0.5,0.4,0,uniform=0.1 --vocab-size 10", "3/20"),
    ],
)
def test_interpolating_given_probabilities(options, expected):
    found = report(f"prob {PROBS} {options} --explain --got 0.987")
    assert found["probability_exact"] == found["working"][-1]["value_exact"] == expected


def test_a_table_of_given_probabilities_is_interpolated_too():
    (row,) = report("table p.csv --input probs --smoothing interpolated:0.5,0.4,0.1")["rows"]
    assert row["probability_exact"] == "141/1000"


def test_an_assignment_may_share_the_weights():
    head = "corpus = p.csv\noptions = --input probs --smoothing interpolated:0.5,0.4,0.1"
    line = assignment("prob --word tea --after 'very hot'", head)
    assert answers(line) == ["141/1000"]
    assert "0.4 for the bigrams" in output(f"{line} --blank")


@pytest.mark.parametrize(
    ("rows", "smoothing", "expected"),
    [
        ("my old car,0;old car,6;old,40", "stupid-backoff", "3/50"),
        ("c(my old car),2;c(my old),7", "stupid-backoff", "2/7"),
        ("my old car,0;old car,0;car,5;<total>,100", "stupid-backoff", "1/125"),
        ("my old van,7;my old,7;old car,6;old,40", "stupid-backoff", "3/50"),
        ("my old car,2;my old,7", "add-one --vocab-size 10", "3/17"),
        ("my old car,2;my old,7", "katz:0.5 --floor none", "3/14"),
        # (1 − 3/4) / (1 − 3.5/10) × 1.5/10
        (
            "my old van,2;my old,2;old van,4;old car,2;old,10",
            "katz:0.5 --floor none",
            "3/52",
        ),
        (
            "my old car,1;my old,4;old car,6;old,40;car,10;<total>,100",
            "interpolated:0.5,0.4,0.1",
            "39/200",
        ),
    ],
)
def test_a_few_counts_are_enough(rows, smoothing, expected):
    write("s.csv", rows.replace(";", "\n"))
    found = report(f"prob {COUNTS} {smoothing} --explain --got 0.987")
    assert found["probability_exact"] == found["working"][-1]["value_exact"] == expected
    assert answers(assignment(f"prob {COUNTS} {smoothing}")) == [expected]


@pytest.mark.parametrize(
    ("options", "missing"),
    [
        (f"{COUNTS} stupid-backoff --word van", "c(my old van)"),
        (f"{COUNTS} stupid-backoff --after 'an old'", "c(an old car)"),
        (f"{COUNTS} interpolated:0.5,0.4,0.1", "N, the number of tokens"),
        (f"{COUNTS} witten-bell --floor none", "T(my old)"),
        (f"{COUNTS} add-one", "--vocab-size"),
        (f"{COUNTS} kneser-ney", "continuation counts"),
        (f"{COUNTS} mle --order 1 --word old", "N, the number of tokens"),
        (f"{PROBS} interpolated:0.5,0.4,0.1 --after 'not hot'", "P(tea | not hot)"),
        (f"{PROBS} interpolated:0.5,0.4,0,uniform=0.1", "--vocab-size"),
    ],
)
def test_the_missing_number_is_named(options, missing):
    assert missing in refusal(f"prob {options}")


def test_stupid_backoff_over_a_grid_that_is_an_excerpt():
    line = "prob restaurants.csv --input counts --smoothing stupid-backoff --after i --word"
    assert report(f"{line} want")["probability_exact"] == "827/2533"
    assert "N, the number of tokens" in refusal(f"{line} to")


def test_counts_that_contradict_each_other_are_refused():
    write("s.csv", "my old car,0\nmy old,7\nold car,60\nold,40\n")
    assert "sum to 60" in refusal(f"prob {COUNTS} stupid-backoff")


def test_a_worksheet_prints_the_given_counts_and_no_others():
    write("s.csv", "my old car,11\nmy new van,12\nmy old,17\nold car,16\nold,41\n")
    sheet = output(assignment(f"prob {COUNTS} stupid-backoff"), "--blank").split()
    assert {"11", "12", "17", "16", "41"} <= set(sheet)
    assert "0" not in sheet[: sheet.index("41")]
