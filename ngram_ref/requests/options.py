"""What an option is, and the options that most commands share."""

from typing import NamedTuple

from ..core.errors import MAX_ORDER
from ..core.text.tokens import TOKENIZERS
from ..files.corpus import MODEL_KINDS, TEXT_KINDS
from ..files.disk import DEFAULT_ENCODING
from ..reports.report import EXTENSIONS


class Option(NamedTuple):
    name: str
    help: str
    metavar: str = ""  # with neither this nor choices, it is a switch
    default: object = None
    choices: tuple[str, ...] = ()
    required: bool = False
    many: bool = False  # it takes every value that follows it
    repeats: bool = False  # it takes one value each time that it is given
    reads: bool = False  # whether it names input files
    to_folder: bool = False  # whether, with it, `output` names a folder
    opposite: str = ""  # the switch that undoes it

    @property
    def is_switch(self) -> bool:
        return not (self.metavar or self.choices)


def input_options(kinds: tuple[str, ...]) -> list[Option]:
    return [
        Option("input", "what the sources hold (default: by extension, else lines)", choices=kinds),
        Option("encoding", "of the corpus and held-out text", "NAME", DEFAULT_ENCODING),
        Option(
            "tokenizer",
            "how text is split (default: words, but text that came tokenized keeps its tokens)",
            choices=tuple(TOKENIZERS),
        ),
        Option("lower", "put all text in lower case", opposite="keep_case"),
        Option("no_punctuation", "drop punctuation and symbols", opposite="keep_punctuation"),
        Option("marker_names", "the course's names for <s>, </s> and perhaps <unk>", "START,END"),
    ]


def order_option(default: int) -> Option:
    return Option("order", f"the n of the longest n-grams, up to {MAX_ORDER}", "N", default)


TEXT_INPUT = input_options(TEXT_KINDS)
ANY_INPUT = input_options(TEXT_KINDS + MODEL_KINDS)

FORMAT = Option("format", "(default: by --output's extension, else text)", choices=(*EXTENSIONS,))
OUTPUT = Option("output", "write to this file, in place of standard output", "FILE")
PLOT = Option("plot", "also draw the result in this file", "FILE.svg")
ALL_ROWS = Option("all", "print every row of a long table, and a table's reconstituted counts")

TOLERANCE = Option("tolerance", "also accept any number this near: 0.005, or 2%", "AMOUNT")
CHECKING = [
    Option("explain", "show the working: each formula, with the counts put in"),
    Option("got", "is this number right? If not, find what gives it: 3/14, 0.214, 21.4%", "VALUE"),
    TOLERANCE,
]
WORKSHEET = [
    Option("blank", "print a worksheet: the table without its answers"),
    Option("answers", "grade these filled-in worksheets", "FILE.csv", many=True, reads=True),
    TOLERANCE,
]
