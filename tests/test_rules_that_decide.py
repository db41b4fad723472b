"""Rules that decide a mark or a number. Each test fails if its rule is taken out."""

from collections import Counter

import pytest

import ngram_ref as ng

from support import report, write

WORDS = "--order 1 --end 0 --markers none"  # only words are counted, and only words are in V
CLASSIFY = f"classify x.txt y.txt --test item.txt {WORDS}"


def assign(corpus, question, head=""):
    write("corpus.txt", corpus)
    write("hw.ini", f"[assignment]\ncorpus = corpus.txt\n{head}\n[Q]\n{question}\n")


def scores(*answers):
    """Mark each answer as that of another student."""
    rows = "".join(f"s{number},Q,{answer}\n" for number, answer in enumerate(answers))
    write("class.csv", f"student,question,answer\n{rows}")
    return [each["score"] for each in report("assignment hw.ini --answers class.csv")["grades"]]


def first_parts():
    """The first part in each of twelve students' versions."""
    keys = (report(f"assignment hw.ini --student s{number}") for number in range(12))
    return [key["questions"][0]["parts"][0] for key in keys]


def classes(x, y, item):
    write("x.txt", x), write("y.txt", y), write("item.txt", item)


# ---- Words


@pytest.mark.parametrize("ask", ["predict --after the", "lab --only next --after the"])
def test_letter_case_counts_only_where_it_makes_another_word(ask):
    # After "the": bill twice, Bill once. BILL is no word of the corpus.
    assign("the bill\nthe bill\nthe Bill", f"ask = {ask}")
    assert scores("bill", "BILL", "Bill") == [1, 1, 0]


@pytest.mark.parametrize("ask", ["predict --after a", "lab --only next --after a"])
def test_any_tied_word_is_right(ask):
    # After "a": b and c twice each, d once.
    assign("a b\na b\na c\na c\na d", f"ask = {ask}")
    assert scores("b", "c", "d") == [1, 1, 0]


def test_any_tied_class_is_right():
    # P(a) is 1/2 in x and in y, and 1/3 in z.
    classes("a b", "a c", "a"), write("z.txt", "a b c")
    assign("a", f"ask = classify x.txt y.txt z.txt --test item.txt {WORDS}")
    assert scores("x", "y", "z") == [1, 1, 0]


# ---- Numbers


def test_a_relative_tolerance_is_measured_from_the_answer():
    # 20% of 1/2 is 0.1. From the student's number, 0.401 would fail and 0.601 would pass.
    assign("a b", f"ask = prob --word a {WORDS}", "tolerance = 20%")
    assert scores("0.399", "0.401", "0.599", "0.601") == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("head", "question"),
    [
        ("tolerance = 20%", "ask = table --words a\ntolerance = 2%"),
        ("tolerance = 0.1%", "ask = table --words a\ntolerance = 2%"),
        ("options = --tolerance 20%", "ask = table --words a\ntolerance = 2%"),
        ("tolerance = 20%", "ask = table --words a --tolerance 2%"),
    ],
)
def test_a_questions_tolerance_replaces_the_assignments(head, question):
    # P(a | a) = 1/2, from which 0.509 is 1.8% off, and 0.511 is 2.2%.
    assign("a a", question, head)
    assert scores("0.509", "0.511") == [1, 0]


def test_a_decimal_within_a_millionth_is_right():
    # Neither is a rounding of 2/3. They are 0.8 and 2 millionths of it too high.
    assign("a a b", f"ask = prob --word a {WORDS}")
    assert scores("0.6666672", "0.666668") == [1, 0]


def test_only_the_exact_answer_may_be_followed_by_a_rough_rounding():
    # For 2/3, 0.667 is right and 0.7 has too few digits.
    assign("a a b", f"ask = prob --word a {WORDS}")
    assert scores("2/3 = 0.7", "0.667 = 0.7") == [1, 0]


# ---- Versions


def test_a_questions_own_corpus_is_used_whole():
    # P(a) is 1/4 in the whole, and 1/2 or 0 in one sentence.
    write("own.txt", "a b\nc d")
    assign("e\nf", f"ask = prob own.txt --word a {WORDS}", "sentences = 1")
    assert first_parts()[0]["answer"] == 0.25


def test_a_drawn_question_never_has_the_answer_1():
    # P(a | <s>) = 1, and P(b | a) = P(c | a) = 1/2.
    assign("a b\na c", "ask = prob --word {word} --after {context}")
    assert {part["asks"] for part in first_parts()} == {"P(b | a)", "P(c | a)"}


def test_a_drawn_question_is_one_that_smoothing_changes():
    # N = 8 and V = 4, so P(b) is 2/8 unsmoothed, and 3/12 with add-one.
    assign("a a a a b b c d", f"ask = prob --word {{word}} --smoothing add-one {WORDS}")
    assert {part["asks"] for part in first_parts()} == {"P(a)", "P(c)", "P(d)"}


def test_a_drawn_sentence_has_at_most_eight_words_if_any_has():
    assign("a b c d e f g h\na b c d e f g h i", "ask = score --sentence {sentence}")
    assert {part["asks"] for part in first_parts()} == {"P(a b c d e f g h)"}


# ---- Classes


def test_v_has_the_words_of_every_class():
    # V = 3. P(a) is (1+1)/(1+3) in x and (1+1)/(3+3) in y, which is 3 to 2.
    classes("a", "a b c", "a")
    (item,) = report(f"{CLASSIFY} --smoothing add-one")["items"]
    assert item["posteriors"] == {"x": 0.6, "y": 0.4}


@pytest.mark.parametrize(("y", "option"), [("a <unk>", ""), ("a b", "--min-count 2")])
def test_v_has_unk_even_in_a_class_that_has_none(y, option):
    # V counts a and <unk>. P(a) is (2+1)/(2+2) in x and (1+1)/(2+2) in y, which is 3 to 2.
    classes("a a", y, "a")
    (item,) = report(f"{CLASSIFY} --smoothing add-one {option}")["items"]
    assert item["posteriors"] == {"x": 0.6, "y": 0.4}


def test_priors_count_on_a_long_text():
    # Every word has 1/2 in both classes, so the posteriors are the priors.
    classes("a b", "a c", "a " * 6000)
    (item,) = report(f"{CLASSIFY} --prior 1/4,3/4")["items"]
    assert (item["class"], item["posteriors"]) == ("y", pytest.approx({"x": 0.25, "y": 0.75}))


def test_a_class_with_the_prior_0_hides_no_other_on_a_long_text():
    # The text is 2^6000 times as likely in x, a ratio that no float holds.
    classes("a", "a b", "a " * 6000)
    (item,) = report(f"{CLASSIFY} --prior 0,1")["items"]
    assert (item["class"], item["posteriors"]) == ("y", {"x": 0, "y": 1})


# ---- Code


def shares(sentences, order):
    """The lab's unsmoothed table, as pairs."""
    counts = Counter(tuple(s[i : i + order]) for s in sentences for i in range(len(s) - order + 1))
    return [(ngram, count / counts.total()) for ngram, count in counts.items()]


def verified(function):
    return ng.run("verify", function, of="lab", only="unsmoothed", order=1)


@pytest.mark.parametrize(("factor", "is_right"), [(1 + 5e-7, True), (1 + 2e-6, False)])
def test_code_must_be_right_to_a_millionth(factor, is_right):
    def scaled(sentences, order):
        return [(ngram, share * factor) for ngram, share in shares(sentences, order)]

    assert verified(scaled)["correct"] == is_right


def test_code_may_list_an_ngram_twice_only_with_one_probability():
    def hedged(sentences, order):
        right = shares(sentences, order)
        return [(ngram, share / 2) for ngram, share in right] + right

    assert verified(lambda sentences, order: shares(sentences, order) * 2)["correct"]
    found = verified(hedged)
    assert not found["correct"]
    assert "two probabilities for one n-gram" in found["error"]
