"""`prob`: one P(word | context)."""

from ..arithmetic import Number
from ..labels import conditional
from ..model import Model
from ..report import Report
from ..text.markers import START
from .checking import Question, add_teaching
from .models import Models, model_options
from .options import CHECKING, FORMAT, OUTPUT, Option
from .remarks import model_report, remark_on_contexts, remark_on_model, remark_on_words
from .request import Request

EXAMPLE = 'prob corpus.txt --smoothing add-one --word cat --after "the" --explain'
OPTIONS = {
    "prob": [
        Option("word", "the word whose probability is wanted", "WORD", required=True),
        Option("after", "the words before it; <s> is the start of a sentence", "TEXT"),
    ],
    **model_options(),
    "teaching": CHECKING,
    "output": [FORMAT, OUTPUT],
}


def report(request: Request) -> Report:
    models = Models(request)
    model = models.model()
    (ngram,) = _ngrams(models, model)
    report = model_report("The probability of a word", models, model)
    report.fields = {"ngram": ngram, "probability": model.probability(ngram)}
    report.say(conditional(ngram, model.symbol), " = ", report.fields["probability"])
    if ngram[-1] == START and START not in model.markers:
        report.say(f"{START} is never predicted, and V does not count it.")
    remark_on_words(report, model, ngram)
    remark_on_contexts(report, model, [ngram[:-1]])
    remark_on_model(report, models, model)
    add_teaching(report, models, model, Question(_ngrams, _probability))
    return report


def _ngrams(models: Models, model: Model) -> list[tuple[str, ...]]:
    word = models.word(model, models.request.get("word"), "--word")
    return [(*model.context(models.context()), word)]


def _probability(models: Models, model: Model) -> Number:
    return model.probability(*_ngrams(models, model))
