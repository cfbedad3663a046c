"""What a fit or a score hands back. Each figure is worked out when it is first read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, overload

import numpy as np
from numpy.typing import ArrayLike

from . import bases
from ._exact.sums import exact_moments
from .arguments import read_level, read_numbers
from .arrays import Array, dot, read_only, root_mean_square, total
from .errors import NoFit
from .labels import Labels, in_order_of
from .shapes import AnchoredLine, AnchoredPlane, Curve, Shape, misses
from .summary import Summary
from .terms import Terms

if TYPE_CHECKING:
    from fitline.losses import Loss

Uniqueness = bool | Callable[[], bool]  # the answer, or a way to find it when asked


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """How well a line, plane or curve matches the points."""

    _x: Array
    _y: Array
    _shape: Shape

    _SHOWN: ClassVar[tuple[str, ...]] = ("mse", "rmse", "mae", "r2")

    @cached_property
    def residuals(self) -> Array:
        """Observed minus predicted, for each point."""
        return read_only(self._misses())

    @cached_property
    def mse(self) -> float:
        """Mean squared error."""
        return dot(self.residuals, self.residuals) / len(self._y)

    @cached_property
    def rmse(self) -> float:
        """Root mean squared error."""
        return root_mean_square(self.residuals)

    @cached_property
    def mae(self) -> float:
        """Mean absolute error."""
        return total(np.abs(self.residuals)) / len(self._y)

    @cached_property
    def r2(self) -> float | None:
        """1 - mse / variance(y): negative if the mean of y predicts better, None if y is flat."""
        deviations = self._y - self._y[0]  # all exactly zero for a flat y, whose mean may round
        deviations -= total(deviations) / len(deviations)
        spread = root_mean_square(deviations)
        if not spread:
            return None
        unexplained = self.rmse / spread
        r2 = 1 - unexplained * unexplained
        return r2 if abs(r2) > 1e-15 else 0.0  # anything less is the subtraction's rounding

    def _misses(self) -> Array:
        return misses(self._shape, self._x, self._y)

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._SHOWN)
        return f"{type(self).__name__}({figures})"


@dataclass(frozen=True, eq=False, repr=False)
class BestFit(Score):
    """What every best fit has. `through` lists the points that define an absolute-error fit."""

    loss: "Loss"
    through: tuple[int, ...]
    _unique: Uniqueness
    _labels: Labels | None
    _terms: Terms

    @cached_property
    def unique(self) -> bool:
        """False if other fits have exactly the same, least, error."""
        return self._unique() if callable(self._unique) else self._unique

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: ArrayLike) -> Array: ...
    def predict(self, x: ArrayLike) -> Array | float:
        """The fitted y: a float for one point, an array for several."""
        predictions = self._shape.height + self._shape.rise(self._read_inputs(x))
        return predictions if predictions.ndim else float(predictions)

    def _read_inputs(self, x: ArrayLike) -> Array:
        inputs = read_numbers(in_order_of(self._labels, x, "x"), "x")
        if self._x.ndim == 2:
            if inputs.shape[-1:] != self._x.shape[1:]:
                raise ValueError(
                    f"x must have {self._x.shape[1]} columns, not shape {inputs.shape}."
                )
        elif inputs.ndim > 1:
            if inputs.shape[1:] != (1,):
                raise ValueError(f"x must be a single input, not shape {inputs.shape}.")
            inputs = inputs[:, 0]
        return inputs

    def _summary(
        self, fitted: list[tuple[str, float]], basis: bases.Basis, level: float
    ) -> Summary:
        if self.loss != "squared":
            raise ValueError(
                f"Standard errors have a formula only under squared error, not {self.loss}. "
                "fitline.resample gives an interval under any loss."
            )
        if len(self._y) <= len(fitted):
            raise NoFit(
                "With so few points the fit misses none of them, so they cannot tell how "
                f"uncertain it is. That takes at least {len(fitted) + 1}."
            )
        names, values = zip(*fitted, strict=True)
        return Summary(names, read_only(np.array(values)), read_level(level), self, basis)

    def _misses(self) -> Array:
        gaps = misses(self._shape, self._x, self._y)
        for row in self.through:
            gaps[row] = 0.0  # known exactly, so rounding has no say
        return gaps


@dataclass(frozen=True, eq=False, repr=False)
class Fit(BestFit):
    """The best line or plane: y = intercept + weights · x."""

    _shape: AnchoredLine | AnchoredPlane

    _SHOWN = ("loss", "weights", "intercept", "unique")

    @property
    def slope(self) -> float:
        """The weight of the only input."""
        if not isinstance(self._shape, AnchoredLine):
            raise AttributeError("A fit with several inputs has weights, not one slope.")
        return self._shape.slope

    @property
    def intercept(self) -> float:
        return self._shape.intercept

    @cached_property
    def weights(self) -> Array:
        """One weight for each input."""
        return read_only(np.array(self._shape.weights))

    @cached_property
    def r(self) -> float | None:
        """The correlation of x and y. None if either is flat, or there are several inputs."""
        return exact_moments(self._x, self._y).r if self._x.ndim == 1 else None

    def summary(self, level: float = 0.95) -> Summary:
        """Standard errors, intervals and p-values. Raises `NoFit` if no point is to spare."""
        weights, terms = self._shape.weights, self._terms
        numbered = [f"x{n + 1}" for n in range(len(weights))]
        names = map(str, self._labels or numbered) if weights[1:] else ["slope"]
        fitted = [("intercept", self.intercept)] * (terms.intercept is None)
        fitted += zip(names, weights, strict=True) if terms.slope is None else []
        return self._summary(fitted, bases.for_inputs(self._x, terms), level)


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialFit(BestFit):
    """The best polynomial of a given degree."""

    _shape: Curve

    _SHOWN = ("loss", "coefficients", "unique")

    @property
    def degree(self) -> int:
        return len(self._shape.coefficients) - 1

    @cached_property
    def coefficients(self) -> Array:
        """Lowest power first. At high degree, `predict` is far more accurate than summing these."""
        return read_only(np.array(self._shape.coefficients))

    def summary(self, level: float = 0.95) -> Summary:
        """Standard errors, intervals and p-values. Raises `NoFit` if no point is to spare."""
        names = ["intercept", "x", *(f"x^{power}" for power in range(2, self.degree + 1))]
        fitted = list(zip(names, self._shape.coefficients, strict=False))
        return self._summary(fitted, bases.for_curve(self._shape), level)
