"""`check`: recompute golden files, and print what changed."""

from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

from ..core.errors import NgramError
from ..core.text.display import visible
from ..files.disk import identity, write_files
from ..options.arguments import Arguments
from ..options.option import Option, Usage
from ..reports.report import Report
from .goldens import Golden, find_goldens

USAGE = Usage(
    "check",
    "check fixtures/golden",
    {"check": [Option("update", "rewrite the golden files that differ")]},
    "GOLDEN",
    "a golden file, or a folder of them",
)
_MOST_LINES = 4000  # difflib's time can grow with the square of this


def report(arguments: Arguments) -> Report:
    paths = arguments.paths()
    if not paths or "-" in paths or len(paths) < len(arguments.sources):
        raise NgramError("check needs golden files, or a folder of them: check fixtures/golden")
    goldens = find_goldens(paths)
    changed = {}
    for golden in goldens:
        recomputed = golden.recomputed()
        if golden.differs_from(recomputed):
            changed[golden] = recomputed
    lines: list[str] = []
    for golden, recomputed in changed.items():
        lines += _diff(golden, recomputed)
    report = Report("Golden files", "check")
    if not changed:
        lines.append(f"{len(goldens)} golden file(s) checked: no difference.")
    elif arguments.get("update"):
        within = {golden: new for golden, new in changed.items() if _lies_in(golden.path, paths)}
        _update(goldens, within)
        lines.append(f"{len(within)} of {len(goldens)} golden file(s) updated.")
        for golden in changed:
            if golden not in within:
                lines.append(f"{golden.path} is linked from elsewhere. To update it, name it.")
                report.status = 1
    else:
        lines.append(
            f"{len(changed)} of {len(goldens)} golden file(s) differ. If the change is right, "
            "add --update."
        )
        report.status = 1
    report.fields = {"checked": len(goldens), "changed": [golden.path for golden in changed]}
    report.verbatim = "".join(visible(line) + "\n" for line in lines)
    return report


def _lies_in(path: str, named: list[str]) -> bool:
    """Return whether a path, with its links resolved, is in one of the named paths."""
    return any(Path(path).resolve().is_relative_to(Path(each).resolve()) for each in named)


def _update(goldens: list[Golden], changed: dict[Golden, str]) -> None:
    """Rewrite the changed golden files, unless one of them is also the input of a command."""
    inputs = {path for golden in goldens for path in golden.arguments().paths()}
    for golden in changed:
        if identity(golden.path) in map(identity, inputs):
            raise NgramError(f"{golden.path} is also read as an input, so it is not updated.")
    write_files({golden.path: [new] for golden, new in changed.items()})


def _first_difference(old: list[str], new: list[str]) -> int:
    for index, (old_line, new_line) in enumerate(zip(old, new)):
        if old_line != new_line:
            return index
    return len(old)


def _diff(golden: Golden, recomputed: str) -> Iterator[str]:
    """Yield a unified diff, which stops `_MOST_LINES` lines after the first difference."""
    old = golden.text.split("\n")
    new = recomputed.split("\n")
    end = _first_difference(old, new) + _MOST_LINES
    if old[-1] == new[-1] == "":  # both end with a newline
        old.pop()
        new.pop()
    new_name = f"{golden.path} (recomputed)"
    yield from unified_diff(old[:end], new[:end], golden.path, new_name, lineterm="")
    if old[end:] != new[end:]:
        yield f"Lines after {end:,} are not shown. To see them, use --update and git diff."
