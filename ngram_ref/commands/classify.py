"""`classify`: which of several corpora is a text most like?"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any

from ..core.arithmetic import Magnitude, as_written, fraction_text, plain_number, printable, product
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Mixture
from ..core.text.display import label
from ..reports.blocks import Block, Heading, Table
from ..reports.report import Report
from ..requests.classes import Item, RequestedClasses, Verdict
from ..requests.logarithms import LOG_BASE, log_fields
from ..requests.models import model_options
from ..requests.options import ALL_ROWS, CHECKING, FORMAT, OUTPUT, TEXT_INPUT, Option
from ..requests.remarks import model_report
from ..requests.request import Request
from ..teaching import working
from ..teaching.diagnosis import diagnose
from ..teaching.questions import add_diagnosis
from ..teaching.slips import posterior_slips
from ..teaching.steps import Line
from ..teaching.tasks import Part, Task, given_text
from ..teaching.trials import Trials
from ..teaching.wording import convention_rules, in_a_list, model_rules
from ..teaching.working import MOST_SHOWN

EXAMPLE = "classify spam.txt ham.txt --order 1 --smoothing add-one --test inbox.txt"
SOURCES = ("CORPUS", "a file or a folder for each class, which is named after it")
_BY_SIZE = "A class's prior is its share of the sentences."
_MODEL = model_options("first_words")
OPTIONS = {
    "classify": [
        Option("test", "the texts to classify", "FILE", required=True, many=True, reads=True),
        Option("each", "what gets a class", "", "line", ("line", "file")),
        Option("prior", "each class's, or size to follow its share (default: equal)", "P1,P2,..."),
        LOG_BASE,
    ],
    **_MODEL,
    "input": TEXT_INPUT,
    "model": [option for option in _MODEL["model"] if option.name != "tune"],
    "teaching": CHECKING,
    "output": [FORMAT, OUTPUT, ALL_ROWS],
}


def report(request: Request) -> Report:
    asked = RequestedClasses(request)
    names, items, priors = asked.names, asked.items, asked.priors
    models = asked.models(asked.is_exact)
    verdicts = asked.verdicts(models)
    chosen = [None if verdict.best is None else names[verdict.best] for verdict in verdicts]
    each = request.get("each") != "line" and request.get("each")
    report = model_report("Classes", asked, models[0], each=each, prior=request.get("prior"))
    report.inputs = [each.name for each in asked.corpora + asked.named_corpora("test")]
    sizes = list(zip(names, map(len, asked.texts), priors))
    report.blocks.append(Table(["class", "sentences", "prior"], sizes))
    fields = [_fields(asked, *row) for row in zip(items, chosen, verdicts)]
    report.fields = {"classes": names, "items": fields}
    _add_accuracy(report, names, [(i.true_class, c) for i, c in zip(items, chosen) if i.true_class])
    shares = (map(_shown, verdict.mixture.posteriors) for verdict in verdicts)
    rows = [(item.name, name, *each) for item, name, each in zip(items, chosen, shares)]
    columns = ["item", "class", *(f"P({name})" for name in names)]
    report.sheet = Table(columns, rows, top=lambda count: rows[:count])
    report.blocks += [Heading("Each item's class, and each class's posterior"), report.sheet]
    if None in chosen:
        report.say(
            f"{chosen.count(None):,} item(s) have probability 0 in every class, and so get none. "
            "Smoothing, such as --smoothing add-one, gives every text some probability."
        )
    if request.get("explain"):
        working.add_working(report, list(_working(asked, items[0])))
    if "got" in request.given:
        _diagnose(report, asked, models[0], verdicts)
    return report


def _shown(posterior: Any) -> Magnitude | None:
    return posterior and printable(posterior)


def _fields(
    asked: RequestedClasses, item: Item, chosen: str | None, verdict: Verdict
) -> dict[str, Any]:
    def by_class(values: Any) -> dict[str, Any]:
        return dict(zip(asked.names, values))

    fields = {"name": item.name, "class": chosen, "log10": by_class(verdict.log10)}
    if asked.request.get("log_base"):
        fields["log"] = by_class(log_fields(asked.request, each)["log"] for each in verdict.log10)
    shares = verdict.mixture.posteriors
    fields["posteriors"] = by_class(None if each is None else float(each) for each in shares)
    exact = [isinstance(each, Fraction) and fraction_text(each) for each in shares]
    return fields | ({"posteriors_exact": by_class(exact)} if all(exact) else {})


def _add_accuracy(report: Report, names: list[str], pairs: list[tuple[Any, Any]]) -> None:
    """Each pair is an item's true class, and the one that it was given."""
    if not pairs:
        return
    tally = Counter(pairs)
    accuracy = sum(tally[name, name] for name in names) / as_written(Fraction(len(pairs)))
    confusion = {true: {given: tally[true, given] for given in names} for true in names}
    report.fields |= {"accuracy": accuracy, "confusion": confusion}
    report.say("Accuracy: ", accuracy, ". Each row is a true class, and each column a class given:")
    rows = [((true,), *row.values()) for true, row in confusion.items()]
    report.blocks.append(Table(["", *names], rows, matrix=True))


def _working(asked: RequestedClasses, item: Item) -> Iterator[Line]:
    if sum(map(len, item.sentences)) > 10 * MOST_SHOWN:
        raise NgramError(f"{item.name} is too long for `explain`. Give a text of a few sentences.")
    likelihoods = []
    models = asked.models(exact=True)
    for name, model in zip(asked.names, models):
        ngrams = asked.ngrams(model, item)
        first, *rest = working.sentence_working(model, ngrams, f"P(sentence | {name})")
        yield from (first._replace(remark=f"{item.name}, under {name}. {first.remark}"), *rest)
        likelihoods.append(product(model.probabilities(ngrams)))
    mixture = Mixture(asked.priors, likelihoods)
    yield working.marginal(mixture, asked.names)
    yield from working.posteriors(mixture, asked.names)


def _diagnose(
    report: Report, asked: RequestedClasses, model: Model, verdicts: list[Verdict]
) -> None:
    best = verdicts[0].best
    if len(verdicts) > 1 or best is None:
        raise NgramError(
            "`got` is the posterior of the class that one item is given. Give one item, to which "
            "some class gives a probability."
        )

    def posterior(verdict: Verdict) -> Magnitude:
        return _shown(verdict.mixture.posteriors[best]) or 0.0

    def ask(changed: RequestedClasses, _: Model) -> Magnitude:
        (verdict,) = changed.verdicts(changed.models(changed.is_exact))
        return posterior(verdict)

    events = len(asked.ngrams(model, asked.items[0])) + sum(map(len, chain(*asked.texts)))
    layers = partial(Trials(asked, model).layers, ask, events)
    slips = posterior_slips(verdicts[0].mixture, asked.names, best)
    value = posterior(verdicts[0])
    add_diagnosis(report, asked.request, lambda got: diagnose(got, value, slips, layers, "10"))


def task(request: Request) -> Task:
    asked = RequestedClasses(request)
    names, models = asked.names, asked.models(asked.is_exact)
    parts = []
    for item, verdict in zip(asked.items, asked.verdicts(models)):
        if verdict.best is None:
            raise NgramError(f"No class can produce {item.name}. Use smoothing.")
        joints = verdict.mixture.joints
        best = tuple(name for name, joint in zip(names, joints) if joint == max(joints))
        words = list(chain(*item.sentences))
        what = f'"{label(words)}"' if len(words) < 60 else item.name
        parts.append(Part(f"the class of {what}", best[0], best))
    texts = zip(names, asked.texts)
    givens = [
        given_text(f"The corpus of the class {n}", asked, text, n, asked.corpora)
        for n, text in texts
    ]
    priors = in_a_list([f"{plain_number(p)} for {name}" for p, name in zip(asked.priors, names)])
    by_size = request.get("prior") == "size"
    rules = model_rules(models[0]) + convention_rules(models[0], "first_words")
    rules.append("Each class has its own counts. The vocabulary has the words of all the classes.")
    rules.append(_BY_SIZE if by_size else f"The priors are {priors}.")

    def solution() -> list[Block]:
        shown = asked.items[:MOST_SHOWN] if asked.is_exact else []
        return working.working_blocks([line for item in shown for line in _working(asked, item)])

    instruction = f"Which class has the highest prior times likelihood: {' or '.join(names)}?"
    return Task(instruction, parts, givens, rules, solution)
