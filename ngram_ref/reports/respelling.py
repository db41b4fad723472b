"""A report with some of its text spelled another way, such as a course's names for the markers."""

from collections.abc import Callable
from typing import Any

from .blocks import Contents, Expression, Paragraph, Table


def respell(report: Contents, spell: Callable[[str], str]) -> None:
    """Apply `spell` to the report's title, fields, blocks, sheet and plot, in place."""

    def respelled(value: Any) -> Any:
        if type(value) is str:  # subclasses, such as Identifier, keep their spelling
            return spell(value)
        if isinstance(value, Table):
            table = value.mapped(respelled(value.columns), respelled)
            table.matrix = value.matrix
            return table
        if isinstance(value, Paragraph):
            return Paragraph(*respelled(value.parts))
        if isinstance(value, Expression):
            return Expression(value.operator, *respelled(value.operands))
        if isinstance(value, dict):
            return {name: respelled(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(respelled, value))
        if isinstance(value, tuple):
            if hasattr(value, "_make"):  # a named tuple keeps its class
                return value._make(map(respelled, value))
            return tuple(map(respelled, value))
        return value

    report.title = respelled(report.title)
    report.fields = respelled(report.fields)
    report.blocks = respelled(report.blocks)
    report.sheet = respelled(report.sheet)
    plot = report.plot
    if plot:
        report.plot = lambda: respelled(plot())
