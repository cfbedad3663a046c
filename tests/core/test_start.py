"""Refitting from the last answer while a point is dragged."""

import numpy as np
import pytest

import fitline
from tests.core import awkward
from tests.core.oracles import coefficients, judge_line


def tied_fits(copies, p):
    """Two rows of points, between which every fit ties, and the fits along each row."""
    X = np.tile(np.random.default_rng(0).integers(0, 50, (copies, p)), (2, 1)).astype(float)
    y = np.repeat([0.0, 1.0], copies)
    return X, y, [fitline.fit(X, np.full(len(y), level), "absolute") for level in (0.0, 1.0)]


@pytest.mark.parametrize("make", [awkward.scattered, awkward.integer_grid, awkward.tenths])
@pytest.mark.parametrize("n", [12, 200, 1200])
def test_every_line_of_a_drag_is_best(make, n):
    rng = np.random.default_rng(n)
    X, y = make(rng, n, 1)
    x = X[:, 0]
    fit = fitline.fit(x, y, "absolute")
    for held in [fit.through[0], 5]:
        for step in [0.01, 0.01, 1, 1, 1000, 0.01]:
            x[held] += step * rng.normal()
            y[held] += step * rng.normal()
            fit = fitline.fit(x, y, "absolute", start=fit)
            assert judge_line(x, y, fit.through) == (True, fit.unique)


@pytest.mark.parametrize("n", [30, 2500])
def test_a_dragged_plane_matches_a_fresh_one(n):
    rng = np.random.default_rng(n)
    X, y = awkward.scattered(rng, n, 3)
    fit = fitline.fit(X, y, "absolute")
    for held in [fit.through[0], 5] * 3:
        X[held] += rng.normal(size=3)
        y[held] += 5 * rng.normal()
        fit = fitline.fit(X, y, "absolute", start=fit)
        assert coefficients(fit) == coefficients(fitline.fit(X, y, "absolute"))


@pytest.mark.parametrize(("copies", "p"), [(5, 1), (50, 1), (800, 1), (10, 2), (900, 3)])
def test_a_tied_fit_stays_put(copies, p):
    X, y, starts = tied_fits(copies, p)
    for start in starts:
        fit = fitline.fit(X, y, "absolute", start=start)
        assert not fit.unique
        assert coefficients(fit) == coefficients(start)

        # Drag a point of the other row further away, then shuffle the rows, then add some.
        dragged = y.copy()
        dragged[0 if start.intercept else -1] += -3 if start.intercept else 3
        order = np.random.default_rng(1).permutation(len(y))
        longer = np.vstack([X[:1], X[:1], X]), np.r_[-5, 5, y]
        for points in [(X, dragged), (X[order], y[order]), longer]:
            fit = fitline.fit(*points, "absolute", start=fit)
            assert coefficients(fit) == coefficients(start)


def test_a_tied_line_follows_its_dragged_point_smoothly():
    x, y = np.array([0.0, 0, 4, 4]), np.array([0.0, 2, 0, 2])
    fit = first = fitline.fit(x, y, "absolute")
    for _ in range(20):
        y[first.through[0]] += 0.01
        fit = fitline.fit(x, y, "absolute", start=fit)
        assert fit.through == first.through


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize(("n", "p"), [(5, 1), (60, 1), (5000, 1), (20, 2)])
def test_an_unrelated_start_is_harmless(loss, n, p):
    rng = np.random.default_rng(2)
    X, y = awkward.scattered(rng, n, p)
    starts = [
        fitline.fit(*make(rng, rows, columns), start_loss, intercept)
        for make in [awkward.scattered, awkward.far_scales]
        for rows, columns in [(4, 1), (300, 1), (9, 2)]
        for start_loss, intercept in [("squared", True), ("absolute", True), ("absolute", False)]
    ]
    starts.append(fitline.fit_polynomial([1, 2, 3], [1, 5, 2], 2, "absolute"))
    expected = coefficients(fitline.fit(X, y, loss))
    for start in starts:
        assert coefficients(fitline.fit(X, y, loss, start=start)) == expected


def test_a_start_whose_points_are_now_stacked():
    start = fitline.fit([0, 1], [0, 1], "absolute")
    fit = fitline.fit([0, 0, 0, 2], [0, 1, 5, 3], "absolute", start=start)
    assert coefficients(fit) == [1, 1]
