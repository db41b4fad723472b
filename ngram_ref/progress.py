"""A line on standard error that says what long work is doing. On a terminal only."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from threading import Event, Thread

PATIENCE = 1.0  # seconds before the line appears
_REFRESH = 0.2  # seconds between its updates


class Progress:
    def __init__(self) -> None:
        self.stage = "Working"
        self._running: tuple[Event, Thread] | None = None

    def start(self) -> None:
        if sys.stderr and sys.stderr.isatty():
            from threading import Event, Thread

            done = Event()
            thread = Thread(target=self._show, args=[done], daemon=True)
            self._running = (done, thread)
            thread.start()

    def stop(self) -> None:
        """Erase the line. Call this before anything else is printed."""
        if self._running:
            done, thread = self._running
            self._running = None
            done.set()
            thread.join()

    def _show(self, done: "Event") -> None:
        began = time.monotonic()
        width = 0
        delay = PATIENCE
        while not done.wait(delay):
            delay = _REFRESH
            line = f"{self.stage}... {time.monotonic() - began:.0f} s"
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


progress = Progress()
