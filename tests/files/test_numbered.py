import pytest

from support import refusal, report, write

SENTENCES = ["we like tea", "we like jam", "you like tea"]


def numbered(ids):
    return write("t.txt", "".join(f"{id_}{words}\n\n" for id_, words in zip(ids, SENTENCES)))


@pytest.mark.parametrize(
    "ids",
    [
        ["u01 ", "u02 ", "u07 "],
        ["1. ", "2. ", "3. "],
        ["(9) ", "(10) ", "(11) "],
        ["1\t", "2\t", "3\t"],
        ["a) ", "b) ", "c) "],
        ["1.", "2.", "3."],
        ["1、", "2、", "3、"],
        ["i. ", "ii. ", "iii. "],
        ["1 - ", "2 - ", "3 - "],
        ["Sentence 1: ", "Sentence 2: ", "Sentence 3: "],
        ["S1: ", "S2: ", "S3: "],
        ["84-121-0009 ", "84-121-0010 ", "84-122-0000 "],
        ["LJ001-01|", "LJ001-02|", "LJ001-03|"],
    ],
)
def test_ids_are_never_words_by_accident(ids):
    message = refusal("count", numbered(ids))
    assert "--input numbered" in message
    assert "--input lines" in message
    found = report("tokenize t.txt --input numbered")
    assert found["sentences"] == [words.split() for words in SENTENCES]
    assert found["signature"] == "unpadded; input=numbered"
    assert report("count t.txt --input lines")["tokens"] > 9


@pytest.mark.parametrize(
    "text",
    [
        "3 cats sat\n2 dogs ran\n5 owls flew\n",
        "1 cat sat\n2 dogs ran\n",
        "1 cat saw 2 dogs\n2 dogs ran\n3 owls flew\n",
        "1 cat sat\n2 dogs ran\n3 owls flew\nthe end\n",
        "w1\nw2\nw3\n",
    ],
)
def test_other_lines_that_start_with_numbers_are_read_as_usual(text):
    assert report("count", write("t.txt", text))["tokens"] == len(text.split())


def test_a_title_does_not_hide_the_ids():
    write("t.txt", "The corpus\n1. we like tea\n2. we like jam\n3. you like tea\n")
    assert "--input numbered" in refusal("count t.txt")
    assert 'line 1, "The corpus", does not start with' in refusal("count t.txt --input numbered")


@pytest.mark.parametrize("test", ["we like tea\n", "u09 we like tea\n"])
def test_held_out_text_may_have_ids_or_none(test):
    numbered(["u01 ", "u02 ", "u03 "])
    assert report("perplexity t.txt --input numbered --test", write("q.txt", test))["events"] == 4


@pytest.mark.parametrize("text", ["1. a\n2. b\nc\n3. d\n", "1. a\n2. b\n3. c\n1. d\n2. e\n"])
def test_nor_does_a_wrapped_line_or_a_second_list(text):
    assert "--input numbered" in refusal("count", write("t.txt", text))


def test_a_word_of_held_out_text_is_not_dropped_as_an_id():
    numbered(["1. ", "2. ", "3. "])
    line = "perplexity t.txt --input numbered --test"
    assert "could be a word or an id" in refusal(line, write("q.txt", "2 cats sat\n"))
