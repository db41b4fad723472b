"""Markdown, with GitHub's tables."""

import re
from collections.abc import Iterator, Sequence

from .blocks import Contents, Heading, Paragraph, Table
from .cells import Style

_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", **{char: "\\" + char for char in "\\`*_[]|~$#"}}
)


class _Markdown(Style):
    blank = "\\_" * 16

    def escape(self, text: str) -> str:
        # The second step keeps addresses from turning into links.
        return re.sub(r":(?=//)|(?<=www)\.|@", r"\\\g<0>", text.translate(_ESCAPES))

    def decrease(self, text: str) -> str:
        return f"**{text}**"


def render(report: Contents) -> Iterator[str]:
    style = _Markdown()
    yield f"# {style.inline(report.title)}\n"
    for block in report.for_people():
        yield "\n"
        if isinstance(block, Heading):
            yield f"##{'#' * block.is_minor} {style.inline(block.text)}\n"
        elif isinstance(block, Paragraph):
            yield style.paragraph(block) + "\n"
        elif isinstance(block, Table):
            header = style.header(block) or [""]
            yield _row(header) + _row(["---"] * len(header))
            yield from (_row(cells) for _, cells in style.rows(block))
        else:
            yield "  \n".join(map(str.lstrip, style.lines(block))) + "\n"


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
