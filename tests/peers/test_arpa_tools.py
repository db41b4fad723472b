"""Other tools read our ARPA files, and we read theirs."""

import re
import subprocess

import pytest

import ngram_ref as ng

from support import read, write

ESTIMATORS = [
    "modified-kneser-ney",
    "kneser-ney",
    "absolute",
    "witten-bell",
    "katz",
    "interpolated",
]


@pytest.mark.kenlm
@pytest.mark.parametrize("order", [2, 3, 5])
@pytest.mark.parametrize("smoothing", ESTIMATORS)
@pytest.mark.parametrize("corpus", ["pets.txt", "kenlm/train.txt"])
def test_kenlm_loads_our_file_and_gives_our_scores(corpus, smoothing, order):
    import kenlm

    model = ng.train(ng.read(corpus), order, smoothing)
    ng.save_arpa(model, "m.arpa")
    theirs = kenlm.Model("m.arpa")
    for words in ng.read("kenlm/test.txt", "pets.txt"):
        assert theirs.score(" ".join(words)) == pytest.approx(model.score(words).log10, abs=1e-4)


def irstlm(*arguments):
    done = subprocess.run(["irstlm", *arguments], capture_output=True, text=True, check=True)
    return done.stdout


@pytest.mark.irstlm
@pytest.mark.parametrize("options", ["-lm=wb", "-lm=wb -bo=yes", "-lm=sb -ps=no", None])
def test_we_and_irstlm_give_one_perplexity_for_either_ones_file(options):
    lines = read("kenlm/train.txt").splitlines()
    write("marked.txt", "".join(f"<s> {line} </s>\n" for line in lines))
    if options:
        irstlm("tlm", "-tr=marked.txt", "-n=3", "-o=m.arpa", *options.split())
    else:
        ng.save_arpa(ng.train(ng.read("marked.txt"), 3, "kneser-ney"), "m.arpa")
    theirs = re.search(r" PP=([\d.]+)", irstlm("compile-lm", "m.arpa", "--eval=marked.txt"))
    ours = ng.load_arpa("m.arpa").perplexity(ng.read("marked.txt"))
    assert ours == pytest.approx(float(theirs[1]), abs=0.006)
