"""The plane or polynomial with the least absolute error: the simplex method, exactly.

This is the search of `pivoting.py` in more dimensions. A fit with k unknowns that passes through k
of the points is a *corner*, and some corner is always best. To leave a corner, let go of one of its
points, keep hold of the rest, and move until the error stops falling, which happens on a new point.

Where more than k points lie on the fit, that could go round in circles. So each y is imagined
*nudged* by a random, infinitely small amount. The nudges put every extra point on one side or the
other, and are too small to make a worse fit look better.
"""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from operator import mul

import numpy as np

from fitline._exact.designs import Design
from fitline._exact.equations import Elimination
from fitline.arrays import Array, Indices, blocks
from .simplex_guess import guess_corner, guess_nearby, independent_rows

NUDGE_SIZE = 2**52
MOST_GUESSES = 6
MOST_PASSED = 1000  # in one move; stopping short still lowers the error


class NotACorner(Exception):
    """More than one fit passes through these rows, or none does."""


class Corner:
    """The fit through `rows`, and how the other points pull on it."""

    def __init__(self, design: Design, rows: list[int], nudges: Array) -> None:
        self.design, self.rows, self.nudges = design, rows, nudges
        points = design.rows(np.array(rows))
        self.equations = Elimination([point[:-1] for point in points])
        if self.equations.independent < len(rows):
            raise NotACorner
        self.solution = self.equations.solve([point[-1] for point in points])
        weights, self.limit = self.solution
        self._miss_factors = [*(-weight for weight in weights), self.limit]
        self.misses = design.combine(self._miss_factors, self.limit * design.scales[-1])
        self.sides = np.sign(self.misses)
        self._take_sides()
        # Lifting the fit off one of its points gains pull / limit from the points off the fit,
        # and costs 1 at the point let go.
        self.pulls = self._shares(self.sides)

    def way_down(self, tilt: Array | None) -> int | None:
        """The place in `rows` of a point worth letting go, or None if this corner is best.

        `tilt` adds an infinitely weak pull from some points, which only decides ties.
        """
        strongest = max(range(len(self.rows)), key=lambda place: abs(self.pulls[place]))
        if abs(self.pulls[strongest]) > self.limit:
            return strongest
        if tilt is not None:
            for place, extra in enumerate(self._shares(tilt)):
                if abs(self.pulls[place]) == self.limit and extra * self.pulls[place] > 0:
                    return place
        return None

    def move(self, place: int) -> "Corner":
        """Let go of one point, and go on for as long as the error falls."""
        lift = [0] * len(self.rows)
        lift[place] = 1 if self.pulls[place] > 0 else -1
        gain = abs(self.pulls[place]) - self.limit
        rows = self.rows.copy()
        for _, _, row, speed in nsmallest(MOST_PASSED, self._meetings(lift)):
            rows[place] = row
            gain -= 2 * speed
            if gain <= 0:
                break
        return Corner(self.design, rows, self.nudges)

    def is_unique(self) -> bool:
        """For a best corner: is every other fit worse?

        Any tied fit lies off the points whose pull is exactly at the limit. So tilt the problem
        to favour leaving those points, and see whether the best fit moves.
        """
        tilt = np.zeros(len(self.sides))
        for row, pull in zip(self.rows, self.pulls, strict=True):
            if abs(pull) == self.limit:
                tilt[row] = 1 if pull > 0 else -1
        return not tilt.any() or not _descend(self, tilt).misses[self.rows].any()

    def _shares(self, signs: Array) -> list[int]:
        """Share out the pull of points with these signs among the corner's own points."""
        return self.equations.solve_transposed(self.design.totals(signs)[:-1]).numerators

    def _nudge_weights(self) -> list[int]:
        return self.equations.solve([int(self.nudges[row]) for row in self.rows]).numerators

    def _take_sides(self) -> None:
        """Put each extra point on the fit on the side where the nudges leave it."""
        extra = self.sides == 0
        extra[self.rows] = False
        tied = extra.nonzero()[0]
        while len(tied):
            fitted = self.design.combine([*self._nudge_weights(), 0], self.limit, tied)
            gaps = self.nudges[tied] - fitted
            if np.abs(gaps).min() > NUDGE_SIZE * 1e-14:
                self.sides[tied] = np.sign(gaps)
                return
            self.nudges = _draw_nudges(len(self.nudges), int(self.nudges[0]))  # tied even so

    def _meetings(self, lift: list[int]) -> Iterator[tuple[int, int, int, int]]:
        """For each point ahead: when it is met, the nudges' tie-break, its row and its speed."""
        direction = self.equations.solve(lift).numerators
        nudge_weights = self._nudge_weights()
        speeds = self.design.combine([*direction, 0], self.limit)
        ahead: Indices = (np.sign(speeds) * self.sides > 0).nonzero()[0]
        # As in `pivoting.py`, zooming by a bound on speed² lets whole numbers order the times.
        zoom = 2 * (sum(map(abs, direction)).bit_length() + self.design.most_bits)
        for part in blocks(len(ahead), MOST_PASSED):
            for row, point in zip(ahead[part].tolist(), self.design.rows(ahead[part]), strict=True):
                speed = sum(map(mul, direction, point))
                miss = sum(map(mul, self._miss_factors, point))
                nudge = int(self.nudges[row]) * self.limit - sum(map(mul, nudge_weights, point))
                yield (miss << zoom) // speed, (nudge << zoom) // speed, row, abs(speed)


def best_corner(design: Design, start: Sequence[int]) -> Corner:
    """A best fit, searching from the rows in `start` if they define one."""
    nudges = _draw_nudges(len(design.y), seed=58_210_347)
    with np.errstate(all="ignore"):  # an overflow spoils a guess, but never a verdict
        corner = _corner_through(design, independent_rows(design.axes, start), nudges)
        if corner is None:
            rows = guess_corner(design.axes, design.targets, nudges / NUDGE_SIZE)
            corner = _corner_through(design, rows, nudges)
    return _descend(corner or Corner(design, _any_corner(design), nudges), None)


def _descend(corner: Corner, tilt: Array | None) -> Corner:
    """Move until no way leads down. Floats may skip ahead, but only a few times."""
    guesses_left = MOST_GUESSES
    while (place := corner.way_down(tilt)) is not None:
        guess = None
        if guesses_left:
            guesses_left -= 1
            guess = _skip_ahead(corner, tilt)
        corner = guess or corner.move(place)
    return corner


def _skip_ahead(corner: Corner, tilt: Array | None) -> Corner | None:
    with np.errstate(all="ignore"):
        nudges = corner.nudges / NUDGE_SIZE
        rows = guess_nearby(corner.design.axes, corner.misses, nudges, corner.rows, tilt)
    if rows is None or set(rows) == set(corner.rows):
        return None
    return _corner_through(corner.design, rows, corner.nudges)


def _corner_through(design: Design, rows: list[int] | None, nudges: Array) -> Corner | None:
    try:
        return Corner(design, rows, nudges) if rows else None
    except NotACorner:
        return None


def _any_corner(design: Design) -> list[int]:
    """The first rows that define a fit, for when floats cannot tell which do."""
    rows: list[int] = []
    points: list[list[int]] = []
    for row in range(len(design.y)):
        trial = [*points, design.rows(np.array([row]))[0][:-1]]
        products = [[sum(map(mul, one, other)) for other in trial] for one in trial]
        if Elimination(products).independent == len(trial):
            rows.append(row)
            points = trial
            if len(rows) == design.size:
                break
    return rows


def _draw_nudges(count: int, seed: int) -> Array:
    """Seeded, so that the same points always give the same fit."""
    return np.random.default_rng(seed).integers(NUDGE_SIZE, size=count).astype(float)
