"""`export`: a model as an ARPA file."""

from ..report import Report
from ..sources.arpa_writer import arpa_lines
from .models import Models, model_options
from .options import OUTPUT
from .remarks import model_report, remark_on_model
from .request import Request

EXAMPLE = "export corpus.txt --order 3 --output model.arpa"
OPTIONS = {**model_options(smoothing="modified-kneser-ney"), "output": [OUTPUT]}


def report(request: Request) -> Report:
    models = Models(request)
    model = models.model(exact=False)
    text = "".join(arpa_lines(model))
    report = model_report("ARPA model", models, model)
    report.verbatim = text
    report.say(f"Written to {request.get('output')}.")
    remark_on_model(report, models, model)
    return report
