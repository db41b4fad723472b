import gzip

import pytest

import ngram_ref as ng

from support import refusal, report, write

CLEAN = [["the", "café"], ["it", "is"]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "\ufeffthe café\r\n\r\nit is"),
        ("t.txt", "the\u00a0 cafe\u0301\t\r it is\r"),
        ("t.txt", "<s> the café </s>\n<S>it is</S>\n"),
        ("t.TXT.gz", gzip.compress("the café\nit is\n".encode())),
        ("t.json", '\ufeff[["the", "café"], [], ["<s>", "it", "is", "</s>"]]'),
        ("t.jsonl", '["the", "cafe\\u0301"]\r\n\r\n["it", "is"]'),
        ("t.py", "# Lab 1\nimport os\ntext = [['the', 'café'],\n  ('it', 'is')]\nos.abort()"),
    ],
)
def test_forms_that_read_as_the_clean_file(name, content):
    assert ng.read(write(name, content)) == CLEAN


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.txt", " \n\n", "t.txt is empty"),
        ("t.txt", "a\ncafé".encode("cp1252"), "line 2, is not utf-8"),
        ("t.txt", "a b".encode("utf-16"), "--encoding"),
        ("t.txt", "a\nb <s> c", "line 2, has <s>"),
        ("t.txt", "text = [['a', 'b']]", "--input python"),
        ("t.txt.gz", gzip.compress(b"a b")[:-4], "gzip"),
        ("t.json", '["a b"]', "sentence 1"),
        ("t.json", '[["a", 1]]', "not text"),
        ("t.json", '[["a"],', "line 1"),
        pytest.param("t.json", "[" * 200_000 + "]" * 200_000, "tokens", id="deep"),
        ("t.py", "text = [[input()]]", "never run"),
        ("t.py", "text = [['a']]\ntext.append(['b'])", "line 2"),
        pytest.param("t.txt", "a" + "\u0301\u0323" * 9999, "accents", id="accents"),
        ("t.csv", "a,b", "--input"),
        ("t.xlsx", "PK", "Save it as"),
    ],
)
def test_forms_that_are_refused(name, content, message):
    assert message in refusal("count", write(name, content))


def test_a_missing_file_a_folder_and_a_bad_encoding():
    assert "nowhere.txt does not exist" in refusal("lab nowhere.txt")
    assert "kenlm is a folder" in refusal("lab kenlm")
    assert "cannot decode" in refusal("lab pets.txt --encoding rot13")


def test_another_encoding_and_several_sources():
    write("a.txt", "the café".encode("cp1252"))
    assert ng.read("a.txt", write("b.json", '[["it", "is"]]'), encoding="cp1252") == CLEAN


def test_characters_splits_words_that_came_tokenized_but_not_characters():
    assert ng.read(write("t.json", '[["ab", "c"]]'), tokenizer="characters") == [list("ab c")]
    assert ng.read(write("t.json", '[["a", "b"]]'), tokenizer="characters") == [["a", "b"]]


def test_queries_are_tokenized_like_the_corpus():
    write("t.json", '[["Mr.", "Lee"]]')
    assert report("score t.json --lower --sentence 'MR. LEE'")["probability"] == 1
    write("t.txt", "Hello,\nworld. Bye.")
    write("held.txt", "Hello, world.\nBye.")
    assert report("perplexity t.txt --input prose --test held.txt")["zeros"] == 0
