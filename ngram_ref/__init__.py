"""An exact, readable answer key for n-gram language models."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(f"ngram-ref needs Python 3.10 or later, and this is {sys.version.split()[0]}.")

from .errors import NgramError as NgramError

__version__ = "0.3.0"

if TYPE_CHECKING:
    from .cli.api import run as run
    from .cli.api import verify as verify
    from .conventions import Conventions as Conventions
    from .counts import Counts as Counts
    from .files.arpa_reader import load_arpa as load_arpa
    from .files.arpa_writer import save_arpa as save_arpa
    from .files.texts import read as read
    from .model import Model as Model
    from .reports.report import Report as Report
    from .text.sentences import split_sentences as split_sentences
    from .text.tokens import tokenize as tokenize
    from .training import count as count
    from .training import train as train

# Each name is imported on first use, so that a command starts without loading the rest.
_HOMES = {
    "Conventions": ".conventions",
    "Counts": ".counts",
    "Model": ".model",
    "Report": ".reports.report",
    "count": ".training",
    "load_arpa": ".files.arpa_reader",
    "read": ".files.texts",
    "run": ".cli.api",
    "save_arpa": ".files.arpa_writer",
    "split_sentences": ".text.sentences",
    "tokenize": ".text.tokens",
    "train": ".training",
    "verify": ".cli.api",
}

__all__ = ["NgramError", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
