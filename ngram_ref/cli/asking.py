"""Any kind of question as a command."""

from ..core.errors import NgramError
from ..options.arguments import Arguments
from ..questions.question import AnyQuestion
from ..reports.report import Report


def report(kind: type[AnyQuestion], arguments: Arguments) -> Report:
    question = kind.parse(arguments)
    if arguments.get("blank") or arguments.get("answers"):
        result = _as_worksheet(question, arguments)
    else:
        result = question.report()
    if arguments.get("explain"):
        from ..explaining.working import add_working

        add_working(result, question.working())
    if "got" in arguments.given:
        from ..marking.answers import Tolerance
        from ..marking.own_number import add_verdict

        tolerance = Tolerance.parse(arguments.get("tolerance"))
        add_verdict(result, question, kind.USAGE, arguments.get("got"), tolerance)
    if names := arguments.splitting().names:
        from ..reports.respelling import respell

        respell(result, names.theirs)
    result.all_rows = bool(arguments.get("all"))
    return result


def _as_worksheet(question: AnyQuestion, arguments: Arguments) -> Report:
    from ..marking.answers import Tolerance
    from ..marking.grades import TableMarker, blank_table

    if len(arguments.given.keys() & {"blank", "answers", "plot"}) > 1:
        raise NgramError("Use only one of `blank`, `answers` and `plot` at a time.")
    tolerance = Tolerance.parse(arguments.get("tolerance"))
    if arguments.get("blank"):
        return blank_table(question, tolerance)
    return TableMarker(question, tolerance).marked(arguments.get("answers"))
