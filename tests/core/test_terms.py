"""Weights and held coefficients, against linear programming and exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import fitline
from tests.core.oracles import least_weighted_absolute

LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


@pytest.mark.parametrize("held", [{}, {"hold_slope": -0.3}, {"hold_intercept": 2.5}])
@pytest.mark.parametrize("seed", range(12))
def test_weighted_absolute_error_is_least_while_dragging(seed, held):
    draw = np.random.default_rng(seed)
    n, best = [4, 9, 40, 2000][seed % 4], None
    x, y, sigma = (
        np.arange(n) % 7 + 1.0,
        draw.normal(size=n).round(seed % 3),
        draw.choice([0.1, 0.3, 2], n),
    )
    for _ in range(3):
        y[0] += 1
        best = fitline.fit(x, y, "absolute", sigma=sigma, start=best, **held)
        assert np.sum(np.abs(y - best.slope * x - best.intercept) / sigma) == approx(
            least_weighted_absolute(x, y, 1 / sigma, **held), rel=1e-8
        )
        assert all(getattr(best, name[5:]) == value for name, value in held.items())


def test_weights_cost_no_digits_far_from_zero():
    x, y = 1.7e9 + np.arange(9), np.array([1, 3, 2, 5, 4, 7, 9, 8, 9.0])
    sigma = np.arange(9) % 4 + 1.0
    rows = [
        (Fraction(1 / s) ** 2, Fraction(a), Fraction(b))
        for s, a, b in zip(sigma, x, y, strict=True)
    ]
    n, sx, sy, xx, xy = (
        sum(w * a**i * b**j for w, a, b in rows)
        for i, j in ((0, 0), (1, 0), (0, 1), (2, 0), (1, 1))
    )
    assert fitline.fit(x, y, sigma=sigma).slope == float((n * xy - sx * sy) / (n * xx - sx * sx))


@LOSSES
def test_exact_points_stay_exact_under_any_weights(loss):
    best = fitline.fit([1, 2, 3, 5], [2, 4, 6, 10], loss, sigma=[0.1, 0.7, 0.3, 1.1])
    assert (best.slope, best.intercept) == (2, 0)


def test_a_flat_line_is_the_mean_or_the_median():
    values = [20, 21, 22, 29, 33]
    mean, median = (
        fitline.fit([1] * 5, values, loss, hold_slope=0) for loss in ("squared", "absolute")
    )
    assert (mean.intercept, median.intercept, median.unique) == (25, 22, True)
    for sigma in (None, 0.1):
        even = fitline.fit(range(4), values[:4], "absolute", hold_slope=0, sigma=sigma)
        assert (even.intercept, even.unique) == (21.5, False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"sigma": [1, 0, 1]}, "above zero"),
        ({"sigma": [1, np.nan, 1]}, "finite"),
        ({"sigma": [1, 1]}, "3 of them"),
        ({"sigma": pd.Series([1, 1, 1], index=[2, 1, 0])}, "row labels"),
        ({"hold_slope": 1, "hold_intercept": 1}, "only one"),
        ({"hold_slope": 1, "intercept": False}, "only one"),
        ({"hold_intercept": np.inf}, "finite"),
    ],
)
def test_bad_terms_are_named(options, words):
    with pytest.raises(ValueError, match=words):
        fitline.fit([1, 2, 3], pd.Series([2, 3, 5]), **options)
