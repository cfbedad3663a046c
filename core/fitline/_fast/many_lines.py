"""The best lines of many samples at once, in floats. A row of each array is a sample."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitline.arrays import Array, Indices

MOST_TURNS = 40
ROUNDING = 1e-12


class Samples(NamedTuple):
    """All have the same x, in rising order, and each counts at least two that differ."""

    x: Array
    # One row if it is the same in every sample.
    y: Array
    # What each point's cost is multiplied by. 0 leaves it out.
    counts: Array
    through_origin: bool


# Slopes and intercepts, which are NaN for a sample that must be fitted exactly instead.
Lines = tuple[Array, Array]


def least_squares(samples: Samples) -> Lines:
    x, y, counts, through_origin = samples
    mean_x = mean_y = np.zeros(len(counts))
    if not through_origin:
        totals = counts.sum(axis=1)
        mean_x, mean_y = np.vecdot(counts, x) / totals, np.vecdot(counts, y) / totals
    runs = x - mean_x[:, None]
    pulls = counts * runs
    slopes = np.vecdot(pulls, y - mean_y[:, None]) / np.vecdot(pulls, runs)
    return slopes, mean_y - slopes * mean_x


def least_absolute(samples: Samples) -> Lines:
    """The search of `_exact/pivoting.py`, with every sample taking its turns in step."""
    x, y, counts, through_origin = samples
    size, is_shared = len(counts), len(y) == 1
    going: Indices = np.arange(size)
    if through_origin:
        return _best_turn(x[None], y, going * (not is_shared), counts), np.zeros(size)
    pivots = _first_pivots(samples)
    slopes, intercepts = np.full((2, size), np.nan)
    for _ in range(MOST_TURNS):
        # Samples of the same points that turn about the same pivot can share one sorting.
        own: Indices = np.arange(len(pivots))
        if is_shared:
            pivots, own = np.unique(pivots, return_inverse=True)
        pivot_x, pivot_y = x[pivots], y[0, pivots] if is_shared else y[own, pivots]
        runs, rises = x - pivot_x[:, None], y - pivot_y[:, None]
        turned = _best_turn(runs, rises, own, counts)
        pivots, can_gain = _next_pivots(runs[own], rises[own], turned, counts)
        done = ~can_gain
        slopes[going[done]] = turned[done]
        intercepts[going[done]] = (pivot_y[own] - turned * pivot_x[own])[done]
        if done.all():
            break
        going, pivots, counts = going[can_gain], pivots[can_gain], counts[can_gain]
        y = y if is_shared else y[can_gain]
    return slopes, intercepts


def _first_pivots(samples: Samples) -> Indices:
    """The point of each sample that lies nearest the least-squares line of all the points."""
    x, y, counts, _ = samples
    slopes, intercepts = least_squares(Samples(x, y, np.ones(y.shape), False))
    nearness = 1 / (np.abs(y - slopes[:, None] * x - intercepts[:, None]) + ROUNDING)
    return np.asarray((nearness * (counts > 0)).argmax(axis=1))


def _best_turn(runs: Array, rises: Array, own: Indices, counts: Array) -> Array:
    """The best slope through a pivot is a weighted median of the slopes to the other points.

    `own` is each sample's row of `runs` and `rises`.
    """
    slopes, samples = rises / (runs + 1e-300), np.arange(len(own))
    order = slopes.argsort(axis=1)[own]
    order += samples[:, None] * order.shape[1]
    weights = counts * (np.abs(runs)[own] if len(runs) > 1 else np.abs(runs))
    so_far = weights.take(order).cumsum(axis=1)
    middle = (so_far >= so_far[:, -1:] / 2).argmax(axis=1)
    return np.asarray(slopes[own, order[samples, middle] % order.shape[1]])


def _next_pivots(
    runs: Array, rises: Array, slopes: Array, counts: Array
) -> tuple[Indices, NDArray[np.bool_]]:
    """The point on each line about which a turn gains most, and whether it gains at all."""
    misses = rises - slopes[:, None] * runs
    sides = np.copysign(counts, misses)
    on_line = np.flatnonzero(np.abs(misses, out=misses) <= ROUNDING * np.abs(rises))
    on_line = on_line[counts.take(on_line) > 0]
    sides.put(on_line, 0)
    balance, torque = sides.sum(axis=1), np.vecdot(sides, runs)
    # Few points lie on a line, so each sample's are packed to the left of a narrow table.
    rows, columns = np.divmod(on_line, runs.shape[1])
    places = np.arange(len(rows)) - rows.searchsorted(rows)
    which = np.zeros((len(runs), places.max(initial=0) + 1), dtype=np.intp)
    along, held = np.zeros((2, *which.shape))
    which[rows, places] = columns
    along[rows, places], held[rows, places] = runs[rows, columns], counts[rows, columns]
    # The points on the line resist a turn by their distances from its pivot.
    weight, moment = held.cumsum(axis=1), (held * along).cumsum(axis=1)
    resistance = along * (2 * weight - weight[:, -1:]) - (2 * moment - moment[:, -1:])
    pull = np.abs(torque[:, None] - balance[:, None] * along)
    gains = np.where(held > 0, pull - resistance * (1 + ROUNDING), -np.inf)
    best = np.arange(len(runs)), gains.argmax(axis=1)
    return which[best], gains[best] > 0
