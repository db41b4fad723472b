import json
import os

import pytest

from support import cli, output, read, refusal, write


@pytest.fixture
def golden():
    os.mkdir("golden")
    output("perplexity pets.txt --smoothing add-one --test cat.txt --output golden/g.yaml")
    return "golden/g.yaml"


def test_pass_differ_update(golden):
    assert "no difference" in output("check golden")
    before = read(golden)
    write("cat.txt", "a cat")
    done = cli("check golden")
    assert (done.status, read(golden)) == (1, before)
    assert "\n-events: 12\n" in done.out
    assert "\n+events: 3\n" in done.out
    assert "1 of 1 golden file(s) updated" in output("check golden --update")
    output("check golden")


def test_a_golden_is_checked_from_anywhere(golden, monkeypatch):
    monkeypatch.chdir("kenlm")
    assert "no difference" in output(f"check ../{golden}")


def test_a_redirected_golden_keeps_its_paths_as_typed():
    write("golden/g.yaml", output("count pets.txt --format yaml").replace("\n", "\r\n"))
    assert "no difference" in output("check golden")


def test_values_that_look_like_options_are_recorded():
    output("table pets.txt --tokenizer whitespace --words=--all --words -- cat --output g.yaml")
    assert "no difference" in output("check g.yaml")


def test_other_yaml_in_a_folder_is_passed_over(golden):
    write("golden/_config.yml", "title: My course\n")
    assert output("check golden").startswith("1 golden")
    assert "no golden" in refusal("check golden/_config.yml")
    assert "no golden" in refusal("check kenlm")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["lab", "--output", "made.txt"], "write a file"),
        (["lab", "--plot=made.svg"], "write a file"),
        (["lab", "--out", "made.txt"], "--out"),
        (["check", ".", "--update"], "write a file"),
        (["count", "-"], "standard input"),
        (["perplexity", "pets.txt", "--test", "-"], "standard input"),
        (["lab", "--help"], "help"),
        (["count", "gone.txt"], "gone.txt does not exist"),
        ("lab", "one line"),
    ],
)
def test_commands_that_are_not_run(command, message):
    write("g.yaml", f"format: 1\ncommand: {json.dumps(command)}\n")
    assert message in refusal("check g.yaml --update")
    assert not [name for name in os.listdir() if name.startswith("made")]


def test_a_later_format_is_refused():
    assert "Upgrade" in refusal("check", write("g.yaml", 'format: 2\ncommand: ["lab"]\n'))


def test_update_changes_nothing_if_one_golden_is_bad(golden):
    before = read(golden)
    write("cat.txt", "a cat")
    write("golden/z.yaml", "format: 1\ncommand: oops\n")
    assert "z.yaml" in refusal("check golden --update")
    assert read(golden) == before


def test_update_never_replaces_an_input():
    write("g.yaml", 'format: 1\ncommand: ["count", "g.yaml", "--input", "lines"]\n')
    assert "also read as an input" in refusal("check g.yaml --update")


def test_linked_folders_are_checked_once_and_never_updated(golden):
    os.mkdir("top")
    os.symlink("../golden", "top/link"), os.symlink("../top", "golden/back")
    assert output("check top").startswith("1 golden")
    before, _ = read(golden), write("cat.txt", "a cat")
    assert (cli("check top --update").status, read(golden)) == (1, before)


def test_advice_may_change_but_a_verdict_may_not():
    output("prob cat.txt --word cat --after a --got 0.5 --output g.yaml")
    write("g.yaml", read("g.yaml").replace("  ambiguous:", "  older_advice:"))
    assert "no difference" in output("check g.yaml")
    write("g.yaml", read("g.yaml").replace("correct: false", "correct: true"))
    assert cli("check g.yaml").status == 1
