"""`verify`: a student's function against the reference."""

from ..core.errors import NgramError
from ..marking.code.findings import check_code
from ..marking.code.solutions import Function, Solution
from ..marking.code.staging import from_the_disk
from ..options.arguments import Arguments
from ..questions.code import Code
from ..questions.code_options import file_and_function, unused_options
from ..reports.report import Report
from ..reports.respelling import respell

USAGE = Code.USAGE


def report(arguments: Arguments) -> Report:
    kind = arguments.get("of")
    code = arguments.sources[0] if len(arguments.sources) == 1 else None
    path = file_and_function(code)[0] if isinstance(code, str) else ""
    if not path and not callable(code):
        raise NgramError(f"verify needs one file of code, as in: {USAGE.example}")
    if path and not path.lower().endswith((".py", ".ipynb")):
        raise NgramError(f"{code} is no .py file and no notebook. Name one of those.")
    if callable(code) and "with" in arguments.given:
        raise NgramError("`with` puts files beside a file of code. For a function, leave it out.")
    if unused := unused_options(arguments):
        raise NgramError(f"`{unused[0]}` does not apply to `of={kind}`. Leave it out.")
    question = Code.parse(arguments)
    result = Report(f"Checking code: {kind}", question.signature())
    solution: Solution
    if callable(code):
        solution = Function(code, question.asked.seconds)
    else:
        result.inputs = [path]
        solution = from_the_disk(path, question)
    question.parts()  # bad input is refused before any code is run
    finding = check_code(solution, question)
    result.fields = finding.fields()
    result.blocks += finding.blocks()
    result.status = 0 if finding.is_right else 1
    if names := question.asked.marker_names:
        respell(result, names.theirs)
    return result
