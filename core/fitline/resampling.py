"""How sure a slope is, found by trying: under any loss, and with no formula.

To *resample* is to draw as many points as there are, with repeats, and fit again. Those slopes vary
about as much as the slopes of fresh data would. To *shuffle* is to deal the y out to the x at
random, which shows the slopes that chance alone gives.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from numbers import Integral
from statistics import NormalDist

import numpy as np

from . import t_distribution
from ._fast.many_lines import Samples
from .arguments import read_level
from .arrays import Array, Indices, read_only
from .errors import NoFit
from .fitting import fit
from .losses import LOSSES
from .results import Fit

# Points in one batch of samples, which should stay in the processor's cache.
_BATCH = 30_000
# From here on, sorting every point costs more than the exact search, which looks at few.
_MOST_SORTED = 5000
# RandomState promises the same draws in every version of NumPy, which Generator does not.
_Draws = Callable[["np.random.RandomState", int], tuple[Indices, Array]]


@dataclass(frozen=True, eq=False)
class Resamples:
    """A line for each sample that has one. `interval` spans the middle `share` of the slopes."""

    slopes: Array
    intercepts: Array
    interval: tuple[float, float]
    share: float


@dataclass(frozen=True, eq=False)
class Shuffles:
    """`as_steep` counts the slopes that are at least as far from 0 as the real one."""

    slopes: Array
    intercepts: Array
    as_steep: int
    p_value: float


def resample(best: Fit, count: int = 1000, seed: int = 0, level: float = 0.95) -> Resamples:
    """Fit `count` samples of a line's points, under the same loss, sigma and held intercept."""
    n, freedom = _checked(best, count)

    def draws(random: np.random.RandomState, size: int) -> tuple[Indices, Array]:
        drawn = (random.random_sample((size, n)) * n).astype(np.intp)
        drawn += np.arange(size)[:, None] * n
        counts = np.bincount(drawn.ravel(), minlength=size * n).reshape(size, n)
        return np.arange(n)[None], counts.astype(float)

    slopes, intercepts = _fit_each(best, draws, count, seed)
    share = read_level(level)
    if LOSSES[best.loss].is_smooth:
        # The middle 95% is too narrow with few points, by what t makes up for (Hesterberg's
        # expanded interval). A median's resamples are spread widely enough as they are.
        share = 2 * NormalDist().cdf(t_distribution.reach(level, freedom) * sqrt(n / freedom)) - 1
    low, high = np.quantile(slopes, [(1 - share) / 2, (1 + share) / 2]).tolist()
    return Resamples(slopes, intercepts, (low, high), share)


def shuffle(best: Fit, count: int = 1000, seed: int = 0) -> Shuffles:
    """Fit `count` shufflings of a line's y. Each y takes its sigma with it."""
    n, _ = _checked(best, count)
    if best._terms.intercept is not None:
        raise NoFit("With the intercept held, unrelated points do not give a flat line to test.")

    def draws(random: np.random.RandomState, size: int) -> tuple[Indices, Array]:
        return random.random_sample((size, n)).argsort(axis=1), np.ones((size, n))

    slopes, intercepts = _fit_each(best, draws, count, seed)
    rounding = 1e-12 * (abs(best.slope) + float(np.abs(slopes).mean()))
    as_steep = int((np.abs(slopes) >= abs(best.slope) - rounding).sum())
    # The real order counts as one more shuffle, so p is never 0.
    return Shuffles(slopes, intercepts, as_steep, (as_steep + 1) / (count + 1))


def _checked(best: Fit, count: int) -> tuple[int, int]:
    """The number of points, and the degrees of freedom."""
    if not (isinstance(best, Fit) and best._x.ndim == 1):
        raise ValueError("This needs a result of fit with a single input.")
    if not isinstance(count, Integral) or count < 1:
        raise ValueError(f"count must be a whole number, 1 or more, not {count!r}.")
    if best._terms.slope is not None:
        raise NoFit("The slope is held, so it is the same in every sample.")
    n, unknowns = len(best._y), 1 + (best._terms.intercept is None)
    if n <= unknowns:
        raise NoFit(f"It takes at least {unknowns + 1} points to tell how much a slope could vary.")
    return n, n - unknowns


def _fit_each(best: Fit, draws: _Draws, count: int, seed: int) -> tuple[Array, Array]:
    """A draw gives the row whose y goes with each x, and how many times each point counts."""
    function, terms, order = LOSSES[best.loss], best._terms, np.lexsort((best._y, best._x))
    x, y, held = best._x[order], best._y[order], terms.intercept
    costs = None if terms.weights is None else terms.weights[order] ** function.power
    # Floats do best on numbers that are near 1, and measured from the middle.
    x0, y0 = (float(np.median(x)), float(np.median(y))) if held is None else (0.0, held)
    x_unit, y_unit = (float(np.abs(each).max()) or 1.0 for each in (x - x0, y - y0))
    runs, rises = (x - x0) / x_unit, (y - y0) / y_unit
    random, size, lines = np.random.RandomState(seed), -(-_BATCH // len(x)), []
    for done in range(0, count, size):
        rows, counts = draws(random, min(size, count - done))
        if costs is not None:
            counts *= costs[rows]
        first = x[(counts > 0).argmax(axis=1)] if held is None else np.zeros(len(counts))
        has_line = ((x != first[:, None]) & (counts > 0)).any(axis=1)
        if not has_line.any():
            continue
        rows, counts = rows[has_line] if len(rows) > 1 else rows, counts[has_line]
        slopes, heights = np.full((2, len(counts)), np.nan)
        if function.is_smooth or len(x) <= _MOST_SORTED or costs is not None or held is not None:
            with np.errstate(all="ignore"):
                samples = Samples(runs, rises[rows], counts, held is not None)
                slopes, heights = function.best_of_each(samples)
                slopes *= y_unit / x_unit
        intercepts = y0 + heights * y_unit - slopes * x0
        for sample in np.flatnonzero(~np.isfinite(intercepts)):
            exact = _fit_exactly(best, x, y[rows[sample % len(rows)]], counts[sample])
            slopes[sample], intercepts[sample] = exact.slope, exact.intercept
        lines.append((slopes + 0.0, intercepts))
    if not lines:
        raise NoFit("No sample had two different x. Draw more of them.")
    slopes, intercepts = map(np.concatenate, zip(*lines, strict=True))
    return read_only(slopes), read_only(intercepts)


def _fit_exactly(best: Fit, x: Array, y: Array, counts: Array) -> Fit:
    held = best._terms.intercept
    if best._terms.sigma is None:
        times = counts.astype(np.intp)
        return fit(x.repeat(times), y.repeat(times), best.loss, hold_intercept=held)
    used = counts > 0
    sigma = counts[used] ** (-1 / LOSSES[best.loss].power)
    return fit(x[used], y[used], best.loss, sigma=sigma, hold_intercept=held)
