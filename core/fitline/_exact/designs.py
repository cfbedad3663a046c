"""The columns that a fit weighs and adds up: its *design*.

A plane's columns are a column of ones and the inputs. A polynomial's are the powers of x. Both
kinds hold y as one more column, the last, and both answer in whole numbers, so that the solvers
need not know which kind they have.
"""

from functools import cached_property
from math import gcd, log2

import numpy as np
from numpy.typing import NDArray

from fitline.arrays import Array, Indices, blocks, root_mean_square, scattered_rows
from .digits import Digits
from .equations import Solution
from .integers import scaled_integers, signed_ratio


class Inputs(Digits):
    """1 (if there is an intercept), x1, x2, ..., y, with each row times its weight."""

    def __init__(self, x: Array, y: Array, intercept: bool, weights: Array | None = None) -> None:
        self.x, self.y, self.weights = x, y, weights
        self.targets = y if weights is None else y * weights
        self.intercept = intercept
        self.columns = [np.ones(len(y))] * intercept + list(np.atleast_2d(x.T))
        self.size = len(self.columns)
        self.likely_loss = 6 * self.size  # bits, for `solve_normal_equations`
        super().__init__([*self.columns, y], weights)

    @cached_property
    def axes(self) -> Array:
        """Perpendicular stand-ins for the columns, one a row, on which floats behave well."""
        # One far outlier would swamp a mean. So centre on medians, and take the ones last.
        axes = np.array(self.columns[::-1])
        if self.intercept:
            sample = np.sort(axes[:-1, scattered_rows(len(self.y), 15)])
            axes[:-1] -= sample[:, 7:8]
        if self.weights is not None:
            axes *= self.weights
        for index in range(self.size):
            _make_perpendicular(axes, index)
        return axes


class Powers:
    """1, x, x², ..., y. Powers are never rounded. Methods are as those of `Digits`."""

    BLOCK = 1024

    def __init__(self, x: Array, y: Array, degree: int) -> None:
        self.x, self.y, self.targets = x, y, y
        self.size = degree + 1
        (self._x, x_scale), (self._y, y_scale) = _lowest_terms(x), _lowest_terms(y)
        self.scales = [x_scale**power for power in range(self.size)] + [y_scale]
        low, high = self._x[x.argmin()], self._x[x.argmax()]
        largest = max(-low, high)
        self.most_bits: int = degree * largest.bit_length() + 1
        # Powers are the more alike, the further x lies from zero for its width.
        distance = log2(largest + 1) - log2(high - low + 1)
        self.likely_loss = int(degree * self.size * (2.5 + distance))

    def rows(self, chosen: Indices) -> list[list[int]]:
        points = zip(self._x[chosen], self._y[chosen], strict=True)
        return [[x**power for power in range(self.size)] + [y] for x, y in points]

    def totals(self, signs: Array) -> list[int]:
        counts = signs.astype(int).astype(object)
        return [*self._power_sums(counts, self.size), counts @ self._y]

    @cached_property
    def products(self) -> list[list[int]]:
        # x**i times x**j is x**(i + j), so one list of sums fills the whole table.
        sums = self._power_sums(np.ones(len(self._x), dtype=object), 2 * self.size - 1)
        with_y = self._power_sums(self._y, self.size)
        table = [[*sums[i : i + self.size], with_y[i]] for i in range(self.size)]
        return [*table, [*with_y, self._y @ self._y]]

    def combine(self, factors: list[int], divisor: int, chosen: Indices | None = None) -> Array:
        xs, ys = (self._x, self._y) if chosen is None else (self._x[chosen], self._y[chosen])
        *coefficients, y_factor = factors
        combined = np.empty(len(xs))
        for index, (x, y) in enumerate(zip(xs, ys, strict=True)):
            value = 0
            for coefficient in reversed(coefficients):
                value = value * x + coefficient
            combined[index] = signed_ratio(value + y_factor * y, divisor)
        return combined

    @cached_property
    def axes(self) -> Array:
        """Perpendicular polynomials, each made from x times the one before."""
        axes = np.ones((self.size, len(self.x)))
        centred = self.x - self.x.mean()
        for index in range(1, self.size):
            axes[index] = centred * axes[index - 1]
            _make_perpendicular(axes, index)
        return axes

    def _power_sums(self, start: NDArray[np.object_], count: int) -> list[int]:
        """The sums of start, start * x, start * x², ..."""
        sums = [0] * count
        for rows in blocks(len(start), self.BLOCK):
            terms, x = start[rows], self._x[rows]
            for power in range(count):
                if power:
                    terms = terms * x
                sums[power] += sum(terms.tolist())
        return sums


Design = Inputs | Powers


def in_original_units(design: Design, solution: Solution) -> Solution:
    """Undo the scales that made the columns whole."""
    *scales, y_scale = design.scales
    numerators = [top * scale for top, scale in zip(solution.numerators, scales, strict=True)]
    return Solution(numerators, solution.denominator * y_scale)


def _lowest_terms(values: Array) -> tuple[NDArray[np.object_], int]:
    """As `scaled_integers`, with the least scale: powers would multiply every spare bit."""
    numbers, scale = scaled_integers(values.tolist())
    common = gcd(scale, *numbers)
    for index in range(len(numbers)):
        numbers[index] //= common
    return np.array(numbers, dtype=object), scale // common


def _make_perpendicular(axes: Array, index: int) -> None:
    """A step of Gram-Schmidt, leaving a root mean square of 1."""
    axis, earlier = axes[index], axes[:index]
    for _ in range(2):  # a second pass removes what rounding left of the first
        before = root_mean_square(axis)
        axis -= (earlier @ axis / len(axis)) @ earlier
        after = root_mean_square(axis)
        axis /= after or 1.0
        if after > before / 100:
            break
