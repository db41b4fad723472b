"""`count`: reads its options, and chooses among its forms. Each form has its own file."""

from ..core.errors import NgramError, whole_number
from ..options.arguments import Arguments
from ..options.models import experiment_of
from .count_good_turing import GoodTuring
from .count_listing import Listing
from .count_ngram import NgramCount
from .count_sizes import SIZES
from .counting import PADDING_OPTIONS, UNPADDED, CountAsked, CountQuestion


class Count(CountQuestion):
    @classmethod
    def parse(cls, arguments: Arguments) -> CountQuestion:
        get, given = arguments.get, arguments.given
        form = _form(arguments)
        # V counts no n-gram, and must be the V of the other commands under the same options.
        pads = get("only") == "vocabulary" or any(name in given for name in PADDING_OPTIONS)
        if not pads:
            arguments = arguments.changed(UNPADDED | given)
        experiment = experiment_of(arguments)
        if experiment.source.kind != "corpus":
            raise NgramError(f"count needs a corpus, not {experiment.source.described}. Give text.")
        top = None if get("top") == "all" else whole_number("top", get("top"), 1)
        return form(experiment, CountAsked(top, get("only"), get("ngram"), pads))


def _form(arguments: Arguments) -> type[CountQuestion]:
    given = arguments.given
    if "only" in given:
        _check_alone(arguments, "only", ["ngram", "good_turing", "top", "plot"])
        return SIZES[given["only"]]
    if "good_turing" in given:
        return GoodTuring
    if "ngram" in given:
        _check_alone(arguments, "ngram", ["top", "plot"])
        return NgramCount
    return Listing


def _check_alone(arguments: Arguments, option: str, others: list[str]) -> None:
    for other in others:
        if other in arguments.given:
            raise NgramError(
                f"`{option}` gives just one number, so `{other}` does not apply. Leave one out."
            )
