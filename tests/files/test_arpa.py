import math
import os

import pytest

import ngram_ref as ng
from ngram_ref.core.estimators import discounting

from support import PETS, output, read, refusal, report, write

SMALL = (
    "\\data\\\nngram 1=5\nngram 2=3\n\n\\1-grams:\n-1.0\t<unk>\n-99\t<s>\t-0.5\n-0.6\t</s>\n"
    "-0.4\ta\t-0.00002\n-0.7\t7\t-0.3\n\n\\2-grams:\n-0.2\t<s> a\n-0.3\ta 7\n-0.1\t7 </s>\n\n"
    "\\end\\\n"
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\\data\\", "The \\data\\ line follows.\n\\data\\"),
        ("\t", "  "),
        ("ngram 1=5", "ngram  1=     5"),
        ("\n\n", "\n"),
        ("\n", "\r\n"),
        ("-0.00002", "-2e-05"),
        ("<unk>", "<UNK>"),
        ("-99", "-inf"),
        ("-99", "0"),
        ("2=3\n", "2=3\nngram 3=0\n"),
    ],
)
def test_dialects(old, new):
    model = ng.load_arpa(write("m.arpa", SMALL.replace(old, new)))
    assert model.score(["a", "a", "7", "yak"]).log10 == pytest.approx(-0.2 - 0.40002 - 0.3 - 1.9)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2=3", "2=4", "line 3, declares 4"),
        ("2=3", "2=99999999999", "line 3"),
        ("7 </s>", "a 7", "line 15, has a duplicate"),
        ("-0.6", "nan", "line 8"),
        ("a 7", "a yak", "line 14"),
        ("\\end\\", "", "no \\end\\"),
        ("\\data\\", "iARPA\n\\data\\", "line 1, says iARPA"),
    ],
)
def test_damage_is_refused_with_its_line(old, new, message):
    assert message in refusal("table", write("m.arpa", SMALL.replace(old, new)))


def test_without_unk_an_unknown_word_is_a_reported_zero():
    write("m.arpa", SMALL.replace("-1.0\t<unk>\n", "").replace("1=5", "1=4"))
    score = report("score m.arpa --sentence yak")
    assert (score["probability"], score["unknown_words"]) == (0, ["yak"])


@pytest.mark.parametrize(
    ("arpa", "test", "theirs"),
    [
        ("kenlm/order3.arpa", "kenlm/test.txt", pytest.approx(26.132677)),
        ("kenlm/pruned.arpa", "kenlm/test.txt", pytest.approx(28.639642)),
        ("irstlm.arpa", "pets.txt", pytest.approx(2.69, abs=0.005)),
    ],
)
def test_other_tools_files_give_their_perplexity(arpa, test, theirs):
    assert report(f"perplexity {arpa} --test {test}")["perplexity"] == theirs


def test_our_file_equals_kenlms_entry_by_entry():
    def entries(text):
        rows = [line.split("\t") for line in text.splitlines() if "\t" in line]
        return {r[1]: (float(r[0]) * (r[1] != "<s>"), float([*r, 0][2])) for r in rows}

    ours = entries(output("export kenlm/train.txt --order 3"))
    theirs = entries(read("kenlm/order3.arpa"))
    assert ours.keys() == theirs.keys()
    assert max(math.dist(ours[ngram], theirs[ngram]) for ngram in ours) < 1e-5


def test_gzip_and_the_space_token_survive_a_round_trip():
    model = ng.train([list("a b a")], 3, "kneser-ney")
    ng.save_arpa(model, "m.arpa.gz")
    loaded = ng.load_arpa("m.arpa.gz")
    assert loaded.score(list("b a")).log10 == pytest.approx(model.score(list("b a")).log10)


@pytest.mark.parametrize(
    ("smoothing", "conventions"),
    [
        *[(name, "standard") for name in ("add-one", "stupid-backoff", "interpolated:k=1")],
        ("kneser-ney", "nltk"),
        ("kneser-ney", ng.Conventions(boundaries="cross")),
        *[("interpolated", ng.Conventions(unseen_context=each)) for each in ("zero", "uniform")],
    ],
)
def test_what_arpa_cannot_express_is_refused(smoothing, conventions):
    with pytest.raises(ng.NgramError, match="cannot express"):
        ng.save_arpa(ng.train(PETS, 3, smoothing, conventions), "m.arpa")
    assert not os.path.exists("m.arpa")


def test_words_are_tried_as_written_and_then_in_their_normal_form():
    words = {"<s>": -99, "</s>": -1, "it’s": -2, "it's": -3, "ten\u00a0km": -4, "don't": -5}
    lines = "".join(f"{logarithm}\t{word}\n" for word, logarithm in words.items())
    write("m.arpa", f"\\data\\\nngram 1=6\n\n\\1-grams:\n{lines}\n\\end\\\n")
    text = "it’s it's ten\u00a0km don’t"
    assert report("score m.arpa --sentence", text)["log10"] == pytest.approx(-15)
    found = report("perplexity m.arpa --test", write("t.txt", text))
    assert found["perplexity"] == pytest.approx(1000)
    assert ng.load_arpa("m.arpa").score(text.split(" ")).log10 == pytest.approx(-15)


def test_minus_99_is_zero_in_and_out():
    assert ng.load_arpa(write("m.arpa", SMALL.replace("-0.00002", "-99"))).prob("a", ["a"]) == 0
    text = output("export pets.txt --floor none")
    assert ("-99\t<unk>" in text, "inf" in text) == (True, False)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("-0.5\tw1 w2", "has a duplicate"),
        ("-0.5\tw1 yak", 'has "yak"'),
        ("-0.5.\tw1 w1", "where a number"),
        ("-0-5.\tw1 w1", "where a number"),
        ("0.5\tw1 w1", "too large"),
        ("-0.5\tw1 ", "should have a logarithm"),
        ("-0.5\tw1", "should have a logarithm"),
        ("-0.5\tw1\vw1", "should have a logarithm"),
    ],
)
def test_damage_deep_in_a_long_file(bad, message):
    words = [f"w{n}" for n in range(100)]
    bigrams = sorted(f"-0.5\t{a} {b}" for a in words for b in words if a != b)
    lines = ["\\data\\", "ngram 1=100", "ngram 2=9901", "\\1-grams:", *(f"-2\t{w}" for w in words)]
    lines += ["\\2-grams:", *bigrams[:9000], bad, *bigrams[9000:], "\\end\\"]
    refused = refusal("table", write("m.arpa", "\n".join(lines)))
    assert "line 9106, " in refused
    assert message in refused


def test_words_with_spaces_that_are_not_arpas():
    text = [["a\vb", "c\fd", "e\xa0f", "g\x1ch"]]
    model = ng.train(text, 2, "witten-bell")
    ng.save_arpa(model, "m.arpa")
    assert ng.load_arpa("m.arpa").perplexity(text) == pytest.approx(model.perplexity(text))


@pytest.mark.parametrize("corpus", ["pets.txt", "large.txt"])
@pytest.mark.parametrize("smoothing", ["witten-bell", "kneser-ney", "katz", "interpolated"])
@pytest.mark.parametrize("markers", ["end", "start,end", "end,unk"])
def test_exported_unigrams_sum_to_one(corpus, smoothing, markers):
    write("large.txt", read("pets.txt") * 400)
    output(f"export {corpus} --smoothing {smoothing} --markers {markers} --output m.arpa")
    unigrams = ng.load_arpa("m.arpa").counts.of_order(1)
    assert sum(unigrams.values()) == pytest.approx(1)
    assert (unigrams["<unk>",] > 0) == ("unk" in markers)


@pytest.mark.parametrize("option", ["--markers none", "--vocab-size 5"])
def test_a_v_that_is_too_small_is_not_exported(option):
    assert "sum to over one" in refusal(f"export pets.txt {option}")


@pytest.mark.parametrize("edit", [lambda p: max(p, 0.001), lambda p: p**2])
def test_an_edited_formula_that_arpa_cannot_hold_is_refused(edit, monkeypatch):
    plain = discounting.witten_bell

    def edited(count, shorter, total, types):
        return edit(plain(count, shorter, total, types))

    monkeypatch.setattr(discounting, "witten_bell", edited)
    assert "Undo the edit" in refusal("export pets.txt --smoothing witten-bell")
