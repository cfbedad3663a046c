"""Bokeh's models for the figures that ui/figure.py describes."""

from typing import Any

from bokeh import models
from bokeh.plotting import figure as bokeh_figure

from fitline_app.ui.figure import FONT, Figure, Mark

# Bokeh's constructors take their properties as keywords that its type hints do not all list.
_bokeh: Any = models
_TICK = 'return labels.find(([at]) => at === tick)?.[1] ?? ""'


def _styled(model: Any, **properties: Any) -> Any:
    """theme.js fills in the colours that name CSS variables."""
    colours = {k: v for k, v in properties.items() if isinstance(v, str) and v.startswith("--")}
    model.update(**properties | dict.fromkeys(colours, "grey"), tags=[{"colours": colours}])
    return model


def plot_of(figure: Figure, others: dict[str, Any]) -> Any:
    name = figure.name
    plot: Any = bokeh_figure(
        name=name,
        x_range=others[figure.x_of].x_range if figure.x_of else _bokeh.Range1d(name=f"{name}-x"),
        y_range=_bokeh.Range1d(name=f"{name}-y"),
        tools="",
        toolbar_location=None,
        sizing_mode="stretch_both",
        outline_line_color=None,
        min_border=10,
        min_border_right=25,
    )
    _styled(plot, background_fill_color="--card", border_fill_color="--card")
    for along, axis, grid in zip("xy", plot.axis, plot.grid, strict=True):
        _styled(
            axis,
            name=f"{name}-{along}-axis",
            visible=figure.has_axes,
            ticker=_bokeh.FixedTicker(),
            formatter=_bokeh.CustomJSTickFormatter(args={"labels": []}, code=_TICK),
            major_label_policy=_bokeh.NoOverlap(min_distance=10),
            major_tick_line_color=None,
            major_tick_out=2,
            major_label_text_font=FONT,
            major_label_text_font_size="13px",
            major_label_text_color="--muted",
            # As a string, "$$...$$" in a column's name would be typeset.
            axis_label=_bokeh.PlainText(""),
            axis_label_text_font=FONT,
            axis_label_text_font_size="14px",
            axis_label_text_font_style="normal",
            axis_label_text_color="--ink",
            axis_label_standoff=6,
            axis_line_color="--edge",
        )
        _styled(grid, grid_line_color="--grid", ticker=axis.ticker, visible=figure.has_axes)
    sources = {
        mark.source: models.ColumnDataSource(name=mark.source, data={c: [] for c in mark.columns})
        for mark in figure.marks
    }
    for mark in figure.marks:
        _add(plot, mark, sources[mark.source])
    return plot


def _add(plot: Any, mark: Mark, source: models.ColumnDataSource) -> None:
    style = dict(mark.style)
    level = style.pop("level", "overlay")
    if mark.shape == "Slope":
        plot.renderers.append(_styled(_bokeh.Slope(name=mark.name, level=level), **style))
        return
    if palette := style.pop("palette", None):
        style["color_mapper"] = _bokeh.LinearColorMapper(palette=palette, low=0, high=255)
    glyph = _styled(getattr(models, mark.shape)(name=f"{mark.name}-glyph"), **style)
    plot.add_glyph(source, glyph, name=f"{mark.name}-mark", level=level)
