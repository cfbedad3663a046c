"""Fit and score a line."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Loss = Literal["squared", "absolute"]
Array = NDArray[np.float64]


class NoFit(ValueError):
    columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class Score:
    residuals: Array
    mse: float
    rmse: float
    mae: float
    r2: float | None


@dataclass(frozen=True)
class Fit(Score):
    slope: float
    intercept: float
    weights: Array
    r: float | None
    unique: bool
    through: tuple[int, ...]

    def predict(self, x: ArrayLike) -> Any:
        return self.slope * np.asarray(x, float) + self.intercept


@dataclass(frozen=True)
class Moments:
    mean_x: float
    mean_y: float
    variance_x: float
    variance_y: float
    covariance: float
    r: float | None


def moments(x: ArrayLike, y: ArrayLike) -> Moments:
    x, y = np.asarray(x, float), np.asarray(y, float)
    covariance = float(np.mean((x - x.mean()) * (y - y.mean())))
    r = covariance / float(x.std() * y.std()) if np.ptp(x) and np.ptp(y) else None
    return Moments(float(x.mean()), float(y.mean()), float(x.var()), float(y.var()), covariance, r)


def score(X: ArrayLike, y: ArrayLike, weights: ArrayLike, intercept: float) -> Score:
    y = np.asarray(y, float)
    if not len(y):
        raise NoFit("There are no points yet.")
    misses = y - np.asarray(X, float) * np.asarray(weights, float) - intercept
    mse = float(np.mean(misses**2))
    r2 = 1 - mse / float(y.var()) if np.ptp(y) else None
    return Score(misses, mse, math.sqrt(mse), float(np.abs(misses).mean()), r2)


def fit(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss = "squared",
    intercept: bool = True,
    *,
    start: Fit | None = None,
    names: Sequence[str] | None = None,
) -> Fit:
    x, y = np.asarray(X, float), np.asarray(y, float)
    if len(x) < 2:
        raise NoFit("A line needs at least 2 points.")
    if not np.ptp(x):
        raise NoFit("Every point has the same x, so no line fits best.")
    sums = moments(x, y)
    slope = sums.covariance / sums.variance_x
    height = sums.mean_y - slope * sums.mean_x
    through: tuple[int, ...] = ()
    if loss == "absolute":
        pivot, least = int(np.argmin(np.abs(y - slope * x - height))), math.inf
        while True:
            others = np.flatnonzero(x != x[pivot])
            run = x[others] - x[pivot]
            slopes = (y[others] - y[pivot]) / run
            order = np.argsort(slopes)
            weight = np.cumsum(np.abs(run[order]))
            middle = order[np.searchsorted(weight, weight[-1] / 2)]
            error = np.abs(y - y[pivot] - slopes[middle] * (x - x[pivot])).sum()
            if error >= least:
                break
            slope, least, through = float(slopes[middle]), error, (pivot, int(others[middle]))
            height, pivot = float(y[pivot] - slope * x[pivot]), through[1]
    s = score(x, y, slope, height)
    figures = (s.residuals, s.mse, s.rmse, s.mae, s.r2)
    return Fit(*figures, slope, height, np.array([slope]), sums.r, True, through)
