import pytest

import ngram_ref as ng


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("3.14, 1,000 well-known don't.", "3.14 , 1,000 well-known don't ."),
        ("don’t cafe\u0301", "don't café"),
        ("the\u00a0cat\t sat", "the cat sat"),
        ("यह हिंदी है।", "यह हिंदी है ।"),
        ("தமிழ் மொழி", "தமிழ் மொழி"),
        ("كَتَبَ؟", "كَتَبَ ؟"),
        ("«oui»。", "« oui » 。"),
        ("'tis a,b -- c", "' tis a , b -- c"),
        ("a <UNK>, <unk>", "a <unk> , <unk>"),
    ],
)
def test_words(text, tokens):
    assert ng.tokenize(text) == tokens.split()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ('She said, "I can\'t pay $3.50."', "She said , `` I ca n't pay $ 3.50 . ''"),
        ("Mr. Lee's dogs' bowls (two) cannot.", "Mr. Lee 's dogs ' bowls ( two ) can not ."),
        ("Wait... it's 3:30--gonna go?", "Wait ... it 's 3:30 -- gon na go ?"),
        ("a <UNK> b", "a <unk> b"),
        ('Owls hunt. "Dr. Lee hides." So.', "Owls hunt . `` Dr. Lee hides . '' So ."),
    ],
)
def test_treebank(text, tokens):
    assert ng.tokenize(text, "treebank") == tokens.split()


def test_the_other_tokenizers_and_switches():
    assert ng.tokenize("A dog, <UNK>", "whitespace") == ["A", "dog,", "<unk>"]
    assert ng.tokenize("ab  c", "characters") == ["a", "b", " ", "c"]
    assert ng.tokenize("A - b!", "characters", True, True) == ["a", " ", "b"]
    assert ng.tokenize("It's $3, OK?", lower=True, no_punctuation=True) == ["it's", "3", "ok"]


def test_emoji_do_not_depend_on_pythons_unicode():
    norway, pink_heart = "\U0001f1f3\U0001f1f4", "\U0001fa77"
    wales = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    tokens = ["a", pink_heart, norway, norway, wales]
    assert ng.tokenize("".join(tokens)) == tokens
    assert ng.tokenize("".join(tokens), no_punctuation=True) == ["a"]


def test_a_typed_dash_is_one_token_and_a_soft_hyphen_is_nothing():
    assert ng.tokenize("go--now --- well-known") == ["go", "--", "now", "---", "well-known"]
    for tokenizer in ("words", "treebank", "whitespace"):
        assert ng.tokenize("infor\u00admation \u00ad", tokenizer) == ["information"]
