import json
import random
import shutil
import subprocess
import sys

import pytest

from ngram_ref.core.estimators.smoothing import ESTIMATORS

from support import ROOT, environment

USE = "from course.vendor import ngrams as n; print(n.run('prob', [['a']], word='a', got='0.7'))"


def python(*arguments, path="."):
    command = [sys.executable, "-S", *arguments]
    return subprocess.check_output(
        command, env=environment(PYTHONPATH=path, PYTHONUTF8="1")
    ).decode()


@pytest.mark.parametrize("zipped", [False, True])
def test_a_copy_works_renamed_and_nested_with_no_site_packages(zipped):
    shutil.copytree(ROOT / "ngram_ref", "copy/course/vendor/ngrams")
    path = shutil.make_archive("course", "zip", "copy") if zipped else "copy"
    program = ["-m", "course.vendor.ngrams"]
    python(*program, "lab", "--output", "lab.yaml", "--plot", "lab.svg", path=path)
    assert "no difference" in python(*program, "check", "lab.yaml", path=path)
    lab = json.loads(python(*program, "lab", "--format", "json", path=path))
    assert lab["next"]["word"] == "ngram"
    assert "P(a) = 1/2" in python("-c", USE, path=path)


NUMBERS = """
import json, sys
sys.path.insert(0, sys.argv[1])
ng = __import__(sys.argv[2])
with open("text.txt") as file:
    sentences = [ng.tokenize(each, lower=True) for each in ng.split_sentences(file.read())]
text, held_out = sentences[:-20], sentences[-20:]
found = {"tokens": sum(map(len, text)), "ngrams": len(ng.count(text, 3))}
for name in sys.argv[3:]:
    model = ng.train(text, 3, name, ng.Conventions(start="n-1"), exact=True)
    scores = [model.score(each).probability for each in held_out]
    found[name] = str([scores, [(w, str(p)) for w, p in model.predict(["w1"])]])
found["tuned"] = str(ng.train(text, 2, "add-k", tune=held_out).settings.smoothing)
print(json.dumps([type(model).__module__, found]))
"""


def test_the_core_alone_gives_the_packages_numbers_on_a_large_corpus():
    shutil.copytree(ROOT / "ngram_ref/core", "course/lm")
    rng = random.Random(0)
    words = [f"W{rank}" for rank in range(1, 200)]
    weights = [1 / rank for rank in range(1, 200)]
    sentences = [" ".join(rng.choices(words, weights, k=8)) + "!" for _ in range(700)]
    with open("text.txt", "w") as file:
        file.write(" ".join(sentences))
    names = [f"{name}:0.5" if name.startswith("add-k") else name for name in ESTIMATORS]

    def numbers(folder, package):
        return json.loads(python("-I", "-c", NUMBERS, folder, package, *names))

    plain_module, alone = numbers("course", "lm")
    fast_module, whole = numbers(str(ROOT), "ngram_ref")
    assert plain_module == "lm.model"
    assert fast_module.startswith("ngram_ref.engine")
    assert alone["tokens"] > 5_000
    assert alone == whole


@pytest.mark.parametrize("folder", ["ngram_ref", "ngram_ref/core"])
def test_the_folder_carries_its_licence(folder):
    assert (ROOT / folder / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_the_core_loads_nothing_else():
    code = "import sys, ngram_ref as n; n.train([['a']]).predict(); print(*sys.modules)"
    outer = ("cli", "questions", "engine", "files", "reports", "experiments", "marking")
    loaded = python("-c", code, path=str(ROOT)).split()
    assert "ngram_ref.core.model" in loaded
    assert not {f"ngram_ref.{name}" for name in outer} & set(loaded)
