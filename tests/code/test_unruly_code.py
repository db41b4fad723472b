"""Code that misbehaves is a finding. It stops nothing, and leaves nothing behind."""

import json
import os
import time
from pathlib import Path

import pytest

import ngram_ref as ng

from support import cli, output, read, refusal, report, write

RIGHT = read(Path(__file__).with_name("solution.py"))
HEAD = "def prob(sentences, word, after):\n    "
POSIX = pytest.mark.skipif(os.name == "nt", reason="it needs signals")
UNRULY = {
    "while True: pass": "was still running after 1.5 s, at line 2",
    "while True: print('x' * 999)": "was still running after 1.5 s, at line 2",
    "import time; time.sleep(99)": "was still running after 1.5 s, at line 2",
    "raise SystemExit(0)": "ended the program, at line 2",
    "return input()": "waited for input, at line 2",
    "return {}[word]": "raised KeyError",
    "return prob(sentences, word, after)": "raised RecursionError",
    "pass": "returned None, which is not a number",
    "return '1'": "returned '1', which is not a number",
    "return True": "returned True, which is not a number",
    "return float('nan')": "returned nan, which is not a number",
}


def error_in(code, timeout=10):
    write("s.py", code)
    found = report(f"verify s.py --of prob --timeout {timeout}")
    assert not found["correct"]
    return found["error"]


@pytest.mark.parametrize("body", UNRULY)
def test_in_a_file(body):
    assert UNRULY[body] in error_in(HEAD + body, 1.5 if "still" in UNRULY[body] else 10)


@POSIX
@pytest.mark.parametrize("body", UNRULY)
def test_in_a_function(body, capsys):
    names = {}
    exec(HEAD + body, names)
    timeout = 1.5 if "still" in UNRULY[body] else 10
    assert UNRULY[body] in ng.verify(names["prob"], "prob", timeout=timeout)["error"]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("code", "error"),
    [
        (HEAD + "import os; os._exit(0)", "Your function ended the program."),
        ("\ndef prob(:", "Your file has a SyntaxError: invalid syntax, at line 2."),
        ("def other(): pass", "Your file has no function named prob."),
        ("x = input()", "Your file waited for input, at line 1."),
        ("def prob(word): pass", "Your function raised TypeError: prob() takes 1 positional"),
    ],
)
def test_a_file_that_cannot_be_used(code, error):
    assert error_in(code).startswith(error)


def test_a_main_block_and_a_classmates_file_change_nothing():
    write("collections.py", "raise SystemExit")
    write("s.py", RIGHT + "print('[1]')\nif __name__ == '__main__':\n    input()\n")
    assert report("verify s.py:log_score --of score --log-base 2 --smoothing add-one")["correct"]
    assert not os.path.exists("__pycache__")


@POSIX
def test_no_process_is_left():
    os.mkfifo("alive")
    reader = os.open("alive", os.O_RDONLY | os.O_NONBLOCK)
    start = "import subprocess\nsubprocess.Popen(['sleep', '99'], stdout=open('alive', 'w'))\n"
    write("s.py", start + RIGHT)
    assert report("verify s.py --of lab")["correct"]
    for _ in range(200):
        try:
            assert os.read(reader, 1) == b""  # the end comes once no process holds it open
            return
        except BlockingIOError:
            time.sleep(0.05)
    pytest.fail("the solution's own child is still running")


HOMEWORK = """
[assignment]
corpus = c.txt
options = --smoothing add-one
[Q1]
ask = prob --word b --after a
[Q2]
ask = verify --of prob --timeout 20
points = 3
[Q3]
ask = verify solution.py:lab --of lab --timeout 20
"""


@pytest.fixture
def _course():
    write("c.txt", "a b\n")
    write("hw.ini", HOMEWORK)
    os.mkdir("in")
    write("in/ann.py", RIGHT)
    write("in/ann.csv", "question,answer\nQ1,2/5\n")
    write("in/bo.py", "open('ran', 'w')\n" + RIGHT.replace("len(words) + 2", "len(words)"))
    write("in/cy.py", "import os\nos._exit(0)")
    write("in/di.csv", "question,answer\nQ1,2/5\n")


@pytest.mark.usefixtures("_course")
def test_a_class_is_marked_into_one_grade_book():
    assert cli("assignment hw.ini --answers in --output g.csv --feedback pages").status == 1
    rows = ["ann,5,5,1,3,1", "bo,1,5,0,0,1", "cy,0,5,0,0,0", "di,1,5,1,0,0"]
    assert sorted(read("g.csv").split()[1:]) == rows
    assert "You used V = 1. Here V = 3" in read("pages/bo.html")
    assert "Your file ended the program." in read("pages/cy.html")
    assert "No .py file was handed in." in read("pages/di.html")
    scores = json.loads(output("assignment hw.ini --answers in/ann.* --format gradescope"))
    assert [test["score"] for test in scores["tests"]] == [1, 3, 1]


@pytest.mark.usefixtures("_course")
def test_the_worksheet_asks_for_the_function_and_the_sheet_has_no_row_for_it():
    assert "def prob(sentences, word, after):" in output("assignment hw.ini --blank")
    assert "Q2" not in output("assignment hw.ini --blank --format csv")


@pytest.mark.usefixtures("_course")
def test_code_runs_only_where_it_is_asked_for():
    write("plain.ini", HOMEWORK.partition("[Q2]")[0])
    assert "no question asks for any" in cli("assignment plain.ini --answers in/bo.py").err
    for command in (
        ["verify", "in/bo.py", "--of", "prob"],
        ["assignment", "hw.ini", "--answers", "in/bo.py"],
        ["assignment", "hw.ini", "--answers", "in"],
    ):
        write("g.yaml", f"format: 1\ncommand: {json.dumps(command)}\n")
        assert "check never does" in refusal("check g.yaml")
    assert not os.path.exists("ran")
    output("assignment hw.ini --output key.yaml")
    assert "no difference" in output("check key.yaml")
