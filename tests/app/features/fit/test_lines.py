"""The legend, the line in focus, and holding a coefficient."""

import random

import numpy as np
import pytest
from pytest import approx

from fitline_app.model.scene import TABS
from fitline_app.ui.marks.lines import LOOKS
from tests import oracle
from tests.app import actions
from tests.app.driver import Visitor, parse

MODELS = {"yours": "your-line", "squared": "best-squared", "absolute": "best-absolute"}


def drawn(visitor):
    return [
        name for name, model in MODELS.items() if visitor.view.get(f"m:{model}", {}).get("visible")
    ]


def line(visitor, name):
    model = visitor.view[f"m:{MODELS[name]}"]
    return model["gradient"], model["y_intercept"]


@pytest.mark.parametrize("page", ["fit", "descent"])
def test_misses_and_score_are_always_those_of_a_line_that_is_drawn(page):
    draw, visitor, seen = random.Random(1), Visitor(page), set()
    for _ in range(250):
        about_lines = [
            *actions.regression(draw, 5, 5)[:4],
            {"do": "set", "field": draw.choice(["best", *TABS]), "value": draw.random() < 0.5},
            {"do": "set", "field": "misses_of", "value": "best"},
            {"do": "set", "field": "loss", "value": draw.choice(["squared", "absolute"])},
            {"do": "set-line", "part": "slope", "value": draw.random()},
            {"do": "show-line", "name": draw.choice(list(MODELS)), "value": False},
        ]
        view, now = visitor.do(**draw.choice(about_lines)).view, visitor.now
        seen.add(now.focus)
        if not drawn(visitor):
            assert ("s:misses" in view, visitor.text("#mse")) == (False, "–")
            continue
        assert now.focus in drawn(visitor)
        assert view["s:misses"]["line"] == MODELS[now.focus]
        assert view["m:squares-glyph"]["fill_color"] == LOOKS[now.focus].colour
        mse, _ = oracle.mean_errors(now.points.x, now.points.y, line(visitor, now.focus))
        assert parse(visitor.text("#mse")) == approx(mse, rel=1e-3)
    assert seen == ({None, *MODELS} if page == "fit" else {"yours"})


def test_own_data_open_as_a_plain_scatter_with_each_line_one_click_away():
    visitor = Visitor().do("add-outlier").load_points([1, 2, 3, 5], [2, 3, 7, 8])
    assert drawn(visitor) == []
    assert all(visitor.view[f"e:#{name}-row"] == {"hidden": False} for name in MODELS)
    assert drawn(visitor.do("show-line", name="squared", value=True)) == ["squared"]
    assert drawn(Visitor().follow(visitor.share())) == ["squared"]
    assert drawn(visitor.do("set-line", part="slope", value="1")) == ["yours", "squared"]
    assert "yours" in drawn(visitor.set(best=False).do("open", value="salary"))


def test_the_first_screen_does_not_offer_the_answers_in_its_legend():
    view = Visitor().view
    assert [key for key in view if "squared-row" in key or "squared-equation" in key] == []


@pytest.mark.parametrize("count", [50, 342, 21_613])
def test_few_enough_squares_are_drawn_to_read(count):
    x = np.random.default_rng(0).uniform(0, 10, count)
    visitor = Visitor().load_points(x, np.sin(x)).set(best=True)
    chosen = np.sort(x[visitor.view["s:misses"]["whole"]])
    assert 10 <= len(chosen) <= 14
    assert np.ptp(chosen) > 9
    assert x[np.abs(visitor.now.score.residuals).argmax()] in chosen
    assert f"{len(chosen)} of {count:,}" in visitor.text("#status")
    assert visitor.do("look", at=[50, 60, 0, 1]).view["s:misses"]["whole"] == []


def test_one_tab_is_open_at_a_time():
    visitor = Visitor().set(table=True, summary=True)
    assert [tab for tab in TABS if getattr(visitor.scene, tab)] == ["summary"]
    assert "e:#drawer" not in visitor.do("set-drawer", open=False).view


def test_through_the_origin():
    visitor = Visitor().do("hold-at-zero", part="intercept").set(best=True)
    x, y = visitor.now.points.x, visitor.now.points.y
    assert line(visitor, "squared") == approx((x @ y / (x @ x), 0))
    assert line(visitor, "absolute") == approx(
        (min(y / x, key=lambda m: np.abs(y - m * x).sum()), 0)
    )
    assert visitor.do("aim", line=[1, 4]).scene.line.intercept == 0
    visitor.do("set-line", part="slope", value=repr(float(x @ y / (x @ x))))
    assert visitor.text("#verdict") == "You found it: no line with this intercept does better!"
    times = parse(visitor.do("set-line", part="slope", value=0.5).text("#verdict").split()[0])
    errors = (oracle.mean_errors(x, y, line(visitor, name))[0] for name in ("yours", "squared"))
    assert times == approx(next(errors) / next(errors), rel=5e-3)


def test_a_hold_follows_its_slider_and_travels_but_binds_no_other_page():
    visitor = Visitor().set(best=True).do("hold", field="hold-slope", value=True)
    x, y = visitor.now.points.x, visitor.now.points.y
    visitor.do("set-line", part="slope", value=0.25)
    expected = approx((0.25, np.mean(y - 0.25 * x)))
    assert line(visitor, "squared") == expected
    assert line(Visitor().follow(visitor.share()), "squared") == expected
    assert line(Visitor("descent", visitor.kept), "squared") == approx(oracle.least_squares(x, y))
    assert line(visitor.do("undo").do("undo"), "squared") == approx(oracle.least_squares(x, y))


@pytest.mark.parametrize(
    "text",
    [
        "20\n21\n22\n29\n33",
        "Mark\n20\n21\n22\n29\n33\n",
        "20, 21, 22, 29, 33",
        "A,20\nB,21\nC,22\nD,29\nE,33",
    ],
)
def test_one_column_gives_the_mean_and_the_median(text):
    visitor = Visitor().load(text).set(best=True)
    assert (line(visitor, "squared"), line(visitor, "absolute")) == ((0, 25), (0, 22))
    assert "the mean, 25," in visitor.text("#status")
    assert "the median, 22," in visitor.text("#status")
    assert "R²" not in visitor.text("#status")
    assert line(visitor.paste_rows("37\n48"), "squared") == (0, 30)


def test_a_flat_line_shows_where_r_squared_comes_from():
    visitor = Visitor().load_points([1, 2, 3, 4, 5], [20, 21, 22, 29, 33]).set(best=True)
    said = visitor.do("hold-at-zero", part="slope").text("#status")
    assert all(part in said for part in ("130 (SST)", "14.4 (SSE)", "R² = 0.889"))


def test_a_locked_lesson_still_allows_holds_and_logs():
    student = Visitor().as_lesson("lock_points").do("hold-at-zero", part="intercept")
    assert not student.notice + student.do("transform", along="y", value="log").notice
    assert "locked" in student.do("type-cell", id=0, axis="y", value="3").notice


def test_a_lesson_about_the_best_lines_keeps_yours_off_from_set_to_set():
    visitor = Visitor().do("open-lesson", number=2).do("open", value="anscombe-2")
    assert drawn(visitor) == ["squared", "absolute"]
    assert "yours" in drawn(Visitor().do("add-outlier").do("reset"))


def test_your_line_stands_in_for_best_lines_that_a_lesson_hides():
    student = Visitor().do("add-outlier").as_lesson("hide_answer")
    assert drawn(student) == ["yours"]
    assert drawn(student.do("show-line", name="yours", value=False)) == []
