"""Draw a report's plot as SVG, readable in light and dark themes, and without colour."""

import math
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import Any

from ..core.arithmetic import Number
from ..core.errors import NgramError
from ..core.text.display import visible
from .blocks import Bars, BeforeAndAfter, Contents, HeatMap, RankFrequency
from .cells import Style, decimal_text
from .svg_canvas import CHAR_WIDTH, MARGIN, SLANT, Canvas, Point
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
_LONGEST_LABEL = 28  # characters
_FULL_BAR = 300  # pixels, as are all other lengths here
_DASHES = ("none", "7 4", "2 3", "10 3 2 3")  # a pattern for each curve
_CELL_WIDTH = 50
_CELL_HEIGHT = 28
_DARKEST_CELL = 0.55  # an opacity at which the cell's text can still be read
# The area within the axes of a rank-frequency plot
_AXES_LEFT = 84
_AXES_TOP = 64
_AXES_WIDTH = 480
_AXES_HEIGHT = 300


def render(report: Contents) -> Iterator[str]:
    if report.plot is None:
        raise NgramError("This report has no plot. Leave out `plot`.")
    plot = report.plot()
    title = visible(plot.title)
    canvas = Canvas()
    canvas.text(MARGIN, 26, _shortened(title, limit=80), "bold")
    paint = _PAINTERS[type(plot)]
    paint(canvas, plot)
    signature = _shortened(visible(report.signature), limit=100)
    canvas.text(MARGIN, canvas.height + 8, signature, "small")
    across = math.ceil(canvas.width)
    down = math.ceil(canvas.height)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="ngram-plot" role="img" width="{across}" '
        f'height="{down}" viewBox="0 0 {across} {down}">\n<title>{escape(title)}</title>\n'
        f"<style>\n{_CSS}</style>\n<defs>{_HATCH}</defs>\n"
        '<rect class="paper" width="100%" height="100%"/>\n'
    )
    yield from canvas.parts
    yield "</svg>\n"


def _shortened(text: str, limit: int = _LONGEST_LABEL) -> str:
    """Cut text that is wider than `limit` characters, and end it with an ellipsis."""
    if width(text) <= limit:
        return text
    text = text[:limit]
    while width(text) >= limit:
        text = text[:-1]
    return text + "…"


def _room_for(labels: list[str]) -> float:
    """Return the width that the longest of these labels needs, with its margins."""
    longest = max((width(_shortened(label)) for label in labels), default=0)
    return 24 + CHAR_WIDTH * longest


def _bar_length(value: Number, largest: Number) -> float:
    return _FULL_BAR * float(value / largest) if largest else 0


def _before_and_after(canvas: Canvas, plot: BeforeAndAfter) -> None:
    """Draw two bars for each n-gram: its probability before smoothing and after."""
    legend = {"grey": "unsmoothed", "blue": "add-one", "hatched": "add-one, decreased ▼"}
    for index, (style, meaning) in enumerate(legend.items()):
        x = MARGIN + 130 * index
        canvas.box(x, 40, width=22, height=10, style=style)
        canvas.text(x + 28, 50, meaning)
    labels = [label for rows in plot.panels.values() for label, *_ in rows]
    left = _room_for(labels)
    brief = Style().brief
    y = 60
    for name, rows in plot.panels.items():
        canvas.text(MARGIN, y + 20, name, "bold")
        y += 28
        largest = max((max(before, after) for _, before, after, _ in rows), default=0)
        for label, before, after, change in rows:
            note = f"{brief(before)} → {brief(after)}"
            text_style = ""
            bar_style = "blue"
            if change == "decreased":
                note += " ▼"
                text_style = "red"
                bar_style = "hatched"
            canvas.text(left - 8, y + 13, _shortened(label), text_style, anchor="end")
            canvas.box(left, y, _bar_length(before, largest), height=8, style="grey")
            canvas.box(left, y + 9, _bar_length(after, largest), height=8, style=bar_style)
            canvas.text(left + _FULL_BAR + 12, y + 13, note, text_style)
            y += 22


def _bars(canvas: Canvas, plot: Bars) -> None:
    """Draw a horizontal bar for each value."""
    left = _room_for([label for label, _ in plot.bars])
    largest = max((value for _, value in plot.bars), default=0)
    for index, (label, value) in enumerate(plot.bars):
        y = 44 + 24 * index
        length = _bar_length(value, largest)
        canvas.text(left - 8, y + 13, _shortened(label), anchor="end")
        canvas.box(left, y, length, height=17, style="blue")
        canvas.text(left + length + 8, y + 13, decimal_text(value, digits=3))


def _heat_map(canvas: Canvas, plot: HeatMap) -> None:
    """Draw a grid of contexts and words, in which a larger value has a darker cell."""
    left = _room_for(plot.rows)
    top = 30 + SLANT * _room_for(plot.columns)
    largest = max((value for row in plot.cells for value in row if value), default=1)
    for column, word in enumerate(plot.columns):
        canvas.slanted_text(left + _CELL_WIDTH * (column + 0.5), top, _shortened(word))
    for row, (context, values) in enumerate(zip(plot.rows, plot.cells)):
        y = top + _CELL_HEIGHT * row
        canvas.text(left - 8, y + 18, _shortened(context), anchor="end")
        for column, value in enumerate(values):
            x = left + _CELL_WIDTH * column
            canvas.box(x, y, _CELL_WIDTH, _CELL_HEIGHT, "rule")
            if value:
                opacity = _DARKEST_CELL * math.sqrt(value / largest)
                canvas.box(x, y, _CELL_WIDTH, _CELL_HEIGHT, "blue", opacity)
            text = "" if value is None else decimal_text(value, digits=2)
            canvas.text(x + _CELL_WIDTH / 2, y + 18, text, "small", anchor="middle")


class _LogAxes:
    """Logarithmic axes for rank and count. Each runs from 1 to a power of ten."""

    def __init__(self, highest_rank: int, highest_count: int) -> None:
        self.rank_decades = max(1, math.ceil(math.log10(highest_rank)))
        self.count_decades = max(1, math.ceil(math.log10(highest_count)))

    def point(self, rank: int, count: int) -> Point:
        across = math.log10(rank) / self.rank_decades
        up = math.log10(count) / self.count_decades
        return _AXES_LEFT + _AXES_WIDTH * across, _AXES_TOP + _AXES_HEIGHT * (1 - up)

    def draw(self, canvas: Canvas) -> None:
        """Draw a labelled grid line at each power of ten, and the names of the axes."""
        for power in range(self.rank_decades + 1):
            x, y = self.point(rank=10**power, count=1)
            canvas.line([(x, _AXES_TOP), (x, y + 4)], "rule")
            canvas.text(x, y + 20, f"{10**power:,}", anchor="middle")
        for power in range(self.count_decades + 1):
            x, y = self.point(rank=1, count=10**power)
            canvas.line([(x - 4, y), (x + _AXES_WIDTH, y)], "rule")
            canvas.text(x - 8, y + 4, f"{10**power:,}", anchor="end")
        canvas.text(_AXES_LEFT - 8, _AXES_TOP - 16, "count", "bold", anchor="end")
        middle = _AXES_LEFT + _AXES_WIDTH / 2
        canvas.text(middle, _AXES_TOP + _AXES_HEIGHT + 40, "rank", "bold", anchor="middle")


def _rank_frequency(canvas: Canvas, plot: RankFrequency) -> None:
    """Draw count against rank on logarithmic axes, with a curve for each series."""
    series = {name: frequencies for name, frequencies in plot.series.items() if frequencies}
    highest_rank = max(sum(frequencies.values()) for frequencies in series.values())
    highest_count = max(max(frequencies) for frequencies in series.values())
    axes = _LogAxes(highest_rank, highest_count)
    axes.draw(canvas)
    legend_x = _AXES_LEFT + _AXES_WIDTH + 24
    for index, (name, frequencies) in enumerate(series.items()):
        points = _curve(axes, frequencies)
        canvas.line(points, "line", _DASHES[index])
        first_x, first_y = points[0]
        canvas.box(first_x - 3, first_y - 3, width=6, height=6, style="blue")
        legend_y = _AXES_TOP + 10 + 20 * index
        canvas.line([(legend_x, legend_y), (legend_x + 30, legend_y)], "line", _DASHES[index])
        canvas.text(legend_x + 38, legend_y + 4, name)


def _curve(axes: _LogAxes, frequencies: Mapping[int, int]) -> list[Point]:
    """Return a point for the first and the last rank of each count, from the highest count down."""
    points = []
    rank = 0
    for count, items in sorted(frequencies.items(), reverse=True):
        points.append(axes.point(rank + 1, count))
        if items > 1:
            points.append(axes.point(rank + items, count))
        rank += items
    return points


_PAINTERS: dict[type, Callable[[Canvas, Any], None]] = {
    BeforeAndAfter: _before_and_after,
    Bars: _bars,
    HeatMap: _heat_map,
    RankFrequency: _rank_frequency,
}
