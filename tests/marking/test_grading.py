from fractions import Fraction

import pytest

import ngram_ref as ng
from ngram_ref.explaining.causes import Cause
from ngram_ref.marking.answers import Answer, Tolerance
from ngram_ref.marking.marker import Marker
from ngram_ref.questions.question import Part

from support import cli, output, read, refusal, report, write, write_odd_corpus

TABLE = "table cat.txt --smoothing add-one --words a cat"
RIGHT = "ngram,probability\na a,1/11\na cat,0.273\ncat a,9.1%\ncat cat,0.091\n"


def tally(line, sheet):
    grade = report(line, "--answers", write("answers.csv", sheet))["grade"]
    return grade["correct"], grade["wrong"], grade["missing"]


@pytest.mark.parametrize(
    "line",
    [
        "lab",
        "lab odd.json --only add-one",
        "table odd.json",
        "table sam.txt --tokenizer characters",
    ],
)
def test_the_key_is_all_right_and_the_worksheet_all_missing(line):
    write_odd_corpus()
    cells, *faults = tally(line, output(f"{line} --format csv"))
    assert cells > 0
    assert faults == [0, 0]
    assert tally(line, output(f"{line} --format csv --blank")) == (0, 0, cells)


@pytest.mark.parametrize("format", ["text", "json", "csv", "html", "latex"])
@pytest.mark.parametrize("line", ["lab", TABLE])
def test_a_worksheet_gives_nothing_away(line, format):
    text = output(f"{line} --blank --format {format}")
    for giveaway in ("3/15", "3/11", "frac{3}", "0.2", "increased", "reconstituted", "<svg"):
        assert giveaway not in text


@pytest.mark.parametrize(
    "sheet",
    [
        "\ufeffHomework 2;\r\n;\r\nN-gram;Probability\r\n"
        + RIGHT.partition("\n")[2].replace(",", ";").replace(".", ","),
        "Name,Sam\n" + RIGHT.replace(",", "\t").replace(" ", "  "),
        RIGHT.replace("1/11", "1/11,I am sure").replace("0.273", "0,273"),
        RIGHT.replace("probability", "Answer"),
        RIGHT.partition("\n")[2].replace(" ", ","),
        "ngram,probability\nP(a|a),1/11\nP(cat | a),3/11\nP(a|cat),1/11\nP(cat|cat),1/11\n",
        "Counts\n,a,cat\na,0,2\ncat,0,0\n\nP(column | row)\n,a,cat\na,1/11,3/11\ncat,1/11,1/11\n",
        "probability,ngram\n'1/11,cat cat\n1/11,cat a\n3/11,a cat\n1/11,a a\n,,\n",
    ],
)
def test_as_students_save_it(sheet):
    assert tally(TABLE, sheet) == (4, 0, 0)


def test_faults_are_counted_and_listed():
    sheet = RIGHT.replace("1/11", "0.5").replace("cat a,", "cat b,")
    assert tally(TABLE, sheet) == (2, 1, 1)
    done = cli(f"{TABLE} --answers answers.csv")
    assert done.status == 1
    assert 'not graded: "cat b"' in done.out


@pytest.mark.parametrize(
    ("cell", "feedback"),
    [
        ("11-Jan", "is a date"),
        ("01/11/27", "is a date"),
        ("#DIV/0!", "not a number"),
        ("-1", "negative"),
    ],
)
def test_a_bad_cell_costs_only_itself_and_says_why(cell, feedback):
    assert tally(TABLE, RIGHT.replace("1/11", cell)) == (3, 1, 0)
    assert feedback in cli(f"{TABLE} --answers answers.csv").out


@pytest.mark.parametrize("cell", ["?", "-", "N/A", "—", "??"])
def test_a_cell_that_was_not_answered(cell):
    assert tally(TABLE, RIGHT.replace("1/11", cell)) == (3, 0, 1)


def test_a_repeated_row_must_be_right_both_times():
    assert tally(TABLE, RIGHT + "a a,0.091\n") == (4, 0, 0)
    assert tally(TABLE, RIGHT + "a a,0.5\n") == (3, 1, 0)


def test_a_sheet_that_cannot_be_read_at_all():
    assert "no header" in refusal(TABLE, "--answers", write("a.csv", "my answers\n1,2\n"))
    message = refusal(TABLE, "--encoding", "cp1252", "--answers", write("a.csv", b"caf\xe9"))
    assert ("CSV UTF-8" in message, "--encoding" in message) == (True, False)


def test_a_tolerance_is_used_and_stated():
    assert tally(f"{TABLE} --tolerance 2%", RIGHT.replace("1/11", "0.09")) == (4, 0, 0)
    assert "within 2% of" in output(f"{TABLE} --tolerance 2% --blank")


def test_one_convention_explains_a_sheet():
    write("a.csv", output(f"{TABLE} --markers none --format csv"))
    (cause,) = report(f"{TABLE} --answers a.csv")["grade"]["explained_by"]
    assert cause["flags"] == ["--markers", "none"]
    write("a.csv", "ngram,add_one\nThis,5/16\nlab,2/16\n")
    assert "left V out" in cli("lab --answers a.csv").out


def test_a_class_gets_a_line_each_and_one_bad_file_stops_nothing():
    sheets = {"a.csv": RIGHT, "b.csv": b"\xff", "c.csv": RIGHT.replace("1/11", "1")}
    done = cli(f"{TABLE} --answers", *[write(f"class/{n}", text) for n, text in sheets.items()])
    lines = [line.split() for line in done.out.splitlines()[-3:]]
    assert lines == [["a.csv", "4", "0", "0"], ["b.csv", "unreadable"], ["c.csv", "3", "1", "0"]]
    assert done.status == 2
    assert "b.csv" in done.err


def test_the_cause_of_most_wrong_cells_is_named_and_the_rest_are_listed():
    sheet = write("a.csv", "ngram,probability\na a,1/9\na cat,3/9\ncat a,0.77\ncat cat,0.111\n")
    found = report(TABLE, "--answers", sheet)["grade"]
    assert (found["explained_by"][0]["flags"], found["unexplained"]) == (
        ["--markers", "none"],
        [["cat", "a"]],
    )
    assert 'That leaves "cat a"' in cli(TABLE, "--answers", sheet).out


class OneSlip:
    """A question whose one slip gives 11/13 of each answer."""

    def slips(self, parts):
        return [Cause("A slip.", [part.answer * Fraction(11, 13) for part in parts])]

    def alternatives(self):
        return []


def found(written):
    """The key is 1/11, 2/11 and so on. The one slip gives 1/13, 2/13 and so on."""
    parts = [Part(str(n), Fraction(n, 11)) for n in range(1, len(written) + 1)]
    marks, _ = Marker(OneSlip(), parts, Tolerance()).mark([[each] for each in written])
    return [mark.feedback for mark in marks]


@pytest.mark.parametrize(
    ("written", "explained"),
    [
        ("1/13 2/13 1/2", 2),  # most of the wrong ones
        ("1/13 1/2", 0),  # half, of too few
        ("1/13 2/13 1/2 1/2", 2),  # half, of enough
        ("1/13 2/13 1/2 1/2 1/2", 0),
        ("1/13 2/13 3/11", 2),  # one right cell tells against it
        ("1/13 2/13 3/11 4/11", 0),  # as many against it as for it
    ],
)
def test_how_many_cells_a_cause_must_explain(written, explained):
    assert found(written.split()).count("A slip.") == explained


def test_a_cell_whose_digits_were_cut_off():
    assert found(["0.090", "0.181"])[-1].startswith("You cut off the digits.")


def test_one_wrong_sheet_in_a_class_is_enough_for_status_1():
    write("c.txt", "a"), write("wrong.csv", "ngram,probability\n<s> a,0\na </s>,1")
    write("right.csv", "ngram,probability\n<s> a,1\na </s>,1"), write("also.csv", read("right.csv"))
    assert ng.run("table", "c.txt", answers=["wrong.csv", "right.csv"]).status == 1
    assert ng.run("table", "c.txt", answers=["also.csv", "right.csv"]).status == 0


@pytest.mark.parametrize(
    ("text", "value", "is_right"),
    [
        ("3/11 (I think)", Fraction(3, 11), True),
        ("(2/3)^2", Fraction(4, 9) + Fraction(1, 10**9), False),  # a whole power stays exact
        ("-1.23...", -1.2391, True),
        ("-1.24...", -1.2309, False),
    ],
)
def test_corners_of_written_answers(text, value, is_right):
    assert Answer.parse(text).agrees(value) == is_right
