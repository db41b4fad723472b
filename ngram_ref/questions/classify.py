"""`classify`: which of several corpora is a text most like?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from ..core.arithmetic import Magnitude, as_written, fraction_text, plain_number, printable, product
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Mixture
from ..core.text.display import label
from ..experiments.classes import Classifier, Item, Weighing
from ..experiments.sources import Files
from ..experiments.text import unless
from ..explaining import working
from ..explaining.causes import Cause
from ..explaining.givens import given_text
from ..explaining.logarithms import log_fields
from ..explaining.remarks import model_report
from ..explaining.slips import posterior_slips
from ..explaining.steps import Line
from ..explaining.wording import in_a_list, model_rules, step_rules
from ..explaining.working import MOST_SHOWN
from ..options.arguments import Arguments
from ..options.models import experiment_of, model_options
from ..options.option import ALL_ROWS, CHECKING, FORMAT, LOG_BASE, OUTPUT, TEXT_INPUT, Option, Usage
from ..reports.blocks import Block, Heading, Table
from ..reports.report import Report
from .about_models import ModelQuestion
from .product import Product
from .question import AnyQuestion, Part, Wording

_OPTIONS = [
    Option("test", "the texts to classify", "FILE", required=True, many=True, reads=True),
    Option("each", "what gets a class", "", "line", ("line", "file")),
    Option("prior", "each class's, or size to follow its share (default: equal)", "P1,P2,..."),
    LOG_BASE,
]
_MODEL = model_options("sentences")
_MOST_QUOTED = 60  # tokens; a longer item is only named


class ClassAsked(NamedTuple):
    test: Files
    each: str = "line"
    prior: str | None = None
    log_base: str | None = None
    chosen: int = 0  # the class whose posterior `got` gives


class _AboutClasses(ModelQuestion[ClassAsked]):
    USAGE = Usage(
        "classify",
        "classify spam.txt ham.txt --order 1 --smoothing add-one --test inbox.txt",
        {
            "classify": _OPTIONS,
            **_MODEL,
            "input": TEXT_INPUT,
            "model": [option for option in _MODEL["model"] if option.name != "tune"],
            "teaching": CHECKING,
            "output": [FORMAT, OUTPUT, ALL_ROWS],
        },
        "CORPUS",
        "a file or a folder for each class, which is named after it",
    )

    @cached_property
    def classes(self) -> Classifier:
        return Classifier(self.experiment, self.asked.test, self.asked.each, self.asked.prior)

    @property
    def model(self) -> Model:
        """Return the first class's. All have the same settings and vocabulary."""
        return self.classes.models[0]


class Classification(_AboutClasses):
    @classmethod
    def parse(cls, arguments: Arguments) -> "Classification":
        get = arguments.get
        test = arguments.named_files("test", takes_folders=True)
        assert test  # it is required
        experiment = experiment_of(arguments, test, takes_folders=True)
        return cls(experiment, ClassAsked(test, get("each"), get("prior"), get("log_base")))

    def report(self) -> Report:
        classes, asked = self.classes, self.asked
        names, items, priors = classes.names, classes.items, classes.priors
        chosen = [None if each.best is None else names[each.best] for each in classes.weighings]
        report = model_report(
            "Classes",
            self.experiment,
            self.model,
            log_base=asked.log_base,
            each=unless("line", asked.each),
            prior=asked.prior,
        )
        report.inputs = [c.name for c in self.experiment.source.files.corpora + asked.test.corpora]
        sizes = list(zip(names, map(len, classes.texts), priors))
        report.blocks.append(Table(["class", "sentences", "prior"], sizes))
        fields = list(map(self._fields, items, chosen, classes.weighings))
        report.fields = {"classes": names, "items": fields}
        known = [(item.true_class, name) for item, name in zip(items, chosen) if item.true_class]
        if known:
            _add_accuracy(report, names, known)
        rows = [
            (item.name, name, *map(_shown, weighing.mixture.posteriors))
            for item, name, weighing in zip(items, chosen, classes.weighings)
        ]
        columns = ["item", "class", *(f"P({name})" for name in names)]
        report.sheet = Table(columns, rows, top=lambda count: rows[:count])
        report.blocks += [Heading("Each item's class, and each class's posterior"), report.sheet]
        if None in chosen:
            report.remark(
                f"{chosen.count(None):,} item(s) have probability 0 in every class, so get none.",
                "Smoothing, such as `smoothing=add-one`, gives every text some probability.",
            )
        return report

    def _fields(self, item: Item, chosen: str | None, weighing: Weighing) -> dict[str, Any]:
        def by_class(values: Iterable[Any]) -> dict[str, Any]:
            return dict(zip(self.classes.names, values))

        fields = {"name": item.name, "class": chosen, "log10": by_class(weighing.log10)}
        if base := self.asked.log_base:
            fields["log"] = by_class(log_fields(base, each)["log"] for each in weighing.log10)
        posteriors = weighing.mixture.posteriors
        fields["posteriors"] = by_class(None if p is None else float(p) for p in posteriors)
        exact = [fraction_text(p) if isinstance(p, Fraction) else None for p in posteriors]
        if all(exact):
            fields["posteriors_exact"] = by_class(exact)
        return fields

    def working(self) -> list[Line]:
        return list(self._item_working(self.classes.items[0]))

    def _item_working(self, item: Item) -> Iterator[Line]:
        if _is_long(item):
            raise NgramError(
                f"{item.name} is too long for `explain`. Give a text of a few sentences."
            )
        classes = self.classes
        models = classes.models if classes.is_exact else classes.trained(exact=True)
        likelihoods = []
        for name, model in zip(classes.names, models):
            ngrams = list(model.text_ngrams(item.sentences))
            first, *rest = working.sentence_working(model, ngrams, f"P(sentence | {name})")
            yield first._replace(remark=f"{item.name}, under {name}. {first.remark}")
            yield from rest
            likelihoods.append(product(model.probabilities(ngrams)))
        mixture = Mixture(classes.priors, likelihoods)
        yield working.marginal(mixture, classes.names)
        yield from working.posteriors(mixture, classes.names)

    def as_one_number(self, sign: int) -> AnyQuestion:
        first, *others = self.classes.weighings
        if others or first.best is None:
            raise NgramError(
                "`got` is the posterior of the class that one item is given. Give one item, to "
                "which some class gives a probability."
            )
        base = (self.asked.log_base or "10") if sign < 0 else None
        posterior = Posterior(
            self.experiment, self.asked._replace(chosen=first.best, log_base=base)
        )
        posterior.classes = self.classes  # they need no second training
        return posterior

    def parts(self) -> list[Part]:
        names = self.classes.names
        parts = []
        for item, weighing in zip(self.classes.items, self.classes.weighings):
            if weighing.best is None:
                raise NgramError(f"No class can produce {item.name}. Use smoothing.")
            joints = weighing.mixture.joints
            best = tuple(name for name, joint in zip(names, joints) if joint == max(joints))
            words = list(chain(*item.sentences))
            what = f'"{label(words)}"' if len(words) < _MOST_QUOTED else item.name
            parts.append(Part(f"the class of {what}", best[0], best, names))
        return parts

    def wording(self) -> Wording:
        classes = self.classes
        is_drawn = self.experiment.source.files.is_drawn
        givens = [
            given_text(f"The corpus of the class {name}", self.experiment, text, name, is_drawn)
            for name, text in zip(classes.names, classes.texts)
        ]
        rules = model_rules(self.model) + step_rules(self.model, "sentences")
        rules.append(
            "Each class has its own counts. The vocabulary has the words of all the classes."
        )
        if self.asked.prior == "size":
            rules.append("A class's prior is its share of the sentences.")
        else:
            priors = [f"{plain_number(p)} for {n}" for p, n in zip(classes.priors, classes.names)]
            rules.append(f"The priors are {in_a_list(priors)}.")
        choices = " or ".join(classes.names)
        return Wording(
            f"Which class has the highest prior times likelihood: {choices}?", givens, rules
        )

    def solution(self) -> list[Block]:
        shown = [item for item in self.classes.items[:MOST_SHOWN] if not _is_long(item)]
        if not self.classes.is_exact:
            return []
        return working.working_blocks([line for item in shown for line in self._item_working(item)])


class Posterior(_AboutClasses, Product[ClassAsked]):
    """The posterior of one class, for a single item."""

    def name(self) -> str:
        return f"P({self.classes.names[self.asked.chosen]} | sentence)"

    def value(self) -> Magnitude:
        return _shown(self.classes.weighings[0].mixture.posteriors[self.asked.chosen]) or 0.0

    def value_slips(self) -> Iterator[Cause]:
        mixture = self.classes.weighings[0].mixture
        return posterior_slips(mixture, self.classes.names, self.asked.chosen)

    def events(self, parts: Sequence[Part]) -> int:
        """Each trial counts every class again."""
        sentences = chain(self.classes.items[0].sentences, *self.classes.texts)
        return sum(map(len, sentences))


def _is_long(item: Item) -> bool:
    """Whether its working would be too long to read."""
    return sum(map(len, item.sentences)) > 10 * MOST_SHOWN


def _shown(posterior: Any) -> Magnitude | None:
    return printable(posterior) if posterior else posterior


def _add_accuracy(report: Report, names: list[str], pairs: list[tuple[str, str | None]]) -> None:
    """Each pair is an item's true class, and the one that it was given."""
    tally = Counter(pairs)
    accuracy = sum(tally[name, name] for name in names) / as_written(Fraction(len(pairs)))
    confusion = {true: {given: tally[true, given] for given in names} for true in names}
    report.fields |= {"accuracy": accuracy, "confusion": confusion}
    report.say("Accuracy: ", accuracy, ". Each row is a true class, and each column a class given:")
    rows = [((true,), *row.values()) for true, row in confusion.items()]
    report.blocks.append(Table(["", *names], rows, matrix=True))
