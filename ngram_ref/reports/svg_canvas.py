"""A canvas that collects SVG shapes, and grows to hold them."""

from html import escape

from .text import width

Point = tuple[float, float]

CHAR_WIDTH = 8  # pixels, as are all lengths here
MARGIN = 16
SLANT = 0.75  # slanted text is about this share of its length high, and as wide
_SHARE_RIGHT_OF_ANCHOR = {"start": 1, "middle": 0.5, "end": 0}


class Canvas:
    """The shapes drawn so far, and the size that they need. A `style` is a CSS class."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.width = 0.0
        self.height = 0.0

    def add(self, markup: str, right: float, bottom: float) -> None:
        """Add an element that reaches as far as `right` and `bottom`."""
        self.parts.append(markup + "\n")
        self.width = max(self.width, right + MARGIN)
        self.height = max(self.height, bottom + MARGIN)

    def text(self, x: float, y: float, text: str, style: str = "", anchor: str = "start") -> None:
        right = x + _SHARE_RIGHT_OF_ANCHOR[anchor] * width(text) * CHAR_WIDTH
        position = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        self.add(f'<text {position} class="{style}">{escape(text)}</text>', right, y)

    def slanted_text(self, x: float, bottom: float, text: str) -> None:
        """Draw text that rises at 45 degrees, starting just above `bottom`."""
        transform = f"translate({x:.1f} {bottom - 6:.1f}) rotate(-45)"
        right = x + SLANT * CHAR_WIDTH * width(text)
        self.add(f'<text transform="{transform}">{escape(text)}</text>', right, bottom)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        style: str,
        opacity: float | None = None,
    ) -> None:
        attributes = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        attributes += f' class="{style}"'
        if opacity is not None:
            attributes += f' fill-opacity="{opacity:.2f}"'
        self.add(f"<rect {attributes}/>", x + width, y + height)

    def line(self, points: list[Point], style: str, dashes: str = "none") -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        markup = f'<polyline points="{path}" class="{style}" stroke-dasharray="{dashes}"/>'
        right = max(x for x, _ in points)
        bottom = max(y for _, y in points)
        self.add(markup, right, bottom)
