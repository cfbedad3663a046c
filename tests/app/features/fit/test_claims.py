"""The Fit page's verdicts and captions."""

import random

import numpy as np
import pytest

from fitline_app.datasets import CATALOGUE
from fitline_app.model.sliders import slider_ranges
from tests import oracle
from tests.app.driver import PAGES, Visitor

LOSSES = pytest.mark.parametrize("loss", ["squared", "absolute"])


def put(visitor, slope, intercept):
    visitor.do("set-line", part="slope", value=repr(float(slope)))
    return visitor.do("set-line", part="intercept", value=repr(float(intercept))).text("#verdict")


def test_one_notch_from_the_best_is_not_found():
    visitor = Visitor().do("open", value="salary").set(loss="absolute")
    assert "found" not in put(visitor, 1000, -50)
    assert "found" in put(visitor, 1000, 0)


@LOSSES
@pytest.mark.parametrize("name", CATALOGUE)
def test_a_set_just_opened_gets_no_praise(name, loss):
    verdict = Visitor().do("open", value=name).set(loss=loss).text("#verdict")
    assert verdict == "Worse than the best flat line"


@LOSSES
@pytest.mark.parametrize("noise", [0.002, 0.5, 30])
def test_each_verdict_is_true_of_its_line(noise, loss):
    draw, which, said = np.random.default_rng(0), loss == "absolute", set()
    x = np.arange(1.0, 16)
    y = 0.7183 * x + 1.414 + noise * draw.normal(size=15)
    visitor = Visitor().load_points(x, y).set(loss=loss)

    def error(*line):
        return oracle.mean_errors(x, y, line)[which]

    best = visitor.now.best.slope, visitor.now.best.intercept
    least, flat = error(*best), error(0, np.median(y) if which else y.mean())
    steps = np.array([travel.step for travel in slider_ranges(visitor.now)])
    around = [(a, b) for a in range(-2, 3) for b in range(-2, 3)]
    for notches in [*around, *(draw.normal(size=(90, 2)) * np.repeat([5, 40, 200], 30)[:, None])]:
        line = steps * np.round(best / steps + notches)
        verdict, mine = put(visitor, *line), error(*line)
        truths = {
            "no line does better": mine <= least * (1 + 1e-8),
            "within 0.5%": mine <= least * 1.005,
            "nearest notch": all(mine <= error(*line + steps * by) * (1 + 1e-8) for by in around),
            "lose": mine - least < 0.25 * (flat - least),
            "Better than any flat": mine < flat,
            "Worse": mine > flat,
        }
        (words,) = [words for words in truths if words in verdict]
        assert truths[words], (verdict, line)
        assert "found" in verdict or mine < flat or visitor.view["e:#meter"]["aria_valuenow"] <= 50
        said.add(words)
    assert len(said) >= 3
    assert said & {"no line does better", "within 0.5%", "nearest notch"}


def speaks_of_outlier(visitor):
    assert ("m:ghost-squared" in visitor.view) == ("faint line" in visitor.text("#status"))
    return "slope moved by" in visitor.text("#status")


@pytest.mark.parametrize(
    ("action", "stays"),
    [
        ({"do": "remove", "id": -2}, False),
        ({"do": "remove", "id": 3}, False),
        ({"do": "place", "id": 3, "x": 1, "y": 9}, False),
        ({"do": "place", "id": 3, "x": 1, "y": 9, "held": True}, False),
        ({"do": "place", "id": -3, "x": 1, "y": 9}, False),
        ({"do": "place", "id": -2, "x": 1, "y": 9}, True),
        ({"do": "place", "id": -2, "x": 1, "y": 9, "held": True}, True),
        ({"do": "set-line", "part": "slope", "value": 0.5}, True),
    ],
)
def test_the_outliers_caption_lasts_while_it_is_the_only_change(action, stays):
    random.seed(0)
    visitor = Visitor().do("place", id=-1, x=5, y=5).do("add-outlier")
    assert speaks_of_outlier(visitor)
    assert speaks_of_outlier(visitor.do(**action)) == stays


def test_a_line_that_zooming_out_shows_is_not_called_outside():
    visitor = Visitor()
    put(visitor, 0, 14)
    assert "outside" in visitor.text("#status")
    assert "outside" not in visitor.do("look", at=[0, 10, 0, 20]).text("#status")


def test_advice_is_not_given_where_a_lesson_forbids_it():
    assert Visitor().do("clear").as_lesson("lock_points").text("#status") == "No points yet."


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("scale", [1e-100, 1e-45])
def test_tiny_values_are_kept_on_every_page(page, scale, caplog):
    x = np.arange(1, 13) * scale
    first = Visitor().load_points(x, np.arange(12) % 5)
    visitor = Visitor(page, first.kept).restore(first).set(degree=12)
    assert visitor.now.points.x.tolist() == x.tolist()
    if page != "inputs":
        assert ("too little to draw" in visitor.text("#status")) == (scale == 1e-100)
    assert not caplog.records
