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
from ._fast import simplex, squared_line
from ._fast.start import starting_rows
from .arrays import Array, dot, total
from .results import Fit, Score, Uniqueness
from .shapes import AnchoredLine

Loss = Literal["squared", "absolute"]
T = TypeVar("T")
# A best fit, the rows of any points that define it, and whether it is the only one.
Best = tuple[T, tuple[int, ...], Uniqueness]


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
    def best_constant(self, values: Array) -> float: ...

    @abstractmethod
    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]: ...

    @abstractmethod
    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]: ...

    @abstractmethod
    def error_map(self, x: Array, y: Array, slopes: Array, intercepts: Array) -> Array:
        """The loss of each line: a row for each intercept, a column for each slope."""

    def of(self, score: Score) -> float:
        return self.mean(score.residuals)

    def shortcut(self, x: Array, y: Array) -> tuple[Array, Array, AnchoredLine] | None:
        """A copy of points that have not been checked and their best line, if that is quicker."""
        return None


class Squared(LossFunction):
    power, is_smooth = 2, True
    error_map = staticmethod(least_squares.error_map)
    shortcut = staticmethod(squared_line.quick_best_line)

    def mean(self, misses: Array) -> float:
        return dot(misses, misses) / len(misses)

    def derivative(self, misses: Array) -> Array:
        return 2 * misses

    def best_constant(self, values: Array) -> float:
        return float(values.mean())

    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]:
        return least_squares.best_line(x, y), (), True

    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]:
        return solve_normal_equations(design.products, design.likely_loss), (), True

    def of(self, score: Score) -> float:
        return score.mse


class Absolute(LossFunction):
    power, is_smooth = 1, False
    error_map = staticmethod(least_absolute.error_map)

    def mean(self, misses: Array) -> float:
        return total(np.abs(misses)) / len(misses)

    def derivative(self, misses: Array) -> Array:
        return np.sign(misses)

    def best_constant(self, values: Array) -> float:
        return float(np.partition(values, len(values) // 2)[len(values) // 2])

    def best_line(self, x: Array, y: Array, start: Fit | None) -> Best[AnchoredLine]:
        return least_absolute.best_line(x, y, starting_rows(start, x, y))

    def best_weights(self, design: Design, start: Fit | None) -> Best[Solution]:
        corner = simplex.best_corner(design, starting_rows(start, design.x, design.y))
        return corner.solution, tuple(sorted(corner.rows)), corner.is_unique

    def of(self, score: Score) -> float:
        return score.mae


LOSSES: dict[Loss, LossFunction] = {"squared": Squared(), "absolute": Absolute()}


def loss_named(name: Loss) -> LossFunction:
    if not (isinstance(name, str) and name in LOSSES):
        raise ValueError(f"loss must be {' or '.join(map(repr, LOSSES))}, not {name!r}.")
    return LOSSES[name]
