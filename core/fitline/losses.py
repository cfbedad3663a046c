"""The losses: what a set of misses costs, and how to make that least.

Callers name a loss, and everything else asks its object. To add one, name it in `Loss`, write its
class and list it in `LOSSES`.
"""

from abc import ABC, abstractmethod
from typing import Literal, TypeVar

import numpy as np

from . import least_absolute, least_squares
from ._exact.designs import Design
from ._exact.equations import Solution, solve_normal_equations
from ._fast import many_lines, simplex, squared_line
from ._fast.start import starting_rows
from .arrays import Array, dot, total
from .results import Fit, Score, Uniqueness
from .shapes import AnchoredLine

Loss = Literal["squared", "absolute"]
T = TypeVar("T")
# A best fit, the rows of any points that define it, and whether it is the only one.
Best = tuple[T, tuple[int, ...], Uniqueness]
Rates = tuple[float, float, float, float]
# Descent has diverged once the typical miss is this many times what it started at.
RUNAWAY = 10


class LossFunction(ABC):
    # Misses twice as large cost 2 ** power times as much.
    power: int
    # Whether the derivative fades near the best fit, so that descent comes to rest.
    is_smooth: bool

    @abstractmethod
    def mean(self, misses: Array) -> float:
        """The loss of these misses."""

    @abstractmethod
    def derivative(self, misses: Array) -> Array:
        """How fast each miss's cost grows with the miss."""

    @abstractmethod
    def best_constant(self, values: Array, weights: Array | None = None) -> tuple[float, bool]:
        """And whether it is the only one. Each miss counts as if `weights` times as large."""

    @abstractmethod
    def best_of_each(self, samples: many_lines.Samples) -> many_lines.Lines:
        """Many small fits at once, in floats."""

    @abstractmethod
    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]: ...

    @abstractmethod
    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]: ...

    @abstractmethod
    def error_map(self, x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
        """The loss of each line: a row for each intercept, a column for each slope."""

    @abstractmethod
    def rates(self, across: float, along: float, away: float, mae: float, spread: float) -> Rates:
        """Those at which descent crawls, converges, zigzags and diverges.

        It is given x's curvatures, how far the start is from the best line, that line's mean
        absolute error, and the standard deviation of y.
        """

    def of(self, score: Score) -> float:
        return self.mean(score.residuals)

    def shortcut(self, x: Array, y: Array) -> tuple[Array, Array, AnchoredLine] | None:
        """A copy of points that have not been checked and their best line, if that is quicker."""
        return None


class Squared(LossFunction):
    power, is_smooth = 2, True
    error_map = staticmethod(least_squares.error_map)
    shortcut = staticmethod(squared_line.quick_best_line)
    best_of_each = staticmethod(many_lines.least_squares)

    def mean(self, misses: Array) -> float:
        return dot(misses, misses) / len(misses)

    def derivative(self, misses: Array) -> Array:
        return 2 * misses

    def best_constant(self, values: Array, weights: Array | None = None) -> tuple[float, bool]:
        """The mean."""
        if weights is None:
            return total(values) / len(values), True
        return dot(values * weights, weights) / dot(weights, weights), True

    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]:
        return least_squares.best_line(x, y), (), True

    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]:
        return solve_normal_equations(design.products, design.likely_loss), (), True

    def rates(self, across: float, along: float, away: float, mae: float, spread: float) -> Rates:
        # Each step multiplies the error across the valley by 1 - 2 * rate * across.
        limit = 1 / across
        return limit / 4000, 0.08 / max(along, 0.16 * across), 0.98 * limit, 1.08 * limit

    def of(self, score: Score) -> float:
        return score.mse


class Absolute(LossFunction):
    power, is_smooth = 1, False
    error_map = staticmethod(least_absolute.error_map)
    best_of_each = staticmethod(many_lines.least_absolute)

    def mean(self, misses: Array) -> float:
        return total(np.abs(misses)) / len(misses)

    def derivative(self, misses: Array) -> Array:
        return np.sign(misses)

    def best_constant(self, values: Array, weights: Array | None = None) -> tuple[float, bool]:
        """The median. Everything between two middle values ties, and half way is taken."""
        if weights is None:
            middle = [(len(values) - 1) // 2, len(values) // 2]
            low, high = np.partition(values, middle)[middle].tolist()
        else:
            order = values.argsort()
            so_far = np.cumsum(weights[order])
            half = so_far[-1] / 2 * np.array([1 - 1e-14, 1 + 1e-14])
            low, high = values[order[so_far.searchsorted(half)]].tolist()
        return (low + high) / 2, low == high

    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]:
        return least_absolute.best_line(x, y, starting_rows(start, x, y))

    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]:
        corner = simplex.best_corner(design, starting_rows(start, design.x, design.y))
        return corner.solution, tuple(sorted(corner.rows)), corner.is_unique

    def rates(self, across: float, along: float, away: float, mae: float, spread: float) -> Rates:
        # The gradient does not shrink near the best line, so the rate sets the stride itself.
        away = max(away, mae, spread / 100)
        steady, wild = max(away / 400, min(away / 20, mae / 25)), 30 * RUNAWAY * (away + spread)
        return away / 4000 / across, steady / across, 5 * away / across, wild / across

    def of(self, score: Score) -> float:
        return score.mae


LOSSES: dict[Loss, LossFunction] = {"squared": Squared(), "absolute": Absolute()}


def loss_named(name: Loss) -> LossFunction:
    if not (isinstance(name, str) and name in LOSSES):
        raise ValueError(f"loss must be {' or '.join(map(repr, LOSSES))}, not {name!r}.")
    return LOSSES[name]
