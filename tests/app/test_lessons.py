import base64

import numpy as np
import pytest
from pytest import approx

from fitline_app.datasets import CATALOGUE
from fitline_app.readout.overfit import junk
from fitline_app.scene.descent import walk_of
from fitline_app.scene.framing import OPENING_SEED
from fitline_app.scene.scene import MAX_STEPS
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
        steps = walk_of(visitor.now).up_to(MAX_STEPS)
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


def test_inputs_use_the_dragged_points_and_leave_out_added_ones():
    visitor = Visitor("inputs").do("open", value="stack-loss")
    visitor.do("place", id=0, x=75, y=30).do("remove", id=1).do("place", id=-1, x=60, y=9)
    points, water = visitor.now.points, visitor.now.source.table.columns[2].values
    inputs = np.column_stack([points.x[:-1], np.delete(water, 1), np.ones(20)])
    weights = np.linalg.lstsq(inputs, points.y[:-1])[0]
    assert [float(visitor.text(f"#weight-{n}")) for n in (0, 1)] == approx(weights[:2], rel=1e-4)
    assert "1 lack" in visitor.text("#status")


def test_the_bars_add_up_to_the_error_really_made():
    parts = Visitor("overfit").set(topic="variance").view
    assert unpack(parts["d:parts"]["variance"]) == approx(
        unpack(parts["d:measured"]["y"]), rel=0.05
    )


@pytest.mark.parametrize("seed", range(10))
def test_junk_lowers_the_training_error_and_raises_the_held_out_one(seed):
    prices, predictions = junk.trial(seed)
    squares = (prices[:, None] - predictions) ** 2
    training, held_out = (
        squares[: junk.TRAINING].mean(axis=0),
        squares[junk.TRAINING :].mean(axis=0),
    )
    assert (np.diff(training) < 0).all()
    assert held_out[-1] > 1.3 * held_out[0]


def test_the_rule_shows_a_real_gradient_on_large_values():
    x = np.arange(1, 14) * 9e7
    visitor = Visitor("descent").load_points(x, x * 2e4 + np.arange(13) % 3 * 1e12)
    assert "× 0 =" not in visitor.text("#next-intercept") + visitor.text("#next-slope")


def test_junk_inputs_open_on_a_typical_draw():
    def rise(seed):
        prices, predictions = junk.trial(seed)
        errors = ((prices[:, None] - predictions)[junk.TRAINING :] ** 2).mean(axis=0)
        return errors[1:].mean() / errors[0]

    low, high = np.quantile([rise(seed) for seed in range(100)], [0.25, 0.75])
    assert low < rise(OPENING_SEED) < high
    visitor = Visitor("overfit").set(topic="junk")
    assert visitor.view["d:least-error"] | {"y": 0} == {"x": [0], "y": 0, "text": ["Best"]}
    assert visitor.set(seed=0).view["d:least-error"]["text"] == ["Lucky"]
    assert "happens to help" in visitor.text("#status")
