"""The working, laid out as a model solution."""

from ..report import Block, Expression, Heading, Lines, Paragraph
from .levels import Level


def working_blocks(levels: list[Level]) -> list[Block]:
    blocks: list[Block] = [Heading("Working")]
    for name, term, remark, _ in levels:
        if remark:
            blocks.append(Paragraph(remark))
        lines = [Paragraph(f"{name} = ", Expression("", term.symbols))]
        if isinstance(term.numbers, Expression):
            lines.append(Paragraph("    = ", term.numbers))
        if term.symbols != 0:
            lines.append(Paragraph("    = ", term.value))
        blocks.append(Lines(lines))
    if legend := dict.fromkeys(meaning for level in levels for meaning in level.legend):
        blocks.append(Paragraph(" ".join(legend)))
    return blocks
