"""The main plot, bottom layer first."""

from fitline_app.marks import checks, lines, points
from fitline_app.marks.figure import Figure, blank


def line_plot(with_checks: bool = False) -> Figure:
    plot = blank("plot")
    if with_checks:
        checks.extrapolation(plot)
    points.misses(plot)
    if with_checks:
        checks.without(plot)
    lines.lines(plot)
    lines.labels(plot)
    points.points(plot)
    points.selection(plot)
    if with_checks:
        lines.anchors(plot)
        checks.probe(plot)
    lines.handles(plot)
    return plot


def fit_figures() -> list[Figure]:
    plot = line_plot(with_checks=True)
    return [plot, checks.residual_plot(plot)]
