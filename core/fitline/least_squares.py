"""Squared error: make the sum of (y - prediction)² as small as possible.

`plain_line` is the whole idea. The rest gets the same answer without rounding errors.
"""

from collections.abc import Sequence
from statistics import mean

import numpy as np

from ._exact.sums import exact_moments, exact_sums
from .arrays import Array, extremes
from .shapes import AnchoredLine, exact_line


def plain_line(xs: Sequence[float], ys: Sequence[float]) -> tuple[float, float]:
    """The best slope and intercept. The x must not all be equal.

    The error is least where no small shift or tilt lowers it. No shift helps once the line passes
    through the mean point. No tilt helps once the misses neither rise nor fall with x, which is
    when the slope is the covariance (how y rises with x) over the variance (how much x varies).
    """
    mean_x, mean_y = mean(xs), mean(ys)
    covariance = mean((x - mean_x) * (y - mean_y) for x, y in zip(xs, ys, strict=True))
    variance = mean((x - mean_x) ** 2 for x in xs)
    slope = covariance / variance
    return slope, mean_y - slope * mean_x


def best_line(x: Array, y: Array) -> AnchoredLine:
    """`plain_line` as two fractions of whole numbers, so that only the last division rounds."""
    sums = exact_sums(x, y)
    slope = sums.n * sums.xy * sums.x_scale
    intercept = sums.y * sums.xx - sums.xy * sums.x
    return exact_line(slope, intercept, sums.n * sums.xx * sums.y_scale, *extremes(x))


def error_map(x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    """A bowl: the least error, plus the cost of the wrong tilt, plus that of the wrong height."""
    about = exact_moments(x, y)
    best_slope = about.covariance / about.variance_x if about.variance_x else 0.0
    least = np.mean((y - about.mean_y - best_slope * (x - about.mean_x)) ** 2)
    too_high = intercepts[:, None] + slopes * about.mean_x - about.mean_y
    return np.asarray(least + about.variance_x * (slopes - best_slope) ** 2 + too_high**2)
