"""Figures and their marks as they are built: empty, until a view fills them in."""

from dataclasses import dataclass, replace
from typing import Any

FONT = "Inter, system-ui, sans-serif"


@dataclass(frozen=True)
class Mark:
    """`shape` names a Bokeh glyph, or Slope, and `style` holds its properties.

    A colour such as "--ink" is a CSS variable, so that it follows the theme.
    """

    shape: str
    name: str
    source: str
    columns: tuple[str, ...]
    style: dict[str, Any]

    def restyled(self, **style: Any) -> "Mark":
        return replace(self, style=self.style | style)


Marks = tuple[Mark, ...]


@dataclass(frozen=True)
class Figure:
    """The first mark is at the bottom."""

    name: str
    marks: Marks = ()
    has_axes: bool = True
    # The figure whose x range this one shares.
    x_of: str = ""

    def showing(self, *marks: Mark) -> "Figure":
        return replace(self, marks=(*self.marks, *marks))


def mark(shape: str, of: str | Mark, columns: str = "x y", name: str = "", **style: Any) -> Mark:
    """`of` names a new source, or is a mark whose source is shared.

    Marks lie on the overlay, which is repainted alone. One that seldom moves has level="glyph".
    """
    if isinstance(of, str):
        return Mark(shape, name or of, of, tuple(columns.split()), style)
    return Mark(shape, name, of.source, of.columns, style)


def dots(of: str | Mark, fill: str | None, size: float, **style: Any) -> Mark:
    style.setdefault("line_color", None)
    return mark("Scatter", of, size=size, fill_color=fill, **style)


def curve(name: str, colour: str, width: float, **style: Any) -> Mark:
    """A line through x and y, broken at each NaN."""
    return mark("Line", name, line_color=colour, line_width=width, line_join="round", **style)


def words(of: str | Mark, colour: str, **style: Any) -> Mark:
    usual: dict[str, Any] = {
        "text_font": {"value": FONT},
        "text_font_size": "14px",
        "text_font_style": "bold",
        "text_baseline": "middle",
        "background_fill_color": "--card",
        "background_fill_alpha": 0.85,
        "padding": (3, 1),
    }
    return mark("Text", of, text_color=colour, **usual | style)


def slope(name: str, colour: str, width: float, **style: Any) -> Mark:
    """An endless straight line. Without a gradient, it is hidden until a view gives it one."""
    style["visible"] = "gradient" in style
    return mark("Slope", name, "", line_color=colour, line_width=width, **style)
