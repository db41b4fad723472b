"""Runs a command, and writes the files that it asks for."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..core.errors import NgramError
from ..files.disk import NOT_TEXT, extension, identity, write_files
from ..options.arguments import Arguments
from ..progress import progress
from ..reports.formats import FORMATS, common_formats
from ..reports.report import Report, rendered
from .commands import Command
from .recording import recorded


class Delivery(NamedTuple):
    report: Report
    format: str | None  # for standard output; None when the report went to a file


def deliver(command: Command, arguments: Arguments) -> Delivery:
    options = arguments.usage.options
    is_folder = arguments.usage.writes_folder(arguments.given)
    output = None if is_folder else arguments.get("output")
    plot = arguments.get("plot")
    offered = options["format"].choices if "format" in options else ()
    format = arguments.get("format") or _format_of(output or "", offered)

    # All that can be refused is refused before any long work.
    if output is not None:
        _check_output(output, format)
    if plot is not None:
        _check_plot(plot)
    if not FORMATS[format].is_text and not (output or is_folder):
        raise NgramError(f"{format.upper()} is not text, so it needs a file. Name one in `output`.")
    _check_replaces_nothing([path for path in (output, plot) if path], arguments.paths())
    if arguments.paths().count("-") > 1:
        raise NgramError("Standard input can be read only once. Put the rest in a file.")

    report = command.report(arguments)
    if offered:
        report.command = recorded(arguments, output)
    progress.stage = "Writing"
    files: dict[str, Iterable[Any]] = {}
    if output:
        files[output] = rendered(report, format)
    if plot:
        files[plot] = rendered(report, "svg")
    _check_replaces_nothing([*files, *report.files], arguments.paths() + report.inputs)
    files |= {path: [data] for path, data in (report.files | report.updates).items()}
    write_files(files, make_folders=bool(report.files))
    if output:
        return Delivery(report, None)
    return Delivery(report, "text" if is_folder else format)


def _format_of(path: str, offered: tuple[str, ...]) -> str:
    return next((name for name in offered if extension(path) in FORMATS[name].extensions), "text")


def _check_name(option: str, path: str) -> None:
    if path in ("", "-") or "\0" in path:
        raise NgramError(f"`{option}` needs the name of a file.")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise NgramError(f"{path} cannot be written: its folder does not exist. Create it.")


def _check_plot(path: str) -> None:
    _check_name("plot", path)
    if extension(path) != ".svg":
        raise NgramError(f"`plot` draws SVG, so {path} needs a name that ends in .svg.")


def _check_output(path: str, format: str) -> None:
    _check_name("output", path)
    ending = extension(path)
    if ending in (*NOT_TEXT, ".tsv", ".xml") and ending not in FORMATS[format].extensions:
        endings = ", ".join(FORMATS[name].extensions[0] for name in common_formats())
        raise NgramError(
            f"We cannot write {ending} files here. End the name in one of {endings}. For "
            "a PDF, write .tex and run pdflatex; for a picture, use `plot`."
        )


def _check_replaces_nothing(targets: list[str], inputs: list[str]) -> None:
    taken = {identity(0 if path == "-" else path) for path in inputs}
    for path in targets:
        is_device = os.path.exists(path) and not os.path.isfile(path)
        if identity(path) in taken and not is_device:
            raise NgramError(
                f"Writing {path} would replace a file that this command also uses. Choose "
                "another name."
            )
        taken.add(identity(path))
