"""The residual plot's diagnoses, on samples whose truth is known."""

from collections import Counter

import numpy as np
import pytest

from fitline_app.features.fit.pattern import shape_of
from tests.app.driver import Visitor

BENDS = [np.square, lambda x: np.exp(3 * x), lambda x: np.log(x + 0.05), lambda x: np.sin(6 * x)]
SAMPLES = 300


def less_its_line(x, y):
    return y - np.polyval(np.polyfit(x, y, 1), x)


def sample(truth, n, random):
    spreads = [np.arange(n), *(draw(size=n) for draw in (random.uniform, random.normal))]
    x = [*spreads, random.lognormal(0, 0.6, n)][random.integers(4)]
    x, y = (x - x.min()) / np.ptp(x), random.normal(size=n)
    if truth == "curve":
        bend = less_its_line(x, BENDS[random.integers(4)](x))
        y += bend / bend.std() * random.choice([1, 2, 5, 30])
    elif truth == "fan":
        y *= random.choice([0.02, 0.1, 0.2]) + (x if random.integers(2) else 1 - x)
    elif truth == "outlier":
        y[random.integers(n)] = random.choice([-1, 1]) * random.choice([6, 10, 40])
    return x, less_its_line(x, y)


@pytest.mark.parametrize("n", [8, 12, 30, 100, 2000])
@pytest.mark.parametrize("truth", ["band", "curve", "fan", "outlier"])
def test_a_diagnosis_is_seldom_wrong_and_is_given_once_there_are_enough_points(truth, n):
    random = np.random.default_rng(n)
    found = Counter(shape_of(*sample(truth, n, random)) for _ in range(SAMPLES))
    assert SAMPLES - found[truth] - found[None] < 0.05 * SAMPLES, found
    if n >= {"outlier": 12, "curve": 30}.get(truth, 100):
        assert found[truth] > 0.5 * SAMPLES, found


def pattern(visitor):
    return visitor.set(residuals=True, misses_of="best").text("#residual-pattern")


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize(
    ("name", "words"),
    [("engel", "fan"), ("anscombe-2", "curve"), ("anscombe-3", "outlier"), ("anscombe-4", "two x")],
)
def test_the_classic_sets(name, words, loss):
    assert words in pattern(Visitor().do("open", value=name).set(loss=loss))


def test_a_dozen_points_with_no_plain_shape_get_no_verdict():
    assert pattern(Visitor().do("open", value="anscombe-1")) == ""


def test_the_best_absolute_line_is_not_told_to_move():
    visitor = Visitor().load_points([*range(11), 14], [*range(11), -30]).set(loss="absolute")
    assert "outlier" in pattern(visitor)
    assert "moving the line" in Visitor().set(residuals=True).text("#residual-pattern")


@pytest.mark.parametrize("name", ["starter", "king-county"])
def test_the_axis_and_the_verdict_follow_a_held_point(name):
    visitor = Visitor().do("open", value=name)
    pattern(visitor)
    x, y = visitor.now.points.x[5], -8 * visitor.scene.frame.top
    visitor.do("place", id=5, x=float(x), y=y, held=True)
    misses = visitor.column("residuals", "y")
    assert visitor.view["m:residual-plot-y"]["start"] < misses.min() < y / 2
    assert ("outlier" if name == "starter" else "fan") in visitor.text("#residual-pattern")
