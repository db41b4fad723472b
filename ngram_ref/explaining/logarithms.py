"""A logarithm in the course's own base, beside each probability."""

from ..core.arithmetic import in_base
from ..reports.blocks import Paragraph


def log_name(base: str) -> str:
    return "ln" if base == "e" else f"log{base}"


def log_fields(base: str | None, log10: float) -> dict[str, float]:
    return {"log": in_base(log10, base)} if base else {}


def log_lines(base: str | None, log10: float, of: str = "") -> list[Paragraph]:
    return [Paragraph(f"{log_name(base)}{of} = ", in_base(log10, base))] if base else []
