"""Gradient descent on a line's slope and intercept, and the landscape that it walks.

With misses e = y - (slope * x + intercept):

                     loss         its derivative by slope    by intercept
    squared error    mean(e²)     -2 mean(e x)               -2 mean(e)
    absolute error   mean(|e|)    -mean(sign(e) x)           -mean(sign(e))

Each step moves both numbers by -rate times their derivative.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .arguments import read_numbers, read_pairs
from .arrays import Array
from .errors import NoFit
from .fitting import NO_POINTS, fit
from .labels import in_order_of
from .losses import RUNAWAY, Loss, LossFunction, loss_named


@dataclass(frozen=True)
class Step:
    """A line, its loss, and the loss's derivatives by slope and by intercept."""

    slope: float
    intercept: float
    loss: float
    gradient: tuple[float, float]
    diverged: bool = False


def descend(
    x: ArrayLike, y: ArrayLike, start: tuple[float, float], rate: float, loss: Loss = "squared"
) -> Iterator[Step]:
    """The starting (slope, intercept), then each step. It ends only if it diverges."""
    if not (isinstance(rate, Real) and 0 <= float(rate) < math.inf):
        raise ValueError(f"rate must be a finite number, 0 or more, not {rate!r}.")
    return _steps(*_read_points(x, y), _read_line(start), float(rate), loss_named(loss))


def _steps(
    x: Array, y: Array, start: tuple[float, float], rate: float, loss: LossFunction
) -> Iterator[Step]:
    slope, intercept = start
    ceiling = None
    while True:
        misses = y - (slope * x + intercept)
        pull = loss.derivative(misses)
        gradient = -float(pull @ x) / len(x), -float(pull.sum()) / len(x)
        value = loss.mean(misses)
        if ceiling is None:
            # From a nearly perfect start, rounding alone could multiply the loss.
            ceiling = RUNAWAY**loss.power * max(value, loss.mean(y - y.mean()))
        yield Step(slope, intercept, value, gradient, value > ceiling > 0)
        if value > ceiling > 0:
            return
        # A wild rate is cut short, so that the step that shows it cannot overflow.
        reach = abs(gradient[0]) * float(np.abs(x).max()) + abs(gradient[1]) if rate > 1 else 0
        step = min(rate, 1e120 / reach) if reach else rate
        slope, intercept = slope - step * gradient[0], intercept - step * gradient[1]


def curvatures(x: ArrayLike) -> tuple[float, float]:
    """How sharply the squared-error bowl curves, across its valley and along it.

    These are the eigenvalues of [[mean(x²), mean(x)], [mean(x), 1]], whose determinant is the
    variance of x.
    """
    x, _ = _read_points(x, x)
    mean, variance = float(x.mean()), float(x.var())
    half_trace = (variance + mean**2 + 1) / 2
    across = half_trace * (1 + math.sqrt(max(0, 1 - variance / half_trace / half_trace)))
    return across, variance / across


def preset_rates(
    x: ArrayLike, y: ArrayLike, start: tuple[float, float], loss: Loss = "squared"
) -> dict[str, float]:
    """Rates at which descent from `start` will "crawl", "converge", "zigzag" and "diverge".

    If x is far from standardised, the valley is so narrow that even "converge" takes very long.
    """
    x, y = _read_points(x, y)
    start, best = _read_line(start), fit(x, y, loss)
    distance = math.sqrt(np.mean((start[0] * x + start[1] - best.predict(x)) ** 2))
    rates = loss_named(loss).rates(*curvatures(x), distance, best.mae, float(np.std(y)) or 1.0)
    return dict(zip(("crawl", "converge", "zigzag", "diverge"), rates, strict=True))


def loss_map(
    x: ArrayLike, y: ArrayLike, slopes: ArrayLike, intercepts: ArrayLike, loss: Loss = "squared"
) -> Array:
    """The loss of every line on a grid: a row for each intercept, a column for each slope."""
    x, y = _read_points(x, y)
    slopes, intercepts = read_numbers(slopes, "slopes"), read_numbers(intercepts, "intercepts")
    return loss_named(loss).error_map(x, y, slopes, intercepts)


def _read_points(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    x, y = read_pairs(x, y)
    if not len(x):
        raise NoFit(NO_POINTS)
    return x, y


def _read_line(start: tuple[float, float]) -> tuple[float, float]:
    line = read_numbers(in_order_of(("slope", "intercept"), start, "start"), "start")
    if line.shape != (2,):
        raise ValueError(f"start must be a slope and an intercept, not {start!r}.")
    return line.item(0), line.item(1)
