import pytest

from support import refusal, report, write

LINE = "prob t.txt --smoothing add-one --word cat --after the --vocabulary"


@pytest.fixture(autouse=True)
def _corpus(_scratch_folder):
    write("t.txt", "the cat sat\nthe dog sat\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("v.txt", "the cat sat"),
        ("v.txt", "the\ncat\n1,000\n"),
        ("v.txt", "the cat ,\n"),
        ("v.csv", "\ufeffthe\r\ncat\r\n\r\nsat\r\n"),
        ("v.json", '["the", "cat", "a,b"]'),
        ("v.txt", '["the", "cat", "sat"]'),
    ],
)
def test_three_words_make_a_v_of_five(name, text):
    assert report(LINE, write(name, text))["probability_exact"] == "2/7"


@pytest.mark.parametrize(
    ("name", "text", "form"),
    [
        ("v.txt", "the\t2\ncat\t1\n", "a number beside each word"),
        ("v.txt", "   2 the\n   1 cat\n", "a number beside each word"),
        ("v.csv", "word,count\nthe,2\ncat,1\n", "a number beside each word"),
        ("v.tsv", "0\tthe\t2\n1\tcat\t1\n", "a number beside each word"),
        ("v.txt", "the (3)\ncat (2)\n", "a number beside each word"),
        ("v.txt", "the 12,345\ncat 1,030\n", "a number beside each word"),
        ("v.txt", "the 3 cat 2 dog 1", "a number after each word"),
        ("v.txt", "- the\n- cat\n", "a bullet"),
        ("v.txt", "V = the cat", "a heading"),
        ("v.txt", "猫，狗，鱼", "commas"),
        ("v.csv", "Word\nthe\ncat\n", "a heading"),
        ("v.txt", "Words for homework 2\nthe\ncat\n", "a heading"),
        ("v.txt", "the, cat, sat", "commas"),
        ("v.txt", "{the,cat,sat}", "commas"),
        ("v.txt", "['the', 'cat']", "commas"),
        ("v.csv", "the;\ncat;\n", "semicolons"),
        ("v.txt", '"the"\n"cat"\n', "quotes"),
        ("v.json", '{"the": 0, "cat": 1}', "not a JSON list"),
    ],
)
def test_other_forms_are_named(name, text, form):
    message = refusal(LINE, write(name, text))
    assert name in message
    assert form in message
