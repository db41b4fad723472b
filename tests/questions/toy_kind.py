"""A whole kind of question: how long is the corpus's longest sentence?"""

from typing import NamedTuple

from ngram_ref.explaining.givens import given_files
from ngram_ref.options.option import CHECKING, FORMAT, OUTPUT, TEXT_INPUT, Option, Usage
from ngram_ref.questions.question import Part, Question, Wording


class LengthAsked(NamedTuple):
    shortest: bool


class Length(Question):
    USAGE = Usage(
        "length",
        "length corpus.txt",
        {
            "length": [Option("shortest", "ask for the shortest sentence instead")],
            "input": TEXT_INPUT,
            "teaching": [option for option in CHECKING if option.name != "explain"],
            "output": [FORMAT, OUTPUT],
        },
    )

    @classmethod
    def parse(cls, arguments):
        return cls(arguments.text_experiment(), LengthAsked(bool(arguments.get("shortest"))))

    def parts(self):
        choose = min if self.asked.shortest else max
        return [Part("its length", choose(map(len, self.experiment.sentences())))]

    def wording(self):
        which = "shortest" if self.asked.shortest else "longest"
        corpus = given_files("The corpus", self.experiment, self.experiment.source.files)
        return Wording(f"How many tokens has the {which} sentence?", [corpus])

    def report(self):
        report = self.experiment.unpadded_report("Length", shortest=self.asked.shortest)
        report.fields["length"] = self.parts()[0].answer
        report.say("Tokens: ", report.fields["length"])
        return report
