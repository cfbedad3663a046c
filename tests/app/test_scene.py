import json
import random
import re

import numpy as np
import pytest
from pytest import approx

from fitline_app.datasets import CATALOGUE
from fitline_app.scene.history import MAX_UNDO
from fitline_app.scene.points import built_in, line_of
from fitline_app.scene.scene import MAX_EDITS, PAGES, Data
from fitline_app.scene.sliders import travels
from fitline_app.visit.visit import FAILED
from tests import oracle
from tests.app.driver import Visitor
from tests.reference import FOLDER, needs_reference

NONSENSE = re.compile(r"NaN|\bnan\b|\binf\b|\de[-+]\d|\+ [-−]|None")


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
    assert len(visitor.kept) == MAX_UNDO + 2
    for n in range(1, MAX_EDITS + 1):
        visitor.do("place", id=-n, x=n / 7, y=n / 3)
    assert "At most 2,000" in visitor.do("place", id=-9999, x=1, y=1).notice
    assert len(json.dumps(visitor.kept)) < 600_000


def test_moving_one_point_of_many_sends_one_point():
    visitor = Visitor().do("open", value="king-county")
    assert visitor.do("place", id=5, x=1, y=2).view["s:points"] == {"put": [[5, 1, 2]], "drop": []}
    assert visitor.do("remove", id=5).view["s:points"] == {"put": [], "drop": [5]}
    visitor.set(best=True).do("place", id=6, x=1, y=2, held=True)
    before = len(visitor.sent)
    visitor.do("place", id=6, x=9000, y=5e6, held=True)
    assert len(visitor.sent) - before < 1200


@pytest.mark.parametrize("name", CATALOGUE)
def test_sliders_reach_both_best_lines(name):
    visitor = Visitor().do("open", value=name)
    assert "found" not in visitor.text("#verdict")
    for loss, fit in visitor.now.points.best.items():
        visitor.set(loss=loss)
        middle = visitor.now.points.x.mean()
        for n, part in enumerate(("slope", "intercept")):
            travel = travels(visitor.now)[n]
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


AWKWARD = {
    "one": ([1], [2]),
    "stacked": ([3, 3, 3, 3, 3], [1, 2, 3, 4, 5]),
    "same": ([3] * 6, [4] * 6),
    "flat": (range(8), [0.1] * 8),
    "zeros": (range(8), [0] * 8),
    "perfect": (np.arange(9) / 10, np.arange(9) * 0.3),
    "two x": ([0, 0, 0, 1, 1, 1], [1, 2, 3, 2, 3, 5]),
    "seconds": (1.7e9 + np.arange(9), [1, 3, 2, 5, 4, 7, 9, 8, 9]),
    "tiny": (np.arange(1, 9) * 1e-19, np.array([1, 3, 2, 5, 4, 7, 9, 8]) * 1e-34),
    "huge": (np.arange(1, 9) * 1e30, np.array([1, 3, 2, 5, 4, 7, 9, 8]) * 1e40),
    "far": ([1, 2, 3, 4, 5, 6, 1e9], [1, 3, 2, 5, 4, 7, 2]),
}


def any_action(draw, frame):
    x, y = frame.point(draw.random(), draw.random())
    settings = [
        *(
            (name, draw.random() < 0.7)
            for name in (
                "best",
                "anchors",
                "snap",
                "table",
                "residuals",
                "without",
                "predict",
                "working",
                "standardise",
            )
        ),
        ("loss", draw.choice(["squared", "absolute"])),
        ("misses_of", draw.choice(["yours", "best"])),
        ("topic", draw.choice(["degree", "variance", "junk"])),
        ("truth", draw.choice(["wave", "yours"])),
        ("degree", draw.randrange(13)),
        ("sample", draw.randrange(5, 40)),
        ("noise", draw.choice([0, 1])),
    ]
    return draw.choice(
        [
            *({"do": "set", "field": field, "value": value} for field, value in settings),
            *(
                {"do": do}
                for do in (
                    "add-outlier",
                    "add",
                    "remove",
                    "undo",
                    "undo",
                    "redo",
                    "reset",
                    "show-all",
                    "take-step",
                    "play",
                    "advance",
                    "reseed",
                    "share",
                    "export",
                )
            ),
            {
                "do": "place",
                "id": draw.randrange(-2, 5),
                "x": x,
                "y": y,
                "held": draw.random() < 0.5,
            },
            {"do": "select-next", "by": 1},
            {"do": "nudge", "across": 1, "up": -1},
            {"do": "zoom", "by": draw.choice([0.5, 2])},
            {"do": "predict-at", "value": x + 3 * frame.width},
            {"do": "aim", "through": [[x, y], frame.point(draw.random(), draw.random())]},
            {
                "do": "set-line",
                "part": draw.choice(["slope", "intercept"]),
                "value": draw.choice(["0", "1e30", "-3"]),
            },
            {"do": "seek", "value": draw.choice([3, 200])},
            {"do": "set-rate", "value": draw.choice([-30, 0, 30])},
            {
                "do": "preset",
                "field": "",
                "value": draw.choice(["crawl", "converge", "zigzag", "diverge"]),
            },
            {"do": "tick", "column": 0, "value": draw.random() < 0.7},
            {"do": "clear"},
        ]
    )


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("name", AWKWARD)
def test_no_action_on_awkward_points_fails_or_writes_nonsense(name, page):
    draw, visitor = random.Random(name + page), Visitor(page).load_points(*AWKWARD[name])
    source = visitor.now.source
    for n in range(75):
        visitor.visit.context.tables[source.name] = source
        action = {"do": "reset"} if n % 25 == 24 else any_action(draw, visitor.scene.shown)
        assert visitor.do(**action).notice != FAILED, action
        for key, text in visitor.view.items():
            assert not (key[0] in "th" and "qr" not in key and NONSENSE.search(text)), (key, text)
    assert Visitor(page, visitor.kept).notice == ""


@pytest.mark.parametrize("name", ["starter", "king-county"])
def test_a_move_undone_in_the_same_batch_is_put_back_in_the_browser(name):
    visitor = Visitor().do("open", value=name)
    visitor.take(visitor.act(do="place", id=0, x=1, y=2), visitor.act(do="undo"))
    assert {"s:points", "m:your-line"} <= set(visitor.answer["view"])


def test_a_line_that_could_not_be_read_back_is_not_kept():
    visitor = Visitor().do("open", value="penguins")
    kept = visitor.kept
    assert "out of range" in visitor.do("set-line", part="slope", value=1e100).notice
    assert visitor.kept == kept


def test_a_long_queue_is_worked_off_in_turns():
    visitor = Visitor().do("open", value="king-county")
    visitor.take(*(visitor.act(do="export") for _ in range(500)))
    assert visitor.visit.has_more
    assert visitor.answer["n"] == 501 - visitor.visit.backlog < 100


@pytest.mark.parametrize(("intercept", "outside"), [("9.8", False), ("10.2", True), ("-1", True)])
def test_the_line_is_called_outside_only_when_none_of_it_shows(intercept, outside):
    visitor = Visitor().do("set-line", part="slope", value="0.01")
    visitor.do("set-line", part="intercept", value=intercept)
    assert ("outside the plot" in visitor.text("#status")) == outside
