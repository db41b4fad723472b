import bz2
import gzip
import lzma

import pytest

import ngram_ref as ng

from support import output, refusal, report, write

CLEAN = [["the", "café"], ["it", "is"]]
ROWS = ["1\tthe", "2\tcafé", "2.1\tis", "", "1-2\tit's", "1\tit", "2\tis"]
CONLLU = "# text = the café\n" + "".join(row + "\t_" * 8 * bool(row) + "\n" for row in ROWS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.txt", "\ufeffthe café\r\n\r\nit is"),
        ("t.txt", "the\u00a0 cafe\u0301\t\r it is\r"),
        ("t.txt", "<s> the café </s>\n<S>it is</S>\n"),
        ("t.TXT.gz", gzip.compress("the café\nit is\n".encode(), mtime=0)),
        ("t.json", '\ufeff[["the", "café"], [], ["<s>", "it", "is", "</s>"]]'),
        ("t.bz2", bz2.compress("the café\nit is\n".encode())),
        ("t.conllu.xz", lzma.compress(CONLLU.encode())),
        ("t.txt", "the\tcafé\nit\tis\n"),
        ("t.txt", "<BOS> the café <EOS>\n<start>it is<Stop>\n"),
        ("t.json", '[["<START>", "the", "café", "<END>"], ["it", "is", "<eos>"]]'),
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
        ("t.txt.gz", gzip.compress(b"a b", mtime=0)[:-4], "gzip"),
        ("t.json", '["a b"]', "sentence 1"),
        ("t.json", '[["a", 1]]', "not text"),
        ("t.json", '[["a"],', "line 1"),
        pytest.param("t.json", "[" * 200_000 + "]" * 200_000, "tokens", id="deep"),
        ("t.py", "text = [[input()]]", "never run"),
        ("t.py", "text = [['a']]\ntext.append(['b'])", "line 2"),
        pytest.param("t.txt", "a" + "\u0301\u0323" * 9999, "accents", id="accents"),
        ("t.csv", "a,b", "--input"),
        ("t.xlsx", "PK", "save it as"),
        ("t.txt", b"%PDF-1.4 \xe9", "a document"),
        ("t.tar.gz", gzip.compress(b"a b", mtime=0), "an archive"),
        ("t.txt", "a b".encode("utf-16-le"), "NUL"),
        ("t.xz", lzma.compress(b"a b")[:-4], "whole"),
        ("t.txt", "<!DOCTYPE html>\n<p>a b", "web page"),
        ("t.txt", CONLLU, "--input conllu"),
        ("t.conllu", "the cat", "line 1"),
        ("t.txt", "pos\tgreat film\nneg\tdull\n", "label"),
        ("t.txt", "great film\tpos\n\ndull film\tneg\n", "label"),
        ("t.txt", "word\tcount\ntea\t30\nhill\t1\n", "--input counts"),
        ("t.txt", "<BOS> a <EOS> b <EOS>", "inside a sentence"),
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


def test_an_archive_is_no_matter_of_encoding():
    assert "cp1252" not in refusal("count", write("t.txt", gzip.compress(b"a b", mtime=0)))


def test_other_markers_in_queries_and_from_python():
    assert report("prob pets.txt --word '<EOS>' --after '<BOS> a dog ran'")["probability"] == 0.5
    model = ng.train([["<BOS>", "a", "<EOS>"]])
    assert model.vocabulary == ("</s>", "<unk>", "a")
    assert model.prob("a", ["<BOS>"]) == model.prob("<EOS>", ["a"]) == 1
    assert ng.read(write("t.txt", "the <end> tag")) == [["the", "<", "end", ">", "tag"]]


@pytest.mark.parametrize("option", ["--test", "--test cat.txt --smoothing add-k --tune"])
def test_several_held_out_files_are_never_trained_on(option):
    write("dev/a.txt", "the cat ran\n"), write("dev/b.txt", "a yak sat\n")
    write("both.txt", "the cat ran\na yak sat\n")
    line, flag = f"perplexity pets.txt --smoothing add-one {option}", option.split()[-1]
    for files in ("dev/a.txt dev/b.txt", f"dev/a.txt {flag} dev/b.txt", "dev/*.txt"):
        assert report(f"{line} {files}") == report(f"{line} both.txt")
    assert ng.read("dev/*.txt") == ng.read("both.txt")
    assert ng.run("perplexity", "pets.txt", test=["dev/a.txt", "dev/b.txt"])["events"] == 8
    assert "Put it first" in refusal("perplexity --test both.txt pets.txt")


def test_wrapped_prose_is_remarked_on():
    write("t.txt", "Owls hunt by night. Most of\nthem sleep by day, in\nold trees.\n")
    assert "--input prose" in output("count t.txt")
    assert "--input prose" not in output("count pets.txt") + output("count black-cat.txt")


@pytest.mark.parametrize("options", ["", "--input prose", "--tokenizer treebank"])
@pytest.mark.parametrize("line", ["<s> a b </s> <s> c </s>", "<BOS>a b<EOS><BOS>c<EOS>"])
def test_several_marked_sentences_on_a_line(line, options):
    assert report(f"tokenize {options}", write("t.txt", line))["sentences"] == [["a", "b"], ["c"]]


def test_a_title_does_not_hide_a_column_of_labels():
    write("t.txt", "My reviews\npos\tgreat film\nneg\tdull film\n")
    assert "parts a label from the words" in refusal("count t.txt")
