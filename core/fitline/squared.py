"""Squared error: make the sum of (y - prediction)² as small as possible.

For a line the answer is a formula:

    slope = covariance(x, y) / variance(x)        intercept = mean(y) - slope * mean(x)

For anything else it is the solution of the normal equations, (XᵀX) w = Xᵀy. These have a bad name
because rounding XᵀX loses half the digits. Here XᵀX is not rounded: see `designs.py` for
the sums and `exact/equations.py` for the solving.
"""

from math import fsum, sqrt

import numpy as np

from fitline.arrays import Array, blocks, dot, extremes, total
from fitline.shapes import Line, exact_line
from fitline.sums import exact_sums

MOST_ALWAYS_EXACT = 64
MOST_CANCELLATION = 100  # about two of a float's sixteen digits
BLOCK = 32768


def best_line(x: Array, y: Array) -> Line:
    """The least-squares line. x must vary."""
    if len(x) > MOST_ALWAYS_EXACT and (line := _line_in_floats(x, y)):
        return line
    n, sum_x, sum_y, xx, xy, _, x_scale, y_scale = exact_sums(x, y)
    # Both formulas above, over one denominator.
    slope = n * xy * x_scale
    intercept = sum_y * xx - xy * sum_x
    return exact_line(slope, intercept, n * xx * y_scale, *extremes(x))


def _line_in_floats(x: Array, y: Array) -> Line | None:
    """The same formulas in floats, or None where rounding would cost too many digits."""
    n = len(x)
    # Measuring from near the middle keeps the sums small: think of x as seconds since 1970.
    sample = slice(None, None, n // 24 | 1)
    x_centre, y_centre = (total(v) / len(v) for v in (x[sample], y[sample]))
    parts = []
    ones = np.ones(min(n, BLOCK))
    for rows in blocks(n, BLOCK):
        dx, dy = x[rows] - x_centre, y[rows] - y_centre
        each = ones[: len(dx)]
        parts.append((dot(dx, each), dot(dy, each), dot(dx, dx), dot(dx, dy), dot(dy, dy)))
    mean_dx, mean_dy, xx, xy, yy = (fsum(sums) / n for sums in zip(*parts, strict=True))

    variance = xx - mean_dx * mean_dx
    if not (variance > xx / 2 > 1e-280 and yy > 1e-280):
        return None
    slope = (xy - mean_dx * mean_dy) / variance
    height = y_centre + (mean_dy - slope * mean_dx)
    intercept = height - slope * x_centre

    # Rounding errors scale with what went into each answer, so a far smaller answer is suspect.
    slope_terms = sqrt(yy) / sqrt(variance)
    intercept_terms = abs(y_centre) + sqrt(yy) + slope_terms * abs(x_centre)
    if slope_terms < MOST_CANCELLATION * abs(slope) and intercept_terms < MOST_CANCELLATION * abs(
        intercept
    ):
        return Line(slope, intercept, x_centre, height)
    return None
