"""`count` in each of its forms. The numbers were worked out by hand."""

import shlex
from fractions import Fraction

import pytest

import ngram_ref as ng

from support import output, refusal, report, write


@pytest.fixture(autouse=True)
def _corpora(_scratch_folder):
    write("a.txt", "we like tea\nwe like jam\nyou like tea\n")
    write("g.txt", "tea tea tea jam jam oil ink\n")


def homework(options, *asks, corpus="a.txt"):
    questions = "".join(f"[Q{n}]\nask = {ask}\n" for n, ask in enumerate(asks, 1))
    return write("hw.ini", f"[assignment]\ncorpus = {corpus}\noptions = {options}\n{questions}")


@pytest.mark.parametrize(
    ("options", "bigrams"),
    [
        ("", 6),
        ("--markers start,end --vocab-size 9 --min-count 2", 6),
        ("--conventions standard", 12),
        ("--start 1", 12),
        ("--end 0", 9),
        ("--conventions nltk --order 3", 18),
        ("--boundaries cross", 8),
    ],
)
def test_only_three_options_pad(options, bigrams):
    result = report(f"count a.txt {options}")
    assert (result["tokens"], result["types"], result["orders"][1]["total"]) == (9, 5, bigrams)


@pytest.mark.parametrize(
    ("only", "options", "answer"),
    [
        ("tokens", "--conventions nltk", 9),
        ("types", "--conventions nltk --min-count 2", 5),
        ("vocabulary", "", 7),
        ("vocabulary", "--end 0", 6),
        ("vocabulary", "--markers none", 5),
        ("vocabulary", "--min-count 3", 3),
        ("vocabulary", "--vocab-size 40", 40),
        ("total", "--order 3", 3),
        ("total", "--order 4", 0),
        ("total", "--order 3 --conventions jurafsky-martin", 12),
        ("distinct", "", 4),
        ("distinct", "--min-count 3", 2),
        ("unseen", "", 25 - 4),
        ("unseen", "--start 1", 49 - 8),
        ("unseen", "--order 3 --vocab-size 10", 1000 - 3),
        ("unseen", "--order 1 --start 1", 1),  # <unk>
    ],
)
def test_one_size(only, options, answer):
    result = report(f"count a.txt --only {only} {options} --explain --got {answer}")
    assert result[only] == result["working"][-1]["value"] == answer
    assert result["diagnosis"]["correct"]


@pytest.mark.parametrize(
    ("ngram", "options", "answer"),
    [
        ("like tea", {}, 2),
        ("like", {}, 3),
        ("like oil", {}, 0),
        ("we like tea", {}, 1),
        ("LIKE tea", {"lower": True}, 2),
        ("<s> we", {"start": 1}, 2),
        ("<s>", {"start": 1}, 3),
        ("<s> <s> we", {"conventions": "nltk"}, 2),
        ("like jam", {"min_count": 3}, 3),
        ("</s> we", {"end": 1, "boundaries": "cross"}, 1),
    ],
)
def test_one_ngram(ngram, options, answer):
    assert ng.run("count", "a.txt", ngram=ngram, **options)["count"] == answer


def test_a_count_is_never_rounded():
    write("t.txt", " ".join(f"w{number}" for number in range(101)))
    assert not report("count t.txt --only types --got 100 --tolerance 5%")["diagnosis"]["correct"]


@pytest.mark.parametrize(
    ("options", "got", "cause"),
    [
        ("--only tokens", 15, "<s> and </s> too"),
        ("--only tokens", 5, "only once"),
        ("--only types", 9, "repeats"),
        ("--only vocabulary", 5, "You used V = 5"),
        ("--only total", 12, "one <s> and one </s>. Here"),
        ("--only distinct --start 1", 4, "no <s> and no </s>. Here"),
        ("--only distinct --start 1", 12, "repeats"),
        ("--only unseen", 17, "one <s> and one </s>. Here"),
        ("--only unseen", 25, "Subtract those seen"),
        ("--ngram 'like tea'", 3, "whatever follows"),
        ("--ngram Like", 3, "lower case"),
        ("--good-turing --ngram 'like jam'", "1/3", "divided by N"),
    ],
)
def test_causes(options, got, cause):
    line = f"count a.txt {options} --got {got}"
    match = report(line)["diagnosis"]["matches"][0]
    assert cause in match["explanation"]
    if "flags" in match:
        assert report(f"{line} {shlex.join(match['flags'])}")["diagnosis"]["correct"]


def test_good_turing_with_a_given_v():
    fields = ng.run("count", "g.txt", order=1, good_turing=True, vocab_size=10)["good_turing"]
    assert (fields["unseen_items"], fields["each_unseen"]) == (6, Fraction(1, 21))
    assert [row["adjusted"] for row in fields["rows"]] == [Fraction(1, 3), 1, 3, 0]
    assert report("count g.txt --good-turing --vocab-size 10")["good_turing"]["unseen_items"] == 95
    full = report("count g.txt --order 1 --good-turing --vocab-size 4")["good_turing"]
    assert (full["unseen_items"], full["rows"][0]["count"]) == (0, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.txt --got 3", "which count"),
        ("a.txt --explain", "which count"),
        ("a.txt --only total --ngram we", "--ngram does not apply"),
        ("a.txt --ngram we --top 3", "--top does not apply"),
        ("a.txt --ngram '<s> we'", "--start 1"),
        ("a.txt --ngram ''", "0 tokens"),
        ("a.txt --good-turing --got 1", "several adjusted counts"),
        ("a.txt --good-turing --ngram we", "--order 1"),
        ("a.txt --good-turing --ngram 'we we'", "--vocab-size"),
        ("g.txt --order 1 --good-turing --vocab-size 3", "larger --vocab-size"),
        ("irstlm.arpa", "needs a corpus"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(f"count {line}")


def test_a_worksheet_says_whether_markers_count():
    asks = "count --only distinct"
    assert "Add no <s> or </s> to the sentences." in output(
        "assignment --blank", homework("--lower", asks)
    )
    assert "Count those with <s> too." in output("assignment --blank", homework("--end 0", asks))


def test_good_turing_is_marked_part_by_part():
    homework("--order 1", "count --good-turing --vocab-size 10", corpus="g.txt")
    write("s1.csv", "question,answer\nQ1-1,0.33\nQ1-2,1\nQ1-3,3/7\nQ1-4,0\n")
    parts = report("assignment hw.ini --answers s1.csv")["grades"][0]["parts"]
    assert [part["verdict"] for part in parts] == ["correct", "correct", "wrong", "correct"]
    assert "divided by N" in parts[2]["feedback"]


def test_a_drawn_ngram_is_whole_and_repeats():
    homework("--order 3 --start 1", 'count --ngram "{context} {word}"')
    for student in "abcd":
        (part,) = ng.run("assignment", "hw.ini", student=student)["questions"][0]["parts"]
        assert (part["asks"], part["answer"]) == ("c(<s> we like)", 2)


def test_a_large_corpus():
    write("big.txt", "we like tea\nwe like jam\nyou like tea\n" * 1000)
    assert report("count big.txt --start 1 --ngram '<s> we'")["count"] == 2000
    assert report("count big.txt --start 1 --only unseen --got 3")["unseen"] == 41
