"""Golden files: finding them, and recomputing one from the command at its head."""

import json
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core.errors import NgramError, about, not_one_of
from ..files.disk import bulk_work, is_device, read_text
from ..options.arguments import Arguments
from ..options.option import Usage
from ..options.parser import parse_options
from ..questions.kinds import KINDS
from ..reports.report import Report, rendered
from ..reports.yaml import FORMAT
from . import asking, assignment

_REMEDY = "Write it again with `output=FILE.yaml`."
_WRITES = f"its command could write a file, so it is not run. {_REMEDY}"
_ADVICE = {
    "diagnosis": r"(?m)^  (?!correct:).*\n",
    "grade": r"(?m)^  (?!correct:|wrong:|missing:).*\n",
    "grades": r'(?:remark|feedback): "(?:[^"\\]|\\.)*"',
}


class Golden(NamedTuple):
    path: str
    text: str

    def command(self) -> list[str]:
        format = re.search(r"(?m)^format:(.*)$", self.text[:100_000])
        if not format:
            raise NgramError(f'it has no "format:" line, so it is no golden file. {_REMEDY}')
        if format[1].strip() != str(FORMAT):
            raise NgramError(
                f"its format is not {FORMAT}, the one that we read. Upgrade ngram-ref."
            )
        command = re.search(r"(?m)^command:(.*)$", self.text)
        try:
            arguments = json.loads(command[1]) if command else None
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, list) or not all(isinstance(a, str) for a in arguments):
            raise NgramError(f'its "command:" must be one line of quoted arguments. {_REMEDY}')
        return arguments

    def arguments(self) -> Arguments:
        """Paths are looked for beside the golden file, and then from the current folder."""
        name, *rest = self.command() or [""]
        usage = _usage_of(name)
        sources, given = parse_options(rest, usage)
        if "help" in given:
            raise NgramError(f"its command only asks for help. {_REMEDY}")
        if given.keys() & {"output", "plot", "feedback"}:
            raise NgramError(_WRITES)
        typed = Arguments.checked(usage, sources, given)
        folder = os.path.dirname(os.path.realpath(self.path))
        beside = typed.moved(lambda path: _nearby(os.path.join(folder, path)))
        for place in (beside, typed):
            if "-" not in typed.paths() and all(map(_is_readable, place.paths())):
                return place
        for path, moved in zip(typed.paths(), beside.paths()):
            if path == "-" or is_device(moved):
                raise NgramError(f"its command reads standard input or a device. {_REMEDY}")
        return beside  # reading it will name the file that is missing

    def recomputed(self) -> str:
        with about(self.path):
            arguments = self.arguments()
            with bulk_work(arguments.paths()):
                report = _report_of(arguments)
                report.command = self.command()
                return self._text_of(iter(rendered(report, "yaml")))

    def _text_of(self, pieces: Iterator[str]) -> str:
        """Join the pieces. A huge golden that has not changed is never held twice."""
        same = 0
        for piece in pieces:
            if not self.text.startswith(piece, same):
                return "".join([self.text[:same], piece, *pieces])
            same += len(piece)
        return self.text[:same]

    def differs_from(self, text: str) -> bool:
        return text != self.text and results_in(text) != results_in(self.text)


def _usage_of(name: str) -> Usage:
    """Only a command that writes no file and runs no code may stand in a golden file."""
    if name == "verify":
        raise NgramError(assignment.CHECK_RUNS_NO_CODE)
    if name in ("check", "export", "page"):
        raise NgramError(_WRITES)
    if name == assignment.USAGE.name:
        return assignment.USAGE
    if name not in KINDS:
        raise not_one_of("The command", name, [*KINDS, assignment.USAGE.name])
    return KINDS[name].load().USAGE


def _report_of(arguments: Arguments) -> Report:
    if arguments.usage is assignment.USAGE:
        return assignment.report(arguments, may_run_code=False)
    return asking.report(KINDS[arguments.usage.name].load(), arguments)


def results_in(text: str) -> str:
    """A golden file without its advice, such as why a number is wrong, which keeps improving."""
    for block, advice in _ADVICE.items():
        if found := re.search(rf"(?m)^{block}:\n(?:  .*\n)*", text):
            text = text[: found.start()] + re.sub(advice, "", found[0]) + text[found.end() :]
    return text


def _is_readable(path: str) -> bool:
    return os.path.exists(path) and not is_device(path)


def _nearby(path: str) -> str:
    """A path within the current folder reads better without that folder's name."""
    return os.path.normpath(path).removeprefix(os.path.join(os.getcwd(), ""))


def find_goldens(paths: list[str]) -> list[Golden]:
    goldens = []
    for path in paths:
        found = list(_in_folder(path)) if os.path.isdir(path) else [Golden(path, read_text(path))]
        if not found:
            raise NgramError(f"{path} holds no golden file. Write one with `output=FILE.yaml`.")
        goldens += found
    return list({os.path.realpath(golden.path): golden for golden in goldens}.values())


def _in_folder(top: str) -> Iterator[Golden]:
    """A course's other YAML files are passed over, but not a golden with a damaged head."""
    visited = set()
    for folder, folders, names in os.walk(top, followlinks=True):
        if os.path.realpath(folder) in visited:  # links may form a cycle
            folders.clear()
            continue
        visited.add(os.path.realpath(folder))
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in [os.path.join(folder, name) for name in sorted(names)]:
            if re.search(r"(?i)(?<!\.obtained)\.ya?ml(\.gz)?$", path):
                text = read_text(path)
                if not text.strip() or re.search(r'(?m)^(format: *\d|signature: ")', text):
                    yield Golden(path, text)
