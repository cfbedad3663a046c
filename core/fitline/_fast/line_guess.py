"""Guess the best line in floats. Nothing here has to be right, only usually right."""

import numpy as np

from fitline._exact.pivoting import Pair
from fitline.arrays import Array, dot, total

MOST_TURNS = 30
SMALLEST_BAND = 64


def central_point(x: Array, y: Array) -> int:
    """A promising first pivot: the point with the median miss from the least-squares line."""
    runs = x - total(x) / len(x)
    runs *= dot(runs, y) / (dot(runs, runs) + 1e-300)
    return (y - runs).argsort().item(len(x) // 2)


def guess_pair(
    x: Array, y: Array, pivot: int, balance: float = 0, torque: float = 0
) -> Pair | None:
    """Turn about each new point in turn, by weighted medians, until the line stays put.

    `balance` and `torque` stand for further points that are taken to stay on their side of the
    line. None if those outweigh the points given.
    """
    previous = -1
    previous_slope = None
    for _ in range(MOST_TURNS):
        pivot_x = x.item(pivot)
        runs = x - pivot_x
        slopes = y - y.item(pivot)
        slopes /= runs + 1e-300  # no 0 / 0: NaN would slow the sort
        order = slopes.argsort()
        weights = np.add.accumulate(np.abs(runs)[order])
        weight = weights.item(-1)
        half = (weight + torque - balance * pivot_x) / 2
        if not 0 < half < weight:
            return None
        partner = order.item(weights.searchsorted(half))
        slope = slopes.item(partner)
        if slope == previous_slope:
            break
        previous, pivot, previous_slope = pivot, partner, slope
    return previous, pivot


def guess_nearby(
    x: Array, misses: Array, sides: Array, pivot: int, on_line: int, attempt: int
) -> Pair | None:
    """Improve a line that is close already, looking only at the band of points nearest to it.

    Points outside the band will not change sides, and so act only through two sums.
    """
    count = len(x)
    balance, torque = total(sides), dot(sides, x)
    sample = slice(None, None, count // 2000 | 1)
    # Roughly how many points must change sides to bring both sums to zero.
    typical_run = total(np.abs(x[sample])) / len(x[sample])
    crossings = abs(balance) + abs(torque) / (typical_run + 1e-300)
    wanted = (SMALLEST_BAND + crossings) * 3.0 ** min(attempt, 20)
    if on_line > wanted:
        return None  # among so many ties, turning about the newest point soon gets stuck
    if not wanted < count / 2:
        return guess_pair(x, misses, pivot)

    sizes = np.abs(misses)
    rank = int(wanted / count * len(sizes[sample])) + 1
    band = (sizes <= np.partition(sizes[sample], rank)[rank]).nonzero()[0]
    band_x, band_sides = x[band], sides[band]
    balance -= total(band_sides)
    torque -= dot(band_sides, band_x)
    pair = guess_pair(band_x, misses[band], int(band.searchsorted(pivot)), balance, torque)
    return pair and (band.item(pair[0]), band.item(pair[1]))
