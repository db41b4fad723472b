"""Call a student's function once, and record its value or its fault.

This file is also the child process, so it imports nothing from the package.
"""

import faulthandler
import json
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple

_MOST_MEMORY = 4 * 2**30
FROM_A_NOTEBOOK = "# Made from a notebook, whose lines have other numbers"
_students_folders: list[str] = []  # known only in the child process


class Outcome(NamedTuple):
    value: Any = None  # a number or, for the lab, a number for each n-gram
    fault: str = ""  # what it did in place of returning one, as in "raised KeyError"
    place: str = ""  # as in "line 3", or "line 3 of model.py"

    @property
    def kind(self) -> tuple[object, ...]:
        """Return a key that is equal for faults that differ only in their details."""
        return self.place, self.fault[:12]

    @property
    def is_error(self) -> bool:
        return self.fault.startswith("raised")


class _WrongKind(Exception):
    pass


def pairs_in(table: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield each n-gram with its value, from a dictionary or a list of pairs.

    These may nest, under contexts or, as in the handout's `ngrams_prob`, under orders.

    >>> list(pairs_in({2: [[("a", "b"), 0.5]]})) == list(pairs_in({"a": {"b": 0.5}}))
    True
    """
    pairs = table.items() if isinstance(table, Mapping) else table
    for key, value in pairs:
        ngram = _words_of(key)
        if isinstance(value, (Mapping, list)):
            for rest, inner_value in pairs_in(value):
                yield ngram + rest, inner_value
        else:
            yield ngram, value


def _words_of(key: Any) -> tuple[str, ...]:
    if isinstance(key, int):  # an order, which is no part of the n-gram
        return ()
    if isinstance(key, str):
        key = key.split()
    return tuple(map(str, key))


def _number(value: Any) -> float:
    if isinstance(value, bool) or not hasattr(value, "__float__") or value != value:
        raise _WrongKind(f"returned {value!r:.60}, which is not a number")
    return float(value)


def _table(value: Any) -> dict[str, float]:
    try:
        pairs = [(" ".join(ngram), each) for ngram, each in pairs_in(value)]
    except (TypeError, ValueError):
        raise _WrongKind(f"returned {value!r:.60}, not n-grams with their probabilities") from None
    table = {ngram: _number(each) for ngram, each in pairs}
    if any(table[ngram] != float(each) for ngram, each in pairs):
        raise _WrongKind("returned two probabilities for one n-gram")
    return table


def outcome_of(call: Callable[[], Any], is_table: bool, file: str | None) -> Outcome:
    """Run `call` and catch its faults. `file` defaults to the first file that it enters."""
    convert = _table if is_table else _number
    try:
        return Outcome(convert(call()))
    except _WrongKind as error:
        return Outcome(fault=str(error))
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not file:  # the user pressed Ctrl-C
            raise
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place = _place(error.filename, error.lineno, file)
            if place:
                return Outcome(fault=f"has a {type(error).__name__}: {error.msg}", place=place)
        return Outcome(fault=_describe(error), place=_students_line(error, file))


def _students_line(error: BaseException, file: str | None) -> str:
    """Name the last line in the traceback that is the student's, and not a library's."""
    frames = traceback.extract_tb(error.__traceback__)[2:]  # the first two are ours
    if not frames:
        return ""
    main = file or frames[0].filename
    for frame in reversed(frames):
        if linecache.getline(frame.filename, 1).startswith(FROM_A_NOTEBOOK):
            return f"the line {frame.line!r:.100}"
        if place := _place(frame.filename, frame.lineno, main):
            return place
    return ""


def _place(file: str, line: int | None, main: str | None) -> str:
    """Name a line, and its file if there are several. A library's file gives nothing."""
    folder, name = os.path.split(file)
    is_theirs = folder in _students_folders
    if is_theirs and (file != main or sum(each.endswith(".py") for each in os.listdir(folder)) > 1):
        return f"line {line} of {name}"
    return f"line {line}" if file == main else ""


def _describe(error: BaseException) -> str:
    """Say what the code did, in words that can follow "Your function"."""
    if isinstance(error, SystemExit):
        return "ended the program"
    if isinstance(error, EOFError):
        return "waited for input"
    if isinstance(error, FileNotFoundError):
        return f"opened {error.filename!r:.80}, which is not in the scratch folder that it runs in"
    text = traceback.format_exception_only(error)[-1].strip()
    for folder in _students_folders:  # a scratch folder's path tells the student nothing
        text = text.replace(folder + os.sep, "")
    return f"raised {text:.200}".encode(errors="replace").decode()


def _serve(file: str, name: str, *importable: str) -> None:
    """Run the child process: answer each JSON request on standard input with a JSON line."""
    # Keep private copies of the pipes, so that the student's print() and input() miss them.
    requests = open(os.dup(0), "rb")  # noqa: SIM115
    replies = open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    with suppress(ImportError, ValueError):  # limit memory, where the system allows it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    module = ModuleType("solution")
    module.__file__ = file
    sys.modules["solution"] = module
    sys.argv = [file]
    sys.path.extend(importable)  # last, so that a file named math.py hides nothing
    _students_folders.extend(importable)

    def load() -> int:
        with open(file, "rb") as source:
            exec(compile(source.read(), file, "exec"), vars(module))
        if not callable(getattr(module, name, None)):
            raise _WrongKind(f"has no function named {name}")
        return 0

    def answer(seconds: float, arguments: list[Any] | None, is_table: bool) -> Outcome:
        # On timeout, write a traceback and exit, even if the parent process is gone.
        faulthandler.dump_traceback_later(seconds, file=replies, exit=True)
        if arguments is None:
            return outcome_of(load, is_table=False, file=file)
        return outcome_of(lambda: getattr(module, name)(*arguments), is_table, file)

    for line in requests:
        outcome = answer(*json.loads(line))
        faulthandler.cancel_dump_traceback_later()
        replies.write(json.dumps(outcome).encode() + b"\n")
    os._exit(0)  # without waiting for any thread that the code started


if __name__ == "__main__":
    _serve(*sys.argv[1:])
