"""`export`: a model as an ARPA file."""

from typing import NamedTuple

from ..experiments.model import Experiment
from ..explaining.remarks import add_remarks, model_report
from ..files.arpa_writer import arpa_lines
from ..options.arguments import Arguments
from ..options.models import experiment_of, model_options
from ..options.option import OUTPUT, Usage
from ..reports.report import Report
from .question import Question


class ExportAsked(NamedTuple):
    output: str | None


class Export(Question[Experiment, ExportAsked]):
    USAGE = Usage(
        "export",
        "export corpus.txt --order 3 --output model.arpa",
        {**model_options(smoothing="modified-kneser-ney"), "output": [OUTPUT]},
    )

    @classmethod
    def parse(cls, arguments: Arguments) -> "Export":
        return cls(experiment_of(arguments, exact=False), ExportAsked(arguments.get("output")))

    def report(self) -> Report:
        model = self.experiment.model
        text = "".join(arpa_lines(model))
        report = model_report("ARPA model", self.experiment, model)
        report.verbatim = text
        report.say(f"Written to {self.asked.output}.")
        add_remarks(report, self.experiment, model)
        return report
