"""Predicted against actual, around the diagonal on which a perfect fit would lie."""

from fitline_app.model import Frame, span
from fitline_app.tables.table import Floats
from fitline_app.ui.axes import axes
from fitline_app.ui.figure import Figure, Mark, slope
from fitline_app.ui.view import View
from .points import size_dots

DIAGONAL = slope("perfect", "--muted", 1.5, gradient=1, y_intercept=0, line_dash=[6, 5])


def draw_axes(view: View, figure: Figure, name: str, actual: Floats) -> None:
    low, high = span(actual, 0.15)
    axes(view, figure, Frame(low, high, low, high), (f"Actual {name}", "Predicted"), coarse=True)


def draw(view: View, mark: Mark, actual: Floats, predicted: Floats) -> None:
    view.data(mark, x=actual, y=predicted)
    size_dots(view, mark, len(actual), 0.8)
