import math
import os
import pickle
from fractions import Fraction

import pytest

import ngram_ref as ng

from support import PETS, output, read, refusal, report, write

ADD_ONE = "cat.txt --smoothing add-one"


def exact(line, *more):
    return Fraction(report(line, *more)["probability_exact"])


def test_a_given_vocabulary():
    write("t.txt", "a x\na y\na b\n"), write("words.txt", "A b\nc <unk>\n")
    line = "prob t.txt --vocabulary words.txt --lower --markers none --smoothing add-one --after a"
    assert [exact(line, "--word", word) * 7 for word in "cxb"] == [1, 3, 2]
    assert "vocabulary=given; V=4" in output(line, "--word", "a")
    assert (
        ng.run("prob", "t.txt", vocabulary=["a", "b"], word="q", after="a")["probability"] * 3 == 2
    )


@pytest.mark.parametrize("names", ["START,STOP,OOV", "*,#,?", "<bos>,[END]", "|,|"])
def test_a_courses_names_go_in_and_come_out(names):
    start, end, unknown = [*names.split(","), "<unk>"][:3]
    write("t.txt", f"{start} {start} Stop {unknown} {end}\n{start} stop it {end}\n")
    line = f"t.txt --lower --marker-names '{names}'"
    assert exact(f"prob {line} --word stop --after '{start}'") == 1
    factors = report(f"score {line} --sentence '{start} stop yak {end}'")["factors"]
    assert [each["ngram"] for each in factors] == [[start, "stop"], ["stop", "yak"], ["yak", end]]
    assert [each["probability"] for each in factors] == [1, 0.5, 1]
    assert "<s>" not in output(f"table {line}") + output(f"prob {line} --word it --explain")
    sheet = write("a.csv", output(f"table {line} --format csv"))
    assert report(f"table {line} --answers {sheet}")["grade"]["correct"] == 5


def test_a_courses_names_from_python():
    corpus = [["START", *words, "STOP"] for words in PETS]
    model = ng.train(corpus, conventions=ng.Conventions(marker_names="START,STOP"), exact=True)
    model = pickle.loads(pickle.dumps(model))
    assert (model.prob("the", ["START"]), model.prob("STOP", ["down"])) == (Fraction(4, 5), 1)
    assert model.generate(greedy=True) == ["the", "cat", "sat", "STOP"]
    assert model.perplexity(corpus) == ng.train(PETS, exact=True).perplexity(PETS)
    assert ng.read(write("t.txt", "START a STOP"), marker_names="START,STOP") == [["a"]]


@pytest.mark.parametrize(("per", "n"), [("events", 4), ("words", 3), ("padded", 5)])
def test_skipped_words_leave_the_product_and_n(per, n):
    line = f"perplexity {ADD_ONE} --order 3 --first-words skip --per {per} --test"
    product = (2 / 10) * (2 / 10) * (3 / 11) * (3 / 11)
    assert report(line, write("t.txt", "i like a cat"))["perplexity"] == pytest.approx(
        product ** (-1 / n)
    )


def test_contexts_that_cross_sentences():
    line = "prob cat.txt --order 3 --boundaries cross --word this --after"
    assert (exact(line, "cat </s>"), exact(line, "<s>")) == (1, 0)
    assert report("generate cat.txt --boundaries cross --greedy")["words"][0] == "this"


def test_a_fragment_has_only_its_own_markers():
    line = "score cat.txt --fragment --sentence"
    assert [exact(line, text) for text in ("a cat", "<s> i", "cat </s>")] == [
        Fraction(1, n) for n in (6, 2, 6)
    ]
    write("t.txt", "a cat\n<s> i\n")
    rows = report("score cat.txt --fragment --sentences t.txt")["sentences"]
    assert [row["probability_exact"] for row in rows] == ["1/6", "1/2"]


def test_a_row_for_each_sentence_of_a_short_or_a_long_file():
    line = "score kenlm/train.txt --smoothing katz --log-base 2 --sentences"
    short = report(line, "kenlm/test.txt")["sentences"]
    long = report(line, write("long.txt", read("kenlm/test.txt") * 30))["sentences"]
    assert [row["log"] for row in long[:40]] == pytest.approx([row["log"] for row in short])
    assert short[0]["log"] == pytest.approx(math.log2(short[0]["probability"]))
    output("score pets.txt --sentence a --sentence 'the cat' --output g.yaml")
    assert "no difference" in output("check g.yaml")


def test_logarithms_in_the_courses_base():
    line = f"perplexity {ADD_ONE} --log-base 2 --test cat.txt"
    found = report(line)
    assert found["log"] == pytest.approx(-found["cross_entropy"] * found["events"])
    assert report(line, f"--got={found['log']:.3f}")["diagnosis"]["correct"]
    assert "ln(3/11)" in output(f"prob {ADD_ONE} --word cat --after a --log-base e --explain")


def test_a_prefix_does_not_rescale():
    rows = report(f"predict {ADD_ONE} --after 'i like' --prefix I --lower")["predictions"]
    assert [(row["word"], row["probability_exact"]) for row in rows] == [
        ("i", "1/11"),
        ("is", "1/11"),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score cat.txt", "--sentences"),
        ("score cat.txt --sentence a --sentences cat.txt", "either"),
        ("score cat.txt --sentence a --sentence b --got 1", "one sentence"),
        ("score cat.txt --sentence a --fragment --chain-rule", "--fragment"),
        ("table cat.txt --vocabulary cat.txt --min-count 2", "both choose"),
        ("table irstlm.arpa --boundaries cross", "does not apply"),
        ("table cat.txt --marker-names START", "START,STOP"),
        ("perplexity cat.txt --order 9 --first-words skip --test cat.txt", "no word to predict"),
        ("classify cat.txt --test cat.txt", "two or more"),
        ("classify cat.txt cat.txt --test cat.txt", "alike"),
        ("classify cat.txt pets.txt --test cat.txt --prior 1", "2 numbers"),
        ("classify cat.txt pets.txt --test cat.txt --smoothing stupid-backoff", "scores"),
    ],
)
def test_options_that_do_not_go_together(line, message):
    assert message in refusal(line)


@pytest.mark.skipif("NAMES_DATA" not in os.environ, reason="needs the names of EurekaLabsAI/ngram")
def test_karpathys_published_perplexity():
    train, test = (os.path.join(os.environ["NAMES_DATA"], f"{n}.txt") for n in ("train", "test"))
    options = "--tokenizer characters --order 4 --smoothing add-k:0.1 --boundaries cross --start 0"
    found = report(f"perplexity {train} --test {test} {options} --markers end --first-words skip")
    assert found["perplexity"] == pytest.approx(8.218358)


def test_interpolation_with_k_refuses_a_convention_that_it_would_ignore():
    line = "prob pets.txt --smoothing interpolated:1/2,1/2,k=1 --word cat --after yak"
    # 1/2 × 1/V + 1/2 × (3 + 1) / (22 + 10)
    assert report(line, "--unseen-context", "uniform")["probability_exact"] == "9/80"
    for ignored in ("pass", "zero"):
        assert "gives every word 1/V" in refusal(line, "--unseen-context", ignored)
    write("hw.ini", f"[assignment]\noptions = --unseen-context zero\n[Q1]\nask = {line}")
    assert "never seen gives every word 1/V" in output("assignment hw.ini --blank")


@pytest.mark.parametrize("size", [2, 3, 4, 9])
def test_a_grid_shows_no_more_words_than_a_given_v_counts(size):
    line = "table t.csv --input counts --smoothing add-one --vocab-size"
    write("t.csv", ",a,b\nx,1,3\na,2,5\n")
    row = next(each for each in output(line, size).splitlines() if "/" in each)
    assert sum(map(Fraction, row.split()[1:])) == min(1, Fraction(11, 7 + size))
    assert "at least 2" in refusal(line, 1)
