"""Finding a good place for an outlier."""

import math
import random

import numpy as np
from msgspec.structs import replace

from .columns import Axis
from .framing import round_up, to_multiple
from .points import COMPARED, Points
from .scene import Frame

_TRIES = 12
# Among more points than this, one more cannot visibly move the absolute-error line.
_FEW = 200


def place_outlier(points: Points, frame: Frame, y_axis: Axis) -> tuple[float, float, Frame]:
    """A new spot far from the pattern, and a frame that shows it.

    Some spots make the absolute-error line jump as well. That is worth finding by hand, but is
    not the first lesson, so of several spots the one that best tells the lines apart is taken.
    """
    spots = [_far_spot(points, frame, y_axis) for _ in range(_TRIES)]
    free = [spot for spot in spots if not _is_taken(points, frame, *spot)] or spots
    x, y = free[0] if len(points) > _FEW else max(free, key=lambda at: _contrast(points, *at))
    room = frame.height * 0.05
    return x, y, replace(frame, bottom=min(frame.bottom, y - room), top=max(frame.top, y + room))


def _far_spot(points: Points, frame: Frame, y_axis: Axis) -> tuple[float, float]:
    pattern = points.best["absolute"]
    low, high = float(points.x.min()), float(points.x.max())
    inward = random.uniform(0.02, 0.3) * (high - low)
    x = random.choice((low + inward, high - inward))
    expected = pattern.slope * x + pattern.intercept
    near_edge = random.uniform(0.06, 0.16) * frame.height
    gaps = (frame.top - near_edge - expected, frame.bottom + near_edge - expected)
    # No square or root lies below zero.
    gap = abs(gaps[0]) if y_axis.transform_name in ("square", "root") else max(gaps, key=abs)
    least = 6 * float(np.median(np.abs(pattern.residuals)))
    if abs(gap) < least:
        gap = math.copysign(least * random.uniform(1, 1.2), gap)
    return (
        to_multiple(x, round_up((high - low) / 200)),
        to_multiple(expected + gap, round_up(frame.height / 200)),
    )


def _is_taken(points: Points, frame: Frame, x: float, y: float) -> bool:
    apart = np.hypot((points.x - x) / frame.width, (points.y - y) / frame.height)
    return bool(apart.min() < 0.05)


def _contrast(points: Points, x: float, y: float) -> float:
    sigma = None if points.sigma is None else np.append(points.sigma, np.median(points.sigma))
    ids, more_x, more_y = np.append(points.ids, 0), np.append(points.x, x), np.append(points.y, y)
    more = Points(ids, more_x, more_y, sigma=sigma, hold=points.hold)
    squared, absolute = (
        abs(more.fit(loss, old).slope - old.slope)
        for loss, old in ((loss, points.best[loss]) for loss in COMPARED)
    )
    return squared - 4 * absolute
