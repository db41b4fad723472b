import pytest
import yaml

import ngram_ref as ng

from support import output, read, refusal, report, write

LINE = "classify china.txt no.txt --order 1 --smoothing add-one --end 0 --markers none"


@pytest.fixture(autouse=True)
def _example_13_1(_scratch_folder):
    """Manning, Raghavan and Schütze, Introduction to Information Retrieval."""
    write("china.txt", "Chinese Beijing Chinese\nChinese Chinese Shanghai\nChinese Macao\n")
    (
        write("no.txt", "Tokyo Japan Chinese\n"),
        write("d.txt", "Chinese Chinese Chinese Tokyo Japan\n"),
    )


@pytest.mark.parametrize("prior", ["size", "3/4,1/4"])
def test_the_books_posterior(prior):
    china, other = 3 / 4 * (3 / 7) ** 3 / 14**2, 1 / 4 * (2 / 9) ** 5
    found = report(f"{LINE} --test d.txt --explain --prior {prior}")
    assert found["items"][0]["posteriors"]["china"] == pytest.approx(china / (china + other))
    assert found["working"][-2]["value"] == found["items"][0]["posteriors"]["china"]
    assert "accuracy" not in found


def test_true_classes_come_from_names_or_folders():
    write("china.test.txt", "Beijing Chinese\nTokyo Japan\n"), write("no/1.txt", "Japan\n")
    found = yaml.safe_load(output(f"{LINE} --test china.test.txt no/1.txt --format yaml"))
    assert found["accuracy_exact"] == "2/3"
    assert found["confusion"] == {"china": {"china": 1, "no": 1}, "no": {"china": 0, "no": 1}}


def test_a_long_file_does_not_underflow():
    write("long.txt", read("d.txt") * 2000)
    (item,) = report(f"{LINE} --test long.txt --each file")["items"]
    (short,) = report(f"{LINE} --test d.txt")["items"]
    assert item["log10"]["no"] == pytest.approx(2000 * short["log10"]["no"])
    assert (item["class"], item["posteriors"]["no"]) == ("no", 1)
    lines = report(f"{LINE} --test long.txt")["items"]
    assert lines[-1]["posteriors"] == pytest.approx(short["posteriors"])


def test_rare_words_are_counted_over_all_classes():
    classes = {"a": [["x", "y"]], "b": [["x", "z"]]}
    found = ng.run("classify", classes, test=[["x"]], order=1, smoothing="add-one", min_count=2)
    assert (found["classes"], found.signature[-3:]) == (["a", "b"], "V=3")


def test_an_item_that_no_class_can_produce():
    assert report("classify china.txt no.txt --test d.txt")["items"][0]["class"] is None


def test_a_wrong_posterior_is_explained():
    diagnosis = report(f"{LINE} --test d.txt --prior size --got 0.42565")["diagnosis"]
    assert "priors" in diagnosis["matches"][0]["explanation"]


FILMS = {
    "good/1.txt": "fine fun film",
    "good/more/2.txt": "fun fun plot",
    "bad/3.txt": "dull slow film",
    "bad/4.txt": "dull plot",
    "bad/.DS_Store": "fun fun fun",
    "test/good/5.txt": "fun film",
}
NAIVE_BAYES = "--order 1 --smoothing add-one --end 0 --markers none --test test"


def test_a_folder_is_one_class():
    for name, text in FILMS.items():
        write(name, text)
    found = report(f"classify good bad/ {NAIVE_BAYES}")
    assert (found["classes"], found["accuracy"]) == (["good", "bad"], 1)
    # 4/12 × 2/12 against 1/11 × 2/11
    assert found["items"][0]["posteriors_exact"]["good"] == "121/157"
    assert "name the folders" in refusal(f"classify good/1.txt 'bad/*.txt' {NAIVE_BAYES}")
    assert "would replace" in refusal(f"classify good bad {NAIVE_BAYES} --output bad/3.txt")
