import json
from fractions import Fraction
from pathlib import Path

import pytest

import ngram_ref as ng

from support import PETS, output


def test_a_command_is_one_call():
    result = ng.run("table", Path("pets.txt"), smoothing="add-one", words=["the", "cat"], order=2)
    assert result["rows"][1]["probability"] == Fraction(4, 14)
    line = "table pets.txt --smoothing add-one --words the cat --order 2"
    for format in ("text", "yaml"):
        assert result.render(format) == output(line, "--format", format)


def test_sentences_and_conventions_as_objects():
    conventions = ng.Conventions(per="words")
    result = ng.run("perplexity", PETS, test=iter(PETS), conventions=conventions)
    assert result["perplexity"] == ng.train(PETS, conventions=conventions).perplexity(PETS)


def test_a_report_has_the_fields_of_its_json():
    result = ng.run("prob", "pets.txt", word="cat", after="the")
    assert result["signature"] == json.loads(result.render("json"))["signature"] == "standard"


def test_each_interface_spells_a_remedy_in_its_own_way():
    assert "Use --top all for the rest." in output("count pets.txt --top 1")
    assert 'Use `top="all"` for the rest.' in ng.run("count", "pets.txt", top=1).render()


def test_files_are_written_and_checked():
    ng.run("lab", output="lab.yaml")
    assert ng.run("check", "lab.yaml").status == 0


@pytest.mark.parametrize("options", [{"oder": 2}, {"only": "x"}, {"after": ["This", "is"]}])
def test_bad_options(options):
    with pytest.raises(ng.NgramError):
        ng.run("lab", **options)
