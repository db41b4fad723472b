import json
import shutil
import subprocess
import sys

import pytest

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


def test_the_folder_carries_its_licence():
    assert (ROOT / "ngram_ref/LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_the_core_loads_nothing_else():
    code = "import sys, ngram_ref as n; n.train([['a']]).predict(); print(*sys.modules)"
    outer = ("cli", "questions", "engine.counts", "files", "reports", "experiments", "marking")
    loaded = python("-c", code, path=str(ROOT)).split()
    assert "ngram_ref.core.model" in loaded
    assert not {f"ngram_ref.{name}" for name in outer} & set(loaded)
