"""A report's plot as SVG, readable in light and dark, and without colour."""

import math
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

from ..core.arithmetic import Number
from ..core.errors import NgramError
from ..core.text.display import visible
from .blocks import Bars, BeforeAndAfter, Contents, HeatMap, RankFrequency
from .cells import Style, decimal_text
from .text import width

# Plain rules, since most renderers outside a browser know no CSS variables.
_COLOURS = """\
.ngram-plot text {{ fill: {ink}; }} .ngram-plot .paper {{ fill: {paper}; }}
.ngram-plot .grey {{ fill: {grey}; }} .ngram-plot .blue {{ fill: {blue}; }}
.ngram-plot .red {{ fill: {red}; }} .ngram-plot .hatched {{ stroke: {red}; }}
.ngram-plot .rule {{ stroke: {grey}; }} .ngram-plot .line {{ stroke: {blue}; }}
"""
_LIGHT = _COLOURS.format(ink="#1c2026", paper="#fff", grey="#b9c0c9", blue="#2563ab", red="#c62828")
_DARK = _COLOURS.format(
    ink="#e6e9ee", paper="#14171c", grey="#5b6470", blue="#79b4f7", red="#ff8a80"
)
_CSS = f"""\
.ngram-plot text {{ font-family: sans-serif; font-size: 13px; }}
.ngram-plot .bold {{ font-weight: bold; }} .ngram-plot .small {{ font-size: 11px; }}
.ngram-plot .hatched {{ fill: url(#ngram-hatch); }}
.ngram-plot .rule {{ stroke-width: .6; fill: none; }}
.ngram-plot .line {{ stroke-width: 2; fill: none; }}
{_LIGHT}@media (prefers-color-scheme: dark) {{
{_DARK}}}
"""
_HATCH = (
    '<pattern id="ngram-hatch" width="5" height="5" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><rect class="red" width="3" height="5"/></pattern>'
)
_CHAR, _LONGEST_LABEL, _BAR = 8, 28, 300  # a character's width, characters, and a full bar
_DASHES = ("none", "7 4", "2 3", "10 3 2 3")


class _Canvas:
    """Grows to hold whatever is drawn on it."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.width = self.height = 0.0

    def add(self, markup: str, right: float, bottom: float) -> None:
        self.parts.append(markup + "\n")
        self.width, self.height = max(self.width, right + 16), max(self.height, bottom + 16)

    def text(self, x: float, y: float, text: str, style: str = "", anchor: str = "start") -> None:
        reach = {"start": 1, "middle": 0.5, "end": 0}[anchor] * width(text) * _CHAR
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        self.add(f'<text {place} class="{style}">{escape(text)}</text>', x + reach, y)

    def box(
        self, x: float, y: float, across: float, down: float, style: str, more: str = ""
    ) -> None:
        size = f'x="{x:.1f}" y="{y:.1f}" width="{across:.1f}" height="{down:.1f}"'
        self.add(f'<rect {size} class="{style}"{more}/>', x + across, y + down)

    def line(self, points: list[tuple[float, float]], style: str, dashes: str = "none") -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        markup = f'<polyline points="{path}" class="{style}" stroke-dasharray="{dashes}"/>'
        self.add(markup, max(x for x, _ in points), max(y for _, y in points))


def render(report: Contents) -> Iterator[str]:
    if report.plot is None:
        raise NgramError("This report has no plot. Leave out `plot`.")
    plot, canvas = report.plot(), _Canvas()
    title = visible(plot.title)
    canvas.text(16, 26, _short(title, 80), "bold")
    _PAINTERS[type(plot)](canvas, plot)
    canvas.text(16, canvas.height + 8, _short(visible(report.signature), 100), "small")
    across, down = math.ceil(canvas.width), math.ceil(canvas.height)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="ngram-plot" role="img" width="{across}" '
        f'height="{down}" viewBox="0 0 {across} {down}">\n<title>{escape(title)}</title>\n'
        f"<style>\n{_CSS}</style>\n<defs>{_HATCH}</defs>\n"
        '<rect class="paper" width="100%" height="100%"/>\n'
    )
    yield from canvas.parts
    yield "</svg>\n"


def _short(text: str, most: int = _LONGEST_LABEL) -> str:
    if width(text) <= most:
        return text
    text = text[:most]
    while width(text) >= most:
        text = text[:-1]
    return text + "…"


def _margin(labels: list[str]) -> float:
    return 24 + _CHAR * max((width(_short(text)) for text in labels), default=0)


def _length(value: Number, longest: Number) -> float:
    return _BAR * float(value / longest) if longest else 0


def _before_and_after(canvas: _Canvas, plot: BeforeAndAfter) -> None:
    legend = {"grey": "unsmoothed", "blue": "add-one", "hatched": "add-one, decreased ▼"}
    for place, (style, meaning) in enumerate(legend.items()):
        canvas.box(16 + 130 * place, 40, 22, 10, style)
        canvas.text(44 + 130 * place, 50, meaning)
    left = _margin([row[0] for rows in plot.panels.values() for row in rows])
    y, brief = 60, Style().brief
    for name, rows in plot.panels.items():
        canvas.text(16, y + 20, name, "bold")
        y += 28
        longest = max((value for row in rows for value in row[1:3]), default=0)
        for text, before, after, change in rows:
            fell = change == "decreased"
            canvas.text(left - 8, y + 13, _short(text), "red" * fell, "end")
            canvas.box(left, y, _length(before, longest), 8, "grey")
            canvas.box(left, y + 9, _length(after, longest), 8, "hatched" if fell else "blue")
            note = f"{brief(before)} → {brief(after)}{' ▼' * fell}"
            canvas.text(left + _BAR + 12, y + 13, note, "red" * fell)
            y += 22


def _bars(canvas: _Canvas, plot: Bars) -> None:
    left = _margin([text for text, _ in plot.bars])
    longest = max((value for _, value in plot.bars), default=0)
    for place, (text, value) in enumerate(plot.bars):
        y, length = 44 + 24 * place, _length(value, longest)
        canvas.text(left - 8, y + 13, _short(text), anchor="end")
        canvas.box(left, y, length, 17, "blue")
        canvas.text(left + length + 8, y + 13, decimal_text(value, 3))


def _heat_map(canvas: _Canvas, plot: HeatMap) -> None:
    left, top, across, down = _margin(plot.rows), 30 + 0.75 * _margin(plot.columns), 50, 28
    highest = max((value for row in plot.cells for value in row if value), default=1)
    for column, word in enumerate(map(_short, plot.columns)):
        x = left + across * (column + 0.5)
        turned = f'transform="translate({x:.1f} {top - 6:.1f}) rotate(-45)"'
        canvas.add(f"<text {turned}>{escape(word)}</text>", x + 0.75 * _CHAR * width(word), top)
    for row, (context, values) in enumerate(zip(plot.rows, plot.cells)):
        y = top + down * row
        canvas.text(left - 8, y + 18, _short(context), anchor="end")
        for column, value in enumerate(values):
            x = left + across * column
            canvas.box(x, y, across, down, "rule")
            if value:
                # Never so strong that the ink cannot be read on it.
                shade = 0.55 * math.sqrt(value / highest)
                canvas.box(x, y, across, down, "blue", f' fill-opacity="{shade:.2f}"')
            text = "" if value is None else decimal_text(value, 2)
            canvas.text(x + across / 2, y + 18, text, "small", "middle")


def _rank_frequency(canvas: _Canvas, plot: RankFrequency) -> None:
    left, top, across, down = 84, 64, 480, 300
    series = {name: counts for name, counts in plot.series.items() if counts}
    ranks = max(1, math.ceil(math.log10(max(sum(each.values()) for each in series.values()))))
    counts = max(1, math.ceil(math.log10(max(max(each) for each in series.values()))))

    def point(rank: int, count: int) -> tuple[float, float]:
        x, y = math.log10(rank) / ranks, math.log10(count) / counts
        return left + across * x, top + down * (1 - y)

    for power in range(ranks + 1):
        x, y = point(10**power, 1)
        canvas.line([(x, top), (x, y + 4)], "rule")
        canvas.text(x, y + 20, f"{10**power:,}", anchor="middle")
    for power in range(counts + 1):
        x, y = point(1, 10**power)
        canvas.line([(x - 4, y), (x + across, y)], "rule")
        canvas.text(x - 8, y + 4, f"{10**power:,}", anchor="end")
    canvas.text(left - 8, top - 16, "count", "bold", "end")
    canvas.text(left + across / 2, top + down + 40, "rank", "bold", "middle")
    for place, (name, frequencies) in enumerate(series.items()):
        points, rank = [], 0
        for count, items in sorted(frequencies.items(), reverse=True):
            points += [point(rank + 1, count), point(rank + items, count)]
            rank += items
        dashes, x, y = _DASHES[place], left + across + 24, top + 10 + 20 * place
        canvas.line(list(dict.fromkeys(points)), "line", dashes)
        canvas.box(points[0][0] - 3, points[0][1] - 3, 6, 6, "blue")
        canvas.line([(x, y), (x + 30, y)], "line", dashes)
        canvas.text(x + 38, y + 4, name)


_PAINTERS: dict[type, Callable[[_Canvas, Any], None]] = {
    BeforeAndAfter: _before_and_after,
    Bars: _bars,
    HeatMap: _heat_map,
    RankFrequency: _rank_frequency,
}
