"""Resampling and shuffling, against one plain fit for each sample."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import fitline
from fitline import resampling
from fitline._fast import many_lines

LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


def points(kind, n=25):
    draw = np.random.default_rng(n)
    x = draw.uniform(0, 10, n)
    y = x / 2 + draw.standard_t(3, n)
    return {
        "plain": (x, y),
        "tied": (x.round() % 4, y.round()),
        "decimals": (np.arange(n) / 10, (np.arange(n) * 0.3).round(1) + (x > 7)),
        "seconds": (1.7e9 + x.round(), y),
        "far": (np.append(x[1:], 1e6), y),
    }[kind]


def plain_samples(x, y, sigma, how, count, seed):
    """The documented draws, one sample at a time."""
    order, random, n = np.lexsort((y, x)), np.random.RandomState(seed), len(x)
    x, y, sigma = x[order], y[order], sigma[order]
    for _ in range(count):
        draws = random.random_sample(n)
        rows = (draws * n).astype(int) if how == "resample" else draws.argsort()
        yield x[rows] if how == "resample" else x, y[rows], sigma[rows]


def assert_each_is_best(x, y, loss, how, is_weighted, held=None):
    sigma = np.arange(len(x)) % 3 + 1.0 if is_weighted else np.ones(len(x))
    best = fitline.fit(x, y, loss, sigma=sigma if is_weighted else None, hold_intercept=held)
    found, power = getattr(fitline, how)(best, 60, seed=4), 1 + (loss == "squared")
    samples = plain_samples(x, y, sigma, how, 60, 4)
    for slope, intercept, (xs, ys, sigmas) in zip(
        found.slopes, found.intercepts, samples, strict=True
    ):
        least = fitline.fit(xs, ys, loss, sigma=sigmas, hold_intercept=held).residuals
        ours = ys - slope * xs - intercept
        assert np.sum(np.abs(ours / sigmas) ** power) == approx(
            np.sum(np.abs(least / sigmas) ** power), rel=1e-6
        )


@LOSSES
@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("how", ["resample", "shuffle"])
@pytest.mark.parametrize("kind", ["plain", "tied", "decimals", "seconds", "far"])
def test_each_line_is_the_best_for_its_sample(kind, how, is_weighted, loss):
    assert_each_is_best(*points(kind), loss, how, is_weighted)


@LOSSES
def test_with_the_intercept_held(loss):
    assert_each_is_best(*points("tied"), loss, "resample", True, held=1.5)


@pytest.mark.parametrize("is_weighted", [False, True])
def test_what_the_quick_search_leaves_is_fitted_exactly(monkeypatch, is_weighted):
    monkeypatch.setattr(many_lines, "MOST_TURNS", 1)
    monkeypatch.setattr(resampling, "_BATCH", 170)
    assert_each_is_best(*points("plain"), "absolute", "resample", is_weighted)
    monkeypatch.setattr(resampling, "_MOST_SORTED", 5)
    assert_each_is_best(*points("plain"), "absolute", "shuffle", is_weighted)


@LOSSES
def test_the_seed_alone_decides(loss):
    x, y = points("plain")
    first, again, other = (
        fitline.resample(fitline.fit(x[::way], y[::way], loss), seed=seed)
        for way, seed in ((1, 1), (-1, 1), (1, 2))
    )
    assert first.interval == again.interval != other.interval
    inside = (first.slopes >= first.interval[0]) & (first.slopes <= first.interval[1])
    assert inside.mean() == approx(first.share, abs=0.01)


def test_the_p_value_is_scipys():
    x, y = np.arange(7.0), np.array([2, 1, 4, 2, 6, 3, 5.0])
    exact = stats.permutation_test(
        [y],
        lambda each: abs(np.polyfit(x, each, 1)[0]),
        permutation_type="pairings",
        alternative="greater",
    )
    assert fitline.shuffle(fitline.fit(x, y), 40_000).p_value == approx(exact.pvalue, abs=0.005)


@LOSSES
@pytest.mark.parametrize("n", [12, 40])
def test_intervals_cover_and_shuffles_seldom_cry_wolf(n, loss):
    draw, covered, alarms = np.random.default_rng(n), [], []
    for seed in range(1500):
        x, noise = draw.uniform(0, 10, n), draw.normal(size=n)
        low, high = fitline.resample(fitline.fit(x, 2 * x + noise, loss), 400, seed).interval
        covered.append(low <= 2 <= high)
        alarms.append(fitline.shuffle(fitline.fit(x, noise, loss), 99, seed).p_value <= 0.05)
    print(f"{loss}, {n} points: {np.mean(covered):.1%} cover, {np.mean(alarms):.1%} false alarms")
    assert 0.93 <= np.mean(covered) <= 0.985
    assert 0.03 <= np.mean(alarms) <= 0.067


def test_samples_with_one_x_have_no_line_and_are_left_out():
    slopes = fitline.resample(fitline.fit([0, 1, 2], [0, 2, 1]), 900).slopes
    assert len(slopes) == approx(800, abs=30)
    assert np.isfinite(slopes).all()


def test_what_cannot_be_tried_says_why():
    x, y = points("plain")
    with pytest.raises(fitline.NoFit, match="at least 3"):
        fitline.resample(fitline.fit(x[:2], y[:2]))
    with pytest.raises(fitline.NoFit, match="slope is held"):
        fitline.resample(fitline.fit(x, y, hold_slope=1))
    with pytest.raises(fitline.NoFit, match="intercept held"):
        fitline.shuffle(fitline.fit(x, y, intercept=False))
    with pytest.raises(ValueError, match="count"):
        fitline.shuffle(fitline.fit(x, y), 0)
