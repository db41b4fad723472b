"""The command at the head of a golden file."""

import os

from ..options.arguments import Arguments


def recorded(arguments: Arguments, output: str | None) -> list[str] | None:
    """Return the command that reproduces a report. Its paths start from the file `output`."""
    arguments = arguments.changed(
        {"output": None, "plot": None, "feedback": None, "format": "yaml"}
    )
    if output:
        folder = os.path.dirname(os.path.realpath(output))
        arguments = arguments.moved(lambda path: path if path == "-" else _relative(path, folder))
    return arguments.moved(lambda path: path.replace(os.sep, "/")).line()


def _relative(path: str, folder: str) -> str:
    # ".." out of a linked folder leads to its real parent, so folders are resolved. A linked
    # file keeps its own name, whose extension says what it holds.
    real = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    if os.path.splitdrive(real)[0] == os.path.splitdrive(folder)[0]:
        real = os.path.relpath(real, folder)
    return f"./{real}" if real.startswith("-") else real  # else it would read as an option
