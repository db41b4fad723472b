"""`--log-base`: a logarithm in the course's own base, beside each probability."""

from ..core.arithmetic import LOG_BASES, in_base
from ..reports.blocks import Paragraph
from .options import Option
from .request import Request

LOG_BASE = Option("log_base", "also give each logarithm in this base", choices=tuple(LOG_BASES))


def log_fields(request: Request, log10: float) -> dict[str, float]:
    base = request.get("log_base")
    return {"log": in_base(log10, base)} if base else {}


def log_name(base: str) -> str:
    return "ln" if base == "e" else f"log{base}"


def log_lines(request: Request, log10: float, of: str = "") -> list[Paragraph]:
    logarithms = log_fields(request, log10).values()
    return [Paragraph(f"{log_name(request.get('log_base'))}{of} = ", each) for each in logarithms]
