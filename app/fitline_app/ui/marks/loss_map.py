"""The loss of every possible line, as contours over slope and intercept."""

import math

import numpy as np
from contourpy import contour_generator

from fitline import Fit, Loss
from fitline.descent import loss_map
from fitline_app.model import Frame, Line, Points, XScale, line_of, loss_of
from fitline_app.ui.figure import Figure, dots, mark, words
from fitline_app.ui.view import View

# The contours nest, so their shading deepens towards the bottom.
_CONTOURS = mark("Patches", "contours", "xs ys", level="glyph").restyled(
    fill_color="--square", fill_alpha=0.085, line_color="--square", line_alpha=0.75
)
MAP = Figure("map", (_CONTOURS,))
_STAR = dots("map-best", "--ink", 15, columns="x y text", marker="star")
BEST = _STAR, words(_STAR, "--ink", y_offset=-24, text_align="center")
_GRID = 55
# How far each contour is from the best line, as a share of the map's half width.
_RINGS = (0.07, 0.16, 0.28, 0.43, 0.62, 0.86, 1.2, 1.7, 2.5, 4)


def window(points: Points, frame: Frame, x_scale: XScale, centre: Line, start: Line) -> Frame:
    """Around `centre`, wide enough for any sensible line and for `start`."""
    (x, y), (start_x, start_y) = x_scale.position(centre), x_scale.position(start)
    measured = x_scale.measure(points.x)
    across = max(0.8 * frame.height / frame.width * x_scale.unit, 1.25 * abs(start_x - x))
    up = max(across * math.hypot(measured.mean(), measured.std()), 1.25 * abs(start_y - y))
    return Frame(x - across, x + across, y - up, y + up)


def draw_contours(view: View, points: Points, loss: Loss, x_scale: XScale, frame: Frame) -> None:
    best, x = points.best[loss], x_scale.measure(points.x)
    slope, intercept = x_scale.position(line_of(best))
    mean, spread = float(x.mean()), float(x.std())
    reach = frame.width / 2 * spread
    # The grid follows the valley, by slope and by height at the mean of x, and is finest at the
    # bottom. A square grid would step right over a narrow valley.
    offsets = np.sinh(np.linspace(-3.6, 3.6, _GRID))
    offsets *= 2 * _RINGS[-1] * reach / offsets[-1]
    slopes, heights = slope + offsets / spread, intercept + slope * mean + offsets
    losses = loss_map(x - mean, points.y, slopes, heights, loss)
    across, up = np.broadcast_arrays(slopes, heights[:, None] - slopes * mean)
    tracer = contour_generator(across, up, losses, line_type="Separate")
    levels = (_level(loss, loss_of(best, loss), ring * reach) for ring in _RINGS)
    rings = [np.asarray(ring) for level in levels for ring in tracer.lines(level)]
    view.data(_CONTOURS, xs=[ring[:, 0] for ring in rings], ys=[ring[:, 1] for ring in rings])


def _level(loss: Loss, least: float, distance: float) -> float:
    """About the loss of a line that is this far from the best one."""
    match loss:
        case "squared":
            return least + distance**2
        case "absolute":
            return math.hypot(least, 0.8 * distance)


def draw_best(view: View, best: Fit, x_scale: XScale) -> None:
    x, y = x_scale.position(line_of(best))
    view.data(_STAR, x=[x], y=[y], text=["Best"])
