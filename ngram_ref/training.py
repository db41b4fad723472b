"""From sentences to a model: count them, then put an estimator over the counts."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import repeat

from .arithmetic import Number
from .collector import collector_paused
from .conventions import Conventions
from .counting.counts import Counts
from .counting.packing import Key
from .counting.scoring import Step
from .errors import NgramError
from .limits import checked_order
from .model import Model
from .results import Evaluation
from .smoothing.catalogue import Smoothing, parse_smoothing
from .smoothing.parts import Setup
from .text.markers import END, START, UNKNOWN


class CountedModel(Model):
    """A model estimated from counts."""

    def __init__(
        self,
        counts: Counts,
        smoothing: Smoothing,
        conventions: Conventions,
        exact: bool = False,
        row_totals: dict[Key, int] | None = None,
    ) -> None:
        if smoothing == ("add-k", ()):
            raise NgramError("add-k needs its K, as in add-k:0.5, or held-out text in --tune.")
        markers = counted_markers(counts, conventions)
        super().__init__(counts.packing, conventions, markers, self._estimator_step, exact)
        self.counts = counts
        self.smoothing = smoothing
        self.recursive = smoothing.estimator.recursive
        self.gives_probabilities = smoothing.estimator.probabilities
        self._context_steps: dict[int, Step] = {}
        self.setup = Setup(
            counts,
            conventions,
            self.vocabulary_size,
            START in markers,
            smoothing.parameters,
            Fraction if exact else float,
            self.step,
            row_totals,
        )

    def _estimator_step(self, order: int) -> Step:
        return self.smoothing.estimator.step(self.setup, order)

    def evaluate(self, sentences: Iterable[Iterable[str]]) -> Evaluation:
        if not self.gives_probabilities:
            raise NgramError(
                f"{self.smoothing.name} gives scores, not probabilities, so it has no "
                "perplexity. Use another estimator, such as katz."
            )
        return super().evaluate(sentences)

    @property
    def uses_vocabulary_size(self) -> bool:
        if self.smoothing.name == "interpolated":
            return bool(self.smoothing.parameters[0])
        if "floor" in self.smoothing.estimator.conventions:
            return self.conventions.floor == "uniform"
        return self.smoothing.name in ("add-one", "add-k")

    def context_counts(self, ngrams: Iterable[Key], order: int) -> list[int]:
        """c(h) for each n-gram's context."""
        if order not in self._context_steps:
            setup = self.setup
            if "denominator" not in self.smoothing.estimator.conventions:
                setup = replace(setup, conventions=Conventions())
            total = setup.denominator(order, int)
            self._context_steps[order] = Step(
                setup.raw(order), lambda *context: (_last_argument, (total(*context),))
            )
        return list(map(int, self._context_steps[order].estimate(ngrams, repeat(0))))

    def first_seen(self, order: int) -> dict[Key, int]:
        return self.counts.first_seen(order)


def _last_argument(count: int, lower: Number, total: int) -> Number:
    return total


def counted_markers(counts: Counts, conventions: Conventions) -> list[str]:
    """The markers that V counts: those asked for that the padding uses, and <unk> if it occurs."""
    starts, ends = counts.padding
    asked = conventions.markers
    counted = {
        START: starts and "start" in asked,
        END: ends and "end" in asked,
        UNKNOWN: "unk" in asked or conventions.min_count > 1 or counts.has_unknown,
    }
    return [marker for marker, counts_it in counted.items() if counts_it]


@collector_paused()
def train(
    sentences: Iterable[Iterable[str]],
    order: int = 2,
    smoothing: str = "mle",
    conventions: str | Conventions = "standard",
    exact: bool = False,
    tune: Iterable[Iterable[str]] | None = None,
) -> CountedModel:
    """Estimate a model. With `exact` it computes in fractions; `tune` is held-out text.

    >>> train([["a", "b"], ["a", "c"]], smoothing="add-one", exact=True).prob("b", after=["a"])
    Fraction(2, 7)
    """
    order, conventions = checked_order(order), Conventions.preset(conventions)
    chosen = parse_smoothing(str(smoothing), order)
    counts = Counts.of_text(sentences, order, conventions.padding(order), conventions.min_count)
    if tune is not None:
        from .tuning import tuned

        chosen = tuned(counts, chosen, conventions, tune)
    model = CountedModel(counts, chosen, conventions, exact)
    for step in model.steps(order):
        list(step.table)  # built now, so that the first query is as quick as the rest
    return model
