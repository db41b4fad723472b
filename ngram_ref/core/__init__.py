"""N-gram language models in plain Python: tokenizers, counts, estimators and the model.

This folder imports nothing outside itself, so a course can copy it alone, under any name.
"""

from typing import TYPE_CHECKING

from .errors import NgramError as NgramError
from .lazy import importer

if TYPE_CHECKING:
    from .conventions import Conventions as Conventions
    from .counts import Counts as Counts
    from .model import Model as Model
    from .text.sentences import split_sentences as split_sentences
    from .text.tokens import tokenize as tokenize
    from .training import count as count
    from .training import train as train

_HOMES = {
    "Conventions": ".conventions",
    "Counts": ".counts",
    "Model": ".model",
    "count": ".training",
    "split_sentences": ".text.sentences",
    "tokenize": ".text.tokens",
    "train": ".training",
}

__all__ = ["NgramError", *_HOMES]
__getattr__ = importer(__name__, _HOMES)
