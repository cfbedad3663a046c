"""The columns that a fit adds up, rewritten so that floats keep their digits.

Columns such as 1, x and x² can be nearly alike. A *basis* describes the same fits with columns
that are not, and knows the way back to the usual coefficients.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyfromroots

from .arrays import Array
from .shapes import Curve
from .terms import Terms


class Basis(NamedTuple):
    # A row for each column, at the given points.
    columns: Callable[[Array], Array]
    # A row for each usual coefficient: what each column adds to it.
    to_coefficients: Array


def for_inputs(x: Array, terms: Terms) -> Basis:
    """Each input is measured from its mean, if there is an intercept to make up for that."""
    if terms.slope is not None:
        return Basis(lambda at: np.ones((1, len(at))), np.eye(1))
    count = 1 if x.ndim == 1 else x.shape[1]
    if terms.intercept is not None:
        return Basis(lambda at: np.atleast_2d(at.T), np.eye(count))
    weights = terms.weights
    centre = np.average(x, axis=0, weights=None if weights is None else weights**2)
    back = np.eye(count + 1)
    back[0, 1:] = -centre
    return Basis(lambda at: np.vstack([np.ones(len(at)), (at - centre).T]), back)


def for_curve(curve: Curve) -> Basis:
    """The products of Newton's form, which the curve itself predicts with."""
    size = len(curve.coefficients)
    back = np.zeros((size, size))
    for count in range(size):
        back[: count + 1, count] = polyfromroots(curve.nodes[:count])
    back /= curve.unit ** np.arange(size)[:, None]

    def columns(at: Array) -> Array:
        factors = [np.ones(len(at)), *(at / curve.unit - node for node in curve.nodes)]
        return np.cumprod(factors, axis=0)

    return Basis(columns, back)
