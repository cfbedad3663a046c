"""The figures on the projector and on a student's phone."""

from typing import Any

from bokeh.models import glyphs

from fitline_app.marks import lines, points
from fitline_app.marks.figure import Figure, blank, dots, mark, slope, source
from fitline_app.marks.fit import line_plot
from fitline_app.marks.lessons import best_on_map, loss_map


def projector_figures() -> list[Figure]:
    plot = blank("plot")
    ends: dict[str, Any] = {end: end for end in ("x0", "y0", "x1", "y1")}
    mark(
        plot,
        source("fan", *ends),
        glyphs.Segment,
        line_color="--yours",
        line_width=2,
        **ends,
    )
    slope(plot, "class-median", "--ink", 3.5, line_dash=[2, 5], visible=False)
    lines.best_lines(plot)
    lines.label(plot, "class-median", "--ink")
    lines.best_labels(plot)
    points.points(plot)
    guesses = loss_map()
    dots(guesses, source("map-guesses", "x", "y"), "--yours", 9, fill_alpha=0.65)
    best_on_map(guesses)
    return [plot, guesses]


def student_figures() -> list[Figure]:
    return [line_plot()]
