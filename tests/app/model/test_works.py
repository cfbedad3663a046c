import json
import random

import msgspec
import pytest

from fitline_app.model.history import MAX_RECENT
from tests.app import actions
from tests.app.driver import Visitor


def works_of(visitor):
    return {id_: json.loads(visitor.kept[f"work-{id_}"]) for id_ in visitor.kept["works"].split()}


@pytest.mark.parametrize("seed", range(4))
def test_an_action_changes_no_work_but_the_one_that_it_ends_on(seed):
    draw, visitor = random.Random(seed), Visitor()
    for _ in range(200):
        before = works_of(visitor)
        turning = [{"do": "resume", "id": draw.choice(list(before))}, {"do": "scatter"}]
        choices = actions.on_own_points(draw, visitor.scene.shown)[::3]
        visitor.do(**draw.choice([*choices, *actions.changing_data(draw), *turning * 2]))
        *others, _ = after = works_of(visitor)
        assert {id_: after[id_] for id_ in others} == {id_: before[id_] for id_ in others}
    assert len(after) > 5


def test_a_changed_work_outstays_any_number_that_were_only_looked_at():
    visitor = Visitor().do("add-outlier")
    (mine,) = works_of(visitor)
    for _ in range(MAX_RECENT + 5):
        visitor.do("scatter")
    assert len(works_of(visitor)) == MAX_RECENT
    assert len(visitor.do("resume", id=mine).now.points) == 13


def test_looking_is_not_changing():
    visitor = Visitor().set(best=True).do("zoom", by=2).do("select-next", by=1).do("share")
    assert [each["work"].get("revision") for each in works_of(visitor).values()] == [None]


def test_leaving_a_lesson_that_a_link_opened_keeps_its_points():
    visitor = Visitor().do("add-outlier").as_lesson("lock_points").do("leave-lesson")
    assert (visitor.scene.lesson, len(visitor.now.points)) == (None, 13)


def test_undo_and_redo_go_on_within_a_work_that_is_returned_to():
    visitor = Visitor().do("open", value="salary").do("add").do("add").do("undo")
    starter, salary = works_of(visitor)
    for id_ in (starter, salary) * 2:
        visitor.do("resume", id=id_)
    counts = [len(visitor.do(step).now.points) for step in ("redo", "undo", "undo")]
    assert (counts, visitor.do("undo").now.source.name) == ([12, 11, 10], "starter")


@pytest.mark.parametrize("wipe", ["reset", "clear"])
def test_a_wipe_leaves_behind_what_took_some_making(wipe):
    assert len(works_of(Visitor().do("add").do(wipe))) == 1
    visitor = Visitor().do("add").do("add").do("add").do(wipe)
    assert [w["work"]["size"] for w in works_of(visitor).values()][:-1] == ["15 points"]
    assert len(visitor.do("undo").now.points) == 15
    (stored,) = works_of(Visitor().do("add")).values()
    reopened = Visitor().do("resume", id="old", text=json.dumps(stored)).do(wipe)
    assert works_of(reopened)["old"]["work"]["size"] == "13 points"


def test_an_edit_never_lands_on_other_points_than_were_on_screen():
    visitor = Visitor()
    (starter,) = works_of(visitor)
    edit = msgspec.structs.replace(visitor.act(do="remove", id=0), on=starter)
    assert "was not made" in visitor.do("open", value="salary").take(edit).notice
    assert len(visitor.now.points) == 10


def test_a_point_added_before_clear_is_answered_is_kept():
    visitor = Visitor().do("add").do("add").do("add")
    (before,) = works_of(visitor)
    edit = msgspec.structs.replace(visitor.act(do="add-at", x=1, y=1), on=before)
    assert len(visitor.do("clear").take(edit).now.points) == 1
