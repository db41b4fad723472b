"""A request's classes: a model for each corpus, over one vocabulary; and the items to classify."""

import math
import os
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ..core.arithmetic import Number, log10, product
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Mixture
from ..core.text.markers import UNKNOWN, Ngram
from ..engine.training import CLASSROOM_SIZE, build, count_text
from ..files.corpus import Corpus, shared_words
from ..files.disk import files_in
from ..progress import progress
from .models import RequestedModel, priors_of
from .request import Source


class Item(NamedTuple):
    name: str
    sentences: list[list[str]]
    true_class: str | None


class Verdict(NamedTuple):
    log10: list[float]  # of its likelihood under each class
    mixture: Mixture

    @property
    def best(self) -> int | None:
        """The first of equals. None if no class can produce the item."""
        joints = self.mixture.joints
        return joints.index(max(joints)) if any(joints) else None


def _names(path: str) -> tuple[str, str]:
    """A file's name up to the first dot, and its folder's. For Brown, the category."""
    folder, file = os.path.split(os.path.abspath(path))
    if os.path.isdir(path):
        return file, os.path.basename(folder)
    return file.partition(".")[0], os.path.basename(folder)


def _check_files_are_classes(paths: list[str]) -> None:
    """Several files from each of several folders are more likely the texts of a few classes."""
    folders = Counter(os.path.dirname(os.path.abspath(p)) for p in paths if os.path.isfile(p))
    if len(folders) > 1 and max(folders.values()) > 1:
        raise NgramError(
            f"These {folders.total():,} files lie in {len(folders):,} folders. If each folder is a "
            "class, name the folders. If each file is a class, put the files in one folder."
        )


class RequestedClasses(RequestedModel):
    def _load(self, source: Source, kind: str | None) -> list[Corpus]:
        """A folder stands for the files in it."""
        load = super()._load
        if not isinstance(source, str):
            return load(source, kind)
        return [corpus for path in files_in(source) for corpus in load(path, kind)]

    @cached_property
    def names(self) -> list[str]:
        sources = self.request.sources
        if len(sources) < 2 or self.kind != "corpus":
            raise NgramError("classify needs two or more corpora or folders, one for each class.")
        _check_files_are_classes([source for source in sources if isinstance(source, str)])
        paths = [source if isinstance(source, str) else source.name for source in sources]
        for names in zip(*map(_names, paths)):
            if len(set(names)) == len(names) and all(names):
                return list(names)
        raise NgramError(
            "Each class is named after its file, up to the first dot, or else after its folder, "
            "and these are alike in both. Rename the files, or join those of one class."
        )

    @cached_property
    def classes(self) -> list[list[Corpus]]:
        return [self._load(source, self.request.get("input")) for source in self.request.sources]

    @cached_property
    def texts(self) -> list[list[list[str]]]:
        return [shared_words(self.text.sentences(corpora)) for corpora in self.classes]

    @cached_property
    def priors(self) -> list[Fraction]:
        if self.request.get("prior") == "size":
            return [Fraction(len(text), sum(map(len, self.texts))) for text in self.texts]
        return priors_of(self.request)

    @cached_property
    def items(self) -> list[Item]:
        corpora, items = self.named_corpora("test"), []
        files = [os.path.basename(corpus.name) for corpus in corpora]
        times = Counter(files)
        way = self.text.way_for(corpora)
        for corpus, file in zip(corpora, files):
            name = f"{_names(corpus.name)[1]}/{file}" if times[file] > 1 else file
            true_class = next((each for each in _names(corpus.name) if each in self.names), None)
            sentences = shared_words(corpus.sentences(way))
            if self.request.get("each") == "file":
                items.append(Item(name, sentences, true_class))
            else:
                items += [Item(f"{name}:{n}", [s], true_class) for n, s in enumerate(sentences, 1)]
        return items

    @cached_property
    def is_exact(self) -> bool:
        return sum(len(words) for item in self.items for words in item.sentences) <= CLASSROOM_SIZE

    def models(self, exact: bool) -> list[Model]:
        settings, progress.stage = self.settings, "Counting"
        if not settings.smoothing.estimator.gives_probabilities:
            raise NgramError(
                f"{settings.smoothing.estimator.name} gives scores, not probabilities, so it "
                "cannot weigh classes. Use another estimator, such as add-one."
            )
        pooled = count_text((s for text in self.texts for s in text), replace(settings, order=1))
        shared = replace(settings, vocabulary=tuple(pooled.words))
        if (UNKNOWN,) in pooled and "unk" not in settings.conventions.markers:  # V must be alike
            markers = settings.conventions.markers.replace("none", "") + ",unk"
            settings = replace(settings, conventions=replace(settings.conventions, markers=markers))
        return [build(count_text(text, shared), settings, exact) for text in self.texts]

    def verdicts(self, models: list[Model]) -> list[Verdict]:
        progress.stage = "Classifying"
        columns = [self._likelihoods(model) for model in models]
        return [self._verdict(list(row)) for row in zip(*columns)]

    def ngrams(self, model: Model, item: Item) -> list[Ngram]:
        return list(model.text_ngrams(item.sentences))

    def _likelihoods(self, model: Model) -> list[Number]:
        """Exactly or, for a long text, as logarithms."""
        if self.is_exact:
            return [product(model.probabilities(self.ngrams(model, item))) for item in self.items]
        if self.request.get("each") == "file":
            return [model.evaluate(item.sentences).log10 for item in self.items]
        return list(model.log10_scores(item.sentences[0] for item in self.items))

    def _verdict(self, found: list[Number]) -> Verdict:
        if self.is_exact:
            return Verdict(list(map(log10, found)), Mixture(self.priors, found))
        # Posteriors depend only on the likelihoods' ratios, which do not underflow.
        logs = list(map(float, found))
        possible = [each for each, prior in zip(logs, self._rough_priors) if prior]
        highest = max(filter(math.isfinite, possible), default=0.0)
        scaled = [10 ** min(each - highest, 0) for each in logs]
        return Verdict(logs, Mixture(self._rough_priors, scaled))

    @cached_property
    def _rough_priors(self) -> list[float]:
        return list(map(float, self.priors))
