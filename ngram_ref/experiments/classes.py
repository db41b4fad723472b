"""A model for each class, all over one vocabulary; and the items to classify."""

import math
import os
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ..core.arithmetic import Number, log10, parse_number, product
from ..core.errors import NgramError, about
from ..core.model import Model
from ..core.results import Mixture
from ..core.text.markers import UNKNOWN
from ..files.corpus import shared_words
from ..progress import progress
from ..training import CLASSROOM_SIZE, build, count_text
from .model import Experiment
from .sources import Files, name_of


class Item(NamedTuple):
    name: str
    sentences: list[list[str]]
    true_class: str | None


class Weighing(NamedTuple):
    """One item under every class."""

    log10: list[float]  # of its likelihood under each
    mixture: Mixture

    @property
    def best(self) -> int | None:
        """Return the likeliest class, and the first of equals. None if no class gives the item."""
        joints = self.mixture.joints
        return joints.index(max(joints)) if any(joints) else None


def parse_priors(text: str | None, size: int) -> list[Fraction]:
    """Return one for each source. They are equal unless they are given."""
    if text is None:
        return [Fraction(1, size)] * size
    with about("`prior`"):
        priors = [parse_number(each) for each in text.split(",")]
    if len(priors) != size or min(priors) < 0 or sum(priors) != 1:
        raise NgramError(
            f"`prior` needs {size} numbers, one for each source, that are not negative and sum "
            "to 1. Fractions such as 1/3 are allowed."
        )
    return priors


def _names(path: str) -> tuple[str, str]:
    """Return a file's name up to the first dot, and its folder's. For Brown, the category."""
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


class Classifier:
    """Each of the experiment's files or folders is a class."""

    def __init__(self, experiment: Experiment, test: Files, each: str, prior: str | None) -> None:
        self.experiment = experiment
        self._test = test
        self._by_file = each == "file"
        self._prior = prior

    @cached_property
    def names(self) -> list[str]:
        source = self.experiment.source
        paths = list(map(name_of, source.files.items))
        if len(paths) < 2 or source.kind != "corpus":
            raise NgramError("classify needs two or more corpora or folders, one for each class.")
        _check_files_are_classes(paths)
        for names in zip(*map(_names, paths)):
            if len(set(names)) == len(names) and all(names):
                return list(names)
        raise NgramError(
            "Each class is named after its file, up to the first dot, or else after its folder, "
            "and these are alike in both. Rename the files, or join those of one class."
        )

    @cached_property
    def texts(self) -> list[list[list[str]]]:
        source = self.experiment.source
        text = source.text(self.experiment.splitting)
        return [shared_words(text.sentences(corpora)) for corpora in source.files.groups]

    @cached_property
    def priors(self) -> list[Fraction]:
        if self._prior == "size":
            total = sum(map(len, self.texts))
            return [Fraction(len(text), total) for text in self.texts]
        return parse_priors(self._prior, len(self.names))

    @cached_property
    def items(self) -> list[Item]:
        way = self.experiment.source.way_for(self._test, self.experiment.splitting)
        file_names = Counter(os.path.basename(corpus.name) for corpus in self._test.corpora)
        items = []
        for corpus in self._test.corpora:
            name = os.path.basename(corpus.name)
            if file_names[name] > 1:
                name = f"{_names(corpus.name)[1]}/{name}"
            true_class = self._true_class(corpus.name)
            sentences = shared_words(corpus.sentences(way))
            if self._by_file:
                items.append(Item(name, sentences, true_class))
            else:
                for number, words in enumerate(sentences, 1):
                    items.append(Item(f"{name}:{number}", [words], true_class))
        return items

    def _true_class(self, path: str) -> str | None:
        """Where the classes are folders, an item's folder counts before its own name."""
        stem, folder = _names(path)
        are_folders = os.path.isdir(name_of(self.experiment.source.files.items[0]))
        names = (folder, stem) if are_folders else (stem, folder)
        return next((name for name in names if name in self.names), None)

    @cached_property
    def is_exact(self) -> bool:
        return sum(len(words) for item in self.items for words in item.sentences) <= CLASSROOM_SIZE

    @cached_property
    def models(self) -> list[Model]:
        return self.trained(self.is_exact)

    def trained(self, exact: bool) -> list[Model]:
        settings = self.experiment.settings
        progress.stage = "Counting"
        if not settings.smoothing.estimator.gives_probabilities:
            raise NgramError(
                f"{settings.smoothing.estimator.name} gives scores, not probabilities, so it "
                "cannot weigh classes. Use another estimator, such as add-one."
            )
        pooled = count_text(chain.from_iterable(self.texts), replace(settings, order=1))
        shared = replace(settings, vocabulary=tuple(pooled.words))
        if (UNKNOWN,) in pooled and "unk" not in settings.conventions.markers:
            # V must be the same in the classes that have no <unk>.
            markers = settings.conventions.markers.replace("none", "") + ",unk"
            settings = replace(settings, conventions=replace(settings.conventions, markers=markers))
        return [build(count_text(text, shared), settings, exact) for text in self.texts]

    @cached_property
    def weighings(self) -> list[Weighing]:
        """Weigh each item."""
        by_class = [self._likelihoods(model) for model in self.models]
        if self.is_exact:
            return [
                Weighing(list(map(log10, likelihoods)), Mixture(self.priors, list(likelihoods)))
                for likelihoods in zip(*by_class)
            ]
        priors = list(map(float, self.priors))
        return [_from_logarithms(list(logs), priors) for logs in zip(*by_class)]

    def _likelihoods(self, model: Model) -> list[Number]:
        """Return each item's likelihood exactly or, for a long text, its logarithm."""
        progress.stage = "Classifying"
        if self.is_exact:
            ngrams = (model.text_ngrams(item.sentences) for item in self.items)
            return [product(model.probabilities(each)) for each in ngrams]
        if self._by_file:
            return [model.evaluate(item.sentences).log10 for item in self.items]
        return list(model.log10_scores(item.sentences[0] for item in self.items))


def _from_logarithms(logs: list[float], priors: list[float]) -> Weighing:
    """Posteriors depend only on the ratios of the likelihoods, and those do not underflow."""
    possible = [log for log, prior in zip(logs, priors) if prior]
    highest = max(filter(math.isfinite, possible), default=0.0)
    scaled = [10 ** min(log - highest, 0) for log in logs]
    return Weighing(logs, Mixture(priors, scaled))
