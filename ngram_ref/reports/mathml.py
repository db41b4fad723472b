"""Expressions as MathML, which browsers typeset with no script."""

from html import escape

from ..core.text.display import visible
from .blocks import Expression
from .cells import Style, decimal_text, symbol_parts

_BAR = '<mo stretchy="false" lspace=".2em" rspace=".2em">|</mo>'


def formula(node: object) -> str:
    """A browser breaks a line only between two formulas, so a long sum or product is several."""
    while isinstance(node, Expression) and not node.operator:
        node = node.operands[0]
    style = MathMl()
    if isinstance(node, Expression) and node.operator in "×+" and len(node.operands) > 2:
        binding = 2 if node.operator == "×" else 1
        pieces = [style.expression(each, binding) for each in node.operands]
        return f" {node.operator} ".join(f"<math>{piece}</math>" for piece in pieces)
    if isinstance(node, str) and not (symbol_parts(node) and len(node) < 50) and node != "1/V":
        return escape(visible(node))
    return f"<math>{style.expression(node)}</math>"


class MathMl(Style):
    def expression(self, node: object, binding: int = 0) -> str:
        if isinstance(node, Expression) and node.operator in ("/", "^"):
            tag, inner = ("mfrac", 0) if node.operator == "/" else ("msup", 4)
            first, second = map(self.expression, node.operands, (inner, 0))
            return f"<{tag}><mrow>{first}</mrow><mrow>{second}</mrow></{tag}>"
        return super().expression(node, binding)

    def fraction(self, text: str) -> str:
        parts = "".join(f"<mn>{part}</mn>" for part in text.split("/"))
        return f"<mfrac>{parts}</mfrac>" if "/" in text else parts

    def decimal(self, text: str) -> str:
        digits, _, power = text.replace("-", "−", text[0] == "-").partition("e")
        if not power.lstrip("+-").isdigit():
            return f"<mn>{text.replace('-', '−')}</mn>"
        return f"<mn>{digits}</mn><mo>×</mo><msup><mn>10</mn>{self.decimal(str(int(power)))}</msup>"

    def operand(self, value: object) -> str:
        if isinstance(value, int):
            return self.decimal(decimal_text(value, 15))
        if not isinstance(value, str):
            return super().operand(value)
        if not (parts := symbol_parts(value)):
            return "<mfrac><mn>1</mn><mi>V</mi></mfrac>" if value == "1/V" else _text(value)
        function, letter, subscript, argument, words = parts
        text = self.function(function) + _subscripted(letter, subscript)
        if argument is not None:
            sides = _BAR.join(map(_text, argument.split(" | ", 1)))
            text += f'<mo stretchy="false">(</mo>{sides}<mo stretchy="false">)</mo>'
        return text + _text(words) if words else text

    def function(self, name: str) -> str:
        letters = name.rstrip("0123456789")
        return name and _subscripted(letters, name[len(letters) :]) + '<mspace width=".15em"/>'

    def arguments(self, call: Expression) -> str:
        texts = "<mo>,</mo>".join(map(self.expression, call.operands))
        return self.brackets(texts) if call.operator else texts

    def operator(self, sign: str) -> str:
        return f"<mo>{sign}</mo>"

    def brackets(self, text: str) -> str:
        return f"<mrow><mo>(</mo>{text}<mo>)</mo></mrow>"


def _text(words: str) -> str:
    return f"<mtext>{escape(visible(words)).replace('$', '&#36;')}</mtext>"


def _subscripted(letters: str, subscript: str) -> str:
    name = f"<mi>{letters}</mi>"
    return f"<msub>{name}<mn>{subscript}</mn></msub>" if subscript else name
