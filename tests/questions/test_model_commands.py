import pytest

from support import output, refusal, report, write


def test_count_sizes_and_top():
    counted = report("count pets.txt --top 2")
    assert [counted[name] for name in ("sentences", "tokens", "types")] == [5, 17, 8]
    assert [row["ngram"] for row in counted["orders"][0]["rows"]] == [["the"], ["cat"]]
    assert len(report("count pets.txt --top all")["orders"][1]["rows"]) == 9


def test_good_turing_by_hand():
    table = report("count pets.txt --order 1 --good-turing")["good_turing"]
    assert table["unseen_exact"] == "3/17"
    assert [row["adjusted_exact"] for row in table["rows"]] == ["4/3", "3", "2", "0"]


def test_a_table_has_the_shorter_contexts_that_open_a_sentence():
    rows = {" ".join(r["ngram"]): r for r in report("table pets.txt --order 3")["rows"]}
    assert rows["<s> the"]["probability_exact"] == "4/5"
    assert rows["<s> the cat"]["reconstituted"] == rows["<s> the cat"]["count"] == 3


def test_a_table_of_words_has_the_unseen_pairs():
    rows = report("table pets.txt --smoothing add-one --words the cat")["rows"]
    assert [row["probability_exact"] for row in rows] == ["1/14", "4/14", "1/13", "1/13"]


def test_a_table_past_the_limit():
    assert "5,000,000" in refusal("table pets.txt --order 12 --words a b c d")


def test_a_zero_names_its_factors_and_its_unseen_context():
    text = output("score pets.txt --sentence 'the yak sat'")
    assert "0 because of P(yak | the), P(sat | yak)" in text
    assert 'Never seen as a context: "yak"' in text
    assert 'read as <unk>: "yak"' in text


def test_infinite_perplexity_names_the_first_zero():
    found = report("perplexity pets.txt --test pets-test.txt")
    assert (found["perplexity"], found["zeros"], found["first_zero"]) == ("inf", 2, ["the", "fox"])


def test_predict_says_when_the_cut_is_in_a_tie():
    assert report("predict pets.txt --after dog --top 1")["cut_in_tie"]
    assert not report("predict pets.txt --after the --top 1")["cut_in_tie"]


def test_generate():
    assert report("generate pets.txt --greedy")["words"] == ["the", "cat", "sat", "</s>"]
    assert "no word can follow" in output("generate pets.txt --after yak")


def test_scores_are_labelled_and_have_no_perplexity():
    assert "S(cat) = " in output("prob pets.txt --word cat --smoothing stupid-backoff")
    assert "scores" in refusal("perplexity pets.txt --test pets.txt --smoothing stupid-backoff")


@pytest.mark.parametrize("word", ["-LRB-", "--", "-", "-h2", "a=b"])
def test_a_word_may_look_like_an_option(word):
    write("t.txt", f"a {word}")
    line = "prob t.txt --tokenizer whitespace --after a"
    assert report(line, "--word", word) == report(line, f"--word={word}")
    assert report(line, "--word", word)["probability"] == 1


def test_a_word_is_one_token():
    assert "single tokens" in refusal("prob pets.txt --word 'the cat'")
    write("t.json", '[["New York", "is"]]')
    assert report("prob t.json --word 'New York' --after '<s>'")["probability"] == 1


def test_the_chain_rules_two_denominators():
    line = "score pets.txt --end 0 --chain-rule --sentence 'the cat sat down' --denominator"
    for denominator, last in [("continuations", "1/1"), ("occurrences", "1/2")]:
        factors = report(line, denominator)["chain_rule"]["factors"]
        assert [each["probability_exact"] for each in factors] == ["4/5", "3/4", "2/3", last]


def test_people_see_reconstituted_counts_and_transitions_only_where_they_help():
    line = "table cat.txt --smoothing add-one"
    assert ("Reconstituted" in output(line), "Reconstituted" in output(line, "--all")) == (
        False,
        True,
    )
    assert "transition" not in output("score cat.txt --sentence 'a cat a cat'")
