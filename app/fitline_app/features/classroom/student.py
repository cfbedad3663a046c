"""A student's session: the room's points, and their own entry."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from fitline_app.model import AnyAction, LiveScene, Typed, action, built_in, framing, typed
from fitline_app.model.edits.line import aim, set_line
from fitline_app.model.edits.looking import look, pan, show_all, zoom
from fitline_app.model.edits.points import select, select_next
from fitline_app.model.scene import checked
from fitline_app.refusal import Refusal
from fitline_app.session import Feature, NotYet, Page, Session, Tab
from fitline_app.ui import View
from . import seat as seats
from . import student_view
from .entrance import Entrance
from .rooms import room as rooms
from .rooms.room import Member
from .rooms.snapshot import Snapshot
from .seat import Seat

_ROUND_OVER = "That round is over."
_GUESSING = (set_line, aim)
_LOOKING = (look, zoom, pan, show_all, select, select_next)


class Student(Session):
    def __init__(self, tab: Tab, page: Page, kept: dict[str, str], _: Sequence[Feature]) -> None:
        self.tab, source = tab, built_in("starter")
        self.now = LiveScene.of(framing.opening(source), source)  # until there is a round
        self.seat, self._entrance = seats.seat_of(tab, kept), Entrance(tab)
        self._outside = ""
        self._shown: Snapshot | None = None
        self._seen_round = kept.get("round", "")
        self._drag_is_stale = False
        self._catch_up()
        if not tab.join:
            tab.effect("focus", on="[name=join]")

    @property
    def room(self) -> Snapshot | None:
        return self._entrance.watch.snapshot if self._entrance.watch else None

    def _catch_up(self) -> Snapshot | None:
        """Bring the page up to the room's present. None while the student is not in it."""
        try:
            snapshot = self._entrance.enter(self.seat)
        except Refusal as refusal:
            self._outside, self._shown, self.held = str(refusal), None, None
            return None
        room, round_, stored = snapshot.room, snapshot.round, snapshot.members[self.seat.id]
        closed, mine = room.locked or room.revealed, self.seat.me
        is_behind = not mine or stored.serial >= mine.serial or (closed and self._shown is None)
        self.seat = Seat(self.seat.secret, stored if is_behind else mine, may_return=True)
        seats.remember(self.tab, self.seat)
        if stored.away or not (is_behind or self._shown):
            # They are back, or the tab knows of a change that the store missed.
            name = self.me.name if self.me.name.isprintable() else stored.name
            self._submit(name=name, joined=stored.joined, away=False)
        same_round = self._shown is not None and self._shown.room.round == room.round
        self._drag_is_stale |= bool(self.held) and not same_round
        scene = self.now.scene if same_round else round_.scene
        if self.me.round == room.round and self.me.line and not self.held:
            scene = replace(scene, line=self.me.line)
        points = round_.points if room.revealed else round_.unsolved
        if points is not self.now.points or closed:
            self.held = None
        self.now = LiveScene(
            replace(scene, best=room.revealed), round_.source, points, self.now.cache
        )
        self._shown = snapshot
        return snapshot

    @property
    def may_wait(self) -> bool:
        return self._shown is None

    @property
    def _trouble(self) -> str:
        return self._entrance.watch.trouble if self._entrance.watch else ""

    @property
    def me(self) -> Member:
        assert self.seat.me
        return self.seat.me

    def _submit(self, **changes: object) -> None:
        assert self._entrance.watch
        self.seat = replace(self.seat, me=checked(self.me, serial=self.me.serial + 1, **changes))
        self._entrance.watch.submit(self.seat.id, self.me, self.tab.wake)

    def open_round(self, pooled: bool, number: int | None = None) -> Snapshot:
        """Refuses unless the round that the student has seen is taking entries."""
        snapshot = self.room
        if not (snapshot and self._shown and self.seat.id in snapshot.members):
            raise Refusal("You are not in a class.")
        room = snapshot.room
        if str(room.round) != str(number or self._seen_round) or pooled != bool(room.pool):
            raise Refusal(_ROUND_OVER)
        if room.revealed:
            raise Refusal("The best lines have been revealed, so guessing is over.")
        if room.locked:
            raise Refusal("Your teacher has locked the entries.")
        return snapshot

    def enter(self, snapshot: Snapshot, **entry: object) -> None:
        blank = {"line": None, "measurement": None, "ruling": ""}
        self._submit(round=snapshot.room.round, **blank | entry)

    def rename(self, name: str) -> None:
        if self._shown:
            self._submit(name=rooms.tidy_name(name))

    def change_to(self, seat: Seat) -> None:
        self.close()
        seats.remember(self.tab, seat, as_present=True)
        self.seat, self._shown = seat, None
        self._catch_up()

    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        if not (self._shown or self._catch_up()) and self._trouble:
            raise NotYet
        if self._drag_is_stale:
            self._drag_is_stale = held
            raise Refusal(_ROUND_OVER)
        if action.subject is Student:
            action(self, *fields)
        elif action in _GUESSING + _LOOKING and self._shown:
            scene = action(self.now, *fields)
            if action in _GUESSING:
                self.enter(self.open_round(pooled=False), line=scene.line)
            after = self.now.with_scene(scene)
            if held:
                after.before, self.held = self.now, after
            else:
                self.now, self.held = after, None

    def draw(self, view: View) -> None:
        snapshot = self._shown
        # In mid-drag the room is looked at again only if the teacher has changed it.
        if not (self.held and snapshot and self.room and snapshot.room == self.room.room):
            snapshot = self._catch_up()
        members = self.room.members if self.room else {}
        ids = seats.on_this_device(self.tab)
        others = {id_: members[id_].name for id_ in ids if id_ in members and id_ != self.seat.id}
        view.part(student_view.draw_others, self.seat.id, others)
        if snapshot is None:
            view.element("body", data_topic="outside")
            view.text("#outside", self._outside)
            return
        self._seen_round = str(snapshot.room.round)
        student_view.draw(view, self.held or self.now, snapshot, self.seat.id, self.me)
        view.text("#trouble", self._trouble)

    def kept(self) -> dict[str, str]:
        return {"seat": msgspec.json.encode(self.seat).decode(), "round": self._seen_round}

    def close(self) -> None:
        watch = self._entrance.watch
        if watch and (stored := self._shown and self.room and self.room.members.get(self.seat.id)):
            # Another tab of theirs, if there is one, hears of this and takes it back.
            newest = stored if stored.serial >= self.me.serial else self.me
            watch.submit(self.seat.id, replace(newest, away=True), self.tab.wake)
        self._entrance.leave()


@action()
def rename(student: Student, value: Typed) -> None:
    student.rename(value)


@action()
def measure(
    student: Student, x: Typed, y: Typed, round: int | None = None, member: Typed = ""
) -> None:
    if member not in ("", student.seat.id):
        raise Refusal("Those numbers were typed for someone else, so they were not sent.")
    snapshot = student.open_round(pooled=True, number=round)
    assert snapshot.room.pool
    student.enter(snapshot, measurement=tuple(map(typed.measurement, (x, y), snapshot.room.pool)))


@action()
def join_as_new(student: Student, leaving: Typed) -> None:
    """On a shared device. `leaving` names the present student, so that this happens once."""
    snapshot = student.room
    if leaving != student.seat.id or not (snapshot and leaving in snapshot.members):
        return
    known = seats.on_this_device(student.tab)
    if snapshot.room.door_closed or any(id_ in snapshot.room.removed for id_ in known):
        raise Refusal("Nobody new can join on this device just now. Ask your teacher.")
    if len(known) >= seats.MOST_ON_ONE_DEVICE:
        raise Refusal(f"At most {seats.MOST_ON_ONE_DEVICE} students can share one device.")
    student.change_to(seats.next_seat(student.tab))


@action()
def join_as(student: Student, member: Typed) -> None:
    if member != student.seat.id and (seat := seats.on_this_device(student.tab).get(member)):
        student.change_to(seat)
