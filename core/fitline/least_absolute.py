"""Absolute error: make the sum of |y - prediction| as small as possible.

No formula gives the answer, so it is searched for. `plain_line` tries every candidate. The rest
visits only a few: `_exact/pivoting.py` shows how, and is the one to read next.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ._exact.integers import scaled_integers
from ._exact.pivoting import Pair, best_pair, line_through
from ._fast import long_line
from .arrays import Array, extremes
from .shapes import AnchoredLine, exact_line

MOST_FOR_LISTS = 14


def plain_line(xs: Sequence[float], ys: Sequence[float]) -> tuple[float, float]:
    """A best slope and intercept. The x must not all be equal.

    Slide any line towards the side with more points: its error falls or stays level. Stop when it
    touches a point. Turn it about that point, the way that adds no error, until it meets another.
    So some best line passes through two of the points, and it is enough to try every pair.
    """
    points = list(zip(xs, ys, strict=True))
    lines = []
    for (x0, y0), (x1, y1) in combinations(points, 2):
        if x0 != x1:
            slope = (y1 - y0) / (x1 - x0)
            lines.append((slope, y0 - slope * x0))

    def error(line: tuple[float, float]) -> float:
        slope, intercept = line
        return sum(abs(y - (slope * x + intercept)) for x, y in points)

    return min(lines, key=error)


def best_line(x: Array, y: Array, start: Sequence[int]) -> tuple[AnchoredLine, Pair, bool]:
    """A best line, two points on it, and whether it is unique. x must vary.

    The search begins with the first two of the rows in `start` that make a line, if any do.
    """
    low, high = extremes(x)
    pair = _first_pair(x, start)
    if len(x) <= MOST_FOR_LISTS:
        (xs, x_scale), (ys, y_scale) = scaled_integers(x.tolist()), scaled_integers(y.tolist())
        (first, second), unique = best_pair(xs, ys, pair)
        rise, offset, run = line_through(xs, ys, first, second)
    else:
        with np.errstate(all="ignore"):  # an overflow spoils a guess, but never a verdict
            (first, second), unique = long_line.search(x, y, pair, high - low)
        xs, x_scale = scaled_integers([x.item(first), x.item(second)])
        ys, y_scale = scaled_integers([y.item(first), y.item(second)])
        rise, offset, run = line_through(xs, ys, 0, 1)
    line = exact_line(rise * x_scale, offset, run * y_scale, low, high)
    return line, (first, second) if first < second else (second, first), unique


def _first_pair(x: Array, rows: Sequence[int]) -> Pair | None:
    for row in rows[1:]:
        if x.item(row) != x.item(rows[0]):
            return rows[0], row
    return None


def error_map(x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
    """With the points' heights in order, running totals give every intercept's error at once."""
    columns = []
    for slope in slopes:
        heights = np.sort(y - slope * x)
        middle = heights[len(x) // 2]
        totals = np.concatenate(([0.0], np.cumsum(heights - middle)))
        below = np.searchsorted(heights, intercepts)
        columns.append(
            totals[-1] - 2 * totals[below] + (2 * below - len(x)) * (intercepts - middle)
        )
    return np.asarray(np.column_stack(columns) / len(x))
