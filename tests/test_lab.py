import subprocess
import sys
from fractions import Fraction

from ngram_ref import lab

from support import ROOT


def test_steps_2_to_4_by_hand():
    tallies = [lab.tally(lab.TOKENIZED_TEXT, order) for order in (1, 2, 3, 4)]
    assert [(each.total, each.distinct) for each in tallies] == [(16, 7), (12, 8), (8, 7), (4, 4)]


def test_ngrams_stay_within_a_sentence():
    assert lab.all_ngrams([["a", "b"], ["c"], ["d", "e"]], 2) == [("a", "b"), ("d", "e")]
    assert lab.all_ngrams([["a", "b"]], 3) == []


def test_step_6_by_hand():
    assert lab.unsmoothed(2, 8) == Fraction(1, 4)
    assert lab.add_one(2, 8, 7) == Fraction(1, 5)


def test_the_file_runs_alone(tmp_path):
    (tmp_path / "alone.py").write_bytes((ROOT / "ngram_ref/lab.py").read_bytes())
    code = "import alone; print(alone.tally(alone.TOKENIZED_TEXT, 2).total)"
    assert subprocess.check_output([sys.executable, "-S", "-E", "-c", code]).strip() == b"12"
