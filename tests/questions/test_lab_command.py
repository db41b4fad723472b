import pytest

from support import output, refusal, report, write


def test_the_three_answers_come_first():
    top = "\n".join(output("lab").splitlines()[:12])
    for answer in ('after "This is" is "ngram"', "decreased", "2/8 = 1/4", "3/15 = 1/5"):
        assert answer in top


def test_another_corpus():
    lab = report("lab pets.txt --after 'the cat'")
    assert [order["total"] for order in lab["orders"]] == [17, 12, 7, 2]
    assert (lab["next"]["word"], lab["compare"]["add_one_exact"]) == ("sat", "3/13")


def test_a_tie_is_reported_and_broken_as_asked():
    line = "lab --after 'This is ngram' --ties"
    for ties, word, other in [("alphabetical", "lab", "model"), ("first-seen", "model", "lab")]:
        found = report(line, ties)["next"]
        assert (found["word"], found["tied"]) == (word, [other])
        assert f'tied with "{other}"' in output(line, ties)


def test_using_part_of_the_context_is_said():
    assert report("lab --after 'That is'")["next"]["context"] == ["is"]
    assert 'only part of the context, "is"' in output("lab --after 'That is'")
    assert "only part" not in output("lab")


def test_an_unseen_ngram():
    assert report("lab --ngram 'is lab'")["compare"]["add_one_exact"] == "1/20"
    assert "already sum to one" in output("lab --ngram 'is lab'")


def test_an_order_that_no_sentence_reaches_is_an_empty_table():
    write("t.txt", "a b\nb\n")
    assert report("lab t.txt")["orders"][2] == {"order": 3, "total": 0, "distinct": 0, "rows": []}


def test_text_shows_the_top_of_a_long_table_and_says_how_to_get_the_rest():
    write("t.txt", " ".join(f"w{i}" for i in range(100)) + " z z")
    short, whole = output("lab t.txt --order 1"), output("lab t.txt --order 1 --all")
    assert "--all" in short
    assert short.index("\n  z ") < short.index("\n  w0 ")
    assert (short.count("\n  w"), whole.count("\n  w")) == (19, 100)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("lab --after 'zebra crossing'", "zebra crossing"),
        ("lab --after '<s>'", "no markers"),
        ("lab --order 0", "1 to 32"),
        ("lab --order 33", "1 to 32"),
        ("lab --order 1 --after is", "--order of 2"),
        ("lab --order 2 --ngram 'This is ngram'", "Raise the order"),
        ("lab --order 5 --ngram 'a b c d e'", "No sentence has 5"),
        ("lab pets.txt --only next", "--after"),
        ("lab pets.txt --only compare", "--ngram"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(line)
