"""`verify`: a student's function against the reference."""

import re
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from typing import Any

from ..core.arithmetic import parse_number
from ..core.errors import MAX_SECONDS, NgramError, about
from ..files.disk import read_bytes
from ..reports.report import Report
from ..requests.logarithms import LOG_BASE, log_name
from ..requests.models import model_options
from ..requests.options import FORMAT, OUTPUT, TEXT_INPUT, Option
from ..requests.request import Request
from ..teaching.code.examples import Example
from ..teaching.code.findings import Finding
from ..teaching.code.references import Reference, reference_for
from ..teaching.code.solutions import File, Function
from ..teaching.code.verification import Verification
from ..teaching.tasks import Part, Task

EXAMPLE = "verify solution.py --of prob --smoothing add-one"
SOURCES = ("FILE.py[:FUNCTION]", "the code, which is run; its function is named as in --of")
_CALLS = {
    "prob": ("sentences, word, after", "P(word | after), where after is a padded list of tokens"),
    "score": ("sentences, sentence", "the probability of the sentence, a list of tokens"),
    "perplexity": ("sentences, test", "the perplexity of test, a list of sentences"),
    "lab": ("sentences, order", "a dictionary from each n-gram of that order to its probability"),
}
_MODEL = model_options("per", "first_words")
OPTIONS = {
    "verify": [
        Option("of", "what the function computes", choices=tuple(_CALLS), required=True),
        Option("only", "for the lab (default: add-one)", choices=("unsmoothed", "add-one")),
        LOG_BASE,
        Option("timeout", "the time for all of the code's calls together", "SECONDS", 10),
    ],
    "input": [each for each in TEXT_INPUT if each.opposite or each.name == "marker_names"],
    "model": [each for each in _MODEL["model"] if each.name != "tune"],
    "conventions": _MODEL["conventions"],
    "output": [FORMAT, OUTPUT],
}


def _unused(request: Request) -> list[str]:
    """The options that were given, and that this kind of function has no use for."""
    usable = {"of", "timeout", *request.commands.options(request.get("of"))}
    usable -= {"log_base"} if request.get("of") == "perplexity" else set()
    return [name for name in request.given if name not in usable]


def _seconds(request: Request) -> float:
    with about("`timeout`"):
        seconds = parse_number(str(request.get("timeout")))
    if not 0 < seconds <= MAX_SECONDS:
        raise NgramError(f"`timeout` is in seconds: above 0, and {MAX_SECONDS:,} at most.")
    return float(seconds)


def _file_and_function(source: str, kind: str) -> tuple[str, str]:
    named = re.fullmatch(r"(.*\.py):(\w+)|:(\w+)", source, re.IGNORECASE)
    return (named[1], named[2] or named[3]) if named else (source, kind)


def _finding(code: Any, reference: Reference, examples: Iterable[Example]) -> Finding:
    request = reference.request
    request.commands.check_may_run_code()
    seconds = _seconds(request)
    if not callable(code):
        read_bytes(code[0])  # a missing file is bad input, and no finding
    solution = (
        Function(code, seconds) if callable(code) else File(code[0], code[1], seconds, *code[2:])
    )
    with closing(solution):
        verdict = Verification(solution, reference).verdict(examples)
    return Finding(verdict, reference)


def report(request: Request) -> Report:
    kind, code = request.get("of"), request.sources[0] if len(request.sources) == 1 else None
    report = Report(f"Checking code: {kind}", "")
    if isinstance(code, str) and (named := _file_and_function(code, kind))[0]:
        if not named[0].lower().endswith(".py"):
            raise NgramError(
                f"{code} is no .py file. From a notebook, export it or call ng.verify."
            )
        report.inputs = [named[0]]
    elif not callable(code):
        raise NgramError(f"verify needs one file of code, as in: {EXAMPLE}")
    for name in _unused(request):
        raise NgramError(f"`{name}` does not apply to `of={kind}`. Leave it out.")
    reference = reference_for(request)
    report.signature = reference.signature()
    finding = _finding(code if callable(code) else named, reference, reference.examples())
    report.fields, report.blocks = finding.fields(), finding.blocks()
    report.status = int(not report.fields["correct"])
    return report


def task(request: Request) -> Task:
    kind, base = request.get("of"), request.get("log_base")
    request = request.changed(dict.fromkeys(_unused(request)))  # an assignment's shared options
    name = _file_and_function("".join(map(str, request.sources[:1])), kind)[1]
    reference, (parameters, result) = reference_for(request), _CALLS[kind]
    reference.signature(), _seconds(request)  # both refuse bad options, before anyone is marked
    examples = cache(lambda: list(reference.examples()))
    if kind == "lab":
        result += ", unsmoothed" if request.get("only") == "unsmoothed" else ", with add-one"
    elif base and kind != "perplexity":
        result = f"{log_name(base)} of {result}"
    return Task(
        f"Hand in a .py file with this function. It returns {result}. The corpus comes in "
        "sentences, as lists of tokens with no markers.",
        [Part(f"{name}({parameters})", None)],
        [],
        reference.rules(),
        list,
        check_code=lambda path, files: _finding((path, name, files), reference, examples()),
    )
