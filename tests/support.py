"""What the tests share. They reach the command line through `cli` and `program`."""

import io
import json
import os
import random
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from ngram_ref.cli.main import main
from ngram_ref.core.conventions import CHOICES, Conventions

ROOT = Path(__file__).resolve().parent.parent
CORPORA, GOLDEN = ROOT / "fixtures/corpora", ROOT / "fixtures/golden"
PETS = [line.split() for line in (CORPORA / "pets.txt").read_text().splitlines()]
SMOOTHED = (
    "add-one add-k:0.3 interpolated witten-bell absolute kneser-ney modified-kneser-ney katz "
    "katz:0.5 add-k-backoff:0.2 interpolated:k=1 kneser-ney:concentration=2"
).split()
ESTIMATORS = ["mle", *SMOOTHED, "stupid-backoff"]
ODD_TOKENS = [
    *r"""=1+1 <b>bold</b> a|b 50% x_y & $ {z} back\slash @cell -minus +plus "quoted" a,b""".split(),
    *"no on null 12:30 << 1e5 007 -- ~ # [x] *y* `z` 'tis हिंदी 日本語 مرحبا é".split(),
    "\x1b[31m",
    "long" * 40,
]


class Done(NamedTuple):
    status: int
    out: str
    err: str


def cli(line, *more):
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([*shlex.split(line), *map(str, more)])
    return Done(status, out.buffer.getvalue().decode(), err.getvalue())


def output(line, *more):
    done = cli(line, *more)
    assert (done.status, done.err) == (0, "")
    return done.out


def report(line, *more):
    done = cli(line, *more, "--format", "json")
    assert done.status < 2, done.err
    return json.loads(done.out)


def refusal(line, *more):
    """The one-line message of a command that must fail, and print nothing else."""
    done = cli(line, *more)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1), done
    return done.err


PROGRAM = [sys.executable, "-m", "ngram_ref"]


def environment(**more):
    return {**os.environ, "PYTHONPATH": str(ROOT), **more}


def program(line, env=None, **options):
    """In a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([*PROGRAM, *shlex.split(line)], env=environment(**env or {}), **options)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def read(name):
    return Path(name).read_bytes().decode()


def write_odd_corpus():
    write("odd.json", json.dumps([ODD_TOKENS[i : i + 6] for i in range(0, len(ODD_TOKENS), 5)]))


def random_corpus(seed, words="abcde", most_sentences=12):
    rng = random.Random(seed)
    vocabulary = words[: rng.randint(1, len(words))]
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    sentences = range(rng.randint(1, most_sentences))
    return [rng.choices(vocabulary, weights, k=rng.randint(1, 6)) for _ in sentences]


def zipf_corpus(words, seed):
    rng = random.Random(seed)
    lengths = (rng.randint(1, 12) for _ in range(500))
    return [[f"w{int(words ** rng.random())}" for _ in range(length)] for length in lengths]


def random_conventions(seed):
    choose = random.Random(seed).choice
    return Conventions(
        markers=choose(["none", "end", "end,unk", "start,end", "start,end,unk"]),
        min_count=choose([1, 1, 2]),
        **{name: choose(list(choices)) for name, choices in CHOICES.items()},
    )


def random_contexts(seed, order):
    """Seen and unseen, short and long, with and without the start of a sentence."""
    rng = random.Random(seed)
    contexts = [rng.choices("aabcz", k=rng.randint(1, order)) for _ in range(4)]
    return [[], ["<s>"], ["<s>", "a"], *contexts]


# Between them, these hold every kind of block and value. They need `write_odd_corpus`.
REPORTS = [
    "lab",
    "lab odd.json --after '&' --order 2",
    "lab --blank",
    "tokenize odd.json",
    "count odd.json --good-turing",
    "table odd.json --smoothing kneser-ney",
    "table sam.txt --smoothing add-one",
    "table odd.json --words '<s>' 50% x_y 日本語 --smoothing add-k:0.5",
    "prob odd.json --word x_y --after 50% --smoothing modified-kneser-ney --explain --got 0.1",
    "score odd.json --sentence '& $ {z} yak' --chain-rule --explain",
    "score first.csv second.csv --input probs --sentence 'a b' --explain --got 0.5",
    "predict odd.json --after '<s>' --smoothing stupid-backoff",
    "score odd.json --sentence 50% --sentence x_y --log-base 2 --explain",
    "table pets.txt --marker-names BOS,EOS,OOV --smoothing add-one",
    "classify odd.json pets.txt --test pets-test.txt --smoothing add-one --log-base e --explain",
    "generate odd.json",
    f"assignment {shlex.quote(str(ROOT))}/examples/homework.ini",
    f"assignment {shlex.quote(str(ROOT))}/examples/quiz.ini --blank --student 50%_x",
    "perplexity pets.txt --test pets-test.txt --explain",
    "perplexity kenlm/order3.arpa --test kenlm/test.txt --explain",
]
