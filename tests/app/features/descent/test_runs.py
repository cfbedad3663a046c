import base64

import numpy as np
import pytest
from pytest import approx

from fitline_app.datasets import CATALOGUE
from fitline_app.features.descent.run import run_of
from fitline_app.model.scene import MAX_STEPS
from tests import oracle
from tests.app.driver import Visitor


def unpack(column):
    return np.frombuffer(base64.b64decode(column["f8"]))


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("name", CATALOGUE)
def test_each_preset_does_what_its_name_says(name, loss, standardise):
    def walk(preset):
        visitor = Visitor("descent").do("open", value=name).set(loss=loss, standardise=standardise)
        visitor.do("preset", field="preset", value=preset).do("seek", value=MAX_STEPS)
        steps = run_of(visitor.now).up_to(MAX_STEPS)
        return visitor, steps, np.array([step.loss for step in steps])

    visitor, _, losses = walk("converge")
    x, y = visitor.now.points.x, visitor.now.points.y
    least = (
        oracle.mean_errors(x, y, oracle.least_squares(x, y))[0]
        if loss == "squared"
        else oracle.least_absolute_error(x, y)
    )
    reached = oracle.mean_errors(x, y, (visitor.scene.line.slope, visitor.scene.line.intercept))
    assert reached[loss == "absolute"] < 1.02 * least

    visitor, _, losses = walk("crawl")
    assert (np.diff(losses) <= 0).all()
    assert losses[-1] - least > 0.3 * (losses[0] - least)
    assert "Crawling" in visitor.text("#status")

    _, steps, losses = walk("zigzag")
    moves = np.diff([(step.slope, step.intercept) for step in steps[:21]], axis=0)
    assert len(steps) == MAX_STEPS + 1
    assert (np.vecdot(moves[1:], moves[:-1]) < 0).sum() >= 12

    visitor, _, losses = walk("diverge")
    assert 10 * losses[0] < losses[-1] < np.inf
    assert "Diverged" in visitor.text("#status")


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("name", ["starter", "penguins", "king-county"])
def test_each_contour_joins_lines_of_equal_loss(name, loss):
    visitor = Visitor("descent").do("open", value=name).set(loss=loss)
    points, rings = visitor.now.points, visitor.view["d:contours"]
    levels = []
    for slopes, intercepts in zip(rings["xs"]["each"], rings["ys"]["each"], strict=True):
        lines = list(zip(unpack(slopes), unpack(intercepts), strict=True))[::9]
        losses = [
            oracle.mean_errors(points.x, points.y, line)[loss == "absolute"] for line in lines
        ]
        assert losses == approx([np.mean(losses)] * len(losses), rel=0.015)
        levels.append(np.mean(losses))
    assert len(levels) >= 8
    assert levels == sorted(levels)


def test_a_new_rate_goes_back_to_the_start_and_a_moved_line_starts_anew():
    visitor = Visitor("descent")
    start = visitor.scene.line
    assert visitor.do("seek", value=9).do("set-rate", value="0.001").scene.line == start
    scene = visitor.do("seek", value=9).do("set-line", part="slope", value=1).scene
    assert (scene.step, scene.origin, scene.line.slope) == (0, None, 1)


def test_the_rule_shows_a_real_gradient_on_large_values():
    x = np.arange(1, 14) * 9e7
    visitor = Visitor("descent").load_points(x, x * 2e4 + np.arange(13) % 3 * 1e12)
    assert "× 0 =" not in visitor.text("#next-intercept") + visitor.text("#next-slope")
