"""`score`: a sentence's probability, factor by factor; or a row for each of many sentences."""

from collections import Counter
from typing import Any

from ..core.arithmetic import Magnitude, from_log10, log10, printable
from ..core.errors import NgramError
from ..core.model import Model
from ..core.results import Mixture, Score
from ..core.text.display import conditional, label, listed
from ..core.text.markers import Ngram
from ..engine.training import CLASSROOM_SIZE
from ..reports.blocks import Expression, Heading, Lines, Paragraph, Table
from ..reports.report import Report
from ..requests.logarithms import LOG_BASE, log_fields, log_lines
from ..requests.models import RequestedModel, model_options, priors_of
from ..requests.options import ALL_ROWS, CHECKING, FORMAT, OUTPUT, Option
from ..requests.remarks import add_remarks, model_report, remark_on_words
from ..requests.request import Request
from ..teaching.chain_rule import chain_rule
from ..teaching.diagnosis import diagnose
from ..teaching.questions import Question, add_diagnosis
from ..teaching.slips import mixture_slips
from ..teaching.steps import letter_of
from ..teaching.tasks import Task
from ..teaching.working import MOST_SHOWN, add_working, marginal, sentence_working

EXAMPLE = 'score corpus.txt --smoothing add-one --sentence "The dog barked."'
OPTIONS = {
    "score": [
        Option("sentence", "the sentence to score; repeat it for several", "TEXT", repeats=True),
        Option("sentences", "score each line of these files", "FILE", many=True, reads=True),
        Option("fragment", "score the tokens as they are written, and add no <s> or </s>"),
        Option("chain_rule", "also give each word its whole history, unsmoothed"),
        Option("prior", "for several --input probs tables (default: equal)", "P1,P2,..."),
        LOG_BASE,
    ],
    **model_options("first_words"),
    "teaching": CHECKING,
    "output": [FORMAT, OUTPUT, ALL_ROWS],
}


class SentenceQuestion(Question):
    conventions = ("first_words",)

    def name(self) -> str:
        return f"{letter_of(self.model)}({label(_sentence(self.asked))})"

    def ngrams(self) -> list[Ngram]:
        return self.model.ngrams(_sentence(self.asked), bool(self.request.get("fragment")))

    def value(self) -> Magnitude:
        return _score(self.asked, self.model).magnitude


def question(request: Request) -> SentenceQuestion:
    asked = RequestedModel(request)
    return SentenceQuestion(asked, asked.model())


def task(request: Request) -> Task:
    asks_for_more = request.given.keys() & {"sentences", "prior", "chain_rule"}
    if asks_for_more or len(request.get("sentence") or []) != 1:
        raise NgramError("As a question, score takes one `sentence`, under one model.")
    instruction = "Compute the probability of this sentence, with its markers."
    if request.get("fragment"):
        instruction = "Compute the probability of these tokens as they stand. Add no marker."
    return question(request).task()._replace(instruction=instruction)


def report(request: Request) -> Report:
    asked = RequestedModel(request)
    is_mixture = request.get("input") == "probs" and len(request.sources) > 1
    is_list = "sentences" in request.given or len(request.get("sentence") or []) > 1
    _check_options(asked, is_mixture, is_list)
    if is_mixture:
        return _mixture_report(asked)
    if is_list:
        return _list_report(asked)
    model, sentence = asked.model(), _sentence(asked)
    score = _score(asked, model)
    what = "fragment" if request.get("fragment") else "sentence"
    report = model_report(f"The probability of a {what}", asked, model)
    report.fields = _add_score(report, request, score, sentence, letter_of(model))
    report.sheet = report.fields["factors"]
    report.fields["transitions"] = _transitions(report, score, shown=asked.kind == "probs")
    add_remarks(report, asked, model, sentence, [factor.ngram[:-1] for factor in score.factors])
    if request.get("chain_rule"):
        report.blocks.append(Heading("The chain rule: each word after all before it, unsmoothed"))
        whole = chain_rule(model, asked.sentences(), sentence)
        report.fields["chain_rule"] = _add_score(report, request, whole, sentence)
    SentenceQuestion(asked, model).add_to(report)
    return report


def _check_options(asked: RequestedModel, is_mixture: bool, is_list: bool) -> None:
    given = asked.request.given
    if ("sentence" in given) == ("sentences" in given):
        raise NgramError("score needs either `sentence` or, for a file of them, `sentences`.")
    if "prior" in given and not is_mixture:
        raise NgramError("`prior` is for a mixture. Give two or more `input=probs` tables.")
    if is_list and (is_mixture or given.keys() & {"got", "chain_rule"}):
        raise NgramError("A mixture, `got` and `chain_rule` each take one sentence. Give just one.")
    if "chain_rule" in given and (is_mixture or asked.kind != "corpus"):
        raise NgramError("`chain_rule` counts whole histories, so it needs a corpus as its source.")
    if "chain_rule" in given and ("fragment" in given or given.get("boundaries") == "cross"):
        raise NgramError(
            "`chain_rule` follows a whole sentence from its start, so it does not go with "
            "`fragment` or `boundaries=cross`. Leave one out."
        )


def _sentence(asked: RequestedModel, place: int = 0) -> list[str]:
    return asked.query("sentence", asked.request.get("sentence")[place])


def _score(asked: RequestedModel, model: Model) -> Score:
    return model.score(_sentence(asked), bool(asked.request.get("fragment")))


def _add_score(
    report: Report, request: Request, score: Score, sentence: list[str], name: str = "P"
) -> dict[str, Any]:
    rows = [(ngram, p, *log_fields(request, log10(p)).values()) for ngram, p in score.factors]
    factors = Table(["ngram", "probability", *log_fields(request, 0)], rows)
    fields = _add_result(report, request, name, sentence, score.magnitude, score.log10)
    report.blocks.append(factors)
    if zeros := [conditional(ngram, name) for ngram, p in score.factors if not p]:
        report.say(f"The product is 0 because of {listed(dict.fromkeys(zeros), quotes=False)}.")
    return fields | {"factors": factors}


def _add_result(
    report: Report, request: Request, name: str, words: list[str], value: Magnitude, log: float
) -> dict[str, Any]:
    first = Paragraph(Expression("", f"{name}({label(words)})"), " = ", value)
    report.blocks.append(Lines([first, *(log_lines(request, log) or [Paragraph("log10 = ", log)])]))
    return {"probability": value, "log10": log, **log_fields(request, log)}


def _transitions(report: Report, score: Score, shown: bool = True) -> Table:
    table = Table(["ngram", "count"], list(Counter(ngram for ngram, _ in score.factors).items()))
    if shown:
        report.say("How often the sentence uses each transition:")
        report.blocks.append(table)
    return table


def _list_report(asked: RequestedModel) -> Report:
    request, fragment = asked.request, bool(asked.request.get("fragment"))
    sentences = [_sentence(asked, place) for place in range(len(request.get("sentence") or []))]
    sentences += asked.held_out("sentences")
    exact = sum(map(len, sentences)) <= CLASSROOM_SIZE
    model = asked.model(exact)
    if exact or fragment:
        scores = [model.score(words, fragment) for words in sentences]
        results = [(score.magnitude, score.log10) for score in scores]
    else:
        results = [(from_log10(each), each) for each in model.log10_scores(sentences)]
    rows = [
        (tuple(words), probability, log, *log_fields(request, log).values())
        for words, (probability, log) in zip(sentences, results)
    ]
    report = model_report("The probability of each sentence", asked, model)
    columns = ["sentence", "probability", "log10", *log_fields(request, 0)]
    report.fields["sentences"] = report.sheet = Table(columns, rows, top=lambda n: rows[:n])
    report.blocks.append(report.sheet)
    add_remarks(report, asked, model, [word for words in sentences[:MOST_SHOWN] for word in words])
    if request.get("explain"):
        shown = model if exact else asked.model()
        each = (sentence_working(shown, shown.ngrams(s, fragment)) for s in sentences[:MOST_SHOWN])
        add_working(report, [line for lines in each for line in lines])
    return report


def _mixture_report(asked: RequestedModel) -> Report:
    request = asked.request
    parts = [RequestedModel(request._replace(sources=[source])) for source in request.sources]
    models = [part.model() for part in parts]
    if len({model.settings.padding[1] for model in models}) > 1:
        raise NgramError("Only some of the tables have </s>. Add it to all, or use `end=0`.")
    sentence, scores = _sentence(parts[0]), list(map(_score, parts, models))
    mixture = Mixture(priors_of(request), [score.probability for score in scores])
    total = mixture.probability
    signature = parts[0].signature(models[0], prior=request.get("prior"))
    report = Report("The probability of a sentence under a mixture", signature)
    report.fields = _add_result(report, request, "P", sentence, printable(total), log10(total))
    columns = ["model", "prior", "probability", "posterior"]
    likelihoods = [score.magnitude for score in scores]
    rows = list(zip(range(1, len(parts) + 1), mixture.priors, likelihoods, mixture.posteriors))
    report.sheet = Table(columns, rows)
    report.blocks.append(report.sheet)
    report.fields["transitions"] = _transitions(report, scores[0])
    report.fields["components"] = [dict(zip(columns, row)) for row in rows]
    for part, score, fields in zip(parts, scores, report.fields["components"]):
        report.blocks.append(Heading(f"Model {fields['model']}: {part.table.name}"))
        fields |= _add_score(report, request, score, sentence)
    remark_on_words(report, max(models, key=lambda m: len(m.unknown_words(sentence))), sentence)
    if request.get("explain"):
        names = [f"model {number}" for number in range(1, len(parts) + 1)]
        add_working(report, [marginal(mixture, names)])
    if "got" in request.given:
        slips, base = mixture_slips(mixture), request.get("log_base") or "10"
        value = printable(total)
        add_diagnosis(report, request, lambda got: diagnose(got, value, slips, None, base))
    return report
