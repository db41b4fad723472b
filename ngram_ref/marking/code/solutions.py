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

from ...files.disk import write_files
from .calls import FROM_A_NOTEBOOK, Outcome, outcome_of

_LONGEST_REPLY = 2**27  # bytes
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
            return Outcome(None, f"was still running after {self.seconds:g} s", outcome.place)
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
    """Runs copies of some files in a scratch folder, so that they touch no other by accident.

    `main` is the one that has the function. If `beside` names a folder on the disk, the code can
    import the modules there too. If not, it can import only its own files and installed packages.
    """

    def __init__(
        self, main: str, name: str, seconds: float, files: Mapping[str, bytes], beside: str | None
    ) -> None:
        super().__init__(seconds)
        self.main = main
        self.name = name
        self._files = files
        self._beside = beside
        self._child: subprocess.Popen[bytes] | None = None
        self._scratch: TemporaryDirectory[str] | None = None

    def load(self) -> Outcome:
        self.close()
        self._scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        scratch = os.path.join(os.path.realpath(self._scratch.name), "work")
        copies = {os.path.join(scratch, name): [data] for name, data in self._files.items()}
        write_files(copies, make_folders=True)
        copy = os.path.normpath(os.path.join(scratch, self.main))
        folder = os.path.dirname(copy)
        environment = os.environ.copy()
        environment["PYTHONHASHSEED"] = "0"  # so that the same code always gets the same mark
        environment["PWD"] = folder
        if self._beside is None:
            environment.pop("PYTHONPATH", None)  # it may lead to the course's own solution
        importable = [folder, self._beside or scratch]
        program = b"import sys; sys.path[:] = filter(None, sys.path)\n"  # not the current folder
        program += pkgutil.get_data(__package__, "calls.py") or b""
        self._child = subprocess.Popen(
            [sys.executable, "-B", "-c", program.decode(), copy, self.name, *importable],
            cwd=folder,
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
                value, fault, place = json.loads(reply)
                # Convert each part, since the student's code may have written the reply itself.
                if isinstance(value, dict) and is_table:
                    return Outcome({ngram: float(each) for ngram, each in value.items()})
                if fault or is_table:
                    return Outcome(fault=str(fault), place=str(place))
                return Outcome(float(value))
        self.close()
        name = re.escape(os.path.basename(self.main).encode(errors="replace"))
        where = re.search(name + rb'", line (\d+)', reply)
        has_lines = where and not self._files[self.main].startswith(FROM_A_NOTEBOOK.encode())
        place = f"line {int(where[1])}" if where and has_lines else ""
        return Outcome(fault="ended the program", place=place)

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
