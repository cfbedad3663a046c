"""Guess the best corner by running the search of `simplex.py` in floats.

Nothing here has to be right, only usually right. `axes` has a row for each unknown and a column
for each point. `nudges` lie between 0 and 1, and are added in earnest, though very small.
"""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from fitline.arrays import Array, scattered_rows
from .resting_point import resting_point

FREE = -1  # a place in the corner that no point has filled yet
NEGLIGIBLE = 1e-9
NUDGE = 1e-7
TILT = 1e-6
MOST_UNSAMPLED = 1500
NEWTON_STEPS = 4


def guess_corner(axes: Array, y: Array, nudges: Array) -> list[int] | None:
    """Start from least squares, fit a sample, draw nearer, and fit the nearest points."""
    size, count = axes.shape
    misses = y - (axes @ y / count) @ axes
    misses /= np.abs(misses).mean() or 1.0
    misses += NUDGE * nudges
    rows = [FREE] * size
    no_pull = np.zeros(size)
    sample_size = 40 * size
    if count <= max(MOST_UNSAMPLED, 4 * sample_size):
        return _complete(_simplex(axes, misses, rows, no_pull)[0])
    sample = scattered_rows(count, sample_size)
    _, shift = _simplex(axes.take(sample, axis=1), misses[sample], rows, no_pull)
    misses = _approach(axes, misses - shift @ axes)
    return _in_band(axes, misses, rows, no_pull, int(2 * sqrt(size * count)))


def guess_nearby(
    axes: Array, misses: Array, nudges: Array, rows: list[int], tilt: Array | None
) -> list[int] | None:
    """Go on from a corner whose misses are accurate, however small they are."""
    smallest = np.abs(misses[misses != 0]).min(initial=np.inf)
    nudged = np.clip(misses / smallest, -1e100, 1e100) + NUDGE * nudges
    pull = np.zeros(len(axes)) if tilt is None else TILT * (axes @ tilt)
    return _in_band(axes, nudged, rows, pull, MOST_UNSAMPLED // 2)


def independent_rows(axes: Array, candidates: Sequence[int]) -> list[int] | None:
    """The first of the candidates that together define a fit."""
    remaining = axes[:, list(candidates)]
    least = NEGLIGIBLE * np.linalg.norm(remaining, axis=0)
    rows = []
    for _ in axes:
        lengths = np.linalg.norm(remaining, axis=0)
        usable = (lengths > least).nonzero()[0]
        if not len(usable):
            return None
        rows.append(candidates[usable.item(0)])
        direction = remaining[:, usable[0]] / lengths[usable[0]]
        remaining -= np.outer(direction, direction @ remaining)
    return rows


def _approach(axes: Array, misses: Array) -> Array:
    """Newton's method. From afar the error looks smooth, curved by the points near the fit."""
    size, count = axes.shape
    sample = scattered_rows(count, 1000)
    rank = int(len(sample) * min(0.5, (size / count) ** (1 / 3)))
    sizes = np.abs(misses)
    error = sizes.sum()
    for _ in range(NEWTON_STEPS):
        width = np.partition(sizes[sample], rank)[rank]
        near = axes.take((sizes <= width).nonzero()[0], axis=1)
        curvature = near @ near.T + np.eye(size)  # the ones keep it solvable
        moved = misses - np.linalg.solve(curvature, width * (axes @ np.sign(misses))) @ axes
        sizes = np.abs(moved)
        if not (new_error := sizes.sum()) < error:
            break
        misses, error = moved, new_error
    return misses


def _in_band(
    axes: Array, misses: Array, rows: list[int], pull: Array, wanted: int
) -> list[int] | None:
    """Search among the points nearest the fit, with the rest summed up as a steady pull."""
    reach = np.sqrt(np.einsum("kn,kn->n", axes, axes))  # the fit moves most at unusual points
    while 2 * wanted < len(misses):
        distances = np.abs(misses) / reach
        distances[[row for row in rows if row != FREE]] = -1.0
        band = np.sort(distances.argpartition(wanted)[:wanted])
        sides = np.sign(misses)
        sides[band] = 0.0
        places = [row if row == FREE else int(band.searchsorted(row)) for row in rows]
        found, shift = _simplex(axes.take(band, axis=1), misses[band], places, pull + axes @ sides)
        if _complete(found):
            moved = misses - shift @ axes
            if (moved * sides >= 0).all():
                return [band.item(place) for place in found]
            if np.abs(moved).sum() < np.abs(misses).sum():
                misses, rows = moved, [band.item(place) for place in found]
        wanted *= 2
    return _complete(_simplex(axes, misses, rows, pull)[0])


def _simplex(axes: Array, misses: Array, rows: list[int], pull: Array) -> tuple[list[int], Array]:
    """The corner reached, with FREE in it if the search failed, and the change in the weights."""
    size = len(rows)
    rows = rows.copy()
    # Column j of `edges` is the change of weights that lifts the fit by 1 at its j-th point only.
    edges, shift = np.eye(size), np.zeros(size)
    if FREE not in rows:
        try:
            edges = np.linalg.inv(axes[:, rows].T).astype(float)
        except np.linalg.LinAlgError:
            return [FREE] * size, shift
        shift = edges @ misses[rows]
    misses = misses - shift @ axes
    held = np.array(rows)
    unfilled = list(range(size)) if FREE in rows else []
    for _ in range(50 * size + 100):
        misses[held[held != FREE]] = 0.0
        pulls = (axes @ np.sign(misses) + pull) @ edges
        gains = np.abs(pulls)
        if unfilled:
            place = unfilled.pop()  # there is no point to let go, so no cost
        else:
            gains -= 1 + NEGLIGIBLE
            place = int((gains / np.sqrt(np.einsum("kj,kj->j", edges, edges))).argmax())
            if not gains[place] > 0:
                break
        edge = edges[:, place] * (1 if pulls[place] > 0 else -1)
        speeds = edge @ axes
        # The least gain keeps the fit from resting on a point that only rounding seems to move.
        row = resting_point(misses, speeds, max(gains.item(place), NEGLIGIBLE))
        if row is None:
            held[place] = FREE
            break
        time = misses[row] / speeds[row]
        misses -= time * speeds
        shift += time * edge
        held[place] = row
        lifts = axes[:, row] @ edges
        new_edge = edges[:, place] / lifts[place]
        edges -= new_edge[:, None] * lifts
        edges[:, place] = new_edge
    return held.tolist(), shift


def _complete(rows: list[int]) -> list[int] | None:
    return None if FREE in rows else rows
