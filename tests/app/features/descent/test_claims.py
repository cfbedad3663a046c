"""What the Descent page says of a run is borne out by the run."""

import random

import numpy as np
import pytest
from pytest import approx

from fitline_app.datasets import CATALOGUE
from fitline_app.features.descent.run import run_of
from tests import oracle
from tests.app.driver import Visitor


def play(visitor):
    visitor.do("play")
    while "later" in visitor.effects:
        visitor.do("advance")
    return visitor


def converge(visitor):
    return visitor.do("preset", field="preset", value="converge")


def window(visitor):
    return [visitor.view[f"m:map-{axis}"] for axis in "xy"]


def test_salary_settles_on_the_best_line():
    visitor = play(converge(Visitor("descent").do("open", value="salary")))
    assert "Settled" in visitor.text("#status")
    assert visitor.text("#equation") == "y = 1021.2x + 53.33"


@pytest.mark.parametrize("name", CATALOGUE)
def test_settled_means_the_best_line_in_every_digit_shown(name):
    visitor = play(converge(Visitor("descent").do("open", value=name)))
    assert "Settled" in visitor.text("#status")
    best = oracle.least_squares(visitor.now.points.x, visitor.now.points.y)
    for part, value in zip(("slope", "intercept"), best, strict=True):
        shown = visitor.view[f"c:{part}-text"].replace("−", "-")
        assert float(shown) == approx(value, abs=0.501 * 10 ** -len(shown.partition(".")[2]))


def test_a_far_start_does_not_lower_the_bar():
    visitor = Visitor("descent").set(standardise=True).do("set-line", part="intercept", value="9e5")
    best = Visitor().set(best=True).text("#squared-equation")
    assert play(converge(visitor)).text("#equation") == best


@pytest.mark.parametrize(
    "change",
    [
        {"do": "nudge", "across": 0, "up": 1},
        {"do": "add-outlier"},
        {"do": "set-line", "part": "slope", "value": 0.5},
    ],
    ids=lambda change: change["do"],
)
def test_a_run_that_diverged_does_not_become_the_start(change):
    visitor = Visitor().do("open-lesson", number=3)
    visitor = Visitor("descent", visitor.kept).do("select-next", by=1)
    start, before = visitor.scene.line, window(visitor)
    assert "Diverged" in play(visitor.do("set-rate", value="1000")).text("#status")
    assert Visitor("fit", visitor.kept).scene.line == start
    assert visitor.do(**change).scene.line.intercept == start.intercept
    points = play(converge(visitor)).now.points
    least = oracle.mean_errors(points.x, points.y, oracle.least_squares(points.x, points.y))[0]
    assert float(visitor.text("#mse")) == approx(least, rel=1e-3)
    assert window(visitor.do("reset")) == before


def test_the_map_depends_only_on_the_scene_and_shows_both_lines():
    visitor = Visitor("descent")
    before = window(visitor)
    assert window(visitor.do("place", id=0, x=1, y=4).do("map-to", x=0.5, y=2)) == before
    across, up = window(visitor.do("set-line", part="intercept", value="5000"))
    assert up["start"] < 0 < 5000 < up["end"]
    assert [across, up] == window(Visitor("descent", visitor.kept))
    assert window(visitor.do("reset")) == before


@pytest.mark.parametrize("loss", ["squared", "absolute"])
@pytest.mark.parametrize("name", ["starter", "salary", "penguins", "anscombe-3"])
def test_each_sentence_about_a_run_is_true_of_it(name, loss):
    draw, said = random.Random(name + loss), set()
    visitor = Visitor("descent").do("open", value=name).set(loss=loss)
    x, y, which = visitor.now.points.x, visitor.now.points.y, loss == "absolute"
    best = oracle.mean_errors(x, y, oracle.least_squares(x, y))[0]
    least = oracle.least_absolute_error(x, y) if which else best
    for _ in range(60):
        presets = run_of(visitor.set(standardise=draw.random() < 0.5).now).presets
        rate = draw.choice(list(presets.values())) * draw.choice([0.1, 0.7, 1, 1])
        visitor.do("set-rate", value=float(np.log10(rate))).do(
            "seek", value=draw.choice([1, 4, 30, 999])
        )
        run, text = run_of(visitor.now), visitor.text("#status")
        steps = run.up_to(visitor.scene.step)
        lines = [run.x_scale.line(step.slope, step.intercept) for step in (steps[0], *steps[-2:])]
        first, before, now = (
            oracle.mean_errors(x, y, (line.slope, line.intercept))[which] for line in lines
        )
        moves = np.diff([(step.slope, step.intercept) for step in steps[-8:]], axis=0)
        turns = np.vecdot(moves[1:], moves[:-1]) < 0
        later = run.up_to(visitor.scene.step + 1500)[-1]
        truths = {
            "downhill": now < before,
            "went up": now > before,
            "Diverged": now > 9 * first,
            "Settled": now < least * 1.001,
            "within 0.1%": now <= least * 1.001001,
            "within 2%": now <= least * 1.020001,
            "Zigzagging": turns.all(),
            "Jittering": turns.any() and now < 1.5 * least,
            "Bouncing": turns.any(),
            "thousands": later.loss > least * (1 + 1e-9),
            "Standardise x": not visitor.scene.standardise,
        }
        for words, is_true in truths.items():
            assert is_true or words not in text, text
            said |= {words} if words in text else set()
    assert len(said) >= 4


def test_the_bowl_is_called_round_only_for_squared_error():
    visitor = Visitor("descent").set(standardise=True)
    assert "round" in converge(visitor).text("#status")
    assert "round" not in converge(visitor.set(loss="absolute")).text("#status")
