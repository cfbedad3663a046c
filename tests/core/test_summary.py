"""Standard errors, intervals and p-values, against R, SciPy and simulation."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from scipy.optimize import brentq, curve_fit

import fitline
from fitline import t_distribution
from tests import r

ASK = """
m <- lm({formula}, d, weights = {weights}); s <- summary(m); new <- d[1:4, ] * 1.5
show("table", coef(s)); show("intervals", confint(m, level = 0.9)); show("s", s$sigma)
show("r2", s$r.squared); show("sse", deviance(m)); show("leverage", hatvalues(m))
show("confidence", predict(m, new, interval = "confidence", level = 0.9)[, 2:3])
w <- 1 / {new}^2
show("prediction", predict(m, new, interval = "prediction", level = 0.9, weights = w)[, 2:3])
"""
MODELS = {
    "y ~ x": ("x", {}),
    "y ~ x + 0": ("x", {"intercept": False}),
    "y ~ x + 0 + offset(1.5 + 0 * x)": ("x", {"hold_intercept": 1.5}),
    "y ~ 1 + offset(0.7 * x)": ("x", {"hold_slope": 0.7}),
    "y ~ x + z": ("xz", {}),
    "y ~ x + z + 0": ("xz", {"intercept": False}),
}


def sample(seed, n=17):
    draw = np.random.default_rng(seed)
    x, z, sigma = draw.uniform(1, 9, n), draw.normal(size=n), draw.uniform(0.3, 3, n)
    return {"x": x, "z": z, "sigma": sigma, "y": 2 + 0.8 * x + sigma * draw.normal(size=n)}


def assert_agrees(summary, theirs, new, new_sigma=None):
    figures = summary.coefficients, summary.standard_errors, summary.t_values, summary.p_values
    ours = {
        "table": np.transpose(figures),
        "intervals": summary.intervals,
        "s": summary.s,
        "r2": summary.r2,
        "sse": summary.sse,
        "leverage": summary.leverage,
        "confidence": summary.confidence(new),
        "prediction": summary.prediction(new, new_sigma),
    }
    for name, expected in theirs.items():
        assert np.ravel(ours[name]) == approx(expected, rel=1e-9, abs=0), name


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("formula", MODELS)
def test_every_figure_agrees_with_r(formula, is_weighted):
    (inputs, options), d = MODELS[formula], sample(len(formula))
    X, sigma = np.transpose([d[name] for name in inputs]), d["sigma"] if is_weighted else None
    weights, new = ("1 / sigma^2", "new$sigma") if is_weighted else ("NULL", "1")
    theirs = r.ask(ASK.format(formula=formula, weights=weights, new=new), **d)
    if "offset" in formula:  # versions of R disagree on what R² then means
        del theirs["r2"]
    summary = fitline.fit(X, d["y"], sigma=sigma, **options).summary(0.9)
    assert_agrees(summary, theirs, X[:4] * 1.5, sigma[:4] * 1.5 if is_weighted else None)


@pytest.mark.parametrize("degree", [0, 1, 4])
def test_a_polynomial_agrees_with_r(degree):
    d = sample(degree)
    formula = f"y ~ poly(x, {degree}, raw = TRUE)" if degree else "y ~ 1"
    theirs = r.ask(ASK.format(formula=formula, weights="NULL", new=1), **d)
    if not degree:
        del theirs["r2"]
    assert_agrees(
        fitline.fit_polynomial(d["x"], d["y"], degree).summary(0.9), theirs, d["x"][:4] * 1.5
    )


def test_cars_prints_as_a_table():
    summary = fitline.fit(*r.cars()).summary()
    assert round(summary.s, 2) == 15.38
    heading, intercept, slope, ending = str(summary).splitlines()
    assert len(heading) == len(intercept) == len(slope)
    assert slope.split()[:5] == ["slope", "3.93241", "0.415513", "9.464", "1.49e-12"]
    assert "s = 15.3796" in ending


def test_it_is_frozen_and_names_a_frames_inputs():
    d = pd.DataFrame(sample(0))
    summary = fitline.fit(d[["x", "z"]], d["y"]).summary()
    assert summary.names == ("intercept", "x", "z")
    assert summary.confidence(d[["z", "x"]]) == approx(summary.confidence(d[["x", "z"]].to_numpy()))
    with pytest.raises(dataclasses.FrozenInstanceError):
        summary.s = 1
    with pytest.raises(ValueError, match="read-only"):
        summary.standard_errors[0] = 1


def test_unscaled_errors_are_scipys_for_absolute_sigma():
    d = sample(3)
    summary = fitline.fit(d["x"], d["y"], sigma=d["sigma"]).summary()
    for is_absolute, ours in ((True, summary.unscaled_errors), (False, summary.standard_errors)):
        _, spread = curve_fit(
            lambda x, a, b: a + b * x, d["x"], d["y"], sigma=d["sigma"], absolute_sigma=is_absolute
        )
        assert ours == approx(np.diag(spread) ** 0.5, rel=1e-6)


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 48, 399, 401, 21_611, 500_000])
def test_the_t_distribution(freedom):
    for t in (0, 1e-6, 0.1, 1, 1.7, 1.75, -2, 5, 30):
        assert t_distribution.tails(t, freedom) == approx(
            2 * stats.t.sf(abs(t), freedom), rel=1e-9, abs=0
        )
    for level in (0.01, 0.5, 0.95, 0.999):
        assert t_distribution.reach(level, freedom) == approx(
            stats.t.ppf((1 + level) / 2, freedom), rel=1e-9
        )


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"hold_slope": 0.8}])
def test_reading_backwards_gives_every_x_whose_prediction_interval_holds_y(options):
    d = sample(5, 40)
    best = fitline.fit(d["x"], d["y"], sigma=d["sigma"], **options)
    summary = best.summary()
    found = summary.inverse(7, sigma=0.5)
    assert best.predict(found.x) == approx(7)
    ends = [brentq(lambda x, n=n: summary.prediction(x, 0.5)[n] - 7, -99, 99) for n in (1, 0)]
    assert found.interval == approx(ends)


def test_the_error_of_a_reading_is_the_laboratory_formula():
    d = sample(6)
    x, y, line = d["x"], d["y"], stats.linregress(d["x"], d["y"])
    s = np.sqrt(np.sum((y - line.intercept - line.slope * x) ** 2) / 15)
    expected = (
        s / line.slope * np.sqrt(1 + 1 / 17 + (9 - y.mean()) ** 2 / line.slope**2 / x.var() / 17)
    )
    assert fitline.fit(x, y).summary().inverse(9).standard_error == approx(expected)
    assert fitline.fit([1, 2, 3, 4], [1, 3, 2, 2]).summary().inverse(9).interval is None


@pytest.mark.parametrize("is_weighted", [False, True])
def test_intervals_cover_at_their_stated_rate(is_weighted):
    draw, x, trials = np.random.default_rng(1), np.arange(1.0, 7), 2000
    sigma, hits = x / 3 if is_weighted else np.ones(6), []
    for _ in range(trials):
        y = 1 + 4 * x + sigma * draw.normal(size=6)
        summary = fitline.fit(x, y, sigma=sigma if is_weighted else None).summary()
        new = 33 + draw.normal()
        ranges = [
            *summary.intervals,
            summary.confidence(8),
            summary.prediction(8, 1),
            summary.inverse(new, 1).interval,
        ]
        hits.append(
            [
                low <= truth <= high
                for (low, high), truth in zip(ranges, (1, 4, 33, new, 8), strict=True)
            ]
        )
    assert np.mean(hits, axis=0) == approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / trials))


@pytest.mark.parametrize(("shift", "scale"), [(1.7e9, 1), (0, 1e-120), (0, 1e120)])
def test_errors_follow_a_shift_and_a_scale(shift, scale):
    x, y, sigma = np.arange(9.0), np.array([1, 3, 2, 5, 4, 7, 9, 8, 9.0]), np.arange(9) % 3 + 1
    near = fitline.fit(x, y, sigma=sigma).summary()
    far = fitline.fit((x + shift) * scale, y * scale, sigma=sigma * scale).summary()
    assert far.standard_errors[1] == approx(near.standard_errors[1], rel=1e-11)
    assert far.confidence((3 + shift) * scale) / scale == approx(near.confidence(3), rel=1e-6)


def test_what_has_no_summary_says_why():
    with pytest.raises(fitline.NoFit, match="at least 3"):
        fitline.fit([0, 1], [2, 5]).summary()
    with pytest.raises(ValueError, match="resample"):
        fitline.fit([0, 1, 2], [2, 5, 6], "absolute").summary()
    with pytest.raises(ValueError, match=r"such as 0\.95"):
        fitline.fit([0, 1, 2], [2, 5, 6]).summary(95)
    exact = fitline.fit([0, 1, 2], [0, 2, 4]).summary()
    assert (exact.s, exact.p_values.tolist()) == (0, [1, 0])
