"""Least squares against exact fractions."""

import numpy as np
import pytest

import fitline
from tests.core import awkward
from tests.core.oracles import coefficients, least_squares, plane_rows, rounded


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize(("n", "p"), [(2, 1), (12, 1), (64, 1), (9, 2), (25, 5)])
@pytest.mark.parametrize("intercept", [True, False])
def test_coefficients_are_the_nearest_floats(make, n, p, intercept):
    for seed in range(2):
        X, y = make(np.random.default_rng(seed), n, p)
        exact = least_squares(plane_rows(X, intercept), y)
        if exact is None:
            with pytest.raises(fitline.NoFit):
                fitline.fit(X, y, intercept=intercept)
        else:
            found = coefficients(fitline.fit(X, y, intercept=intercept))
            assert found == [0.0] * (not intercept) + rounded(exact)


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize("n", [65, 300, 2100])
def test_long_lines_keep_thirteen_digits(make, n):
    X, y = make(np.random.default_rng(n), n, 1)
    exact = rounded(least_squares(plane_rows(X), y))
    assert coefficients(fitline.fit(X, y)) == pytest.approx(exact, rel=1e-13, abs=0)


@pytest.mark.parametrize("intercept", [0.0, 2.0**-20, 500.0])
@pytest.mark.parametrize("p", [1, 3])
def test_many_blocks_of_rows(intercept, p):
    """Every row comes twice, missing by the same amount either way, so the answer is known."""
    rng = np.random.default_rng(1)
    X = np.tile(rng.integers(0, 2**20, (40_001, p)) / 2**10, (2, 1))
    noise = rng.integers(0, 100, 40_001)
    weights = [3.0, -0.5, 7.25][:p]
    fit = fitline.fit(X, X @ weights + intercept + np.concatenate([noise, -noise]))
    assert coefficients(fit) == pytest.approx([intercept, *weights], rel=1e-13, abs=0)


def test_a_weight_of_zero_is_exactly_zero():
    X = np.random.default_rng(2).integers(-9, 9, (30, 6))
    assert coefficients(fitline.fit(X, X @ [1, 0, 2, 0, 3, 0])) == [0, 1, 0, 2, 0, 3, 0]


def test_forty_columns_agree_with_lapack():
    X, y = awkward.scattered(np.random.default_rng(3), 500, 40)
    expected = np.linalg.lstsq(np.column_stack([np.ones(500), X]), y)[0]
    assert coefficients(fitline.fit(X, y)) == pytest.approx(expected, rel=1e-10)
