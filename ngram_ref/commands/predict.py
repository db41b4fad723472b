"""`predict`: the likeliest next words."""

from ..core.arithmetic import likeliest_first
from ..core.errors import NgramError, whole_number
from ..core.model import Model
from ..core.text.display import label
from ..core.text.markers import END, Ngram
from ..core.text.tokens import normalized
from ..reports.blocks import Bars, Block, Table
from ..reports.report import Report
from ..requests.models import RequestedModel, model_options
from ..requests.options import FORMAT, OUTPUT, PLOT, Option
from ..requests.remarks import add_remarks, model_report
from ..requests.request import Request
from ..teaching.steps import lines_of
from ..teaching.tasks import Part, Task, given_source
from ..teaching.wording import model_rules
from ..teaching.working import working_blocks

EXAMPLE = 'predict corpus.txt --order 3 --smoothing kneser-ney --after "in the"'
OPTIONS = {
    "predict": [
        Option("after", "the words so far; <s> is the start of a sentence", "TEXT"),
        Option("top", "how many words to list", "N", 5),
        Option("prefix", "list only the words that start with these letters", "TEXT"),
    ],
    **model_options("ties"),
    "output": [FORMAT, OUTPUT, PLOT],
}
_MOST_BARS = 40


def _query(request: Request) -> tuple[RequestedModel, Model, Ngram, str]:
    asked = RequestedModel(request)
    model, prefix = asked.model(), normalized(request.get("prefix") or "", asked.tokenization.lower)
    return asked, model, model.context(asked.context()), prefix


def task(request: Request) -> Task:
    asked, model, context, prefix = _query(request)
    ranking = model.predict(context, model.vocabulary_size + len(model.counts.words), prefix)
    if not ranking:
        raise NgramError(f'No word can follow "{label(context)}". Choose another `after`.')
    best = tuple(w for w, p in ranking if likeliest_first(p) == likeliest_first(ranking[0][1]))
    asks = f'the likeliest word after "{label(context)}"' if context else "the likeliest word"
    asks += f' that starts with "{prefix}"' if prefix else ""

    def solution() -> list[Block]:
        working = working_blocks(lines_of(model, (*context, best[0])))
        return [Table(["word", "probability"], ranking[:5]), *working]

    instruction = f"Name this word. {END} may be the answer too. If several are tied, name any one."
    part = Part(asks, best[0], best, model.counts.words)
    return Task(instruction, [part], given_source(asked, model), model_rules(model), solution)


def report(request: Request) -> Report:
    top = whole_number("top", request.get("top"), 1, 10**9)
    asked, model, context, prefix = _query(request)
    ranking = model.predict(context, top + 1, prefix)
    title = f'The likeliest words after "{label(context)}"' if context else "The likeliest words"
    report = model_report(title, asked, model)
    report.sheet = Table(["word", "probability"], ranking[:top])
    in_tie = len(ranking) > top and len({likeliest_first(p) for _, p in ranking[-2:]}) == 1
    report.fields = {"context": context, "predictions": report.sheet, "cut_in_tie": in_tie}
    report.blocks.append(report.sheet)
    if in_tie:
        ties = model.settings.conventions.ties
        report.say(
            f'The cut falls inside a tie: "{label([ranking[top][0]])}" is as likely as the last '
            f"word shown. Equally likely words stand in {ties} order; see --ties and --top."
        )
    add_remarks(report, asked, model, context, [context])
    bars = [(label([word]), p) for word, p in ranking[: min(top, _MOST_BARS)]]
    report.plot = lambda: Bars(title, bars)
    return report
