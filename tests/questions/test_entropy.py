"""`predict --entropy`. Each distribution was worked out by hand."""

import math

import pytest

import ngram_ref as ng

from support import output, refusal, report, write


@pytest.fixture(autouse=True)
def _corpus(_scratch_folder):
    write("a.txt", "we like tea\nwe like jam\nyou like tea\n")


def entropy_of(*weights):
    total = sum(weights)
    return pytest.approx(sum(each / total * math.log2(total / each) for each in weights))


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ("--after like --top 1 --prefix j", [2, 1]),
        ("--after tea", [1]),
        ("--after 'we like' --order 3", [1, 1]),
        ("--order 1", [3, 3, 2, 2, 1, 1]),
        ("--order 1 --min-count 2", [3, 3, 2, 2, 2]),
        ("--after like --smoothing add-one", [3, 2, *[1] * 5]),
        ("--after like --smoothing add-one --conventions nltk", [3, 2, *[1] * 6]),
        ("--after like --smoothing add-one --vocab-size 20", [3, 2, *[1] * 18]),
        ("--after like --smoothing add-one --vocab-size 20 --min-count 2", [3, 2, *[1] * 18]),
    ],
)
def test_it_covers_the_whole_vocabulary(options, weights):
    result = report(f"predict a.txt --entropy --explain {options}")
    assert result["entropy"] == result["working"][-1]["value"] == entropy_of(*weights)


def test_from_a_table():
    result = ng.run("predict", "first.csv", input="probs", after="a", entropy=True)
    assert result["entropy"] == entropy_of(7, 2, 1)


def test_a_large_vocabulary():
    write("big.txt", "".join(f"a w{number}\n" for number in range(6000)))
    result = report("predict big.txt --after a --smoothing add-one --entropy --explain")
    assert result["entropy"] == entropy_of(*[2] * 6000, 1, 1, 1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--entropy --after like --smoothing stupid-backoff", "no entropy"),
        ("--entropy --after oil", "No word can follow"),
        ("--entropy --after like --smoothing add-one --markers none", "sum to 1.125"),
        ("--after like --got 1", "--entropy"),
    ],
)
def test_refusals(options, message):
    assert message in refusal(f"predict a.txt {options}")


@pytest.mark.parametrize(
    ("got", "cause"), [("0.6365", "natural"), ("1.8899", "perplexity"), ("2.6464", "add-one")]
)
def test_causes(got, cause):
    diagnosis = report(f"predict a.txt --after like --entropy --got {got}")["diagnosis"]
    assert cause in diagnosis["matches"][0]["explanation"]


def test_a_drawn_context_leaves_some_doubt():
    head = "[assignment]\ncorpus = a.txt\n"
    write("hw.ini", head + "[Q1]\nask = predict --entropy --after {context}\n")
    for student in "abcd":
        (part,) = ng.run("assignment", "hw.ini", student=student)["questions"][0]["parts"]
        assert part["answer"] == entropy_of(2, 1)


def test_the_worksheet_asks_the_whole_question():
    write("hw.ini", "[assignment]\ncorpus = a.txt\n[Q1]\nask = predict --after like\n")
    assert 'Which word is likeliest after "like"?' in output("assignment hw.ini --blank")
