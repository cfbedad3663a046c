"""The public functions: check the question, ask the loss, wrap up its answer."""

from collections.abc import Sequence
from numbers import Integral

from numpy.typing import ArrayLike

from ._exact.designs import Inputs, Powers, in_original_units
from ._exact.repeats import refuse_repeats
from ._exact.sums import Moments, exact_moments
from .arguments import (
    LARGEST,
    checked_copy,
    count_inputs,
    read_names,
    read_numbers,
    read_pairs,
    read_points,
    read_sigma,
    shape_points,
    stored_digits,
)
from .arrays import Array, extremes
from .errors import NoFit
from .labels import column_labels, in_order_of
from .losses import Best, Loss, LossFunction, loss_named
from .results import Fit, PolynomialFit, Score
from .shapes import AnchoredLine, AnchoredPlane, exact_curve, exact_plane, nearest_zero
from .terms import FREE, Terms

NO_POINTS = "There are no points yet."
TOO_STEEP = "The best fit is too steep for a computer's numbers. Try other units."


def fit(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss = "squared",
    intercept: bool = True,
    *,
    start: Fit | None = None,
    names: Sequence[str] | None = None,
    sigma: ArrayLike | None = None,
    hold_slope: float | None = None,
    hold_intercept: float | None = None,
) -> Fit:
    """The line or plane with the least total error. X has shape (n,) or (n, p).

    `start` is an earlier result to search from. It saves time, and keeps the answer steady where
    several tie. `names` is what messages call the inputs. Each miss is divided by its `sigma`.
    A coefficient that is held is not fitted. Raises `NoFit` if no fit is best.
    """
    function = loss_named(loss)
    if intercept not in (True, False):
        raise ValueError(f"intercept must be True or False, not {intercept!r}.")
    if not (start is None or isinstance(start, Score)):
        raise TypeError(f"start must be an earlier result of fit, not {start!r}.")
    x, outputs = shape_points(X, y)
    labels = column_labels(X)
    if names is not None:
        names = read_names(X, names, count_inputs(x))
    terms = FREE
    if not (intercept and sigma is hold_slope is hold_intercept is None):
        terms = _read_terms(x, y, intercept, sigma, hold_slope, hold_intercept)
    elif x.ndim == 1 and (found := function.shortcut(x, outputs)):
        return Fit(*found, loss, (), True, labels, terms)
    x, y = checked_copy(x, "x"), checked_copy(outputs, "y")
    best: Best[AnchoredLine | AnchoredPlane]
    try:
        if terms.slope is not None:
            best = _best_height(function, x, y, terms.slope, terms.weights)
        elif x.ndim == 2 or terms.intercept is not None:
            design = _checked_inputs(X, x, y, terms, read_names(X, names, count_inputs(x)))
            best = _best_weights(function, design, terms, start)
        elif len(x) < 2:
            raise _too_few("A line needs at least 2 points.", len(x))
        elif x.item(0) == x.item(-1) and (x == x[0]).all():
            names = read_names(X, names, 1)
            raise NoFit(f"Every point has the same {names[0]}, so no one line fits best.", names)
        elif terms is FREE:
            best = function.best_line(x, y, start)
        else:
            best = _best_weights(function, Inputs(x, y, True, terms.weights), terms, start)
    except OverflowError:
        raise NoFit(TOO_STEEP) from None
    shape, through, unique = best
    return Fit(x, y, shape, loss, through, unique, labels, terms)


def _best_height(
    function: LossFunction, x: Array, y: Array, slope: float, weights: Array | None
) -> Best[AnchoredLine]:
    """With the slope's share taken out of y, only a constant is left to fit."""
    if not len(y):
        raise NoFit(NO_POINTS)
    origin = nearest_zero(*extremes(x))
    height, unique = function.best_constant(y - slope * (x - origin) if slope else y, weights)
    return AnchoredLine(slope, height - slope * origin, origin, height), (), unique


def _best_weights(
    function: LossFunction, design: Inputs, terms: Terms, start: Fit | None
) -> Best[AnchoredLine | AnchoredPlane]:
    solution, through, unique = function.best_weights(design, start)
    shape = exact_plane(in_original_units(design, solution), design.x, design.intercept)
    if terms.intercept:
        shape = shape._replace(intercept=terms.intercept, height=shape.height + terms.intercept)
    return shape, through, unique


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, loss: Loss = "squared"
) -> PolynomialFit:
    """The polynomial of at most this degree with the least total error."""
    function = loss_named(loss)
    if not isinstance(degree, Integral) or degree < 0:
        raise ValueError(f"degree must be a whole number, 0 or more, not {degree!r}.")
    labels = column_labels(x)
    x, y = read_pairs(x, y)
    different = len(set(x.tolist()))
    if different <= degree:
        if not degree:
            raise NoFit(NO_POINTS)
        raise _too_few(
            f"A curve of degree {degree} needs at least {degree + 1} points with different x.",
            different,
        )
    design = Powers(x, y, int(degree))
    solution, through, unique = function.best_weights(design, None)
    try:
        curve = exact_curve(in_original_units(design, solution), x)
        return PolynomialFit(x, y, curve, loss, through, unique, labels, FREE)
    except OverflowError:
        raise NoFit(TOO_STEEP) from None


def score(X: ArrayLike, y: ArrayLike, weights_or_slope: ArrayLike, intercept: float) -> Score:
    """The errors of a line or plane that was placed by hand."""
    x, y = read_points(X, y)
    if not len(y):
        raise NoFit(NO_POINTS)
    ordered = in_order_of(column_labels(X), weights_or_slope, "weights")
    weights = _read_coefficients(ordered, "weights", count_inputs(x))
    (height,) = _read_coefficients(intercept, "intercept", 1)
    if x.ndim == 1:
        return Score(x, y, AnchoredLine(weights[0], height, 0.0, height))
    return Score(x, y, AnchoredPlane(tuple(weights), height, (0.0,) * len(weights), height))


def moments(x: ArrayLike, y: ArrayLike) -> Moments:
    """The means, variances and covariance from which the least-squares line is worked out."""
    x, y = read_pairs(x, y)
    if not len(y):
        raise NoFit(NO_POINTS)
    return exact_moments(x, y)


def _read_terms(
    x: Array,
    y: ArrayLike,
    has_intercept: bool,
    sigma: ArrayLike | None,
    slope: float | None,
    intercept: float | None,
) -> Terms:
    if (slope is not None) + (intercept is not None) + (not has_intercept) > 1:
        raise ValueError("Give only one of hold_slope, hold_intercept and intercept=False.")
    if slope is not None:
        if x.ndim == 2:
            raise ValueError(f"hold_slope needs a single input, not {x.shape[1]} columns.")
        (slope,) = _read_coefficients(slope, "hold_slope", 1)
    if intercept is not None:
        (intercept,) = _read_coefficients(intercept, "hold_intercept", 1)
    errors = None if sigma is None else read_sigma(sigma, y, len(x))
    return Terms(errors, slope, intercept if has_intercept else 0.0)


def _checked_inputs(X: ArrayLike, x: Array, y: Array, terms: Terms, names: list[str]) -> Inputs:
    is_free = terms.intercept is None
    unknowns = len(names) + is_free
    if len(y) < unknowns:
        inputs, points = _counted(len(names), "input"), _counted(unknowns, "point")
        raise _too_few(f"A fit with {inputs} needs at least {points}.", len(y))
    y = y - terms.intercept if terms.intercept else y
    design = Inputs(x, y, is_free)
    refuse_repeats(design, names, stored_digits(X, len(names)))
    return design if terms.sigma is None else Inputs(x, y, is_free, terms.weights)


def _read_coefficients(values: ArrayLike, name: str, count: int) -> list[float]:
    if count == 1 and isinstance(values, float) and abs(values) <= LARGEST:
        return [float(values)]  # the usual case, spared the cost of an array
    array = read_numbers(values, name)
    if array.ndim > 1 or array.size != count:
        raise ValueError(f"{name} must be {_counted(count, 'number')}, not shape {array.shape}.")
    coefficients: list[float] = array.ravel().tolist()
    return coefficients


def _too_few(needed: str, found: int) -> NoFit:
    there = {0: "There are none.", 1: "There is only 1."}.get(found, f"There are only {found}.")
    return NoFit(f"{needed} {there}")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
