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
from .rooms import room as rooms
from .rooms.room import MAX_ROUNDS
from .rooms.snapshot import pack_round
from .teacher import PAGE, OwnRoom, Teacher, key_of

_encode = msgspec.json.encode
_Switch = Literal["locked", "hide_fan", "hide_names", "door_closed", "revealed"]


@action()
def start_class(workspace: Workspace) -> None:
    """The class's own page makes the room, so that a store that is down holds up no other page."""
    if isinstance(workspace, Teacher):
        if workspace.watch is None:
            workspace.start_class()
        return
    if not key_of(workspace.tab, workspace.notes):
        pack_round(workspace.now)  # refuses points that a class cannot use
        workspace.notes["note-start-class"] = "yes"
    workspace.tab.effect("go", to=way_to(PAGE))


def change_room(own: OwnRoom, fields: dict[str, bytes] | None = None, **changes: object) -> None:
    room = replace(own.snapshot.room, version=rooms.VERSION, **changes)
    own.store.put(own.code, {"room": _encode(room), **(fields or {})})


@action()
def set_room(own: OwnRoom, field: _Switch, value: bool) -> None:
    change_room(own, None, **{field: value})


def _is_over(own: OwnRoom, ending: int | None) -> bool:
    """Whether it was ended already, by a first click or by one whose answer was lost."""
    return str(ending or own.teacher.notes.get("note-round")) != str(own.snapshot.room.round)


def _next_round(own: OwnRoom, pool: tuple[str, str] | None = None, **fields: bytes) -> None:
    old = own.snapshot.room
    if old.round >= MAX_ROUNDS:
        raise Refusal(f"A class has at most {MAX_ROUNDS} rounds. Start a new one.")
    fields["results"] = _encode(own.snapshot.results())
    change_room(own, fields, round=old.round + 1, pool=pool, locked=False, revealed=False)


@action()
def next_round(
    own: OwnRoom, points: Literal["outlier", "random", "mine"], ending: int | None = None
) -> None:
    if _is_over(own, ending):
        return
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
def start_pool(own: OwnRoom, x: Typed, y: Typed, ending: int | None = None) -> None:
    if not _is_over(own, ending):
        _next_round(own, (rooms.tidy_name(x, 40), rooms.tidy_name(y, 40)))
    own.teacher.tab.effect("dialog", id=None)


@action()
def use_pool(own: OwnRoom) -> None:
    source = own.snapshot.pooled()
    scene = framing.opening(source, after=own.teacher.now.scene)
    own.teacher.open(replace(scene, page=FIRST_PAGE, lesson=None), source, is_made=True)


@action()
def end_class(own: OwnRoom) -> None:
    own.store.delete(own.code)
    own.teacher.leave("The class has ended, and its entries are deleted.")
    own.teacher.tab.effect("dialog", id=None)
