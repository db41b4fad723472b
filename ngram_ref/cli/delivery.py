"""Running a request, and writing the files that it asks for."""

import os
import re
from typing import NamedTuple

from ..core.errors import NgramError
from ..files.disk import NOT_TEXT, encoded, extension, identity, read_bytes, write_files
from ..progress import progress
from ..reports.report import EXTENSIONS, FOR_ASSIGNMENTS, Report, rendered
from ..requests.request import Request


class Delivery(NamedTuple):
    report: Report
    format: str | None  # for standard output; None when the report went to a file


def deliver(request: Request) -> Delivery:
    is_folder = any(request.options[name].to_folder for name in request.given)
    output, plot = None if is_folder else request.get("output"), request.get("plot")
    offered = request.options["format"].choices if "format" in request.options else ()
    format = request.get("format") or _format_of(output or "", offered)
    targets = {n: path for n, path in [("output", output), ("plot", plot)] if path is not None}
    for name, path in targets.items():
        _check_name(name, path, format)
    if format == "xlsx" and not (output or is_folder):
        raise NgramError("XLSX is not text, so it needs a file. Name one in `output`.")
    _check_replaces_nothing(list(targets.values()), request.paths())  # before any long work
    report = request.report()
    if offered:
        report.command = _recorded(request, output)
    progress.stage = "Writing"
    files = {p: rendered(report, "svg" if n == "plot" else format) for n, p in targets.items()}
    pages = {os.path.join(report.folder or "", name): page for name, page in report.pages.items()}
    _check_replaces_nothing([*files, *pages], request.paths() + report.inputs)
    for path, page in pages.items():
        if is_folder:
            own = {"roster": None, "student": page.student}
            page.command = _recorded(request.changed(own), path)
            files[path] = list(encoded(rendered(page, format)))
            _check_is_unchanged(path, b"".join(files[path]))
        else:
            _check_is_feedback(path)
            files[path] = rendered(page, "html")
    write_files(files, make_folders=bool(pages))
    return Delivery(report, None if output else "text" if is_folder else format)


def _format_of(path: str, offered: tuple[str, ...]) -> str:
    formats = (EXTENSIONS | FOR_ASSIGNMENTS).items()
    return next((n for n, ends in formats if n in offered and extension(path) in ends), "text")


def _check_name(option: str, path: str, format: str) -> None:
    if path in ("", "-") or "\0" in path:
        raise NgramError(f"`{option}` needs the name of a file.")
    if option == "plot" and extension(path) != ".svg":
        raise NgramError(f"`plot` draws SVG, so {path} needs a name that ends in .svg.")
    is_foreign = extension(path) in (*NOT_TEXT, ".tsv", ".xml") and extension(path) != f".{format}"
    if option == "output" and is_foreign:
        endings = ", ".join(each[0] for each in EXTENSIONS.values())
        raise NgramError(
            f"We cannot write {extension(path)} files here. End the name in one of {endings}. For "
            "a PDF, write .tex and run pdflatex; for a picture, use `plot`."
        )
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise NgramError(f"{path} cannot be written: its folder does not exist. Create it.")


def _check_replaces_nothing(targets: list[str], inputs: list[str]) -> None:
    taken = {identity(0 if path == "-" else path) for path in inputs}
    for path in targets:
        if identity(path) in taken and not (os.path.exists(path) and not os.path.isfile(path)):
            raise NgramError(
                f"Writing {path} would replace a file that this command also uses. Choose "
                f"another name."
            )
        taken.add(identity(path))


def _check_is_unchanged(path: str, new: bytes) -> None:
    """A student's file that is already there may have been filled in, or be of another kind."""
    if not os.path.isfile(path):
        return
    old = read_bytes(path)
    if extension(path) == ".xlsx":  # its bytes hold the time when it was written
        from ..files.workbooks import workbook_rows

        is_same = workbook_rows(old, path) == workbook_rows(new, path)
    else:
        is_same = old == new
    if not is_same:
        raise NgramError(
            f"{path} is already there and holds something else, so nothing was written. Choose "
            "another folder in `output`, or delete the old files."
        )


def _check_is_feedback(path: str) -> None:
    if os.path.isfile(path) and not re.search(rb"<title>.*: feedback for ", read_bytes(path)):
        raise NgramError(
            f"{path} is already there and is no page of feedback, so nothing was written. Choose "
            "another folder in `feedback`."
        )


def _recorded(request: Request, output: str | None) -> list[str] | None:
    """The command at the head of a golden file."""
    request = request.changed({"output": None, "plot": None, "feedback": None, "format": "yaml"})
    if output:
        folder = os.path.dirname(os.path.realpath(output))
        request = request.moved(lambda path: path if path == "-" else _relative(path, folder))
    return request.moved(lambda path: path.replace(os.sep, "/")).arguments()


def _relative(path: str, folder: str) -> str:
    # ".." out of a linked folder leads to its real parent, so folders are resolved. A linked
    # file keeps its own name, whose extension says what it holds.
    real = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    if os.path.splitdrive(real)[0] == os.path.splitdrive(folder)[0]:
        real = os.path.relpath(real, folder)
    return "./" * real.startswith("-") + real
