"""The least-squares line through many points, in floats."""

from math import sqrt

import numpy as np

from fitline.arguments import LARGEST
from fitline.arrays import DOT_BLOCK, Array, blocks, dot
from fitline.shapes import AnchoredLine

MOST_ALWAYS_EXACT = 64
MOST_CANCELLATION = 100  # about two of a float's sixteen digits
BLOCK = 32768


def quick_best_line(x: Array, y: Array) -> tuple[Array, Array, AnchoredLine] | None:
    """A copy of the points for the result to keep, and their line.

    Memory is what takes the time, so each block is copied and summed while it is in the cache.
    None for few points, for points that need checking, or where rounding would cost digits.
    """
    n = len(x)
    if n <= MOST_ALWAYS_EXACT:
        return None
    run = min(n, DOT_BLOCK)  # short runs gather less rounding error
    copy = np.empty((2, -(-n // run) * run))
    ones, parts = np.ones(run), []
    with np.errstate(all="ignore"):
        x_centre, y_centre = _centre(x), _centre(y)
        centres = np.array([[x_centre], [y_centre]])
        copy[:, n:] = centres  # filling up the last run adds nothing to any sum
        for rows in blocks(n, BLOCK):
            copy[0, :n][rows], copy[1, :n][rows] = x[rows], y[rows]
            offsets = copy[:, rows] - centres if x_centre or y_centre else copy[:, rows]
            runs = offsets.reshape(2, -1, run)
            parts.append(
                (np.vecdot(runs, ones), np.vecdot(runs, runs), np.vecdot(runs[:1], runs[1]))
            )
        sums = np.concatenate([np.concatenate(part) for part in parts], axis=1)
        mean_dx, mean_dy, xx, yy, xy = (np.add.reduce(sums, axis=1) / n).tolist()
    if not abs(x_centre) + abs(y_centre) + sqrt(n * (xx + yy)) < LARGEST:  # NaN fails this too
        return None

    variance = xx - mean_dx * mean_dx
    if not (variance > xx / 8 > 1e-280 and yy > 1e-280):
        return None
    slope = (xy - mean_dx * mean_dy) / variance
    height = y_centre + (mean_dy - slope * mean_dx)
    intercept = height - slope * x_centre

    # Rounding errors scale with what went into each answer, so a far smaller answer is suspect.
    slope_terms = sqrt(xx) * sqrt(yy) / variance
    intercept_terms = abs(y_centre) + sqrt(yy) + slope_terms * abs(x_centre)
    is_sure = slope_terms < MOST_CANCELLATION * abs(slope)
    if is_sure and intercept_terms < MOST_CANCELLATION * abs(intercept):
        return copy[0, :n], copy[1, :n], AnchoredLine(slope, intercept, x_centre, height)
    return None


def _centre(values: Array) -> float:
    """Measuring from near the middle keeps the sums small: think of x as seconds since 1970.

    Where zero is that near already, it saves a subtraction.
    """
    sample = values[:: len(values) // 48 | 1]
    middle = float(np.add.reduce(sample)) / len(sample)
    is_near = len(values) > BLOCK and 6 * dot(sample, sample) > 7 * len(sample) * middle * middle
    return 0.0 if is_near else middle
