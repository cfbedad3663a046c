import json
import random

import pytest
from pytest import approx

from fitline_app.datasets import CATALOGUE
from fitline_app.model.history import MAX_UNDO
from fitline_app.model.points import line_of
from fitline_app.model.scene import MAX_EDITS, Data
from fitline_app.model.sliders import slider_ranges
from fitline_app.model.source import built_in
from tests import oracle
from tests.app.driver import Visitor
from tests.reference import FOLDER, needs_reference


@needs_reference
@pytest.mark.parametrize(
    ("name", "key"),
    [
        *((f"anscombe-{n}", f"anscombe_{n}") for n in range(1, 5)),
        ("engel", "engel"),
        ("penguins", "penguins"),
        ("king-county", "king_county_1"),
        ("stack-loss", "stackloss_1"),
    ],
)
def test_bundled_sets_give_the_reference_answers(name, key):
    known = json.loads((FOLDER / "classic/expected.json").read_text())["fits"][key]
    points = built_in(name).points(Data(name))
    squared = points.best["squared"]
    assert [squared.intercept, squared.slope] == approx(known["ols"]["coefficients"], rel=1e-11)
    assert points.best["absolute"].mae == approx(known["lad"]["mae"], rel=1e-11)


def test_points_follow_a_plain_model_through_edits_undo_and_reconnects():
    draw, visitor = random.Random(1), Visitor()
    points = visitor.now.points
    past = [dict(zip(points.ids.tolist(), zip(points.x, points.y, strict=True), strict=True))]
    for _ in range(300):
        model, kind = (
            dict(past[-1]),
            draw.choice(["move", "add", "add", "remove", "undo", "reopen"]),
        )
        if kind == "reopen":
            visitor = Visitor(kept=visitor.kept)
        elif kind == "undo":
            visitor.do("undo")
            past = past[:-1] or past
        else:
            point = min([0, *model]) - 1 if kind == "add" else draw.choice(list(model))
            if kind == "remove":
                del model[point]
                visitor.do("remove", id=point)
            else:
                x, y = model[point] = draw.uniform(0, 10), draw.uniform(0, 10)
                visitor.do("place", id=point, x=x / 2, y=y, held=True).do(
                    "place", id=point, x=x, y=y
                )
            past.append(model)
        points = visitor.now.points
        assert dict(zip(points.ids, zip(points.x, points.y, strict=True), strict=True)) == past[-1]
    lines = [(fit.slope, fit.intercept) for fit in points.best.values()]
    oracle.assert_best_lines(points.x, points.y, *lines)


def test_undo_keeps_settings_and_a_held_key_is_one_step():
    visitor = Visitor()
    start = visitor.scene.line
    for n in range(5):
        visitor.do("set-line", part="slope", value=n, more=n > 0)
    visitor.set(loss="absolute").do("undo")
    assert (visitor.scene.line, visitor.scene.loss) == (start, "absolute")
    assert visitor.do("redo").scene.line.slope == 4


def test_history_and_edits_are_bounded():
    visitor = Visitor()
    for n in range(MAX_UNDO + 20):
        visitor.do("set-line", part="slope", value=n)
    assert sum(key.startswith("step-") for key in visitor.kept) == MAX_UNDO + 1
    for n in range(1, MAX_EDITS + 1):
        visitor.do("place", id=-n, x=n / 7, y=n / 3)
    assert "At most 2,000" in visitor.do("place", id=-9999, x=1, y=1).notice
    assert len(json.dumps(visitor.kept)) < 1_100_000


@pytest.mark.parametrize("name", CATALOGUE)
def test_sliders_reach_both_best_lines(name):
    visitor = Visitor().do("open", value=name)
    assert "found" not in visitor.text("#verdict")
    for loss, fit in visitor.now.points.best.items():
        visitor.set(loss=loss)
        middle = visitor.now.points.x.mean()
        for n, part in enumerate(("slope", "intercept")):
            travel = slider_ranges(visitor.now)[n]
            wanted = line_of(fit).at(middle) - visitor.scene.line.slope * middle if n else fit.slope
            assert travel.low <= wanted <= travel.high
            visitor.do("set-line", part=part, value=round(wanted / travel.step) * travel.step)
        assert "You found it" in visitor.text("#verdict")


@pytest.mark.parametrize(
    "name", ["starter", "salary", "engel", "penguins", "insurance", "king-county"]
)
def test_outliers_are_in_view_far_off_new_and_tilt_one_line(name):
    random.seed(0)
    visitor, spots = Visitor().do("open", value=name), set()
    old = visitor.now.points.best
    for _ in range(8):
        points = visitor.do("add-outlier").now.points
        x, y = points.x[-1], points.y[-1]
        spots.add((x, y))
        assert visitor.scene.shown.holds(x, y)
        assert abs(y - old["absolute"].predict(x)) > 4 * old["absolute"].mae
        moved = {loss: abs(fit.slope - old[loss].slope) for loss, fit in points.best.items()}
        assert moved["squared"] > 2 * moved["absolute"]
        visitor.do("undo")
    assert len(spots) == 8


def test_a_line_that_could_not_be_read_back_is_not_kept():
    visitor = Visitor().do("open", value="penguins")
    kept = visitor.kept
    assert "out of range" in visitor.do("set-line", part="slope", value=1e100).notice
    assert visitor.kept == kept


@pytest.mark.parametrize(("intercept", "outside"), [("9.8", False), ("10.2", True), ("-1", True)])
def test_the_line_is_called_outside_only_when_none_of_it_shows(intercept, outside):
    visitor = Visitor().do("set-line", part="slope", value="0.01")
    visitor.do("set-line", part="intercept", value=intercept)
    assert ("outside the plot" in visitor.text("#status")) == outside


def test_a_point_that_has_no_id_yet_is_named_by_its_position():
    visitor = Visitor().do("clear").do("add-row", x="1", y="1").do("add-at", x=2, y=2)
    visitor.do("add-at", x=3, y=3).do("place", id=[2, 2], x=5, y=6).do("remove", id=[3, 3])
    assert visitor.scene.data.edits == {-1: (1, 1), -2: (5, 6)}
    assert "no longer there" in visitor.do("place", id=[2, 2], x=0, y=0).notice
