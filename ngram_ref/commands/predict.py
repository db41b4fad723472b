"""`predict`: the likeliest next words."""

from ..labels import label
from ..limits import whole_number
from ..prediction import rank
from ..report import Bars, Report, Table
from .models import Models, model_options
from .options import FORMAT, OUTPUT, PLOT, Option
from .remarks import model_report, remark_on_contexts, remark_on_model, remark_on_words
from .request import Request

EXAMPLE = 'predict corpus.txt --order 3 --smoothing kneser-ney --after "in the"'
OPTIONS = {
    "predict": [
        Option("after", "the words so far; <s> is the start of a sentence", "TEXT"),
        Option("top", "how many words to list", "N", 5),
    ],
    **model_options("ties"),
    "output": [FORMAT, OUTPUT, PLOT],
}
_MOST_BARS = 40


def report(request: Request) -> Report:
    models, top = Models(request), whole_number("--top", request.get("top"), 1, 10**9)
    model = models.model()
    context = model.context(models.context())
    ranking = model.predict(context, top + 1)
    title = f'The likeliest words after "{label(context)}"' if context else "The likeliest words"
    report = model_report(title, models, model)
    report.sheet = Table(["word", "probability"], ranking[:top])
    in_tie = len(ranking) > top and rank(ranking[top][1]) == rank(ranking[top - 1][1])
    report.fields = {"context": context, "predictions": report.sheet, "cut_in_tie": in_tie}
    report.blocks.append(report.sheet)
    if in_tie:
        report.say(
            f'The cut falls inside a tie: "{label([ranking[top][0]])}" is as likely as the last '
            f"word shown. Equals stand in {model.conventions.ties} order; see --ties and --top."
        )
    remark_on_words(report, model, context)
    remark_on_contexts(report, model, [context])
    remark_on_model(report, models, model)
    bars = [(label([word]), p) for word, p in ranking[: min(top, _MOST_BARS)]]
    report.plot = lambda: Bars(title, bars)
    return report
