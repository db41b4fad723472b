"""Bulk work makes millions of objects and few cycles, so scanning them for garbage is wasted."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def free_old_models() -> None:
    """A model is a cycle, so a loop that makes many must collect them itself."""
    gc.collect(0)
