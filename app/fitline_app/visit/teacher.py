"""The teacher's desk, and what only the teacher can do to a room."""

import hmac
from functools import partial
from typing import Literal

import msgspec
from msgspec.structs import replace

from fitline_app.readout import projector
from fitline_app.readout.view import View
from fitline_app.refusal import Refusal
from fitline_app.rooms import room as rooms
from fitline_app.rooms.hub import Watch
from fitline_app.rooms.room import MAX_ROUNDS, Result, Room
from fitline_app.rooms.snapshot import Snapshot, pack_round
from fitline_app.scene import framing
from fitline_app.scene.edits import Typed
from fitline_app.scene.edits.data import Scatter
from fitline_app.scene.edits.points import AddOutlier
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import built_in
from fitline_app.visit.desk import Command, Context, Desk

_encode = msgspec.json.encode


class TeacherDesk(Desk):
    """The note "class" holds the room's code and the teacher's secret. Only this tab has it."""

    def __init__(self, context: Context, kept: dict[str, str]) -> None:
        super().__init__(context, kept)
        self.watch: Watch | None = None
        self._why_none = "No class is running in this tab."
        if self.notes.pop("note-start-class", None):
            try:
                self.start_class()
            except Refusal as refusal:
                self._why_none = str(refusal)
        elif note := self.notes.get("note-class"):
            self._attend(note.partition(" ")[0])

    def _attend(self, code: str) -> None:
        self.close()
        self.watch = self.context.hub.watch(rooms.tidy_code(code), self.context.wake, None)

    def start_class(self) -> None:
        hub, address = self.context.hub, self.context.address
        if hub.new_rooms.is_spent(address):
            raise Refusal("Too many classes were started from your network. Try again in an hour.")
        secret = rooms.new_secret()
        fields = {
            "room": _encode(Room(rooms.VERSION, rooms.fingerprint(secret))),
            "points": pack_round(self.now),
        }
        while not hub.store.create(code := rooms.new_code(), fields):
            pass
        hub.new_rooms.use(address)
        self.notes["note-class"] = f"{code} {secret}"
        self._attend(code)

    def own_room(self, fresh: bool = True) -> tuple[Watch, Snapshot]:
        """Refuses unless this tab holds the room's secret."""
        watch = self.watch
        if watch is None:
            raise Refusal(self._why_none)
        if fresh:
            watch.refresh()
        snapshot, secret = watch.snapshot, self.notes.get("note-class", "").partition(" ")[2]
        if watch.trouble and (fresh or not snapshot):
            raise Refusal(watch.trouble)
        if not (snapshot and hmac.compare_digest(snapshot.room.teacher, rooms.fingerprint(secret))):
            self.leave("That class has ended.")
            raise Refusal(self._why_none)
        return watch, snapshot

    def leave(self, why: str) -> None:
        self.close()
        self.notes.pop("note-class", None)
        self._why_none = why

    def look(self) -> View:
        view = View()
        try:
            watch, snapshot = self.own_room(fresh=False)
        except Refusal as refusal:
            view.element("body", data_topic="outside")
            view.text("#outside", str(refusal))
            view.show("#start-again", self.watch is None)
            return view
        self.notes["note-round"] = str(snapshot.room.round)
        view.update(projector.read_out(snapshot, self.now.scene, self.memory))
        base = self.context.join_base
        invitation = partial(
            projector.invitation, watch.code, base or self.context.base, bool(base)
        )
        view.update(self.memory.recall("invitation", watch.code, invitation))
        view.text("#trouble", watch.trouble)
        return view

    @property
    def may_wait(self) -> bool:
        return True

    def close(self) -> None:
        if self.watch:
            self.watch.leave(self.context.wake)
        self.watch = None


class StartClass(Command, frozen=True):
    """The class's own page makes the room, so that a store that is down holds up no other page."""

    def run(self, desk: Desk) -> None:
        if isinstance(desk, TeacherDesk):
            if desk.watch is None:
                desk.start_class()
            return
        if "note-class" not in desk.notes:
            pack_round(desk.now)  # refuses points that a class cannot use
            desk.notes["note-start-class"] = "yes"
        desk.go("class")


class TeacherCommand(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        if not isinstance(desk, TeacherDesk):
            raise Refusal("Only the teacher can do that.")
        watch, snapshot = desk.own_room()
        self.teach(desk, watch.code, snapshot)
        watch.refresh()

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        raise NotImplementedError


class SetRoom(TeacherCommand, frozen=True):
    field: Literal["locked", "hide_fan", "hide_names", "door_closed", "revealed"]
    value: bool

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        room = replace(snapshot.room, **{self.field: self.value})
        desk.context.hub.store.put(code, {"room": _encode(room)})


def _all_results(desk: Desk, code: str, snapshot: Snapshot) -> list[Result]:
    earlier = desk.context.hub.store.get(code, "results") or b"[]"
    return msgspec.json.decode(earlier, type=list[Result]) + snapshot.results()


def _next_round(
    desk: Desk, code: str, snapshot: Snapshot, pool: tuple[str, str] | None = None, **fields: bytes
) -> None:
    old = snapshot.room
    if desk.notes.get("note-round") != str(old.round):
        return  # done already, and asked again only because the answer was lost
    if old.round >= MAX_ROUNDS:
        raise Refusal(f"A class has at most {MAX_ROUNDS} rounds. Start a new one.")
    room = replace(old, round=old.round + 1, pool=pool, locked=False, revealed=False)
    results = _encode(_all_results(desk, code, snapshot))
    desk.context.hub.store.put(code, {"room": _encode(room), "results": results, **fields})


class NextRound(TeacherCommand, frozen=True):
    points: Literal["outlier", "random", "mine"]

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        now = desk.now
        if self.points != "mine":
            round_ = snapshot.round
            scene = replace(round_.scene, loss=now.scene.loss)
            now = Moment(scene, round_.source, round_.points)
            if snapshot.room.pool and self.points == "outlier":
                source = snapshot.pooled()
                scene = framing.opening(source, after=scene)
                now = Moment.of(scene, source)
            scene = (AddOutlier() if self.points == "outlier" else Scatter()).apply(now)
            source = now.source if self.points == "outlier" else built_in(scene.data.source)
            now = Moment.of(scene, source)
        _next_round(desk, code, snapshot, points=pack_round(now))


class StartPool(TeacherCommand, frozen=True):
    x: Typed
    y: Typed

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        _next_round(
            desk, code, snapshot, (rooms.tidy_name(self.x, 40), rooms.tidy_name(self.y, 40))
        )
        desk.context.effect("dialog", id=None)


class UsePool(TeacherCommand, frozen=True):
    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        source = snapshot.pooled()
        desk.open(
            replace(framing.opening(source, after=desk.now.scene), page="fit", lesson=None), source
        )


class Strike(TeacherCommand, frozen=True):
    """Remove a student's entry. They may enter another."""

    member: Typed

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        if member := snapshot.members.get(self.member):
            struck = replace(member, serial=member.serial + 1, line=None, measurement=None)
            desk.context.hub.store.update(code, {self.member: _encode(struck)})


class Expel(TeacherCommand, frozen=True):
    member: Typed

    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        desk.context.hub.store.remove(code, self.member)


class DownloadResults(TeacherCommand, frozen=True):
    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        data = projector.results_csv(_all_results(desk, code, snapshot))
        desk.context.effect("download", name="class-results.csv", data=data)


class EndClass(TeacherCommand, frozen=True):
    def teach(self, desk: TeacherDesk, code: str, snapshot: Snapshot) -> None:
        desk.context.hub.store.delete(code)
        desk.leave("The class has ended, and its entries are deleted.")
        desk.context.effect("dialog", id=None)
