"""LaTeX: a whole document, which compiles with the base packages alone."""

import re
from collections.abc import Iterator
from itertools import islice

from .blocks import Blank, Contents, Equation, Expression, Heading, Items, Paragraph, Table
from .cells import Style, symbol_parts

# pdfLaTeX has no fonts for most scripts. There, \unichar prints the character's number instead.
_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,array,color}
\ifdefined\Umathchar
  \newcommand{\unichar}[2]{\iffontchar\font"#1 #2\else{\scriptsize[U+#1]}\fi}
\else
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\unichar}[2]{{\scriptsize[U+#1]}\allowbreak}
\fi
\setlength{\parindent}{0pt}
\setlength{\parskip}{1.5ex}
\renewcommand{\arraystretch}{1.4}
\everymath{\displaystyle}
\setlength{\lineskiplimit}{4pt}
\setlength{\lineskip}{6pt}
\raggedright
\begin{document}
"""
_ESCAPES = {
    **{char: "\\" + char for char in "#$%&_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},  # after \\ these would be its arguments
    **{char: char + r"\kern0pt{}" for char in "-,"},  # else -- and ,, are ligatures
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "␣": r"\textvisiblespace{}",
    **{
        char: f"\\ensuremath{{{math}}}"
        for char, math in zip(
            "≈×−≤′λθΣ▼→·•",
            r"\approx \times - \le {}' \lambda \theta \Sigma \downarrow \to \cdot \bullet".split(),
        )
    },
}
# All but the characters that the T1 encoding prints as they are.
_SPECIAL = r"[^ A-Za-z0-9.:;!?()/+=@À-ÖØ-öø-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž¡¿£§«»“”„–—…€°]"
_LONG = 30  # characters in a cell, past which its column wraps


def _escaped(match: re.Match[str]) -> str:
    char = match[0]
    return _ESCAPES.get(char) or f"\\unichar{{{ord(char):04X}}}{{{char}}}"


class _Latex(Style):
    blank = r"\rule{0pt}{4ex}\rule[-0.5ex]{5cm}{0.4pt}"

    def escape(self, text: str) -> str:
        pieces = re.split(r"(?<=\S{12})(?=\S{12})", text) if len(text) > _LONG else [text]
        # A long token may break anywhere. The comments keep TeX's input lines short.
        joint = "\\allowbreak%\n{}"
        escaped = joint.join(re.sub(_SPECIAL, _escaped, piece) for piece in pieces)
        return re.sub(r"\\kern0pt\{\}(?![-,])", "", escaped)

    def fraction(self, text: str) -> str:
        above, slash, below = text.partition("/")
        return f"\\ensuremath{{\\frac{{{above}}}{{{below}}}}}" if slash else text

    def decimal(self, text: str) -> str:
        number = re.fullmatch(r"(-?[\d.]+)(?:e([-+]\d+))?", text)
        if not number:
            return text
        power = f"\\times10^{{{int(number[2])}}}" if number[2] else ""
        return f"\\ensuremath{{{number[1]}{power}}}" if power or text[0] == "-" else text

    def decrease(self, text: str) -> str:
        return f"\\textcolor{{red}}{{{text}}}"

    def formula(self, node: object) -> str:
        return f"${self.expression(node)}$"

    def expression(self, node: object, binding: int = 0) -> str:
        if not isinstance(node, Expression):
            return super().expression(node, binding)
        if node.operator == "/":
            return "\\frac{{{}}}{{{}}}".format(*map(self.expression, node.operands))
        if node.operator == "^":
            base, power = self.expression(node.operands[0], 4), Style().expression(node.operands[1])
            return f"{base}^{{{self.escape(power).replace(' ', '')}}}"
        return super().expression(node, binding)

    def operand(self, value: object) -> str:
        if not isinstance(value, str):
            return super().operand(value)
        if not (parts := symbol_parts(value)):
            return "\\frac{1}{V}" if value == "1/V" else f"\\text{{{self.inline(value)}}}"
        function, letter, subscript, argument, words = parts
        name = self.escape(letter) if len(letter) == 1 else f"\\mathrm{{{letter}}}"
        text = self.function(function) + (f"{name}_{{{subscript}}}" if subscript else name)
        if argument is not None:
            sides = [f"\\text{{{self.inline(side)}}}" for side in argument.split(" | ", 1)]
            if len(argument) > 40 and not sides[1:]:  # a long sentence breaks between its words
                sides = [sides[0].replace(" ", "}\\ \\allowbreak\\text{")]
            text += "(" + "\\,|\\,".join(sides) + ")"
        return f"{text}\\text{{{words}}}" if words else text

    def function(self, name: str) -> str:
        letters = name.rstrip("0123456789")
        return f"\\{letters}_{{{name[len(letters) :]}}} " if name else ""

    def operator(self, sign: str) -> str:
        return {"×": r" \times ", "−": " - "}.get(sign, f" {sign} ")

    def brackets(self, text: str) -> str:
        size = "\\bigg" if "\\frac" in text else ""  # \left and \right would not break across lines
        return f"{size and size + 'l'}({text}{size and size + 'r'})"


def render(report: Contents) -> Iterator[str]:
    style = _Latex()
    is_filled_in = any(Blank in map(type, getattr(each, "parts", ())) for each in report.blocks)
    yield f"{_PREAMBLE}\\section*{{{style.inline(report.title)}}}\n"
    for block in report.for_people():
        yield "\n"
        if isinstance(block, Heading):
            if is_filled_in and not block.is_minor:
                yield "\\filbreak\n"  # keep a question on one page with its blanks
            yield f"\\{'sub' * block.is_minor}subsection*{{{style.inline(block.text)}}}\n"
        elif isinstance(block, Paragraph):
            yield style.paragraph(block) + "\n"
        elif isinstance(block, Table):
            yield from _table(block, style)
        elif isinstance(block, Items):
            items = "".join(f"\\item {{}}{style.inline(text)}\n" for text in block.texts)
            yield f"\\begin{{itemize}}\\setlength{{\\parskip}}{{0pt}}\n{items}\\end{{itemize}}\n"
        elif isinstance(block, Equation):
            steps = " ".join(map(str.lstrip, style.lines(block)))
            yield f"{{\\hangindent=2em {steps}\\par}}\\smallskip\n"
        else:
            yield "\\\\[1ex]\n".join(map(str.lstrip, style.lines(block))) + "\n"
    yield "\n\\end{document}\n"


def _table(table: Table, style: _Latex) -> Iterator[str]:
    wide = [False] * (len(table.columns) or 1)
    for row in islice(table.rows(), 5000):
        wide = [was or _length(value) > _LONG for was, value in zip(wide, row)]
    share = (0.9 - 0.14 * wide.count(False)) / max(sum(wide), 1)
    wrapped = f">{{\\raggedright\\arraybackslash}}p{{{max(share, 0.2):.2f}\\linewidth}}"
    opening = f"\\begin{{tabular}}{{{''.join(wrapped if each else 'l' for each in wide)}}}\n"
    header = " & ".join(style.header(table)) + " \\\\\n\\hline\n" if table.columns else ""
    rows = (" & ".join(cells) + " \\\\\n" for _, cells in style.rows(table))
    # A page at a time, since longtable needs a second run to line its columns up.
    while page := "".join(islice(rows, 10 if any(wide) else 20)):
        yield f"{{\\everymath{{}}{opening}{header}{page}\\end{{tabular}}}}\n\n"


def _length(value: object) -> int:
    value = value.operands[0] if isinstance(value, Expression) and not value.operator else value
    text = " ".join(value) if isinstance(value, tuple) else value if isinstance(value, str) else ""
    return len(text) + 6 * sum(char > "ž" for char in text)  # [U+0939] is wider than its letter
