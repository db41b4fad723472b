"""Running a student's code under one time limit: a file in a child process, or a function here."""

import json
import os
import pkgutil
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from tempfile import TemporaryDirectory
from typing import IO, Any

from ...files.disk import read_bytes, write_files
from .calls import Outcome, outcome_of

_LONGEST_REPLY = 2**22
_GRACE = 1.0  # seconds for the child to stop itself, and to write its traceback


class Solution:
    """A student's code, with one time limit for all its calls together."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.left = seconds

    def load(self) -> Outcome:
        """Load the code again, to reset its state. A function in this process cannot be reset."""
        return Outcome()

    def close(self) -> None:
        pass

    def call(self, arguments: list[Any] | None, is_table: bool = False) -> Outcome:
        """Call the code, and deduct the time that it takes. With no `arguments`, load the file."""
        started = time.monotonic()
        outcome = self._run(arguments, is_table) if self.left > 0 else Outcome()
        self.left -= time.monotonic() - started
        if self.left <= 0:
            return Outcome(None, f"was still running after {self.seconds:g} s", outcome.line)
        return outcome

    def _run(self, arguments: Any, is_table: bool) -> Outcome:
        raise NotImplementedError


class Function(Solution):
    def __init__(self, function: Callable[..., Any], seconds: float) -> None:
        super().__init__(seconds)
        self.function = function

    def _run(self, arguments: Any, is_table: bool) -> Outcome:
        with suppress(_OutOfTime), _silenced(), _alarm(self.left):
            return outcome_of(lambda: self.function(*arguments), is_table, None)
        return Outcome()


class _OutOfTime(BaseException):
    pass


@contextmanager
def _silenced() -> Iterator[None]:
    """Redirect standard input, output and error to the null device."""
    keyboard = sys.stdin
    with open(os.devnull, "r+", encoding="utf-8") as sys.stdin:
        try:
            with redirect_stdout(sys.stdin), redirect_stderr(sys.stdin):
                yield
        finally:
            sys.stdin = keyboard


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Raise `_OutOfTime` after `seconds`. This works only in the main thread, not on Windows."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)  # again, if the code catches it
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


class File(Solution):
    """Runs a copy of the file in a scratch folder, so that it touches no other by accident.

    `handed_in` holds all of a student's files, this one too, each under its own name. The code
    gets copies of those, and can import no others. Without it, `path` is a file on the disk, which
    can import the modules that lie beside it.
    """

    def __init__(
        self, path: str, name: str, seconds: float, handed_in: Mapping[str, bytes] | None = None
    ) -> None:
        super().__init__(seconds)
        self.path = path
        self.name = name
        self._handed_in = handed_in
        self._child: subprocess.Popen[bytes] | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def _copy_to(self, scratch: str) -> str:
        """Copy the files, and return the path of the one to run."""
        own_name = self.path if self._handed_in else os.path.basename(self.path)
        files = self._handed_in or {own_name: read_bytes(self.path)}
        copies = {os.path.join(scratch, name): [data] for name, data in files.items()}
        write_files(copies, make_folders=True)
        return os.path.join(scratch, own_name)

    def load(self) -> Outcome:
        self.close()
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = os.path.join(os.path.realpath(self._scratch.name), "work")
        copy = self._copy_to(scratch)
        environment = os.environ.copy()
        environment["PYTHONHASHSEED"] = "0"  # so that the same code always gets the same mark
        environment["PWD"] = os.path.dirname(copy)
        if self._handed_in is None:
            importable = os.path.dirname(os.path.abspath(self.path))
        else:
            importable = os.path.dirname(copy)
            environment.pop("PYTHONPATH", None)  # it may lead to the course's own solution
        program = b"import sys; sys.path[:] = filter(None, sys.path)\n"  # not the current folder
        program += pkgutil.get_data(__package__, "calls.py") or b""
        self._child = subprocess.Popen(
            [sys.executable, "-B", "-c", program.decode(), copy, self.name, importable],
            cwd=os.path.dirname(copy),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
        )
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        pipes = self._child.stdout, self._replies
        threading.Thread(target=_listen, args=pipes, daemon=True).start()
        return self.call(None)

    def call(self, arguments: list[Any] | None, is_table: bool = False) -> Outcome:
        if not self._child and self.left > 0:
            self.load()
        return super().call(arguments, is_table)

    def _run(self, arguments: Any, is_table: bool) -> Outcome:
        reply = b""
        with suppress(OSError, queue.Empty, ValueError, TypeError):
            if self._child and self._child.stdin:
                request = json.dumps([self.left, arguments, is_table])
                self._child.stdin.write(f"{request}\n".encode())
                self._child.stdin.flush()
                reply = self._replies.get(timeout=self.left + _GRACE)
                value, fault, line = json.loads(reply)
                # Convert each part, since the student's code may have written the reply itself.
                if isinstance(value, dict) and is_table:
                    return Outcome({ngram: float(each) for ngram, each in value.items()})
                if fault or is_table:
                    return Outcome(fault=str(fault), line=line)
                return Outcome(float(value))
        self.close()
        name = re.escape(os.path.basename(self.path).encode(errors="replace"))
        where = re.search(name + rb'", line (\d+)', reply)
        last_line = int(where[1]) if where else None
        return Outcome(fault="ended the program", line=last_line)

    def close(self) -> None:
        """End the child, and every process that it started."""
        child = self._child
        self._child = None
        if not child:
            return
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(f"taskkill /F /T /PID {child.pid}", capture_output=True)
            else:
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()
        with suppress(OSError):
            if child.stdin:
                child.stdin.close()
        if self._scratch:
            self._scratch.cleanup()


def _listen(pipe: IO[bytes], replies: "queue.SimpleQueue[bytes]") -> None:
    """Queue each JSON reply, and then any other output, such as the traceback of a timeout."""
    with pipe:
        while (line := pipe.readline(_LONGEST_REPLY)).startswith(b"["):
            replies.put(line)
        replies.put(line + pipe.read(_LONGEST_REPLY))
