"""`predict`: reads its options, and asks for the likeliest words or for the entropy."""

from ..core.errors import whole_number
from ..options.arguments import Arguments
from ..options.models import experiment_of
from .predict_entropy import NextEntropy
from .predict_words import LikeliestWords, NextAsked


class NextWord(LikeliestWords):
    @classmethod
    def parse(cls, arguments: Arguments) -> LikeliestWords:
        get = arguments.get
        top = whole_number("top", get("top"), 1, 10**9)
        asked = NextAsked(get("after") or "", top, get("prefix") or "")
        form = NextEntropy if get("entropy") else cls
        return form(experiment_of(arguments), asked)
