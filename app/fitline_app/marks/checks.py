"""The marks of the panels that check a fit."""

from typing import Any

from bokeh.models import glyphs

from fitline_app.marks.figure import Figure, blank, dots, mark, slope, source, words
from fitline_app.marks.points import selection
from fitline_app.scene.points import LOSSES


def without(plot: Figure) -> None:
    for loss in LOSSES:
        slope(plot, f"without-{loss}", f"--{loss}", 2.5, line_dash=[2, 5], visible=False)


def extrapolation(plot: Figure) -> None:
    data = source("beyond", "left", "right", "bottom", "top", "middle", "text")
    edges: dict[str, Any] = {edge: edge for edge in ("left", "right", "bottom", "top")}
    mark(plot, data, glyphs.Quad, fill_color="--muted", fill_alpha=0.1, line_color=None, **edges)
    words(
        plot,
        data,
        "--muted",
        name="beyond-label",
        x="middle",
        y="top",
        y_offset=14,
        text_align="center",
        background_fill_alpha=0,
    )


def probe(plot: Figure) -> None:
    data = source("probe", "x", "y")
    mark(plot, data, glyphs.VSpan, "probe-line", x="x", line_color="--ink", line_dash=[4, 4])
    dots(plot, data, "--card", 20, marker="triangle", line_color="--ink", line_width=2.5)
    dots(plot, source("predictions", "x", "y"), "--card", 11, line_color="--ink", line_width=2)


def residual_plot(above: Figure) -> Figure:
    plot = blank("residual-plot", x_range=above.x_range)
    slope(plot, "no-miss", "--muted", 1.5, gradient=0, y_intercept=0)
    dots(plot, source("residuals", "id", "x", "y"), "--point", 9)
    selection(plot, "residuals-selected")
    return plot
