from itertools import islice

import numpy as np
import pandas
import pytest
from pytest import approx

from fitline.descent import curvatures, descend, loss_map, preset_rates
from tests.oracle import least_squares, mean_errors

LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


def sample(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(-3, 9, 25)
    return x, 2 - x + random.normal(size=25), random


@LOSSES
@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences_and_sets_the_step(seed, loss):
    x, y, random = sample(seed)
    start, which = random.normal(size=2), loss == "absolute"
    first, second = islice(descend(x, y, tuple(start), 0.01, loss), 2)
    differences = [
        (mean_errors(x, y, start + nudge)[which] - mean_errors(x, y, start - nudge)[which]) / 2e-7
        for nudge in 1e-7 * np.eye(2)
    ]
    assert first.loss == approx(mean_errors(x, y, start)[which])
    assert first.gradient == approx(differences, abs=1e-5)
    assert [second.slope, second.intercept] == approx(
        start - 0.01 * np.array(differences), abs=1e-6
    )


def test_descent_reaches_least_squares():
    x, y, _ = sample(0)
    *_, last = islice(descend(x, y, (0, 0), 0.02), 3000)
    assert (last.slope, last.intercept) == approx(least_squares(x, y))


@LOSSES
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("rate", [1e3, 1e300])
def test_divergence_ends_with_finite_numbers(rate, loss):
    x, y, _ = sample(0)
    *_, last = islice(descend(x, y, (0, 0), rate, loss), 100)
    assert last.diverged
    assert np.isfinite([last.slope, last.intercept, last.loss]).all()


@LOSSES
def test_the_map_holds_the_loss_of_each_line(loss):
    x, y, random = sample(1)
    slopes, intercepts = random.normal(size=4), np.append(random.normal(0, 5, 6), y[0])
    expected = [[mean_errors(x, y, (m, b))[loss == "absolute"] for m in slopes] for b in intercepts]
    assert loss_map(x, y, slopes, intercepts, loss) == approx(np.array(expected), rel=1e-12)


def test_the_curvatures_are_the_bowls():
    x, _, _ = sample(2)
    columns = np.column_stack([x, np.ones(25)])
    assert curvatures(pandas.Series(x)) == approx(
        np.linalg.eigvalsh(columns.T @ columns / 25)[::-1]
    )


@pytest.mark.parametrize(
    ("x", "loss", "complaint"),
    [([1, 2], "mse", "not 'mse'"), ([1, 2], None, "not None"), ([], "squared", "no points")],
)
def test_a_bad_question_is_refused_before_any_step(x, loss, complaint):
    for call in (
        lambda: descend(x, x, (0, 0), 0.1, loss),
        lambda: preset_rates(x, x, (0, 0), loss),
        lambda: loss_map(x, x, [1], [1], loss),
    ):
        with pytest.raises(ValueError, match=complaint):
            call()


@pytest.mark.parametrize(
    ("start", "rate"),
    [((0, np.nan), 1), ((0, 0, 0), 1), ((0, 0), np.nan), ((0, 0), -1), ((0, 0), "1")],
)
def test_a_bad_start_or_rate_is_refused(start, rate):
    with pytest.raises(ValueError, match=r"start|rate"):
        descend([1, 2], [1, 2], start, rate)


def test_a_labelled_start_is_read_by_its_labels():
    first = next(descend([1, 2], [1, 2], pandas.Series({"intercept": 5, "slope": 0}), 0.1))
    assert (first.slope, first.intercept) == (0, 5)
