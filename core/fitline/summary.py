"""How sure a least-squares fit is.

Suppose that each y is the truth plus independent, normal noise. The misses estimate the size of
that noise, `s`. Each coefficient is a weighted sum of the y, so the noise in it, its *standard
error*, is `s` times a factor that depends on the x alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import t_distribution
from .arguments import read_numbers, read_sigma
from .arrays import Array, dot, read_only, root_mean_square
from .bases import Basis
from .errors import NoFit

if TYPE_CHECKING:
    from fitline.results import BestFit


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """Arrays have an entry for each of `names`: the intercept first, and none that was held."""

    names: tuple[str, ...]
    coefficients: Array
    level: float
    _fit: "BestFit"
    _basis: Basis

    @property
    def n(self) -> int:
        return len(self._fit._y)

    @property
    def degrees_of_freedom(self) -> int:
        return self.n - len(self.names)

    @cached_property
    def s(self) -> float:
        """The typical miss, dividing by the degrees of freedom. With sigma, in sigmas."""
        return self._typical(self._fit.residuals) * sqrt(self.n / self.degrees_of_freedom)

    @property
    def sse(self) -> float:
        """The sum of squared misses, each divided by any sigma first, which makes it χ²."""
        return self.s * self.s * self.degrees_of_freedom

    @property
    def sst(self) -> float:
        """`sse` for the best flat line, or for the held intercept if there is one."""
        return self._spread * self._spread * self.n

    @property
    def r2(self) -> float | None:
        """1 - sse / sst. None if sst is 0."""
        if not self._spread:
            return None
        return 1 - (self._typical(self._fit.residuals) / self._spread) ** 2

    @cached_property
    def unscaled_errors(self) -> Array:
        """The standard errors if each sigma is taken as exact, whatever the misses say."""
        return read_only(_lengths(self._basis.to_coefficients @ self._root) * self._least_sigma)

    @cached_property
    def standard_errors(self) -> Array:
        return read_only(self.s * self.unscaled_errors)

    @cached_property
    def t_values(self) -> Array:
        """Each coefficient in standard errors. For an exact fit, infinite or 0."""
        with np.errstate(all="ignore"):
            ratios = self.coefficients / self.standard_errors
        return read_only(np.where(self.coefficients == 0, 0.0, ratios))

    @cached_property
    def p_values(self) -> Array:
        """The chance of a coefficient this far from 0, either way, if it is really 0."""
        freedom = self.degrees_of_freedom
        return read_only(
            np.array([t_distribution.tails(t, freedom) for t in self.t_values.tolist()])
        )

    @cached_property
    def intervals(self) -> Array:
        """A row of low and high for each coefficient."""
        return read_only(self._around(self.coefficients, self.standard_errors))

    @cached_property
    def leverage(self) -> Array:
        """For each point, the share of a change in its y that the fit there follows."""
        return read_only(np.square(self._weighted_columns.T @ self._root).sum(axis=1))

    def confidence(self, x: ArrayLike) -> Array:
        """Low and high for the mean of y at x: a pair for one point, a row each for several."""
        return self._band(x, 0.0)

    def prediction(self, x: ArrayLike, sigma: ArrayLike | None = None) -> Array:
        """The same for one new y, whose `sigma` is by default the median of the points'."""
        return self._band(x, self._new_sigma(sigma))

    def inverse(self, y: float, sigma: float | None = None) -> "Inverse":
        """Read a line backwards, from one new y to the x that it was measured at."""
        fit, noise = self._fit, self._new_sigma(sigma)
        slope = getattr(fit, "slope", None)
        if slope is None:
            raise ValueError("Only a straight line with one input can be read backwards.")
        if not slope:
            raise NoFit("A flat line cannot be read backwards: every x gives the same y.")
        middle = float(fit._x.mean())
        x = middle + (read_numbers(y, "y").item() - fit.predict(middle)) / slope
        # The interval is every x whose prediction interval holds y. Moving by d changes the miss
        # by slope * d, and the noise from `here` to `here + d * change`: a quadratic in d.
        in_x = self.s / abs(slope)
        here = self._wobble(np.array([x]))[0] * in_x
        change = self._root[-1] * self._least_sigma * in_x * (fit._terms.slope is None)
        error, t = sqrt(here @ here + (noise.item() * in_x) ** 2), self._reach
        a, b = 1 - t * t * (change @ change), t * t * (here @ change)
        if a <= 0:
            return Inverse(x, error, None)
        half = sqrt(b * b + a * (t * error) ** 2)
        return Inverse(x, error, (float(x + (b - half) / a), float(x + (b + half) / a)))

    @property
    def _reach(self) -> float:
        return t_distribution.reach(self.level, self.degrees_of_freedom)

    @cached_property
    def _least_sigma(self) -> float:
        sigma = self._fit._terms.sigma
        return 1.0 if sigma is None else float(sigma.min())

    @cached_property
    def _spread(self) -> float:
        y, terms = self._fit._y, self._fit._terms
        if terms.intercept is not None:
            return self._typical(y - terms.intercept)
        y, weights = y - y[0], terms.weights  # all exactly zero for a flat y
        return self._typical(y - np.average(y, weights=None if weights is None else weights**2))

    @cached_property
    def _weighted_columns(self) -> Array:
        columns, weights = self._basis.columns(self._fit._x), self._fit._terms.weights
        return columns if weights is None else columns * weights

    @cached_property
    def _root(self) -> Array:
        """Times its own transpose, this is (XᵀX)⁻¹. Forming XᵀX would lose twice the digits."""
        columns = self._weighted_columns
        sizes = np.array([root_mean_square(column) for column in columns])[:, None]
        if len(columns) == 2 and abs(dot(*(columns / sizes))) < 1e-14 * self.n:
            return np.diag(1 / sizes[:, 0] / sqrt(self.n))  # a line's are perpendicular already
        return np.asarray(np.linalg.inv(np.linalg.qr((columns / sizes).T, mode="r")) / sizes)

    def _typical(self, misses: Array) -> float:
        sigma = self._fit._terms.sigma
        return root_mean_square(misses if sigma is None else misses / sigma)

    def _new_sigma(self, sigma: ArrayLike | None) -> Array:
        if sigma is not None:
            return read_sigma(sigma, None, np.size(sigma))
        known = self._fit._terms.sigma
        return np.array([1.0 if known is None else np.median(known)])

    def _wobble(self, points: Array) -> Array:
        """A row for each point, as long as the fit's standard error there is, in units of s."""
        return np.asarray(self._basis.columns(points).T @ self._root * self._least_sigma)

    def _band(self, x: ArrayLike, noise: Array | float) -> Array:
        inputs, heights = self._fit._read_inputs(x), np.asarray(self._fit.predict(x))
        wobble = _lengths(self._wobble(inputs.reshape(-1, *self._fit._x.shape[1:])))
        return self._around(heights, self.s * np.hypot(wobble, noise).reshape(heights.shape))

    def _around(self, middle: Array, error: Array) -> Array:
        return np.stack([middle - self._reach * error, middle + self._reach * error], axis=-1)

    def __repr__(self) -> str:
        percent = f"{100 * self.level:g}%"
        rows = [["", "estimate", "std. error", "t", "p", f"{percent} low", f"{percent} high"]]
        columns = self.coefficients, self.standard_errors, self.t_values, self.p_values
        for name, *figures in zip(self.names, *columns, *self.intervals.T, strict=True):
            rows.append([name, *map(format, figures, [".6g", ".6g", ".4g", ".3g", ".6g", ".6g"])])
        ending = f"n = {self.n}, degrees of freedom = {self.degrees_of_freedom}, s = {self.s:.6g}"
        ending += "" if self.r2 is None else f", R^2 = {self.r2:.6g}"
        ending += "" if self._fit._terms.sigma is None else f", chi^2 = {self.sse:.6g}"
        return "\n".join([*aligned(rows), ending])


@dataclass(frozen=True)
class Inverse:
    """`interval` is None if the slope may be 0, as then no range of x can be ruled out."""

    x: float
    standard_error: float
    interval: tuple[float, float] | None


def _lengths(rows: Array) -> Array:
    return np.asarray(np.hypot.reduce(np.abs(rows), axis=1))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Cells as the lines of a table."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows]
