"""Least absolute error against every corner in fractions, and against linear programming."""

import numpy as np
import pytest
from scipy.optimize import linprog

import fitline
from fitline._fast import long_line, simplex
from tests.core import awkward
from tests.core.oracles import (
    best_corners,
    coefficients,
    highs_mae,
    judge_line,
    plane_rows,
    rounded,
    through,
)

WELL_SCALED = [
    awkward.scattered,
    awkward.integer_grid,
    awkward.heavy_ties,
    awkward.tenths,
    awkward.mostly_collinear,
    awkward.collinear_but_for_rounding,
    awkward.duplicates,
    awkward.in_order,
    awkward.periodic,
]


def check_against_every_corner(X, y, intercept=True):
    rows = plane_rows(X, intercept)
    best = best_corners(rows, y)
    if not best:
        with pytest.raises(fitline.NoFit):
            fitline.fit(X, y, "absolute", intercept)
        return
    fit = fitline.fit(X, y, "absolute", intercept)
    exact = through(rows, y, fit.through)
    assert exact in best
    assert coefficients(fit) == [0.0] * (not intercept) + rounded(exact)
    assert fit.unique == (len(best) == 1)


def check_line(x, y):
    fit = fitline.fit(x, y, "absolute")
    assert judge_line(x, y, fit.through) == (True, fit.unique)
    pair = list(fit.through)
    assert coefficients(fit) == rounded(through(plane_rows(x[pair]), y[pair], (0, 1)))


@pytest.mark.parametrize("make", awkward.MAKERS)
def test_small_lines_against_all_pairs(make):
    rng = np.random.default_rng(0)
    for n in [2, 3, 3, 4, 4, 5, 6, 7, 8, 11, 16]:
        check_against_every_corner(*make(rng, n, 1))


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize("intercept", [True, False])
def test_small_planes_against_all_corners(make, intercept):
    rng = np.random.default_rng(1)
    for n, p in [(6, 1), (4, 2), (6, 2), (8, 2), (4, 3), (7, 3)]:
        check_against_every_corner(*make(rng, n, p), intercept)


@pytest.mark.parametrize("make", awkward.MAKERS)
def test_long_lines_cannot_be_improved(make):
    rng = np.random.default_rng(2)
    for n in [15, 20, 21, 40, 200, 1100, 3000]:
        X, y = make(rng, n, 1)
        check_line(X[:, 0], y)


@pytest.mark.parametrize("make", WELL_SCALED)
@pytest.mark.parametrize(("n", "p"), [(2000, 1), (60, 4), (2000, 3), (200, 12)])
def test_against_highs(make, n, p):
    X, y = make(np.random.default_rng(3), n, p)
    assert fitline.fit(X, y, "absolute").mae == pytest.approx(highs_mae(X, y), rel=1e-9)


@pytest.mark.parametrize("make", awkward.MAKERS)
def test_the_two_searches_agree(make):
    """A column of ones in place of the intercept sends a line through the search for planes."""
    X, y = make(np.random.default_rng(4), 1800, 1)
    fit = fitline.fit(np.column_stack([np.ones(len(y)), X]), y, "absolute", intercept=False)
    assert judge_line(X[:, 0], y, fit.through) == (True, fit.unique)


def test_forty_columns_with_indicators_and_ties():
    rng = np.random.default_rng(5)
    group = rng.integers(0, 38, 900)
    X = np.column_stack([rng.integers(0, 5, (900, 3)), group[:, None] == np.arange(1, 38)])
    y = (X[:, 0] + group % 4 + rng.integers(-2, 3, 900)).astype(float)
    fit = fitline.fit(X, y, "absolute")
    assert fit.mae == pytest.approx(highs_mae(X, y), rel=1e-9)
    assert len(fit.through) == 41


def test_groups_are_fitted_by_their_medians():
    """With only indicators, a fit is unique just when no group has two different middle values."""
    verdicts = set()
    for seed in range(12):
        rng = np.random.default_rng(seed)
        group, y = rng.permutation(np.arange(160) % 8), rng.integers(0, 3, 160)
        X = group[:, None] == np.arange(1, 8)
        fit = fitline.fit(X, y, "absolute")
        low, high = np.array([np.sort(y[group == g])[9:11] for g in range(8)]).T
        assert ((low[group] <= fit.predict(X)) & (fit.predict(X) <= high[group])).all()
        assert fit.unique == (low == high).all()
        verdicts.add(fit.unique)
    assert verdicts == {True, False}


def test_uniqueness_among_heavy_ties_against_highs():
    """A fit is unique if a random mix of its weights has no room to move at the least error."""
    verdicts = set()
    for seed in range(25):
        rng = np.random.default_rng(seed)
        X, y = awkward.heavy_ties(rng, 30, 4)
        fit = fitline.fit(X, y, "absolute")
        equations = np.hstack([np.ones((30, 1)), X, np.eye(30), -np.eye(30)])
        equations = np.vstack([equations, [0] * 5 + [1 / 30] * 60])
        mix, bounds = np.r_[rng.normal(size=5), np.zeros(60)], [(None, None)] * 5 + [(0, None)] * 60
        room = -sum(
            linprog(sign * mix, A_eq=equations, b_eq=[*y, highs_mae(X, y)], bounds=bounds).fun
            for sign in (1, -1)
        )
        assert fit.unique == (room < 1e-6)
        verdicts.add(fit.unique)
    assert verdicts == {True, False}


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize("guess", [None, "random"])
def test_wrong_guesses_cost_only_time(make, guess, monkeypatch):
    rng = np.random.default_rng(6)

    def rows(count, size):
        return guess and rng.choice(count, size, replace=False).tolist()

    def pair(x, *_):
        return guess and tuple(rows(len(x), 2))

    def corner(axes, *_):
        return rows(*axes.T.shape)

    monkeypatch.setattr(long_line, "guess_pair", lambda *_: None)
    monkeypatch.setattr(long_line, "guess_nearby", pair)
    if guess:
        monkeypatch.setattr(long_line, "resting_point", lambda *_: None)
    monkeypatch.setattr(simplex, "guess_corner", corner)
    monkeypatch.setattr(simplex, "guess_nearby", corner)
    for n in [30, 300]:
        X, y = make(rng, n, 1)
        check_line(X[:, 0], y)
    for n, p in [(8, 2), (7, 3)]:
        check_against_every_corner(*make(rng, n, p))


def test_nudges_that_tie_are_drawn_again(monkeypatch):
    draw, seeds = simplex._draw_nudges, []

    def first_draw_is_flat(count, seed):
        seeds.append(seed)
        return draw(count, seed) if len(seeds) > 1 else np.ones(count)

    monkeypatch.setattr(simplex, "_draw_nudges", first_draw_is_flat)
    X, _ = awkward.integer_grid(np.random.default_rng(7), 8, 2)
    check_against_every_corner(X, X.sum(axis=1))
    assert len(seeds) == 2


@pytest.mark.parametrize("x_scale", [5e-324, 1e-300, 1e-160, 1e148])
@pytest.mark.parametrize("y_scale", [5e-324, 1e-300, 1e-160])
def test_the_ends_of_the_float_range(x_scale, y_scale):
    rng = np.random.default_rng(8)
    for n in [9, 400]:
        X, y = awkward.integer_grid(rng, n, 1)
        check_line(X[:, 0] * x_scale, y * y_scale)
    X, y = awkward.integer_grid(rng, 7, 2)
    check_against_every_corner(X * x_scale, y * y_scale)


def test_a_sample_that_misses_the_only_different_x():
    x, y = np.zeros(2001), np.random.default_rng(9).normal(size=2001)
    x[1] = 1.0
    check_line(x, y)
