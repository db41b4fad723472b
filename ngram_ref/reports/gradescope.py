"""Gradescope's results.json: one student's marks, with a test for each question."""

import json
import math

from ..core.errors import NgramError
from .blocks import Contents


def render(report: Contents) -> list[str]:
    if not report.scored:
        raise NgramError(
            "`format=gradescope` holds one student's marks. Give one sheet in `answers`."
        )
    tests = [
        {
            "name": name,
            "score": round(score, 4),
            "max_score": round(maximum, 4),
            "output": "\n".join(feedback),
            "output_format": "text",  # so that <s> is not taken for HTML
        }
        for name, score, maximum, feedback in report.scored
    ]
    score = round(math.fsum(each.score for each in report.scored), 4)
    return [json.dumps({"score": score, "tests": tests}, indent=2), "\n"]
