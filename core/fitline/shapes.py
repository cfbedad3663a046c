"""Lines, planes and curves, rounded to floats in a form that predicts accurately.

With x near 1.7e9, slope * x and the intercept are both huge, and their sum keeps few digits. So a
shape also remembers its `height` at an `origin` beside the data, and predicts from there.
"""

from fractions import Fraction
from math import frexp
from typing import NamedTuple

import numpy as np

from ._exact.equations import Solution
from ._exact.integers import scaled_integers
from .arrays import Array, extremes


class AnchoredLine(NamedTuple):
    slope: float
    intercept: float
    origin: float
    height: float

    @property
    def weights(self) -> tuple[float]:
        return (self.slope,)

    def rise(self, x: Array) -> Array:
        """How far the prediction is above `height`."""
        if not self.origin:
            return x * self.slope
        rise = x - self.origin
        rise *= self.slope
        return rise


class AnchoredPlane(NamedTuple):
    weights: tuple[float, ...]
    intercept: float
    origin: tuple[float, ...]
    height: float

    def rise(self, x: Array) -> Array:
        rise: Array = (x - np.array(self.origin)) @ np.array(self.weights)
        return rise


class Curve(NamedTuple):
    """A polynomial. Its coefficients cancel badly, so it predicts in Newton's form:

    height + (x - node0) * (step0 + (x - node1) * (step1 + ...)), with x measured in `unit`s.
    """

    coefficients: tuple[float, ...]
    nodes: tuple[float, ...]
    steps: tuple[float, ...]
    unit: float
    height: float

    def rise(self, x: Array) -> Array:
        x = x / self.unit
        rise = np.zeros(x.shape)
        for node, step in zip(reversed(self.nodes), reversed(self.steps), strict=True):
            rise += step
            rise *= x - node
        return rise


Shape = AnchoredLine | AnchoredPlane | Curve


def misses(shape: Shape, x: Array, y: Array) -> Array:
    """Observed minus predicted."""
    gaps = y - shape.height
    gaps -= shape.rise(x)
    return gaps


def exact_line(
    slope: int, intercept: int, denominator: int, low: float, high: float
) -> AnchoredLine:
    """Round a line whose slope and intercept are fractions, for x between low and high."""
    origin = nearest_zero(low, high)
    top, bottom = origin.as_integer_ratio()
    height = (intercept * bottom + slope * top) / (denominator * bottom)
    # Adding zero turns -0.0 into 0.0.
    return AnchoredLine(slope / denominator + 0.0, intercept / denominator + 0.0, origin, height)


def exact_plane(solution: Solution, x: Array, intercept: bool) -> AnchoredLine | AnchoredPlane:
    """Round a solution that lists the intercept, if there is one, and then the weights."""
    numerators, denominator = solution
    constant, *weights = numerators if intercept else [0, *numerators]
    if x.ndim == 1:
        return exact_line(weights[0], constant, denominator, *extremes(x))
    origin = tuple(nearest_zero(*extremes(column)) for column in x.T)
    height = constant + sum(w * Fraction(at) for w, at in zip(weights, origin, strict=True))
    rounded = tuple(weight / denominator for weight in weights)
    return AnchoredPlane(
        rounded, constant / denominator, origin, float(Fraction(height, denominator))
    )


def exact_curve(solution: Solution, x: Array) -> Curve:
    """Round a solution that lists coefficients, lowest power first."""
    numerators, denominator = solution
    degree = len(numerators) - 1
    low, high = extremes(x)
    unit = 2.0 ** frexp(high - low)[1]  # a power of two divides without rounding
    nodes = _spread_nodes(x, unit, degree)
    (whole_unit, *whole_nodes), scale = scaled_integers([unit, *nodes])

    # Dividing by (x - node), again and again, leaves the steps as remainders.
    shift = scale.bit_length() - 1
    terms = [top << shift * (degree - power) for power, top in enumerate(numerators)]
    for done, node in enumerate(whole_nodes):
        for power in reversed(range(done, degree)):
            terms[power] += node * terms[power + 1]
    divisor = denominator << shift * degree
    height, *steps = (term * whole_unit**power / divisor for power, term in enumerate(terms))
    coefficients = tuple(top / denominator for top in numerators)
    return Curve(coefficients, tuple(node / unit for node in nodes), tuple(steps), unit, height)


def nearest_zero(low: float, high: float) -> float:
    """An origin from which no x is further than it is from zero, or from the other points."""
    return low if low > 0 else high if high < 0 else 0.0


def _spread_nodes(x: Array, unit: float, count: int) -> list[float]:
    """Values of x, each as far as can be from those before: Leja's order, which tames rounding."""
    nodes = [x.item(np.abs(x).argmin())]
    x_in_units = x / unit
    distance = np.ones(len(x))
    while len(nodes) < count:
        distance *= x_in_units - nodes[-1] / unit
        nodes.append(x.item(np.abs(distance).argmax()))
    return nodes[:count]
