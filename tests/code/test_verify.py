"""Right solutions pass. Each typical fault is caught, shrunk and, where we can, named."""

import shlex
from pathlib import Path

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators.smoothing import ESTIMATORS

from support import cli, read, refusal, report, write

RIGHT = read(Path(__file__).with_name("solution.py"))
ADD_ONE = {"smoothing": "add-one"}
ASKED = {
    "prob": {"of": "prob", **ADD_ONE},
    "score": {"of": "score", **ADD_ONE},
    "log_score": {"of": "score", "log_base": 2, **ADD_ONE},
    "perplexity": {"of": "perplexity", **ADD_ONE},
    "lab": {"of": "lab"},
    "kneser_ney": {"of": "prob", "smoothing": "kneser-ney"},
}
MEAN = "math.exp(-sum(map(math.log, every)) / len(every))"
FAULTS = [  # the function, what is changed to what, and some words of the diagnosis
    ("prob", "len(words) + 2", "len(words)", "You used V = 1. Here V = 3"),
    ("prob", "len(words) + 2", "len(words) + 3", "You used V = 4. Here V = 3"),
    ("prob", "len(words) + 2", "sum(map(len, sentences))", "the number of tokens in place of V"),
    ("prob", "[previous] + v)", "[previous] + 1)", "You added to the denominator once"),
    ("prob", "[previous] + v)", "[previous])", "You left V out"),
    ("prob", "word] + 1)", "word])", "You added nothing to the count"),
    ("prob", "+ 1) / (firsts[previous] + v)", ") / firsts[previous]", "You used no smoothing"),
    ("prob", "firsts[previous] + v", "sum(pairs.values()) + v", "the number of all the n-grams"),
    ("prob", "after[-1], word)\n", "word, after[-1])\n", None),
    ("prob", "after[-1], word)\n", "after[-1], word).__round__(4)\n", "to 4 places"),
    ("prob", "in sentences:", "in map(list, set(map(tuple, sentences))):", None),
    ("prob", "1]] += 1", "1]] = 1", None),
    ("prob", "1]] += 1", "1]] = (pairs[tokens[i], tokens[i + 1]] + 1) % 256", None),
    ("prob", "len(tokens) - 1", "len(tokens) - 2", "You gave each sentence no </s>"),
    ("prob", "in sentences:", "in [s for s in sentences if len(s) > 1]:", None),
    ("prob", "in sentences:", "in [sum(sentences, [])]:", None),
    ("prob", "words.update(sentence)", "words.update(w.lower() for w in sentence)", None),
    ("prob", "words.update(sentence)", "words.update(filter(str.isalpha, sentence))", None),
    ("prob", "pairs[previous, word] +", "dict(pairs)[previous, word] +", None),
    (
        "prob",
        "def count(sentences):\n    pairs, firsts, words = Counter(),",
        "def count(sentences, kept=Counter()):\n    pairs, firsts, words = kept,",
        "keeps something from one call to the next",
    ),
    ("score", '[*sentence, "</s>"])]', "sentence)]", "You left out the factor for </s>"),
    ("score", "math.prod", "sum", "You added the factors"),
    ("log_score", "math.log2", "math.log", "another log base: e"),
    ("log_score", "sum(map(math.log2, every))", "math.log2(math.prod(every))", "too small"),
    ("perplexity", MEAN, "math.prod(every) ** (-1 / len(every))", "too small for a float"),
    ("perplexity", "/ len(every))", "/ sum(map(len, test)))", "N counts the words, and no marker"),
    ("perplexity", "math.exp(-", "2 ** (-", "log base e, but raised 2"),
    ("perplexity", "math.exp(-", "math.exp(", "minus sign"),
    (
        "perplexity",
        MEAN,
        f"sum(perplexity(sentences, [s]) for s in test) / len(test) if test[1:] else {MEAN}",
        "You averaged the sentences' perplexities",
    ),
    ("lab", "- order + 1)]", "- order)]", None),
    ("lab", "+ len(times))", "+ len(ngrams))", "You used N in place of V"),
    ("lab", "+ len(times))", "+ len(set(sum(sentences, []))))", "V to be the distinct words"),
    ("lab", "(c + 1) / (len(ngrams) + len(times))", "c / len(ngrams)", "the unsmoothed"),
    ("lab", "for s in sentences for", "for s in [sum(sentences, [])] for", None),
    ("kneser_ney", "0.75 * followers", "0.75 * total", None),
    ("kneser_ney", "for _, second in pairs", "for second, _ in pairs", None),
    (
        "kneser_ney",
        "(max(before[word] - 0.75, 0) + 0.75 * len(before) / v)",
        "before[word]",
        "unigrams are not smoothed",
    ),
]


def function(name, code=RIGHT):
    names = {}
    exec(code, names)
    return names[name]


@pytest.mark.parametrize("name", ASKED)
def test_a_right_solution_passes(name):
    found = ng.verify(function(name), **ASKED[name])
    assert found["correct"], found
    assert found["checked"] > 100
    assert found["counterexample"] is None


@pytest.mark.parametrize(("name", "old", "new", "cause"), FAULTS)
def test_a_fault_is_caught(name, old, new, cause):
    assert old in RIGHT
    code = RIGHT.replace(old, new, 1)
    found = ng.verify(function(name, code), **ASKED[name])
    assert not found["correct"]
    told = [match["explanation"] for match in found["diagnosis"]["matches"]]
    assert cause in told[0] if cause else not told, found
    example = found["counterexample"]
    assert example["got"] != example["expected"]
    assert sum(map(len, example["sentences"])) <= 4 or "256" in new or "small" in str(cause), found


def test_no_token_of_a_counterexample_can_go():
    wrong = function("score", RIGHT.replace("1]] += 1", "1]] = 1"))
    example, right = ng.verify(wrong, **ASKED["score"])["counterexample"], function("score")
    corpus, sentence = example["sentences"], example["sentence"]
    assert example["expected"] == pytest.approx(right(corpus, sentence))
    assert example["got"] == wrong(corpus, sentence)
    for row, words in enumerate(corpus):
        for place in range(len(words)):
            less = [*corpus[:row], words[:place] + words[place + 1 :], *corpus[row + 1 :]]
            less = list(filter(None, less))
            assert wrong(less, sentence) == pytest.approx(right(less, sentence))


def test_several_conventions_at_once_are_found_and_their_flags_make_it_right():
    code = RIGHT.replace("len(words) + 2", "len(words)")
    write("s.py", code.replace("/ len(every))", "/ sum(len(s) + 2 for s in test))"))
    line = "verify s.py --of perplexity --smoothing add-one"
    flags = report(line)["diagnosis"]["matches"][0]["flags"]
    assert flags == ["--markers", "none", "--per", "padded"]
    assert report(f"{line} {shlex.join(flags)}")["correct"]


def ours(of, **settings):
    def model(sentences):
        return ng.train(sentences, **settings)

    return {
        "prob": lambda sentences, word, after: model(sentences).prob(word, after),
        "score": lambda sentences, sentence: model(sentences).score(sentence).probability,
        "perplexity": lambda sentences, test: model(sentences).perplexity(test),
    }[of]


SMOOTHINGS = {
    "add-k": "add-k:0.5",
    "add-k-backoff": "add-k-backoff:0.5",
    "interpolated": "interpolated:0.2,0.3,0.5",
}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_each_estimator_is_told_from_the_next(name):
    names = list(ESTIMATORS)
    own, other = (SMOOTHINGS.get(n, n) for n in (name, names[names.index(name) - 1]))
    found = ng.verify(ours("prob", order=3, smoothing=own), "prob", order=3, smoothing=own)
    assert found["correct"], found
    assert found["checked"] >= 20
    assert not ng.verify(ours("prob", order=3, smoothing=other), "prob", order=3, smoothing=own)[
        "correct"
    ]


@pytest.mark.parametrize("of", ["prob", "score", "perplexity"])
@pytest.mark.parametrize(
    "changes",
    [
        {"start": 0, "end": 0, "denominator": "occurrences"},
        {"boundaries": "cross", "min_count": 2},
        {"vocab_size": 6, "marker_names": "START,STOP", "start": "n-1"},
    ],
    ids=str,
)
def test_conventions_are_followed(of, changes):
    settings = {"order": 3, "conventions": ng.Conventions(**changes), **ADD_ONE}
    found = ng.verify(ours(of, **settings), of, **settings)
    assert found["correct"], found
    assert found["checked"] > 100
    assert not ng.verify(ours(of, order=3, **ADD_ONE), of, **settings)["correct"]


def test_only_what_a_homework_would_ask_is_asked():
    def prob(sentences, word, after):
        assert all([sentences, *sentences, word != "<s>", len(after) == 2])
        assert not [token for words in sentences for token in words if token[0] == "<"]
        result = ours("prob", order=3, conventions="jurafsky-martin")(sentences, word, after)
        padded = [["<s>", "<s>", *words] for words in sentences]
        assert any(after == s[i : i + 2] for s in padded for i in range(len(s)))  # it was seen
        sentences[0].clear(), sentences.clear(), after.clear()
        return result

    assert ng.verify(prob, "prob", order=3, conventions="jurafsky-martin")["correct"]


def test_the_finding_as_a_student_reads_it():
    write("s.py", RIGHT.replace("len(words) + 2", "len(words) + 1"))
    done = cli("verify s.py --of prob --smoothing add-one")
    assert done.status == 1
    assert 'sentences = [["cat"]]' in done.out
    assert "You returned 0.66666667. The answer is 2/4" in done.out
    assert "(1 + 1) / (1 + 3)" in done.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("verify --of prob", "needs one file of code"),
        ("verify none.py --of prob", "none.py"),
        ("verify s.txt --of prob", "no .py file"),
        ("verify s.py", "needs --of"),
        ("verify s.py --of lab --smoothing katz", "--smoothing does not apply to --of lab"),
        ("verify s.py --of perplexity --smoothing stupid-backoff", "has no perplexity"),
        ("verify s.py --of prob --timeout 0", "--timeout is in seconds"),
        ("verify s.py:prob --of prob --output s.py", "would replace"),
    ],
)
def test_bad_input(line, words):
    write("s.py", RIGHT)
    assert words in refusal(line)


def test_answers_from_python():
    ngrams_prob = {n: function("lab")([["a", "b", "a"]], n) for n in (1, 2)}
    marked = ng.run("lab", [["a", "b", "a"]], order=2, only="add-one", answers=ngrams_prob)
    assert (marked["grade"]["correct"], marked["grade"]["missing"]) == (4, 0)
    nested = {"a": {"a": 0, "b": 0.5}, "b": {"a": 0.5}}
    grade = ng.run("table", [["a", "b", "a"]], words=["a", "b"], answers=nested)["grade"]
    assert (grade["correct"], grade["wrong"], grade["missing"]) == (2, 1, 1)
    with pytest.raises(ng.NgramError, match="Say which"):
        ng.run("lab", answers=ngrams_prob)


def nltk_prob(name, order, **options):
    from nltk import lm
    from nltk.lm.preprocessing import padded_everygram_pipeline

    def prob(sentences, word, after):
        model = getattr(lm, name)(order=order, **options)
        model.fit(*padded_everygram_pipeline(order, sentences))
        return model.score(word, after)

    return prob


@pytest.mark.nltk
@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize(
    ("name", "options", "smoothing"),
    [
        ("MLE", {}, "mle"),
        ("Laplace", {}, "add-one"),
        ("Lidstone", {"gamma": 0.1}, "add-k:0.1"),
        ("WittenBellInterpolated", {}, "witten-bell"),
        ("AbsoluteDiscountingInterpolated", {}, "absolute"),
        ("StupidBackoff", {}, "stupid-backoff"),
    ],
)
def test_nltk_is_right_under_its_conventions(name, options, smoothing, order):
    settings = {"order": order, "smoothing": smoothing, "conventions": "nltk"}
    found = ng.verify(nltk_prob(name, order, **options), "prob", **settings)
    assert found["correct"], found


@pytest.mark.nltk
def test_nltks_kneser_ney_gets_a_counterexample_small_enough_for_paper():
    prob = nltk_prob("KneserNeyInterpolated", 3, discount=0.75)
    found = ng.verify(prob, "prob", order=3, smoothing="kneser-ney", conventions="nltk")
    assert sum(map(len, found["counterexample"]["sentences"])) <= 2, found


def test_with_lower_the_code_may_fold_case_or_not():
    folding = RIGHT.replace("in sentences:", "in [[w.lower() for w in s] for s in sentences]:")
    for code in (RIGHT, folding):
        assert ng.verify(function("prob", code), lower=True, **ASKED["prob"])["correct"]


def test_an_objects_address_is_not_taken_for_memory_between_calls():
    kept = []
    found = ng.verify(lambda *_: kept.append(object()) or kept[-1], "prob")
    assert "not a number" in found["error"]
    assert not found["diagnosis"]["matches"]


def test_an_ngram_too_many_is_named():
    found = ng.verify(lambda sentences, order: {("<s>",): 1}, "lab")
    assert 'You returned 1 for "<s>". That n-gram is not in the corpus.' in found.render()
