import pytest

from support import cli, output, read, refusal, report, write

AABB = "score t.csv --input probs --tokenizer characters --sentence aabb"
EXCERPT = "restaurants.csv --input counts"
PET_COUNTS = ",a,b,</s>\n<s>,2,1,\na,1,2,1\nb,1,,2\n"  # of "a a b", "a b", "b a"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: "\ufeffModel one\r\n,,,\r\n" + text.replace("\n", ",,\r\n"),
        lambda text: text.replace(",", " , ").replace("</s>", "</S>"),
        lambda text: text.replace(",0\n", ",\n").replace("0.2", "1/5").replace("0.7", "70%"),
        lambda text: "context" + text,
    ],
)
def test_as_spreadsheets_save_it(saved):
    write("t.csv", saved(read("first.csv")))
    assert report(AABB)["probability_exact"] == "49/10000"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("a,0.7", "a,0.5", 'row "a", sums to 0.8'),
        ("a,0.7", "a,-0.7", "negative"),
        ("a,0.7", "a,x", 'column "a"'),
        ("a,0.7", "a,7-Oct", "date"),
        ("\nb,", "\na,", "repeats an earlier row"),
        (",a,b", ",a,a", "repeats an earlier column"),
    ],
)
def test_faults_name_their_cell(old, new, message):
    write("t.csv", read("first.csv").replace(old, new))
    assert message in refusal(AABB)


@pytest.mark.parametrize("smoothing", ["mle", "add-one", "witten-bell", "kneser-ney", "katz"])
def test_whole_counts_give_the_model_of_their_text(smoothing):
    write("t.csv", PET_COUNTS)
    write("t.txt", "a a b\na b\nb a\n")
    options = f"--smoothing {smoothing} --words '<s>' a b '</s>'"
    from_table = report(f"table t.csv --input counts {options}")
    assert from_table["rows"] == report(f"table t.txt {options}")["rows"]


def test_jurafsky_and_martins_restaurant_counts():
    rows = report(f"table {EXCERPT} --smoothing add-one --vocab-size 1446 --words i want")["rows"]
    assert (rows[1]["probability_exact"], round(rows[1]["reconstituted"])) == ("828/3979", 527)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"prob {EXCERPT} --word i --after i --smoothing add-one", "--vocab-size"),
        (f"prob {EXCERPT} --word i --after i --smoothing katz", "lower orders"),
        (f"prob {EXCERPT} --word food --after i", "food"),
        (f"predict {EXCERPT} --after i", "excerpt"),
        ("table first.csv --input probs --smoothing add-one", "--smoothing does not apply"),
        ("predict first.csv --input probs", "--after"),
        ("table first.csv second.csv --input probs", "only source"),
        ("score first.csv second.csv --input probs --sentence a --prior 0.5,0.6", "sum"),
        ("score first.csv --input probs --sentence a --prior 1", "mixture"),
    ],
)
def test_what_a_table_cannot_tell_is_refused(line, message):
    assert message in refusal(line)


def test_a_table_that_lost_its_contexts():
    write("t.csv", "a,b,</s>\n2,1,0\n1,2,1\n")
    assert "numbers in its first column" in refusal("table t.csv --input counts")


def test_counts_without_sentence_ends_cannot_tell_occurrences():
    write("t.csv", ",a,b\na,1,2\nb,1,0\n")
    assert "no </s> column" in refusal("table t.csv --input counts --denominator occurrences")


def test_a_total_below_its_row():
    write("t.csv", read("restaurants.csv").replace("2533", "25"))
    assert 'row "i", sums to 841' in refusal("table t.csv --input counts")


def test_unequal_priors():
    line = "score first.csv second.csv --input probs --sentence 'a a b b' --prior 0.2,0.8"
    assert report(line)["probability_exact"] == "21/10000"


@pytest.mark.parametrize(
    "text",
    [
        "green tea\t30\ngreen hill\t10\nblack tea\t5\n",
        "green tea 30\ngreen hill 10\nblack tea 5\n",
        "30,green tea\n10,green hill\n5,black tea\n",
        "green,tea,30\ngreen,hill,10\nblack,7,5\n",
        "Bigrams\n\nFirst;Second;Seen\ngreen;tea;30\ngreen;hill;10\n",
        "bigram,Freq\n\"('green', 'tea')\",30\n\"('green', 'hill')\",10\n",
        ",w1,w2,count\n0,green,tea,30\n1,green,hill,10\n",
        "w1,w2,count,Source\ngreen,tea,30,book\ngreen,hill,10,web\n",
        "green,40\ngreen tea,30\n",
        ",tea,hill,Row total\ngreen,30,10,40\nblack,5,0,5\n",
        ",N,tea,hill\ngreen,40,30,10\nblack,5,5,0\n",
        ",tea,hill,All\ngreen,30,10,40\nblack,5,1,6\nAll,35,11,46\n",
    ],
)
def test_lists_and_sums(text):
    line = f"prob {write('t.csv', text)} --input counts --word tea --after green"
    assert report(line)["probability_exact"] == "30/40"


@pytest.mark.parametrize(
    "text",
    [
        ",tea,Gesamt,hill\ngreen,30,40,10\nblack,5,6,1\n",
        ",tea,hill\ngreen,30,10\nboth,35,11\nblack,5,1\n",
        ",tea,hill,Row total\ngreen,30,10,99\nblack,5,1,7\n",
    ],
)
def test_what_may_be_a_sum_or_a_word_is_refused(text):
    assert " sum" in refusal(f"table {write('t.csv', text)} --input counts")


def test_a_word_with_a_row_of_its_own_is_no_sum():
    write("t.csv", ",a,b,c\na,1,1,2\nb,0,1,1\nc,2,0,2\n")
    assert report("prob t.csv --input counts --word c --after a")["probability"] == 0.5


def test_a_list_of_probabilities_and_a_column_of_ones():
    for text in ("P(tea|green),75%\nP(hill|green),1/4", ",tea,hill,Σ\ngreen,.75,.25,1\nb,0,1,1"):
        line = f"prob {write('t.csv', text)} --input probs --word tea --after green"
        assert report(line)["probability"] == 0.75


@pytest.mark.parametrize("order", [1, 2, 3])
def test_our_own_csv_reads_back(order):
    rows = report(f"table pets.txt --order {order}")["rows"]
    output(f"table pets.txt --order {order} --output t.csv")
    assert report("table t.csv --input counts")["rows"] == rows
    given = report("table t.csv --input probs")["rows"]
    assert [row["probability"] for row in given] == [row["probability"] for row in rows]
    output("count pets.txt --order 3 --output t.csv")
    unpadded = report(f"table pets.txt --order {order} --start 0 --end 0")["rows"]
    assert report(f"table t.csv --input counts --order {order}")["rows"] == unpadded
    output("count pets.txt --top 2 --output t.csv")
    assert "--top all" in refusal("table t.csv --input counts")


def test_a_list_with_one_longer_ngram_loses_no_rows_in_silence():
    write("t.csv", "green tea,30\ngreen hill,10\nnew york city,5\n")
    assert '"new york"' in refusal("table t.csv --input counts")


@pytest.mark.parametrize(("cell", "accepted"), [("0.72", True), ("0.721", False), ("0.679", False)])
def test_a_row_may_miss_one_by_two_hundredths(cell, accepted):
    write("t.csv", read("first.csv").replace("a,0.7", f"a,{cell}"))
    assert (cli(AABB).status == 0) == accepted


@pytest.mark.parametrize(
    "first",
    ["green tea,30,check", ",green tea,30", "green tea,30?", "green tea,11-Mar", "green tea,1,000"],
)
def test_a_faulty_first_row_of_a_list_is_no_header(first):
    write("t.csv", f"{first}\ngreen hill,10\nblack tea,5\n")
    assert "line 1" in refusal("table t.csv --input counts")


@pytest.mark.parametrize("first", ["green tea", "green tea 30", "red jam;30"])
def test_a_faulty_first_row_of_a_list_is_no_title(first):
    write("t.csv", f"{first}\ngreen hill,10\nblack tea,5\n")
    assert "line 1" in refusal("table t.csv --input counts")


@pytest.mark.parametrize(
    "text",
    [
        "Table 1\ntea,30\nhill,10\n",
        "word,count,checked\ntea,30\nhill,10\n",
        "Total,40\ntea,30\nhill,10\n",
        "tea,30\nhill,10\nTotal,40\n",
        "tea,30\nhill,9\ntotal,1\n",
        "tea 30\nhill 6\n, 4\n",
        "Counts, by hand\ntea 30\nhill 10\n",
    ],
)
def test_one_more_row_or_cell_leaves_a_list_as_it_was(text):
    line = f"prob {write('t.csv', text)} --input counts --word tea"
    assert report(line)["probability_exact"] == "30/40"


def test_a_stray_separator_after_a_conditional():
    write("t.csv", "P(tea|green),0.75\nP(hill|green),0.25\nP(tea|black),,1\n")
    assert report("prob t.csv --input probs --word tea --after black")["probability"] == 1


def test_a_count_that_its_comma_cuts_in_two():
    write("t.csv", "word,count\ntea,1,200\nhill,10\n")
    assert 'line 2, has more cells than the header, so "1,200"' in refusal(
        "table t.csv --input counts"
    )


@pytest.mark.parametrize("row", ["a;1;2;1", "a;1,2,1", '"a,1,2,1', '",1,2,1'])
def test_a_rows_numbers_do_not_become_its_context(row):
    write("t.csv", PET_COUNTS.replace("a,1,2,1", row))
    assert "several cells in one" in refusal("table t.csv --input counts")


@pytest.mark.parametrize(
    "text",
    [
        ",tea,hill,All\ngreen,31,10,40\nblack,5,1,6\nAll,35,11,46\n",
        ",N,tea,hill\ngreen,40,31,10\nblack,6,5,1\n",
        ",tea,hill,Total,jam\ngreen,30,10,40,2\nblack,5,1,6,\n",
        ",tea,hill\ngreen,30,10\nblack,5,1\nTotal,35,11\nred,1,1\n",
        ",tea,hill,Total\ngreen,30,10,40\nblack,5,1,6\nTotal,35,11,46\nred,1,1,2\n",
        "tea,30\nhill,10\nTotal,40\njam,5\n",
        "tea,31\nhill,10\nTotal,40\n",
    ],
)
def test_an_outdated_sum_does_not_become_a_word(text):
    assert "remove a total" in refusal(f"table {write('t.csv', text)} --input counts")


def test_the_letter_n_may_happen_to_be_a_sum_in_some_rows():
    write("t.csv", ",a,b,n\na,1,1,2\nb,3,1,1\nn,2,,\n")
    assert report("prob t.csv --input counts --word n --after a")["probability"] == 0.5


def test_a_total_below_a_list_of_bigrams_is_named():
    write("t.csv", "green tea,30\ngreen hill,10\nTotal,40\n")
    assert '"Total"' in refusal("table t.csv --input counts")
