"""A student's session: the room's points, and their own entry."""

import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from fitline_app.model import AnyAction, LiveScene, Typed, action, built_in, framing, typed
from fitline_app.model.edits.line import aim, set_line
from fitline_app.model.edits.looking import look, pan, show_all, zoom
from fitline_app.model.edits.points import select, select_next
from fitline_app.model.scene import Record, checked, noted
from fitline_app.refusal import Refusal
from fitline_app.session import Feature, NotYet, Page, Session, Tab
from fitline_app.ui import View
from . import student_view
from .rooms import room as rooms
from .rooms.hub import Watch, hub_of
from .rooms.room import Member
from .rooms.snapshot import Snapshot

_ROUND_OVER = "That round is over."
_GUESSING = (set_line, aim)
_LOOKING = (look, zoom, pan, show_all, select, select_next)


class Seat(Record, frozen=True):
    """What the student's tab keeps: who they are, and their entry in case the store missed it."""

    secret: str
    me: Member | None = None


class Student(Session):
    def __init__(self, tab: Tab, page: Page, kept: dict[str, str], _: Sequence[Feature]) -> None:
        self.tab, source = tab, built_in("starter")
        self.now = LiveScene.of(framing.opening(source), source)  # until there is a round
        self.seat = noted(kept.get("seat"), Seat) or Seat(rooms.new_secret())
        self._id = rooms.fingerprint(self.seat.secret)
        self._watch: Watch | None = None
        self._outside = ""
        self._shown: Snapshot | None = None
        self._seen_round = kept.get("round", "")
        self._turned_away = False
        self._drag_is_stale = False
        self._catch_up()

    def _catch_up(self) -> Snapshot | None:
        """Bring the page up to the room's present. None while the student is not in it."""
        try:
            snapshot = None if self._turned_away else self._enter()
        except Refusal as refusal:
            self._outside, snapshot = str(refusal), None
        if snapshot is None:
            self._shown = self.held = None
            return None
        room, round_, stored = snapshot.room, snapshot.round, snapshot.members[self._id]
        closed = room.locked or room.revealed
        if stored.serial >= self.me.serial or (closed and self._shown is None):
            self.seat = replace(self.seat, me=stored)
        elif self._shown is None:
            # The tab knows of a change that the store missed.
            name = self.me.name if self.me.name.isprintable() else stored.name
            self._submit(name=name, joined=stored.joined)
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

    def _enter(self) -> Snapshot:
        hub, address = hub_of(self.tab), self.tab.address
        code = rooms.tidy_code(self.tab.join)
        if not code:
            raise Refusal("Type the code that your teacher is showing.")
        watch = self._watch = self._watch or hub.watch(code, self.tab.wake, self._id)
        if self.may_wait and not (watch.snapshot and self._id in watch.snapshot.members):
            watch.refresh()  # another worker may know more than this one's last reading
        if watch.snapshot and self._id in watch.snapshot.members:
            self.seat = replace(self.seat, me=self.seat.me or watch.snapshot.members[self._id])
            return watch.snapshot
        if watch.trouble:
            raise Refusal(watch.trouble)
        if hub.wrong_codes.is_spent(address):
            raise self._turn_away("Too many wrong codes came from your network. Try again later.")
        if watch.snapshot is None:
            hub.wrong_codes.use(address)
            ended = "This class has ended." if self.seat.me else ""
            raise self._turn_away(ended or f"No class has the code {code[:12]}.")
        if self.seat.me:
            raise self._turn_away("Your teacher has removed you from this class.")
        if watch.snapshot.room.door_closed:
            raise Refusal("This class is closed to newcomers. You will join if it opens.")
        me = Member(rooms.nickname({m.name for m in watch.snapshot.members.values()}), time.time())
        if not hub.store.admit(code, self._id, msgspec.json.encode(me), rooms.MAX_STUDENTS):
            raise Refusal(f"This class is full: it holds {rooms.MAX_STUDENTS} students.")
        self.seat = replace(self.seat, me=me)
        return self._enter()

    def _turn_away(self, reason: str) -> Refusal:
        """For the rest of this visit, so that it counts as one wrong code."""
        self._turned_away = True
        self.close()
        return Refusal(reason)

    @property
    def may_wait(self) -> bool:
        return self._shown is None

    @property
    def me(self) -> Member:
        assert self.seat.me
        return self.seat.me

    def _submit(self, **changes: object) -> None:
        assert self._watch
        self.seat = replace(self.seat, me=checked(self.me, serial=self.me.serial + 1, **changes))
        self._watch.submit(self._id, self.me)

    def enter(self, pooled: bool, **entry: object) -> None:
        snapshot = self._watch and self._watch.snapshot
        if not snapshot or self._id not in snapshot.members:
            raise Refusal("You are not in a class.")
        room = snapshot.room
        if str(room.round) != self._seen_round or pooled != bool(room.pool):
            raise Refusal(_ROUND_OVER)
        if room.locked or room.revealed:
            raise Refusal("Your teacher has locked the entries.")
        self._submit(round=room.round, **{"line": None, "measurement": None, **entry})

    def rename(self, name: str) -> None:
        if self._shown and self._watch:
            self._submit(name=rooms.tidy_name(name))

    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        if not (self._shown or self._catch_up()) and self._watch and self._watch.trouble:
            raise NotYet
        if self._drag_is_stale:
            self._drag_is_stale = held
            raise Refusal(_ROUND_OVER)
        if action.subject is Student:
            action(self, *fields)
        elif action in _GUESSING + _LOOKING and self._shown:
            scene = action(self.now, *fields)
            if action in _GUESSING:
                self.enter(pooled=False, line=scene.line)
            after = self.now.with_scene(scene)
            if held:
                after.before, self.held = self.now, after
            else:
                self.now, self.held = after, None

    def draw(self, view: View) -> None:
        snapshot = self._shown
        room = self._watch and self._watch.snapshot and self._watch.snapshot.room
        # In mid-drag the room is looked at again only if the teacher has changed it.
        if not (self.held and snapshot and snapshot.room == room):
            snapshot = self._catch_up()
        if snapshot is None:
            view.element("body", data_topic="outside")
            view.text("#outside", self._outside)
            return
        self._seen_round = str(snapshot.room.round)
        student_view.draw(view, self.held or self.now, snapshot, self._id, self.me)
        view.text("#trouble", self._watch.trouble if self._watch else "")

    def kept(self) -> dict[str, str]:
        return {"seat": msgspec.json.encode(self.seat).decode(), "round": self._seen_round}

    def close(self) -> None:
        if self._watch:
            self._watch.leave(self.tab.wake)
        self._watch = None


@action()
def rename(student: Student, value: Typed) -> None:
    student.rename(value)


@action()
def measure(student: Student, x: Typed, y: Typed) -> None:
    student.enter(pooled=True, measurement=(typed.value(x), typed.value(y)))
