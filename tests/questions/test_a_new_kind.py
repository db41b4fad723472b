"""One file and one entry are all that a kind of question or a format needs."""

import runpy
from pathlib import Path

import pytest

import ngram_ref as ng
from ngram_ref.questions.kinds import KINDS, Kind
from ngram_ref.reports.formats import FORMATS, Format

from support import output, report, write

LENGTH = runpy.run_path(Path(__file__).with_name("toy_kind.py"))["Length"]


@pytest.fixture(autouse=True)
def _entry(_scratch_folder, monkeypatch):
    monkeypatch.setitem(KINDS, "length", Kind("measure a sentence", lambda: LENGTH, True))
    write("c.txt", "Hi!\nWe like tea, too.\n")


def test_on_the_command_line_and_in_python():
    assert "measure a sentence" in output("--help")
    assert report("length c.txt") == {"signature": "unpadded", "length": 6}
    assert ng.run("length", "c.txt", shortest=True)["length"] == 2
    output("length c.txt --output key.yaml")
    assert "no difference" in output("check key.yaml")


def test_a_wrong_number_gets_its_cause():
    (match,) = report("length c.txt --got 4")["diagnosis"]["matches"]
    assert match["flags"] == ["--no-punctuation"]


def test_in_an_assignment():
    write("hw.ini", "[assignment]\ncorpus = c.txt\n[A]\nask = length\n[B]\nask = length --shortest")
    assert "How many tokens has the shortest sentence?" in output("assignment hw.ini --blank")
    (grade,) = ng.run("assignment", "hw.ini", answers={"A": 6, "B": 1})["grades"]
    assert grade["score"] == 1
    assert grade["parts"][1]["feedback"].endswith("You dropped the punctuation. Here it is kept.")


def test_a_new_format(monkeypatch):
    def render(contents):
        return [contents.title.upper()]

    monkeypatch.setitem(FORMATS, "loud", Format((".loud",), lambda: render, False, True))
    assert ng.run("length", "c.txt").render("loud") == "LENGTH"
