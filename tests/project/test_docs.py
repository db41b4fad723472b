"""The docs' examples, run as a reader would run them. `...` stands for any output."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from ngram_ref.cli.commands import command_named, summaries
from ngram_ref.core.errors import flag

from support import ROOT, environment, output, read

PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def commands(page):
    """Each command of a page's console blocks, with the output that the page shows."""
    blocks = "".join(re.findall(r"(?ms)^```console\n(.*?)^```", read(PAGES[page])))
    found = re.findall(r"(?m)^\$ (.*(?:\n>.*)*)\n((?:(?!\$ ).*\n)*)", blocks)
    return [(re.sub(r"\n> ?", "\n", command), shown) for command, shown in found]


def cases():
    for page in PAGES:
        brown = [each for each in commands(page) if "nltk:" in each[0]]
        if plain := [each for each in commands(page) if each not in brown]:
            yield pytest.param(plain, id=page)
        if brown:
            yield pytest.param(brown, id=f"{page} on Brown", marks=pytest.mark.brown)


@pytest.fixture(autouse=True)
def _fixtures(_scratch_folder):
    shutil.copytree(ROOT / "fixtures", "fixtures")


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("examples", list(cases()))
def test_console_examples(examples):
    script = [f'python() {{ {shlex.quote(sys.executable)} "$@"; }}']
    script += ['ngram-ref() { python -m ngram_ref "$@"; }']
    script += [f'{command}\necho "@@ $?"' for command, _ in examples]
    env = environment(CLONE=str(ROOT))
    done = subprocess.run(["bash", "-c", "\n".join(script)], env=env, capture_output=True)
    results = re.findall(r"(?ms)(.*?)^@@ (\d+)\n", done.stdout.decode())
    assert done.stderr == b""
    for (command, shown), (printed, status) in zip(examples, results, strict=True):
        assert status == ("1" if "# exits with 1" in command else "0"), command
        pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(r"\.\.\.", ".*")
        assert re.fullmatch(pattern, printed, re.DOTALL), f"{command}\n{printed}"


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in read(PAGES[page])])
def test_python_examples(page):
    assert not doctest.testfile(str(PAGES[page]), False, encoding="utf-8").failed


def test_the_readmes_plot_is_current():
    output("lab --plot lab.svg")
    assert read("lab.svg") == read(ROOT / "docs/lab.svg")


def test_the_reference_has_every_command_and_option():
    names = set(summaries())
    for command in summaries():
        names.update(map(flag, command_named(command).usage.options))
    assert not [name for name in names if f"`{name}" not in read(PAGES["reference.md"])]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", read(PAGES[page]))
    assert not [target for target in targets if not (PAGES[page].parent / target).exists()]


def test_each_function_that_the_walkthrough_links_to_is_there():
    links = re.findall(r"\[`(?:\w+\.)?(\w+)`\]\((.*?\.py)\)", read(PAGES["learn.md"]))
    assert len(links) > 6
    assert not [name for name, path in links if f"def {name}(" not in read(ROOT / "docs" / path)]


@pytest.mark.nltk
def test_the_wrapper_for_nltk():
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", read(PAGES["code.md"]))
    assert "assert ng.verify" in code
    exec(code, {})
