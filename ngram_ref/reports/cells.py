"""Values as people read them. A format supplies its own escaping, and its own fractions."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..core.arithmetic import fraction_text
from ..core.text.display import label, labels, visible
from .blocks import Blank, Change, Equation, Expression, Items, Lines, Paragraph, Row, Table

_BINDING = {"+": 1, "−": 1, "×": 2, "/": 2, "^": 3}
_HEADINGS = {"ngram": "n-gram", "add_one": "add-one"}


def decimal_text(value: Fraction | float | Decimal, digits: int) -> str:
    if isinstance(value, Decimal):
        return format(value, f".{digits}g")
    if math.isinf(value):
        return "infinite" if value > 0 else "minus infinity"
    real = float(value) + 0.0
    return f"{real:.0f}" if 10**digits <= abs(real) < 1e15 else f"{real:.{digits}g}"


def column_texts(
    values: Sequence[Any], convert: Callable[[Any], str], of_ngrams: Callable[[Any], Iterable[str]]
) -> Iterable[str]:
    """In a huge table no two n-grams are alike, but the other cells share a few values."""
    if set(map(type, values)) == {tuple}:
        return of_ngrams(values)
    identities = list(map(id, values))  # and not equality, since 3/15 == 1/5
    texts = {key: convert(value) for key, value in dict(zip(identities, values)).items()}
    return map(texts.__getitem__, identities)


class Style:
    """Plain text. Other formats override the first few methods."""

    blank = "_" * 16

    def escape(self, text: str) -> str:
        return text

    def tokens(self, text: str) -> str:
        return self.escape(text)

    def fraction(self, text: str) -> str:
        return text

    def decimal(self, text: str) -> str:
        return text

    def decrease(self, text: str) -> str:
        return text

    def inline(self, value: object, digits: int = 8, longest: int = 60, steps: bool = True) -> str:
        """Any value. With `steps`, a fraction as written is also shown reduced."""
        if isinstance(value, Change) and value == "decreased":
            return self.decrease(self.escape("decreased ▼"))
        if isinstance(value, str):
            return self.escape(visible(value))
        if isinstance(value, tuple):
            return self.tokens(label(value))
        if isinstance(value, Expression):
            return self.formula(value)
        if isinstance(value, Fraction):
            return self._exact(value, digits, longest, steps)
        if isinstance(value, (float, Decimal)):
            return self.decimal(decimal_text(value, digits))
        return self.blank if isinstance(value, Blank) else "" if value is None else str(value)

    def _exact(self, value: Fraction, digits: int, longest: int, steps: bool) -> str:
        decimal = decimal_text(value, digits)
        forms = [value, Fraction(value)] if steps else [value]
        texts = dict.fromkeys(fraction_text(form, longest) for form in forms)
        fractions = [self.fraction(text) for text in texts if text and text != decimal]
        sign = " = " if Fraction(decimal) == value else self.escape(" ≈ ")
        return (" = ".join(fractions) + sign if fractions else "") + self.decimal(decimal)

    def brief(self, value: object) -> str:
        """A fraction or a decimal, not both."""
        if isinstance(value, Fraction):
            text = fraction_text(value, 11) if value else "0"
            return self.fraction(text) if text else self.inline(float(value), 3)
        return self.inline(value, 3)

    def lines(self, block: Lines | Equation | Items) -> list[str]:
        """One that starts with a space goes on from the one before."""
        if isinstance(block, Lines):
            return list(map(self.paragraph, block.lines))
        if isinstance(block, Items):
            return [self.inline(f"• {text}") for text in block.texts]
        name, first, *rest = (self.formula(each) for each in (block.name, *block.steps))
        rest += [] if block.value is None else [self.inline(block.value)]
        return [f"{name} = {first}", *(f"    = {each}" for each in rest)]

    def paragraph(self, paragraph: Paragraph) -> str:
        return "".join(map(self.inline, paragraph.parts))

    def header(self, table: Table) -> list[str]:
        if table.matrix:
            return [self.tokens(column) for column in table.columns]
        return [self.escape(_HEADINGS.get(c, visible(c).replace("_", " "))) for c in table.columns]

    def rows(self, table: Table) -> Iterator[tuple[Row, Sequence[str]]]:
        def cell(value: object) -> str:
            # In a table, a string is a word.
            return self.inline((value,) if value == " " else value, 4, 25, steps=False)

        convert = self.brief if table.matrix else cell
        for rows in table.batches():
            texts = (column_texts(each, convert, self._labels) for each in zip(*rows))
            yield from zip(rows, zip(*texts))

    def _labels(self, ngrams: Sequence[tuple[str, ...]]) -> Iterable[str]:
        return map(self.tokens, labels(ngrams))

    def formula(self, node: object) -> str:
        return self.expression(node)

    def expression(self, node: object, binding: int = 0) -> str:
        """In brackets if it binds less tightly than what stands round it."""
        if not isinstance(node, Expression):
            text = self.operand(node)
            loose = (isinstance(node, Fraction) and "/" in text) or text.startswith("-")
            return self.brackets(text) if loose and binding > _BINDING["×"] else text
        if node.operator not in _BINDING:
            return self.function(node.operator) + self.arguments(node)
        own = _BINDING[node.operator]
        first = own + (node.operator in "/^" and not isinstance(node.operands[0], Expression))
        rest = own + (node.operator in "−/^")
        texts = [self.expression(node.operands[0], first)]
        texts += [self.expression(operand, rest) for operand in node.operands[1:]]
        text = self.operator(node.operator).join(texts)
        return self.brackets(text) if own < binding else text

    def arguments(self, call: Expression) -> str:
        texts = ", ".join(map(self.expression, call.operands))
        return self.brackets(texts) if call.operator else texts

    def operand(self, value: object) -> str:
        if isinstance(value, Fraction):
            text = fraction_text(value, 30)
            return self.fraction(text) if text else self.inline(float(value))
        return self.inline(value)

    def function(self, name: str) -> str:
        return name

    def operator(self, sign: str) -> str:
        return f" {sign} "

    def brackets(self, text: str) -> str:
        return f"({text})"


def is_decrease(row: Row) -> bool:
    return isinstance(row[-1], Change) and row[-1] == "decreased"


def symbol_parts(name: str) -> tuple[str, str, str, str | None, str] | None:
    """A symbol's function, letter, subscript and argument, and any words after it.

    >>> symbol_parts("log2 P(cat | a)"), symbol_parts("N1(the)")
    (('log2', 'P', '', 'cat | a', ''), ('', 'N', '1', 'the', ''))
    """
    pattern = (
        r"(?:(log\d+|ln) )?([A-Za-zλθ]|kept|covered|listed|backoff)(\d*)(?:\((.*)\)(, [\w -]+)?)?"
    )
    match = re.fullmatch(pattern, name)
    return match and (match[1] or "", match[2], match[3], match[4], match[5] or "")
