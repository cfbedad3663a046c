"""Experiments on overfitting: hold points out, or draw many samples and compare their fits.

Over repeated samples, the expected squared error on a new point is

    bias² + variance + noise

where bias is how far the average fit is from the truth, and variance is how far one fit is from
the average fit.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike, NDArray

from .arguments import read_pairs
from .arrays import Array
from .errors import NoFit
from .fitting import fit
from .labels import check_same_rows


def choose_training(ids: ArrayLike, size: int, seed: int) -> NDArray[np.bool_]:
    """A mask of `size` points. Each id draws its own lot, so a new point changes few others."""
    ids = np.asarray(ids)
    if ids.dtype.kind not in "iu":
        raise ValueError(f"ids must be whole numbers, not of type {ids.dtype}.")
    # SplitMix64's scrambling of the bits.
    lots = ids.astype(np.uint64) + np.uint64((seed + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        lots = (lots ^ (lots >> np.uint64(shift))) * np.uint64(factor)
    if not 0 <= size <= len(lots):
        raise ValueError(f"size must be from 0 to {len(lots)}, the number of ids, not {size!r}.")
    training = np.zeros(len(lots), dtype=np.bool_)
    training[np.argpartition(lots, size - 1)[:size]] = True
    return training


def nested_predictions(columns: Array, y: Array, at: Array) -> Array:
    """Least-squares predictions from the first column, the first two, and so on.

    `columns` is (..., n, p), `y` is (..., n) and `at` is (m, p). The result is (..., m, p).
    One QR factorisation serves all p fits: each column adds a term and changes none before it.
    """
    q, r = np.linalg.qr(columns)
    terms = np.swapaxes(q, -1, -2) @ y[..., None]
    basis = np.linalg.solve(np.swapaxes(r, -1, -2), at.T)
    return np.asarray(np.cumsum(basis * terms, axis=-2).swapaxes(-1, -2))


def curves_by_degree(x: Array, y: Array, at: Array, most: int) -> Array:
    """Polynomial fits to many samples, one a row, as (sample, position in `at`, degree).

    The degrees stop at `most`, or sooner if some sample has too few different x.
    """
    different = int(np.min((np.diff(np.sort(x), axis=-1) > 0).sum(axis=-1))) + 1
    degree = min(most, different - 1)
    middle, reach = (x.max() + x.min()) / 2, (x.max() - x.min()) / 2 or 1.0
    # Legendre's polynomials on [-1, 1] stay far apart where plain powers nearly coincide.
    columns, wanted = (legvander((each - middle) / reach, degree) for each in (x, at))
    return nested_predictions(columns, y, wanted)


@dataclass(frozen=True, eq=False)
class Resampling:
    """Fits to many samples. `x` and `y` are the first sample."""

    x: Array
    y: Array
    at: Array
    curves: Array  # (sample, position, degree)
    average: Array  # (position, degree)
    variance: Array  # by degree, averaged over the positions


@dataclass(frozen=True, eq=False)
class Decomposition(Resampling):
    """`average` and `variance` are over every possible sample, and not just those drawn.

    `measured` is the error that the drawn samples' fits really make on fresh noisy points.
    """

    truth: Array
    noise: float
    measured: Array

    @property
    def bias_squared(self) -> Array:
        return np.asarray(((self.average - self.truth[:, None]) ** 2).mean(axis=0))


def decompose(
    truth: Callable[[Array], Array],
    spread: float,
    size: int,
    most: int,
    seed: int,
    samples: int = 200,
) -> Decomposition:
    """Sample a known curve at `size` even steps over [0, 1], with normal noise of this spread."""
    if not 0 <= spread < np.inf:
        raise ValueError(f"spread must be a finite number, 0 or more, not {spread!r}.")
    random = np.random.default_rng(seed)
    x, at = np.linspace(0, 1, size), np.linspace(0, 1, 61)
    y = truth(x) + spread * random.standard_normal((samples, size))
    curves = curves_by_degree(x, y, at, most)
    fresh = truth(at) + spread * random.standard_normal((samples, len(at)))
    measured = ((curves - fresh[..., None]) ** 2).mean(axis=(0, 1))
    # A fit is linear in y, so the average fit is the fit to the truth. Noise moves it only along
    # the polynomials, and by the same amount along each of any perpendicular set of them.
    average = curves_by_degree(x, truth(x), at, most)
    directions = np.linalg.qr(legvander(2 * x - 1, curves.shape[-1] - 1))[0].T
    variance = spread**2 * (curves_by_degree(x, directions, at, most) ** 2).sum(axis=0).mean(axis=0)
    return Decomposition(x, y[0], at, curves, average, variance, truth(at), spread**2, measured)


def resample(
    x: ArrayLike, y: ArrayLike, size: int, most: int, seed: int, samples: int = 40
) -> Resampling:
    """Fit many different choices of `size` of the points."""
    x, y = read_pairs(x, y)
    random = np.random.default_rng(seed)
    rows = np.array([random.choice(len(x), size, replace=False) for _ in range(samples)])
    # A few far-out x would otherwise set the scale, and the variance would all be theirs.
    at = np.linspace(np.quantile(x, 0.02), np.quantile(x, 0.98), 61)
    curves = curves_by_degree(x[rows], y[rows], at, most)
    variance = curves.var(axis=0).mean(axis=0)
    return Resampling(x[rows[0]], y[rows[0]], at, curves, curves.mean(axis=0), variance)


def junk_predictions(
    x: ArrayLike, y: ArrayLike, training: NDArray[np.bool_], most: int, seed: int
) -> Array:
    """Predictions for all points, as (point, count), from x and 0 to `most` columns of noise."""
    check_same_rows(x, training, "x and training")
    (x, y), training = read_pairs(x, y), np.asarray(training)
    if training.dtype != np.bool_ or training.shape != y.shape:
        raise ValueError("training must hold True or False for each point.")
    if len(y[training]) < most + 2:
        raise NoFit(f"A fit with {most} junk inputs needs at least {most + 2} points to train on.")
    fit(x[training], y[training])  # refuses an x that never varies
    junk = np.random.default_rng(seed).standard_normal((len(x), most))
    columns = np.column_stack((np.ones(len(x)), (x - x.mean()) / x.std(), junk))
    return nested_predictions(columns[training], y[training], columns)[:, 1:]
