"""The options that describe a model, and the experiment that they mean."""

from dataclasses import fields

from ..core.conventions import CHOICES, PRESETS, Conventions, affecting
from ..core.estimators.smoothing import ESTIMATORS
from ..experiments.model import Choices, Experiment
from ..experiments.model_sources import model_source
from ..experiments.sources import Files
from .arguments import Arguments
from .option import ANY_INPUT, Option, order_option

_ALWAYS = ("padding", "counts", "estimates")


def _convention_options(steps: tuple[str, ...]) -> list[Option]:
    options = []
    for field in fields(Conventions):
        if field.name in affecting(*steps):
            option = Option(field.name, field.metadata["meaning"])
            if field.name in CHOICES:
                options.append(option._replace(choices=tuple(map(str, CHOICES[field.name]))))
            else:
                is_list = isinstance(field.default, str)
                options.append(option._replace(metavar="LIST" if is_list else "N"))
    return options


def model_options(*steps: str, smoothing: str = "mle") -> dict[str, list[Option]]:
    """Return the options for a model, with the conventions of these further steps of the work."""
    estimators = f"the estimator: {', '.join(ESTIMATORS)}. A parameter follows, as in add-k:0.5"
    tune = "choose the estimator's parameters to suit this held-out text"
    vocabulary = "the words, listed in this file; any other is <unk>"
    return {
        "input": ANY_INPUT,
        "model": [
            order_option(2),
            Option("smoothing", estimators, "NAME", smoothing),
            Option("tune", tune, "FILE", many=True, reads=True),
        ],
        "conventions": [
            Option("conventions", "sets all those below at once", "", "standard", tuple(PRESETS)),
            *_convention_options((*_ALWAYS, *steps)),
            Option("vocabulary", vocabulary, "FILE", reads=True),
        ],
    }


def experiment_of(
    arguments: Arguments, *held_out: Files | None, exact: bool = True, takes_folders: bool = False
) -> Experiment:
    """Build the experiment. `held_out` are the texts that the question itself will read."""
    given = arguments.given
    tune = arguments.named_files("tune")
    others = [files for files in (*held_out, tune) if files]
    source = model_source(arguments.files(takes_folders), others)
    conventions = vars(Conventions()).keys() - affecting("spelling")
    choices = Choices(
        order=arguments.order if "order" in given else None,
        smoothing=arguments.get("smoothing") if source.is_estimated else given.get("smoothing"),
        conventions=arguments.get("conventions") or "standard",
        overrides={name: value for name, value in given.items() if name in conventions},
        vocabulary=arguments.named_files("vocabulary"),
        tune=tune,
        exact=exact,
    )
    return Experiment(source, arguments.splitting(), choices)
