"""Long runs of one character. A reader that took quadratic time would need minutes for each."""

import pytest

from ngram_ref import split_sentences, tokenize
from ngram_ref.files.guards import guarded, unguarded
from ngram_ref.files.table_lists import ngram_in

from support import output, refusal, report, write

LONG = 200_000
UNITS = [".", "'", '"', "(", "1,", "\\", "-", "。", "[1]"]


@pytest.mark.parametrize("unit", UNITS)
def test_tokenizers_keep_every_character(unit):
    text = "a" + unit * (LONG // 2 // len(unit)) + "b"
    assert "".join(tokenize(text)) == text
    treebank = "".join(tokenize(text, "treebank"))
    assert treebank.replace("''", '"') == text.replace("''", '"')
    assert "".join(split_sentences(text)) == text


@pytest.mark.parametrize("space", [" ", "\t", "\n", "\n "])
def test_spaces_in_prose(space):
    assert split_sentences(f"It rained.{space * LONG}We left.") == ["It rained.", "We left."]


def test_markers_round_a_sentence():
    write("t.txt", "<s>" * (LONG // 4) + " a b\n")
    assert report("prob t.txt --word b --after a")["probability"] == 1


@pytest.mark.parametrize("marks", ["\u0301\u0323", "\U0001d16d\U0001d165"], ids=["Mn", "Mc"])
def test_combining_marks(marks):
    write("t.txt", "a" + marks * LONG)
    assert "accents in a row" in refusal("count t.txt")


def test_apostrophes_in_a_spreadsheet():
    run = "'" * LONG
    assert guarded(run) == unguarded(run) == run
    assert guarded(run + "=1") == run + "'=1"
    write("t.txt", run)
    assert run in output("count t.txt --tokenizer whitespace --format csv")


def test_spaces_in_a_list():
    write("t.csv", f"green{' ' * 120_000}tea 30\ngreen{' ' * 120_000}hill 10\n")
    assert report("prob t.csv --input counts --word tea --after green")["probability"] == 0.75


def test_bars_in_a_conditional():
    bars = "|" * LONG
    assert ngram_in([f"P({bars}"]) == [f"P({bars}"]
    assert ngram_in([f"P(a|{bars})"]) == [bars, "a"]


def test_backslashes_in_an_arpa_word():
    word = "\\" * LONG
    write("t.arpa", f"\\data\\\nngram 1=2\n\\1-grams:\n-1 {word} -1\n-1 a\n\\end\\\n")
    assert report("prob t.arpa --word a")["probability"] == pytest.approx(0.1)


def test_escaped_quotes_in_an_unclosed_python_string():
    write("t.py", "[['a']]\n" + "'\\" * LONG)
    assert "is not Python" in refusal("count t.py")
