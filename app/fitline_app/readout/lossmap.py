"""The loss of every possible line, as contours over slope and intercept."""

import math

import numpy as np
from contourpy import contour_generator

from fitline import Loss
from fitline.descent import loss_map
from fitline_app.readout.view import View
from fitline_app.scene.descent import Ruler
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Points, line_of
from fitline_app.scene.scene import Frame, Line
from fitline_app.tables.table import Floats

_GRID = 55
# How far each contour is from the best line, as a share of the map's half width.
_RINGS = (0.07, 0.16, 0.28, 0.43, 0.62, 0.86, 1.2, 1.7, 2.5, 4)


def window(points: Points, frame: Frame, ruler: Ruler, centre: Line, start: Line) -> Frame:
    """Around `centre`, wide enough for any sensible line and for `start`."""
    (x, y), (start_x, start_y) = ruler.position(centre), ruler.position(start)
    measured = ruler.measure(points.x)
    across = max(0.8 * frame.height / frame.width * ruler.unit, 1.25 * abs(start_x - x))
    up = max(across * math.hypot(measured.mean(), measured.std()), 1.25 * abs(start_y - y))
    return Frame(x - across, x + across, y - up, y + up)


def contours(now: Moment, ruler: Ruler, frame: Frame) -> View:
    points, loss = now.points, now.scene.loss

    def trace() -> View:
        view, rings = View(), [ring for _, ring in _rings(points, loss, ruler, frame)]
        view.columns(
            "contours", xs=[ring[:, 0] for ring in rings], ys=[ring[:, 1] for ring in rings]
        )
        return view

    return now.memory.recall("contours", (points, loss, ruler, frame), trace)


def _rings(points: Points, loss: Loss, ruler: Ruler, frame: Frame) -> list[tuple[float, Floats]]:
    """Each contour's loss, and its outline. Both losses are convex, so the outlines nest."""
    if not points.best:
        return []
    best, x = points.best[loss], ruler.measure(points.x)
    slope, intercept = ruler.position(line_of(best))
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
    levels = [
        best.mse + (ring * reach) ** 2
        if loss == "squared"
        else math.hypot(best.mae, 0.8 * ring * reach)
        for ring in _RINGS
    ]
    return [(level, np.asarray(ring)) for level in levels for ring in tracer.lines(level)]


def mark_best(view: View, now: Moment, ruler: Ruler, shown: bool) -> None:
    at = [ruler.position(line_of(now.best))] if now.best and shown else []
    view.columns("map-best", x=[x for x, _ in at], y=[y for _, y in at], text=["Best"] * len(at))
