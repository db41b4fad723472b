"""`generate`: continue a text, or start a sentence."""

from ..limits import whole_number
from ..report import Report, Table
from ..text.markers import END, START
from .models import Models, model_options
from .options import FORMAT, OUTPUT, Option
from .remarks import model_report, remark_on_contexts, remark_on_model, remark_on_words
from .request import Request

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
    models, greedy = Models(request), bool(request.get("greedy"))
    seed = whole_number("--seed", request.get("seed"), 0, 10**18)
    model = models.model(exact=False)
    start, most = models.context(), request.get("max_words")
    words = model.generate(start, seed, greedy, most)
    report = model_report("Generated text", models, model, greedy=greedy, seed=not greedy and seed)
    report.fields["words"] = words
    report.sheet = Table(["word"], [[word] for word in words])
    if models.tokenization.tokenizer == "characters":
        report.say("Text: ", "".join([*start, *words]))
    else:
        report.say("Text: ", (*start, *words))
    if words[-1:] != [END]:
        reason = "--max-words was reached" if len(words) == int(most) else "no word can follow"
        report.say(f"It stops there because {reason}.")
    if not greedy and "seed" not in request.given:
        report.say("For another sample, add --seed 1, --seed 2 and so on.")
    remark_on_words(report, model, start)
    remark_on_contexts(report, model, [model.context(start or [START])])
    remark_on_model(report, models, model)
    return report
