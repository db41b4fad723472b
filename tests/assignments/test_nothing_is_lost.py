"""An assignment gives each student all that the key uses, and harms no file."""

import os
from pathlib import Path

import pytest

import ngram_ref as ng

from support import cli, output, read, refusal, report, write

DRAWN = "[assignment]\ncorpus = pets.txt\n[Q1]\nask = prob --word {word} --after {context}\n"
UNIGRAMS = """
def prob(sentences, word, after):
    tokens = [token for words in sentences for token in [*words, "</s>"]]
    return tokens.count(word) / len(tokens)
"""
SELF_TEST = """
import os
open("pets.txt", "w").write("a b")
open(os.path.join(os.path.dirname(__file__), "pets.txt"), "w").write("a b")
"""


def scores(line):
    return {each["student"]: each["score"] for each in report(line)["grades"]}


def test_code_cannot_touch_or_import_the_courses_files(monkeypatch):
    before = read("pets.txt")
    monkeypatch.setenv("PYTHONPATH", os.getcwd())
    write("hw.ini", "[Q1]\nask = verify --of prob --order 1\n")
    write("model.py", UNIGRAMS)
    write("ana.py", UNIGRAMS + SELF_TEST)
    write("ben.py", "from model import prob")
    write("dev.py", "from ana import prob")
    assert scores("assignment hw.ini --answers ana.py ben.py dev.py") == {
        "ana": 1,
        "ben": 0,
        "dev": 0,
    }
    assert report("verify ana.py --of prob --order 1")["correct"]
    assert report("verify ben.py --of prob --order 1")["correct"]
    assert read("pets.txt") == before


def test_code_can_import_from_its_students_own_folder():
    write("hw.ini", "[Q1]\nask = verify --of prob --order 1\n")
    write("in/ana/parts.py", UNIGRAMS)
    for student in ("ana", "ben"):
        write(f"in/{student}/hw.py", "from parts import prob")
    assert scores("assignment hw.ini --answers 'in/*/hw.py'") == {"ana": 1, "ben": 0}


@pytest.mark.parametrize("ask", ["prob --word a --after b", "lab --only next --after a"])
def test_a_long_drawn_corpus_is_printed_and_fingerprinted(ask):
    write("hw.ini", f"[assignment]\ncorpus = c.txt\nsentences = 100\n[Q1]\nask = {ask}\n")
    write("c.txt", "".join(f"a b a b a b a b end{n}\n" for n in range(300)))
    assert output("assignment hw.ini --blank --student s01").count("a b a b end") == 100
    version = report("assignment hw.ini --student s01")["version"]
    write("c.txt", read("c.txt").replace("end", "stop"))
    assert report("assignment hw.ini --student s01")["version"] != version


@pytest.mark.parametrize("corpus", ["pets.txt sam.txt tea.txt", "kenlm more"])
def test_every_class_has_sentences_in_every_version(corpus):
    write("more/a.txt", "the cat sat\n")
    for name in Path("kenlm").glob("*.arpa"):
        name.unlink()
    head = f"[assignment]\ncorpus = {corpus}\nsentences = 4\noptions = --smoothing add-one\n"
    write("hw.ini", head + "[Q1]\nask = classify --test pets-test.txt\n")
    for number in range(10):
        page = output(f"assignment hw.ini --blank --student s{number}")
        assert page.count("The corpus of the class") == len(corpus.split())
    write("hw.ini", read("hw.ini").replace("= 4", "= 1"))
    assert "one for each class" in refusal("assignment hw.ini --student s1")


@pytest.mark.parametrize("format", ["csv", pytest.param("xlsx", marks=pytest.mark.xlsx)])
def test_a_class_is_written_again_only_over_what_is_unchanged(format):
    write("hw.ini", DRAWN)
    line = f"assignment hw.ini --roster r.txt --output out --format {format}"
    for roster in ("s01\n", "s01\ns02\n"):
        write("r.txt", roster)
        output(line, "--blank")
    sheet = Path(f"out/s01.{format}").read_bytes()
    assert "nothing was written" in refusal(line)  # the keys
    assert Path(f"out/s01.{format}").read_bytes() == sheet
    output(f"assignment hw.ini --student s02 --output out/s02.{format}")  # as if filled in
    assert f"s02.{format}" in refusal(line, "--blank")


def test_feedback_replaces_feedback_and_no_worksheet():
    write("hw.ini", "[Q1]\nask = prob pets.txt --word cat --after the\n")
    output("assignment hw.ini --blank --format html --output out --roster", write("r.txt", "s01"))
    line = f"assignment hw.ini --answers {write('s01.csv', 'question,answer')} --feedback"
    assert "no page of feedback" in refusal(line, "out")
    assert cli(line, "pages").status == cli(line, "pages").status == 1


@pytest.mark.parametrize("blank", ["", "--blank"])
def test_a_rosters_yaml_files_are_goldens(blank):
    write("hw.ini", DRAWN)
    write("r.txt", "s01\nAnn Lee\n")
    output(f"assignment hw.ini --roster r.txt --format yaml --output a/golden {blank}")
    assert "2 golden file(s) checked" in output("check a")


@pytest.mark.parametrize(
    "lines",
    [
        "ask = table --words the cat  # easy",
        "ask = table --words the cat ; easy",
        "ask = prob --word cat --lower #easy",
        "ask = prob --word cat\ntext = Count these:\n  #1 is the cat",
        "ask = prob --word cat\ntext = The\n# of tokens\n  is 20",
        "ask = prob --word cat\npoints = 2 # easy",
        "ask = prob --word cat\ntext =\n  ; and so on",
    ],
)
def test_a_comment_is_never_a_word_and_a_line_is_never_lost(lines):
    write("hw.ini", f"[assignment]\ncorpus = pets.txt\n[Q1]\n{lines}\n")
    assert "a comment" in refusal("assignment hw.ini")


def test_comments_and_words_that_are_not_in_doubt():
    lines = [
        "[Q1]",
        "# easy",
        "ask = table pets.txt --words # ';'",
        "  # more",
        "text = #1",
        "; so",
    ]
    write("hw.ini", "\n".join(lines))
    assert len(ng.run("assignment", "hw.ini")["questions"][0]["parts"]) == 4
