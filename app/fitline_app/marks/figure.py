"""An empty figure, and the ways to put a named mark on it."""

from typing import Any, TypeVar

from bokeh.model import Model
from bokeh.models import ColumnDataSource, FixedTicker, NoOverlap, Range1d, glyphs
from bokeh.models.annotations.geometry import Slope
from bokeh.plotting import figure

FONT = "Inter, system-ui, sans-serif"
# Bokeh's constructors take their properties as keywords that its type hints do not all list.
Figure = Any
M = TypeVar("M", bound=Model)


def themed(model: M, **colours: str) -> M:
    """Take colours from the page's CSS variables, so that marks follow the theme."""
    model.tags = [{"colours": colours}]
    return model


def make(kind: Any, **properties: Any) -> Any:
    """A Bokeh model. A value such as "--ink" names a CSS variable."""
    colours = {k: v for k, v in properties.items() if isinstance(v, str) and v.startswith("--")}
    return themed(kind(**{**properties, **dict.fromkeys(colours, "grey")}), **colours)


def blank(name: str, x_range: Range1d | None = None, axes: bool = True) -> Figure:
    plot: Figure = figure(
        name=name,
        x_range=x_range or make(Range1d, name=f"{name}-x"),
        y_range=make(Range1d, name=f"{name}-y"),
        tools="",
        toolbar_location=None,
        sizing_mode="stretch_both",
        outline_line_color=None,
        min_border=10,
        min_border_right=22,
    )
    themed(plot, background_fill_color="--card", border_fill_color="--card")
    for along, axis, grid in (
        ("x", plot.xaxis[0], plot.xgrid[0]),
        ("y", plot.yaxis[0], plot.ygrid[0]),
    ):
        axis.update(
            name=f"{name}-{along}-axis",
            visible=axes,
            ticker=FixedTicker(),
            major_label_policy=NoOverlap(min_distance=10),
            major_tick_line_color=None,
            major_tick_out=2,
            major_label_text_font=FONT,
            major_label_text_font_size="13px",
            axis_label_text_font=FONT,
            axis_label_text_font_size="14px",
            axis_label_text_font_style="normal",
            axis_label_standoff=6,
        )
        themed(
            axis,
            axis_line_color="--edge",
            major_label_text_color="--muted",
            axis_label_text_color="--ink",
        )
        themed(grid, grid_line_color="--grid").update(ticker=axis.ticker, visible=axes)
    return plot


def source(name: str, *columns: str) -> ColumnDataSource:
    return ColumnDataSource(name=name, data={column: [] for column in columns})


def mark(
    plot: Figure,
    data: ColumnDataSource,
    kind: Any,
    name: str = "",
    still: bool = False,
    **properties: Any,
) -> Any:
    """Marks that move are on the overlay, which is repainted without the still ones beneath."""
    name = name or f"{data.name}-mark"
    glyph = make(kind, name=f"{name.removesuffix('-mark')}-glyph", **properties)
    return plot.add_glyph(data, glyph, name=name, level="glyph" if still else "overlay")


def dots(
    plot: Figure, data: ColumnDataSource, fill: str | None, size: float, **properties: Any
) -> Any:
    defaults: dict[str, Any] = {"x": "x", "y": "y", "line_color": None}
    return mark(plot, data, glyphs.Scatter, size=size, fill_color=fill, **defaults | properties)


def curve(plot: Figure, name: str, colour: str, width: float, **properties: Any) -> Any:
    """A line through x and y, broken at each NaN."""
    data = source(name, "x", "y")
    return mark(
        plot,
        data,
        glyphs.Line,
        x="x",
        y="y",
        line_color=colour,
        line_width=width,
        line_join="round",
        **properties,
    )


def words(plot: Figure, data: ColumnDataSource, colour: str, **properties: Any) -> Any:
    defaults: dict[str, Any] = {
        "x": "x",
        "y": "y",
        "text": "text",
        "text_font": {"value": FONT},
        "text_font_size": "14px",
        "text_font_style": "bold",
        "text_baseline": "middle",
        "background_fill_color": "--card",
        "background_fill_alpha": 0.85,
        "padding": (3, 1),
    }
    return mark(plot, data, glyphs.Text, text_color=colour, **defaults | properties)


def slope(plot: Figure, name: str, colour: str, width: float, **properties: Any) -> None:
    line = make(
        Slope, name=name, line_color=colour, line_width=width, level="overlay", **properties
    )
    plot.renderers.append(line)
