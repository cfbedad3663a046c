"""What a teacher can do to a room."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from fitline_app.model import FIRST_PAGE, LiveScene, Typed, action, built_in, framing
from fitline_app.model.addresses import way_to
from fitline_app.model.edits.data import scatter
from fitline_app.model.edits.points import add_outlier
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from . import projector
from .rooms import room as rooms
from .rooms.room import MAX_ROUNDS, Result
from .rooms.snapshot import pack_round
from .teacher import PAGE, OwnRoom, Teacher

_encode = msgspec.json.encode
_Switch = Literal["locked", "hide_fan", "hide_names", "door_closed", "revealed"]


@action()
def start_class(workspace: Workspace) -> None:
    """The class's own page makes the room, so that a store that is down holds up no other page."""
    if isinstance(workspace, Teacher):
        if workspace.watch is None:
            workspace.start_class()
        return
    if "note-class" not in workspace.notes:
        pack_round(workspace.now)  # refuses points that a class cannot use
        workspace.notes["note-start-class"] = "yes"
    workspace.tab.effect("go", to=way_to(PAGE))


@action()
def set_room(own: OwnRoom, field: _Switch, value: bool) -> None:
    own.store.put(own.code, {"room": _encode(replace(own.snapshot.room, **{field: value}))})


def _all_results(own: OwnRoom) -> list[Result]:
    earlier = own.store.get(own.code, "results") or b"[]"
    return msgspec.json.decode(earlier, type=list[Result]) + own.snapshot.results()


def _next_round(own: OwnRoom, pool: tuple[str, str] | None = None, **fields: bytes) -> None:
    old = own.snapshot.room
    if own.teacher.notes.get("note-round") != str(old.round):
        return  # done already, and asked again only because the answer was lost
    if old.round >= MAX_ROUNDS:
        raise Refusal(f"A class has at most {MAX_ROUNDS} rounds. Start a new one.")
    room = replace(old, round=old.round + 1, pool=pool, locked=False, revealed=False)
    results = _encode(_all_results(own))
    own.store.put(own.code, {"room": _encode(room), "results": results, **fields})


@action()
def next_round(own: OwnRoom, points: Literal["outlier", "random", "mine"]) -> None:
    now, round_ = own.teacher.now, own.snapshot.round
    last = LiveScene(replace(round_.scene, loss=now.scene.loss), round_.source, round_.points)
    if points == "random":
        scene = scatter(last)
        now = LiveScene.of(scene, built_in(scene.data.source))
    elif points == "outlier":
        if own.snapshot.room.pool:
            source = own.snapshot.pooled()
            last = LiveScene.of(framing.opening(source, after=last.scene), source)
        now = LiveScene.of(add_outlier(last), last.source)
    _next_round(own, points=pack_round(now))


@action()
def start_pool(own: OwnRoom, x: Typed, y: Typed) -> None:
    _next_round(own, (rooms.tidy_name(x, 40), rooms.tidy_name(y, 40)))
    own.teacher.tab.effect("dialog", id=None)


@action()
def use_pool(own: OwnRoom) -> None:
    source = own.snapshot.pooled()
    scene = framing.opening(source, after=own.teacher.now.scene)
    own.teacher.open(replace(scene, page=FIRST_PAGE, lesson=None), source, is_made=True)


@action()
def strike(own: OwnRoom, member: Typed) -> None:
    """Remove a student's entry. They may enter another."""
    if entry := own.snapshot.members.get(member):
        struck = replace(entry, serial=entry.serial + 1, line=None, measurement=None)
        own.store.update(own.code, {member: _encode(struck)})


@action()
def expel(own: OwnRoom, member: Typed) -> None:
    own.store.remove(own.code, member)


@action()
def download_results(own: OwnRoom) -> None:
    data = projector.results_csv(_all_results(own))
    own.teacher.tab.effect("download", name="class-results.csv", data=data)


@action()
def end_class(own: OwnRoom) -> None:
    own.store.delete(own.code)
    own.teacher.leave("The class has ended, and its entries are deleted.")
    own.teacher.tab.effect("dialog", id=None)
