"""Gathers the files that a check runs on: the student's, and the course's."""

import os
import re
from collections.abc import Mapping

from ...files.disk import read_bytes
from ...questions.code import Code
from .notebooks import module_of
from .solutions import File

Files = Mapping[str, bytes]  # under names with / between their folders


def staged(main: str, files: Files, question: Code, beside: str | None = None) -> File:
    """Prepare to run `main`, which is one of the files. Each notebook becomes a module."""
    function = question.asked.function
    programs = [data for name, data in files.items() if name.endswith(".py")]
    wanted = {function, *re.findall(r"\w+", b" ".join(programs).decode(errors="replace"))}
    modules = {}
    for name, data in files.items():
        stem, ending = os.path.splitext(name)
        if ending.lower() == ".ipynb" and (name == main or f"{stem}.py" not in files):
            modules[f"{stem}.py"] = module_of(data, [function] if name == main else wanted)
            main = f"{stem}.py" if name == main else main
    return File(main, function, question.asked.seconds, {**files, **modules}, beside)


def from_the_disk(path: str, question: Code) -> File:
    """Prepare a file that lies on the disk. It can import the modules beside it."""
    folder, main = os.path.split(os.path.abspath(path))
    files = dict(question.course_files)
    if main not in files:
        files[main] = read_bytes(path)
    for name in os.listdir(folder) if os.path.isdir(folder) else []:
        stem, ending = os.path.splitext(name)
        is_named = ending == ".ipynb" and os.fsencode(stem) in files[main]
        if is_named and not os.path.exists(os.path.join(folder, f"{stem}.py")):
            files.setdefault(name, read_bytes(os.path.join(folder, name)))
    return staged(main, files, question, beside=folder)
