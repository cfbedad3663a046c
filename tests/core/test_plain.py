"""The versions that a student reads, run on fractions, are the measure of the fast ones."""

import numpy as np
import pytest
from pytest import approx

import fitline
from fitline import least_absolute, least_squares
from fitline.losses import LOSSES
from tests.core import awkward, oracles


def points(make, n):
    X, y = make(np.random.default_rng(n), n, 1)
    return np.ravel(X), y


def test_the_plain_versions_on_a_worked_example():
    x, y = [1, 2, 3, 4, 5], [3, 5, 7, 9, 31]
    assert least_squares.plain_line(x, y) == (6, -7)
    assert least_absolute.plain_line(x, y) == (2, 1)


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize("n", [12, 300, 2100])
def test_least_squares(make, n):
    x, y = points(make, n)
    plain = least_squares.plain_line(oracles.fractions(x), oracles.fractions(y))
    fit = fitline.fit(x, y)
    assert [fit.slope, fit.intercept] == approx(oracles.rounded(plain), rel=1e-13, abs=0)


@pytest.mark.parametrize("make", awkward.MAKERS)
@pytest.mark.parametrize("n", [least_absolute.MOST_FOR_LISTS, 30])
def test_least_absolute(make, n):
    x, y = points(make, n)
    slope, intercept = least_absolute.plain_line(oracles.fractions(x), oracles.fractions(y))
    fit, rows = fitline.fit(x, y, "absolute"), oracles.plane_rows(x)
    found = oracles.absolute_error(rows, y, oracles.through(rows, y, fit.through))
    assert found == oracles.absolute_error(rows, y, [intercept, slope])
    assert not fit.unique or [fit.slope, fit.intercept] == oracles.rounded([slope, intercept])


@pytest.mark.parametrize("name", LOSSES)
def test_the_parts_of_each_loss_agree(name):
    loss, (x, y) = LOSSES[name], np.random.default_rng(0).normal(size=(2, 21))
    nudged = [loss.mean(y + 1e-6 * each) - loss.mean(y - 1e-6 * each) for each in np.eye(21)]
    assert loss.derivative(y) / 21 == approx(np.divide(nudged, 2e-6), abs=1e-8)
    assert loss.mean(2 * y) == approx(2**loss.power * loss.mean(y))
    flat = loss.mean(y - loss.best_constant(y)[0])
    assert all(flat < loss.mean(y - other) for other in np.linspace(-1, 1, 40))
    best = fitline.fit(x, y, name)
    assert loss.of(best) == loss.mean(best.residuals)
    around = np.array([-0.01, 0, 0.01])
    errors = loss.error_map(x, y, best.slope + around, best.intercept + around)
    assert errors.min() == errors[1, 1] == approx(loss.of(best))
