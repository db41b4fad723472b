import random

import pytest

import ngram_ref as ng

from support import refusal, report, write

NEWS = "Mr. Lee 's dog left the U.S. , did n't it ?\nNo , it said no .\nSee no. 5 , no ?\n"


@pytest.mark.parametrize(
    "text",
    [
        NEWS,
        " mr. <unk> is chairman of <unk> n.v. the group\n it 's N years at acme inc. now\n",
        " = Owls = \n The barn @-@ owl , 0 @.@ 5 kg , hunts . \n",
        "Owls/NNS hunt/VBP ./.\nMice/NNS hide/VBP\n",
        "owls_NNS hunt_VBP ._.\n",
        "`` I don't know , '' said Dr. Lee's aunt .\n",
        "Das ist z.B. ein Satz , oder ?\n",
    ],
)
def test_tokenized_text_keeps_its_tokens(text):
    tokens = [line.split() for line in text.splitlines()]
    found = report("tokenize", write("t.txt", text))
    assert found == {"signature": "unpadded; tokenizer=whitespace", "sentences": tokens}
    assert ng.read("t.txt") == tokens != ng.read("t.txt", tokenizer="words")


@pytest.mark.parametrize(
    "text",
    [
        "Owls hunt, mice hide.\nFoxes wait , and watch.\n",
        "Bonjour ! Ça va ? Très bien ! Et toi ? Moi : oui ; merci.\n",
        "Wait . . . what . . . no.\n",
        "Ask him/her and/or them.\n",
        "Who , me? Never! (Not now)\n",
        "The <unk> sat.\n",
        "the cat sat .\nthe dog , too .\n",
    ],
)
def test_other_text_is_split_and_its_signature_is_plain(text):
    found = report("tokenize", write("t.txt", text))
    assert found == {"signature": "unpadded", "sentences": ng.read("t.txt", tokenizer="words")}


@pytest.mark.parametrize(
    ("query", "tokens"),
    [
        ("Mr. Lee's dog left.", "Mr. Lee 's dog left ."),
        ("Mr. Lee 's dog left .", "Mr. Lee 's dog left ."),
        ("(The U.K., didn't it?)", "( The U.K. , did n't it ? )"),
        ("See no. 5, it said no.", "See no. 5 , it said no ."),
    ],
)
def test_queries_and_plain_held_out_text_are_split_to_match(query, tokens):
    factors = report("score", write("t.txt", NEWS), "--sentence", query)["factors"]
    assert [factor["ngram"][-1] for factor in factors] == [*tokens.split(), "</s>"]
    assert report("perplexity t.txt --test", write("q.txt", query))["events"] == len(factors)


def test_a_word_that_would_be_split():
    write("t.txt", "The U.K. team left.")
    assert '"U", ".", "K", "."' in refusal("prob t.txt --word U.K.")
    assert "--tokenizer" in refusal("table t.txt --words The U.K.")
    assert report("prob t.txt --word U.K. --after The --tokenizer whitespace")["probability"] == 1


LINES = [
    *NEWS.splitlines(),
    "He left .",
    "a <unk> ran",
    "Owls/NNS hunt/VBP ./.",
    "the U.S. team won",
    "the cat sat",
    "and/or",
    "It rained.",
    "They ran, and hid",
    "Foxes wait , and watch.",
    "<s> I saw a cat.</s>",
    "राम घर गया।",
    "हाँ , ठीक है ।",
    "don't go",
    "",
]


def tokens_of(lines, **options):
    """Each line's tokens, or None if the text is refused as ambiguous."""
    try:
        return ng.read(write("t.txt", "\n".join(["start", *lines])), **options)[1:]
    except ng.NgramError as error:
        message = str(error)
    assert 'tokenizer="whitespace"' in message
    assert 'tokenizer="words"' in message
    return None


@pytest.mark.parametrize("like", [None, "news.txt"])
@pytest.mark.parametrize("seed", range(25))
def test_adding_a_line_never_changes_the_others_in_silence(seed, like):
    write("news.txt", NEWS)
    rng = random.Random(seed)
    kinds = rng.sample(LINES[:-1], rng.randint(2, 5))
    lines, before = [], []
    for _ in range(25):
        place = rng.randint(0, len(lines))
        lines.insert(place, rng.choice(kinds))
        after = tokens_of(lines, like=like)
        if before is not None and after is not None:
            assert after[:place] + after[place + 1 :] == before, lines
        before = after


@pytest.mark.parametrize(
    "plain",
    [
        "राम घर गया।",
        "هل أنت بخير؟",
        "我们喜欢茶。",
        "he left. then she did",
        "<s> I saw a cat. </s>",
        "<s>I saw a cat.</s>",
        "Note: it rained",
    ],
)
def test_touching_punctuation_is_evidence_anywhere(plain):
    lines = [plain] * 5 + ["the U.S. team , too ."]
    assert tokens_of(lines) == tokens_of(lines, tokenizer="words")


def test_the_stop_of_an_abbreviation_is_no_evidence():
    lines = ["he works at acme inc.", "it 's in the u.s.", "mr. lee did n't go", "see vol. IV"]
    assert tokens_of(lines) == [line.split() for line in lines]


def test_evidence_counts_however_far_down_it_stands():
    lines = ["The U.S. team won , too ."] * 5000 + ["It rained, so we left."] * 10_000
    assert tokens_of(lines)[0][1:3] == ["U", "."]


def test_a_close_vote_quotes_a_line_of_each_kind():
    write("a.txt", "the cat sat\nIt rained.\n")
    message = refusal("count a.txt", write("b.txt", "Mr. Lee 's dog left .\n"))
    assert 'b.txt, line 1, "Mr. Lee \'s dog left ." looks tokenized' in message
    assert 'a.txt, line 2, "It rained." does not' in message
    assert "--tokenizer whitespace" in message
    assert "--tokenizer words" in message


def test_all_files_and_all_classes_are_split_in_one_way():
    write("news.txt", NEWS * 2)
    write("plain.txt", "It rained.\n")
    assert "cannot tell" in refusal("tokenize news.txt plain.txt")
    write("plain.txt", "It is , too .\nIt rained.\n")
    found = report("tokenize news.txt plain.txt")
    assert found["signature"] == "unpadded; tokenizer=whitespace"
    assert found["sentences"][-1] == ng.read("news.txt", "plain.txt")[-1] == ["It", "rained."]
    write("plain.txt", "It rained.\n" * 12)
    assert report("tokenize news.txt plain.txt")["sentences"][0][:2] == ["Mr", "."]
    words = report("count news.txt plain.txt")["types"]
    signature = report("classify news.txt plain.txt --test pets.txt --smoothing add-one")
    assert signature["signature"] == f"standard; smoothing=add-one; V={words + 2}"


@pytest.mark.parametrize("options", ["", "--tokenizer treebank"])
def test_a_context_that_the_corpus_has_is_not_split(options):
    write("t.txt", "See Mr. Lee , please .\nMr , that is .\nMr Ray came .\n")
    assert report(f"prob t.txt --word Lee --after Mr. {options}")["probability"] == 1
    assert report(f"lab t.txt --after 'See Mr.' {options}")["next"]["context"] == ["See", "Mr."]
    assert report(f"lab t.txt --ngram 'See Mr.' {options}")["compare"]["count"] == 1


@pytest.mark.parametrize("test", ["Mr. Lee's dog left the U.S., no?\n", "the U.K. dog\n", NEWS])
def test_python_reads_held_out_text_as_the_command_does(test):
    write("t.txt", NEWS)
    command = report("perplexity t.txt --smoothing add-one --test", write("test.txt", test))
    model = ng.train(ng.read("t.txt"), smoothing="add-one")
    assert model.perplexity(ng.read("test.txt", like="t.txt")) == command["perplexity"]
