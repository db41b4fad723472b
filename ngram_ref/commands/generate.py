"""`generate`: continue a text, or start a sentence."""

from ..core.errors import whole_number
from ..core.text.markers import END, START
from ..reports.blocks import Table
from ..reports.report import Report
from ..requests.models import RequestedModel, model_options
from ..requests.options import FORMAT, OUTPUT, Option
from ..requests.remarks import add_remarks, model_report
from ..requests.request import Request

EXAMPLE = 'generate corpus.txt --order 3 --after "I think" --seed 7'
OPTIONS = {
    "generate": [
        Option("after", "the text to continue (default: start a sentence)", "TEXT"),
        Option("greedy", "always take the likeliest word, in place of sampling"),
        Option("seed", "each seed gives one sample, the same on every machine", "N", 0),
        Option("max_words", "stop after this many", "N", 50),
    ],
    **model_options("ties"),
    "output": [FORMAT, OUTPUT],
}


def report(request: Request) -> Report:
    asked, greedy = RequestedModel(request), bool(request.get("greedy"))
    seed = whole_number("seed", request.get("seed"), 0, 10**18)
    model = asked.model(exact=False)
    start, most = asked.context(), request.get("max_words")
    words = model.generate(start, seed, greedy, most)
    report = model_report("Generated text", asked, model, greedy=greedy, seed=not greedy and seed)
    report.fields["words"] = words
    report.sheet = Table(["word"], [[word] for word in words])
    if asked.tokenization.tokenizer == "characters":
        report.say("Text: ", "".join([*start, *words]))
    else:
        report.say("Text: ", (*start, *words))
    if words[-1:] != [END]:
        reason = "--max-words was reached" if len(words) == int(most) else "no word can follow"
        report.say(f"It stops there because {reason}.")
    if not greedy and "seed" not in request.given:
        report.say("For another sample, add --seed 1, --seed 2 and so on.")
    add_remarks(report, asked, model, start, [model.context(start or [START])])
    return report
