import pytest

import ngram_ref as ng


@pytest.mark.parametrize(
    "text",
    [
        "Dr. Lee paid 3.14 for tea.|Was it good?|Yes!",
        "Use one, e.g. this.|The U.S. Army did.",
        "He lives in the U.S.|She does not.",
        '"Why?" she asked.|"Because."|He left.',
        "J. R. Smith wrote it.|See p. 4 and No. 7.",
        "Owls hunt.[3]|Hawks do.[4][a]|Bats too.²|So do we.",
        "»Es schneit.«|„Ja.“|‹Non.›|Dann ging sie.",
        "it rained.|we stayed in.",
        "यह है।|वह है।",
        "كيف؟|نعم.",
    ],
)
def test_where_sentences_end(text):
    assert ng.split_sentences(text.replace("|", " ")) == text.split("|")


def test_a_line_end_is_a_space_and_a_blank_line_an_end():
    assert ng.split_sentences("A title\r\n \r\nIt is\r\nwrapped.") == ["A title", "It is wrapped."]


def test_wide_stops_need_no_space():
    assert ng.split_sentences("你好。再见！") == ["你好。", "再见！"]


@pytest.mark.parametrize("place", ["vol. IV", "tab. 3", "sec. II", "vol. I", "p. xii", "fig. A2"])
def test_a_reference_ends_no_sentence(place):
    assert len(ng.split_sentences(f"It is in {place} of the set. It is long.")) == 2


@pytest.mark.parametrize("text", ["He said no. I left.", "Wait a sec. I'm here.", "No. Live on."])
def test_the_same_words_may_end_one(text):
    assert len(ng.split_sentences(text)) == 2
