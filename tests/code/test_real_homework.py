"""Programs as students really write and hand them in: classes, notebooks, several files."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import ngram_ref as ng

from class_support import grades
from support import ROOT, cli, environment, read, refusal, report, write

COURSE = ROOT / "examples/programming"
MODEL = """
import math
from collections import Counter

K = 1

class Bigrams:
    def __init__(self, sentences):
        self.pairs = Counter(pairs(sentences))
        self.contexts = Counter(first for first, _ in pairs(sentences))
        self.v = len({word for _, word in self.pairs})

    def prob(self, word, previous):
        return (self.pairs[previous, word] + K) / (self.contexts[previous] + K * self.v)

    def perplexity(self, sentences):
        ps = [self.prob(word, first) for first, word in pairs(sentences)]
        return math.exp(-sum(map(math.log, ps)) / len(ps))

def pairs(sentences):
    return [pair for words in sentences for pair in zip(["<s>", *words], [*words, "</s>"])]
"""
PROB = "\ndef prob(sentences, word, after):\n    return Bigrams(sentences).prob(word, after[-1])\n"
ADD_ONE = "--of prob --smoothing add-one --markers end"
UNIGRAMS = """
import math

def perplexity(sentences, test):
    tokens = [token for words in sentences for token in [*words, "</s>"]]
    ps = [tokens.count(token) / len(tokens) for words in test for token in [*words, "</s>"]]
    return %s
"""


def notebook(*sources):
    cells = [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# def"}, *cells]})


def causes(found):
    return [match["explanation"] for match in found["diagnosis"]["matches"]]


def test_an_adapter_finds_each_students_code_however_it_was_handed_in():
    files = {
        "plain/model.py": MODEL,
        "split/src/model.py": "from parts import Bigrams",
        "split/src/parts.py": MODEL,
        "relative/hw5/model.py": "from .parts import Bigrams",
        "relative/hw5/parts.py": MODEL,
        "misnamed/hw5_final.py": MODEL,
        "package/model/__init__.py": MODEL,
        "notebook/model.ipynb": notebook(MODEL, "print(Bigrams(open('absent')))"),
        "cheat/model.py": "",
        "cheat/adapter.py": MODEL + PROB,
        "twice/a/model.py": MODEL,
        "twice/b/model.py": "",
    }
    for name, text in files.items():
        write(f"in/{name}", text)
    found = grades("in", COURSE / "hw.ini")
    assert {who for who in found if found[who]["score"] != 10} == {"cheat", "twice"}
    assert (found["cheat"]["score"], found["twice"]["final"]) == (0, False)


@pytest.mark.parametrize(
    ("old", "new", "points"),
    [
        # Each question has five groups. This fails on one of them: unseen words.
        ("self.contexts[previous]", "dict(self.contexts)[previous]", [4.8, 3.2]),
        (
            "math.exp(-sum(map(math.log, ps)) / len(ps))",
            "math.prod(ps) ** (-1 / len(ps))",
            [6, 3.2],
        ),
        ("K = 1", "K = 2", [0, 0]),
    ],
)
def test_part_marks(old, new, points):
    write("s1/model.py", MODEL.replace(old, new))
    (grade,) = grades("s1", COURSE / "hw.ini").values()
    assert [part["points"] for part in grade["parts"]] == pytest.approx(points)


@pytest.mark.skipif(os.name == "nt", reason="the autograder is for a POSIX shell")
@pytest.mark.parametrize(("files", "score"), [({"hw/model.py": MODEL, "a.md": ""}, 10), ({}, 0)])
def test_the_autograder(files, score):
    shutil.copytree(COURSE, "source")
    shutil.copy("source/run_autograder", ".")
    os.mkdir("results"), os.mkdir("submission"), os.mkdir("bin")
    os.symlink(sys.executable, "bin/python3")
    for name, text in files.items():
        write(f"submission/{name}", text)
    path = os.pathsep.join([os.path.abspath("bin"), os.environ["PATH"]])
    subprocess.run(["sh", "run_autograder"], env=environment(PATH=path), check=True)
    results = json.loads(read("results/results.json"))
    assert (results["score"], results["visibility"]) == (score, "visible")


def test_a_notebook_runs_only_what_its_definitions_need():
    cells = [
        "!pip install absent\n%matplotlib inline\nimport absent\nfrom math import *",
        "%%bash\nK = 5",
        "%%time" + MODEL,
        "this is no Python",
        "sentences = exit()\nmodel = exit()\nwhile True: pass",
        "def demonstration():\n    return model",
        PROB,
    ]
    assert report(f"verify {write('a.ipynb', notebook(*cells))} {ADD_ONE}")["correct"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (notebook("import absent", "def prob(*_): return absent.x"), "the line 'return absent.x'"),
        (notebook("def prob(*_) return 1"), "SyntaxError"),
        ("{", "not a whole notebook"),
    ],
)
def test_a_fault_in_a_notebook_is_named(text, error):
    assert error in report(f"verify {write('a.ipynb', text)} {ADD_ONE}")["error"]


def test_the_courses_data_lies_beside_the_code():
    write("s/a.py", MODEL.replace("K = 1", "K = int(open('data/k.txt').read())") + PROB)
    write("s/data/k.txt", "9"), write("course/data/k.txt", "1")
    options = {"smoothing": "add-one", "markers": "end", "with_": ["course/data"]}
    assert ng.verify("s/a.py", "prob", **options)["correct"]
    assert "does not exist" in refusal(f"verify s/a.py {ADD_ONE} --with absent.txt")


def test_the_real_corpus_finds_more_and_slowness_there_is_no_fault():
    write("big.txt", "".join(f"a w{number}\n" for number in range(500)))
    write("cuts.py", MODEL + PROB.replace("(sentences)", "(sentences[:400])"))
    found = report(f"verify cuts.py {ADD_ONE} --corpus big.txt")
    assert [name for name, passes in found["groups"].items() if not passes] == [
        "the course's corpus"
    ]
    write(
        "slow.py", MODEL + PROB.replace("    return", "    while sentences[400:]: pass\n    return")
    )
    assert cli(f"verify slow.py {ADD_ONE} --corpus big.txt --timeout 2").status == 0


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("math.exp(-sum(map(math.log, ps)) / len(ps))", None),
        ("math.inf if 0 in ps else math.exp(-sum(map(math.log, ps)) / len(ps))", None),
        ("math.exp(-sum(math.log(p) for p in ps if p) / len(ps))", "passed over each"),
        ("math.exp(-sum(math.log(p or 1e-10) for p in ps) / len(ps))", "1e-10 in place"),
        ("math.prod(ps) ** (-1 / len(ps))", "too small for a float"),
    ],
)
def test_an_infinite_perplexity(result, cause):
    found = report(f"verify {write('a.py', UNIGRAMS % result)} --of perplexity --order 1")
    assert found["correct"] == (cause is None)
    assert [cause in each for each in causes(found)] == ([True] if cause else [])


def test_under_min_count_every_corpus_has_a_rare_word_and_a_common_one():
    corpora = []

    def prob(sentences, word, after):
        corpora.append([each for words in sentences for each in words])
        return 2

    ng.verify(prob, "prob", smoothing="add-one", min_count=3)
    assert len(corpora) > 5
    for words in corpora:
        assert min(map(words.count, words)) < 3 <= max(map(words.count, words))


def test_a_cause_must_hold_on_the_examples_that_it_would_make_impossible():
    # It adds </s>, but never predicts it. "You gave each sentence no </s>" would be false.
    write("a.py", MODEL + PROB.replace("return", "return 7 if word == '</s>' else"))
    assert causes(report(f"verify a.py {ADD_ONE}")) == []


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        (
            {
                "self.contexts[previous] +": "self.total(previous) +",
                "K * self.v": "len(self.known)",
            },
            "--smoothing add-one --markers end",
            "V grows",
        ),
        (
            {"/ len(ps)": "/ len({word for words in sentences for word in words})"},
            "--smoothing add-one --markers end",
            "distinct tokens",
        ),
        (
            {"K = 1": "K = 0", "word] + K)": "word] or 1)", "+ K * self.v": "or 1"},
            "",
            "a count of 1",
        ),
    ],
)
def test_faults_of_real_programs_get_their_cause(changes, options, cause):
    code = MODEL.replace(
        "    def prob(",
        "        self.known = set(self.contexts)\n\n"
        "    def total(self, word):\n"
        "        self.known.add(word)\n"
        "        return self.contexts[word]\n\n"
        "    def prob(",
    )
    for old, new in changes.items():
        code = code.replace(old, new)
    write("a.py", code + "perplexity = lambda text, test: Bigrams(text).perplexity(test)")
    found = causes(report(f"verify a.py --of perplexity {options}"))
    assert [cause in each for each in found] == [True]


def test_one_fault_does_not_also_cost_the_corpus_and_its_place_is_named():
    write("a.py", UNIGRAMS % "math.prod(ps) ** (-1 / len(ps))")
    found = report(f"verify a.py --of perplexity --order 1 --corpus {COURSE / 'corpus.txt'}")
    assert [name for name, passes in found["groups"].items() if not passes] == ["long texts"]
    write("s1/model.py", "\n\nclass Bigrams\n")
    (grade,) = grades("s1", COURSE / "hw.ini").values()
    assert "line 3 of model.py" in grade["parts"][0]["feedback"]


def test_behind_an_adapter_the_worksheet_has_only_the_courses_signatures():
    assert "def " not in cli(f"assignment {COURSE / 'hw.ini'} --blank").out
