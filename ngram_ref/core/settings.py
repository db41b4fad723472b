"""One value that says how to build a model."""

from dataclasses import dataclass

from .conventions import Conventions, affecting
from .estimators.smoothing import Smoothing
from .text.tokens import Tokenization

_AFFECT_COUNTS = affecting("counts")


@dataclass(frozen=True)
class Settings:
    order: int
    smoothing: Smoothing
    conventions: Conventions
    tokenization: Tokenization = Tokenization()  # noqa: RUF009
    vocabulary: tuple[str, ...] | None = None  # the words, if they are given and not counted

    @property
    def padding(self) -> tuple[int, int]:
        return self.conventions.padding(self.order)

    @property
    def reading(self) -> tuple[object, ...]:
        """All that the corpus's tokens depend on."""
        return self.tokenization.key, self.vocabulary is None

    @property
    def counting(self) -> tuple[object, ...]:
        """All that the counts depend on. Models that agree on it can share them."""
        rest = [getattr(self.conventions, name) for name in _AFFECT_COUNTS]
        return self.reading, self.order, self.padding, *rest

    @property
    def replaces_words(self) -> bool:
        """Whether a word of the corpus may become <unk>."""
        return self.conventions.min_count > 1 or self.vocabulary is not None

    @property
    def needs_seen_contexts(self) -> bool:
        """Whether an unseen context leaves the estimate undefined, as 0/0."""
        return not (self.smoothing.estimator.smooths or self.uses_vocabulary_size)

    @property
    def uses_vocabulary_size(self) -> bool:
        estimator, parameters, weights = self.smoothing
        uniform = any(
            getattr(self.conventions, name) == "uniform" for name in estimator.conventions
        )
        return estimator.uses_vocabulary or uniform or any(weights[:1]) or "k" in parameters
