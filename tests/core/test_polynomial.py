import numpy as np
import pytest

import fitline
from tests.core import awkward
from tests.core.oracles import (
    best_corners,
    highs_mae,
    inner,
    least_squares,
    power_rows,
    rounded,
    through,
)

RANGES = [(-1, 1), (0, 10), (1990, 2020), (1.7e9, 1.7e9 + 100), (1e-12, 2e-12)]


def wavy(low, high, n):
    rng = np.random.default_rng(n)
    along = rng.integers(0, 2**16, n) / 2**16
    return low + (high - low) * along, np.sin(6 * along) + rng.normal(0, 0.2, n)


@pytest.mark.parametrize(("low", "high"), RANGES)
@pytest.mark.parametrize("degree", [0, 1, 2, 5, 12])
def test_coefficients_and_predictions_against_fractions(low, high, degree):
    x, y = wavy(low, high, 20)
    fit = fitline.fit_polynomial(x, y, degree)
    exact = least_squares(power_rows(x, degree), y)
    assert fit.degree == degree
    assert fit.coefficients.tolist() == rounded(exact)
    places = np.r_[x, np.linspace(low, high, 9)]
    expected = rounded(inner(row, exact) for row in power_rows(places, degree))
    assert fit.predict(places) == pytest.approx(expected, rel=1e-11, abs=1e-12)
    assert fit.residuals == pytest.approx(y - expected[:20], abs=1e-13)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_interpolation_passes_through_bunched_points(loss):
    x = np.r_[np.linspace(0, 1, 12), 1000]
    y = np.random.default_rng(0).normal(size=13)
    fit = fitline.fit_polynomial(x, y, 12, loss)
    assert fit.predict(x) == pytest.approx(y, abs=1e-13)
    assert fit.unique


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_an_exact_polynomial_is_recovered_exactly(loss):
    x = np.arange(-700, 900)
    fit = fitline.fit_polynomial(x, 4 - 3 * x**2 + x**3, 5, loss)
    assert fit.coefficients.tolist() == [4, 0, -3, 1, 0, 0]


@pytest.mark.parametrize("make", [m for m in awkward.MAKERS if m is not awkward.heavy_ties])
@pytest.mark.parametrize("degree", [0, 2])
def test_absolute_error_against_all_corners(make, degree):
    X, y = make(np.random.default_rng(1), 8, 1)
    rows = power_rows(X[:, 0], degree)
    fit = fitline.fit_polynomial(X, y, degree, "absolute")
    best, exact = best_corners(rows, y), through(rows, y, fit.through)
    assert exact in best
    assert fit.coefficients.tolist() == rounded(exact)
    assert fit.unique == (len(best) == 1)


@pytest.mark.parametrize(("low", "high"), RANGES)
@pytest.mark.parametrize(("n", "degree"), [(40, 12), (1600, 3)])
def test_absolute_error_against_highs(low, high, n, degree):
    x, y = wavy(low, high, n)
    columns = np.polynomial.chebyshev.chebvander(2 * (x - low) / (high - low) - 1, degree)
    fit = fitline.fit_polynomial(x, y, degree, "absolute")
    assert fit.mae == pytest.approx(highs_mae(columns[:, 1:], y), rel=1e-8)


def test_too_few_different_x():
    with pytest.raises(
        fitline.NoFit, match=r"at least 3 points with different x. There are only 2"
    ):
        fitline.fit_polynomial([1, 1, 2, 2], [1, 2, 3, 4], 2)


@pytest.mark.parametrize("degree", [-1, 1.5, "2", None])
def test_a_bad_degree_is_quoted(degree):
    with pytest.raises(ValueError, match=f"not {degree!r}"):
        fitline.fit_polynomial([1, 2, 3], [1, 2, 3], degree)
