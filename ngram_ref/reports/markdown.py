"""Markdown, with GitHub's tables."""

import re
from collections.abc import Iterator, Sequence

from .blocks import Contents, Heading, Paragraph, Room, Table
from .cells import Style

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_BACKSLASHED = {char: "\\" + char for char in "\\`*_[]|~$#"}
_ESCAPES = str.maketrans(_ENTITIES | _BACKSLASHED)
# The character that makes GitHub turn an address into a link: in ://, in www. or an @
_LINK_TRIGGER = r":(?=//)|(?<=www)\.|@"


class _Markdown(Style):
    blank = "\\_" * 16
    short_blank = "\\_" * 6

    def escape(self, text: str) -> str:
        escaped = text.translate(_ESCAPES)
        return re.sub(_LINK_TRIGGER, r"\\\g<0>", escaped)  # put a backslash before it

    def decrease(self, text: str) -> str:
        return f"**{text}**"


def render(report: Contents) -> Iterator[str]:
    style = _Markdown()
    yield f"# {style.inline(report.title)}\n"
    for block in report.for_people():
        yield "\n"
        if isinstance(block, Heading):
            marks = "###" if block.is_minor else "##"
            yield f"{marks} {style.inline(block.text)}\n"
        elif isinstance(block, Paragraph):
            yield style.paragraph(block) + "\n"
        elif isinstance(block, Room):
            yield "&nbsp;  \n" * block.lines
        elif isinstance(block, Table):
            header = style.header(block) or [""]  # a table must have a header, even an empty one
            yield _row(header) + _row(["---"] * len(header))
            yield from (_row(cells) for _, cells in style.rows(block))
        else:
            lines = [line.lstrip() for line in style.lines(block)]
            yield "  \n".join(lines) + "\n"  # two trailing spaces make a line break


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
