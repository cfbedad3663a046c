"""A view is a complete function of the scene, and each of its keys has a target."""

import json
import random
import re

import numpy as np
import pytest

from fitline_app.features.classroom.rooms.hub import Hub
from fitline_app.hosts.server.sqlite_store import SqliteStore
from fitline_app.model.cache import Cache
from fitline_app.ui import View
from fitline_app.visit import registry
from fitline_app.visit.messages import decode_action
from fitline_app.visit.visit import FAILED
from tests.app import actions
from tests.app.driver import PAGES, Visitor
from tests.app.targets import from_controls, without_target

NONSENSE = re.compile(r"NaN|\bnan\b|\binf\b|\de[-+]\d|\+ [-−]|None")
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


def assert_same_as_fresh(visitor, fresh):
    assert without_target(visitor.visit.page.name, visitor.view) == []
    best = visitor.now.points.best
    # Of lines that tie, the one already drawn stays, which is the one thing that has a past.
    if visitor.visit.session.held or not all(fit.unique for fit in best.values()):
        return False
    assert visitor.view == fresh().view
    return True


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("page", PAGES)
def test_the_same_scene_gives_the_same_view_however_it_was_reached(page, seed):
    random.seed(seed)
    draw, visitor, compared = random.Random(f"{page}{seed}"), Visitor(page), 0
    for _ in range(300):
        choices = actions.on_own_points(draw, visitor.scene.shown) + actions.changing_data(draw)
        action = draw.choice([*choices, *from_controls(page, draw)])
        assert visitor.do(**action).notice != FAILED, action
        assert without_target(page, visitor.view) == [], action
        if action["do"] == "draft" and draw.random() < 0.5:
            visitor.follow(visitor.share())
        # A dialog and a run that is playing belong to the visit, and are not kept.
        if not visitor.visit.session.held:
            visitor.do("close-dialog", id="share").do("close-dialog", id="columns")
        if "t:#play" in visitor.view:
            visitor.do("play")
        if page == "descent" or not visitor.scene.origin:
            compared += assert_same_as_fresh(visitor, lambda: Visitor(page, visitor.kept))
    assert compared > 100


@pytest.mark.parametrize("seed", range(3))
def test_the_same_room_gives_the_same_views(seed, tmp_path):
    random.seed(seed)
    draw, hub = random.Random(seed), Hub(SqliteStore(tmp_path / "rooms.sqlite", 600))
    teacher = Visitor("class", Visitor().do("start-class").kept, hub)
    code, compared = teacher.kept["note-class"].split()[0], 0
    students = [Visitor("student", hub=hub, join=code) for _ in range(3)]
    for _ in range(120):
        student = draw.choice(students)
        if draw.random() < 0.3:
            teacher.do(**draw.choice(actions.teaching(draw)))
        else:
            measure = {"do": "measure", "x": str(draw.random()), "y": str(draw.random())}
            student.do(
                **draw.choice([*actions.looking_or_guessing(draw, student.scene.shown), measure])
            )
        assert FAILED not in (teacher.notice, student.notice)
        hub.beat()
        compared += assert_same_as_fresh(
            teacher.take(), lambda: Visitor("class", teacher.kept, hub)
        )
        assert without_target("student", student.take().view) == []
        # A student's zoom and selection are not kept.
        if not student.visit.session.held:
            student.do("select").do("show-all" if student.scene.zoom else "select")
        if student.scene.frame == student.visit.session._shown.round.scene.frame:
            compared += assert_same_as_fresh(
                student, lambda s=student: Visitor("student", s.kept, hub, code)
            )
    assert compared > 150
    assert without_target("class", teacher.do("end-class").view) == []
    hub.beat()
    assert without_target("student", student.take().view) == []


@pytest.mark.parametrize("page", registry.PAGES)
def test_each_control_sends_an_action_that_exists(page):
    sent = list(from_controls(page, random.Random(0)))
    assert len([decode_action(json.dumps(action)) for action in sent]) > 5


def test_the_cache_refuses_a_closure():
    with pytest.raises(TypeError, match="closure"):
        View(Cache()).part(lambda view: None)


def test_a_wrong_name_is_noticed():
    wrong = {"t:#slope-value": "", "m:plot-z": {}, "d:points": {"x": []}, "c:degree": 1, "s:x": 1}
    assert without_target("fit", wrong | {"t:#status": ""}) == list(wrong)


def test_moving_one_point_of_many_sends_one_point():
    visitor = Visitor().do("open", value="king-county")
    assert visitor.do("place", id=5, x=1, y=2).view["s:points"] == {"put": [[5, 1, 2]], "drop": []}
    assert visitor.do("remove", id=5).view["s:points"] == {"put": [], "drop": [5]}
    visitor.set(best=True).do("place", id=6, x=1, y=2, held=True)
    before = len(visitor.sent)
    visitor.do("place", id=6, x=9000, y=5e6, held=True)
    assert len(visitor.sent) - before < 1200


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("name", AWKWARD)
def test_no_action_on_awkward_points_fails_or_writes_nonsense(name, page):
    draw, visitor = random.Random(name + page), Visitor(page).load_points(*AWKWARD[name])
    source = visitor.now.source
    for n in range(75):
        visitor.visit.tab.tables[source.name] = source
        action = (
            {"do": "reset"}
            if n % 25 == 24
            else draw.choice(actions.on_own_points(draw, visitor.scene.shown))
        )
        assert visitor.do(**action).notice != FAILED, action
        for key, text in visitor.view.items():
            assert not (key[0] in "th" and "qr" not in key and NONSENSE.search(text)), (key, text)
    assert Visitor(page, visitor.kept).notice == ""
