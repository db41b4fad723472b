"""Time and peak memory of fresh processes. This needs a Unix, for `wait4`."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
_BYTES = 1 if sys.platform == "darwin" else 1024  # in a unit of ru_maxrss


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any


def process(*command: object, source: str | None = None) -> Run:
    """A whole process, with its output as the answer."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers come compiled
    with ExitStack() as files:
        stdin = files.enter_context(open(source or os.devnull))
        stdout, stderr = (files.enter_context(open(name, "w")) for name in ("out", "err"))
        began = perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), stdin=stdin, stdout=stdout, stderr=stderr, env=environment
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        seconds = perf_counter() - began
    if child.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{Path('err').read_text()}")
    return Run(seconds, usage.ru_maxrss * _BYTES / 1e6, Path("out").read_text(encoding="utf-8"))


def worker(*call: object) -> Run:
    """A function of workers.py, which times only its own job."""
    run = process(sys.executable, "-m", "benchmarks.workers", json.dumps(call))
    seconds, answer = json.loads(run.answer)
    return Run(seconds, run.megabytes, answer)


def program(line: str) -> Run:
    return process(sys.executable, "-m", "ngram_ref", *line.split())


def our_perplexity(order: int, corpus: str = "train") -> Run:
    run = program(
        f"perplexity {corpus}.txt --test test.txt --tokenizer whitespace --order {order} "
        "--smoothing modified-kneser-ney --format json"
    )
    return run._replace(answer=json.loads(run.answer)["perplexity"])


def kenlm_perplexity(order: int) -> Run:
    # lmplz's default claims most of the machine's memory, and is slower for it.
    options = f"-o {order} -S 500M -T . --discount_fallback --text train.txt --arpa model.arpa"
    runs = [
        process("lmplz", *options.split()),
        process("query", "-v", "summary", "model.arpa", source="test.txt"),
    ]
    perplexity = float(re.findall(r"including OOVs:\s*(\S+)", runs[1].answer)[0])
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), perplexity)
