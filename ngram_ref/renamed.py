"""A model that takes and gives a course's own names for the markers. Inside, they are ours."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .arithmetic import Number
from .model import Model
from .results import Evaluation, Factor, Predictions, Score
from .text.marker_names import MarkerNames


class RenamedModel:
    def __init__(self, model: Model, names: MarkerNames) -> None:
        self._model, self._names = model, names
        conventions = replace(model.settings.conventions, marker_names=str(names))
        self.settings = replace(model.settings, conventions=conventions)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._model, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return RenamedModel, (self._model, self._names)

    def __repr__(self) -> str:
        return repr(self._model)

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return tuple(sorted(map(self._names.theirs, self._model.vocabulary)))

    def prob(self, word: str, after: Iterable[str] = ()) -> Number:
        return self._model.prob(self._names.ours(word), self._names.in_tokens(after))

    def score(self, sentence: Iterable[str], fragment: bool = False) -> Score:
        factors = self._model.score(self._names.in_tokens(sentence), fragment).factors
        return Score([Factor(tuple(map(self._names.theirs, ngram)), p) for ngram, p in factors])

    def log10_scores(self, sentences: Iterable[Iterable[str]]) -> list[float]:
        return self._model.log10_scores(self._names.in_sentences(sentences))

    def evaluate(self, sentences: Iterable[Iterable[str]]) -> Evaluation:
        return self._model.evaluate(self._names.in_sentences(sentences))

    def perplexity(self, sentences: Iterable[Iterable[str]]) -> float:
        return self.evaluate(sentences).perplexity

    def predict(self, after: Iterable[str] = (), *more: Any, **named: Any) -> Predictions:
        ranking = self._model.predict(self._names.in_tokens(after), *more, **named)
        return Predictions((self._names.theirs(word), p) for word, p in ranking)

    def generate(self, after: Iterable[str] = (), *more: Any, **named: Any) -> list[str]:
        words = self._model.generate(self._names.in_tokens(after), *more, **named)
        return list(map(self._names.theirs, words))
