"""A student's desk: the room's points, and their own entry."""

import time

import msgspec
from msgspec.structs import replace

from fitline_app.readout import student
from fitline_app.readout.view import View
from fitline_app.refusal import Refusal
from fitline_app.rooms import room as rooms
from fitline_app.rooms.hub import Watch
from fitline_app.rooms.room import Member
from fitline_app.rooms.snapshot import Snapshot
from fitline_app.scene import edits, typed
from fitline_app.scene.edits import Action, Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import Record
from fitline_app.visit.desk import Command, Context, Desk

_GUESSING = (edits.SetLine, edits.Aim)
_LOOKING = (edits.Look, edits.Zoom, edits.Pan, edits.ShowAll, edits.Select, edits.SelectNext)


class Seat(Record, frozen=True):
    """What the student's tab keeps: who they are, and their entry in case the store missed it."""

    secret: str
    me: Member | None = None


class StudentDesk(Desk):
    def __init__(self, context: Context, kept: dict[str, str]) -> None:
        super().__init__(context, {})
        try:
            self.seat = msgspec.json.decode(kept["seat"], type=Seat)
        except (KeyError, msgspec.DecodeError):
            self.seat = Seat(rooms.new_secret())
        self._id = rooms.fingerprint(self.seat.secret)
        self._watch: Watch | None = None
        self._outside = ""
        self._shown: Snapshot | None = None
        self._seen_round = kept.get("round", "")
        self._catch_up()

    def _catch_up(self) -> Snapshot | None:
        """Bring the desk up to the room's present. None while the student is not in it."""
        try:
            snapshot = self._enter()
        except Refusal as refusal:
            self._outside, self._shown, self.held = str(refusal), None, None
            return None
        room, round_, stored, mine = (
            snapshot.room,
            snapshot.round,
            snapshot.members[self._id],
            self.me,
        )
        if stored.serial >= mine.serial or room.locked or room.revealed:
            self.seat = replace(self.seat, me=stored)
        elif self._shown is None:
            self._submit(name=mine.name)
        same_round = self._shown is not None and self._shown.room.round == room.round
        scene = self.now.scene if same_round else round_.scene
        if self.me.round == room.round and self.me.line and not self.held:
            scene = replace(scene, line=self.me.line)
        points = round_.points if room.revealed else round_.unsolved
        if points is not self.now.points or room.locked:
            self.held = None
        self.now = Moment(replace(scene, best=room.revealed), round_.source, points, self.memory)
        self._shown = snapshot
        return snapshot

    def _enter(self) -> Snapshot:
        hub, address, code = (
            self.context.hub,
            self.context.address,
            rooms.tidy_code(self.context.join),
        )
        if not code:
            raise Refusal("Type the code that your teacher is showing.")
        spent = hub.wrong_codes.is_spent(address)
        if self._watch is None:
            self._watch = hub.watch(code, self.context.wake, self._id)
        watch = self._watch
        if watch.snapshot is None or self._id not in watch.snapshot.members:
            watch.refresh()  # another worker may know more than this one's last reading
        if watch.snapshot and self._id in watch.snapshot.members:
            self.seat = replace(self.seat, me=self.seat.me or watch.snapshot.members[self._id])
            return watch.snapshot
        if watch.trouble:
            raise Refusal(watch.trouble)
        if spent:
            self.close()
            raise Refusal("Too many wrong codes came from your network. Try again in ten minutes.")
        if watch.snapshot is None:
            hub.wrong_codes.use(address)
            self.close()
            raise Refusal(
                "This class has ended." if self.seat.me else f"No class has the code {code[:12]}."
            )
        if self.seat.me:
            raise Refusal("Your teacher has removed you from this class.")
        if watch.snapshot.room.door_closed:
            raise Refusal("This class is closed to newcomers. You will join if it opens.")
        me = Member(rooms.nickname({m.name for m in watch.snapshot.members.values()}), time.time())
        if not hub.store.admit(code, self._id, msgspec.json.encode(me), rooms.MAX_STUDENTS):
            raise Refusal(f"This class is full: it holds {rooms.MAX_STUDENTS} students.")
        self.seat = replace(self.seat, me=me)
        return self._enter()

    @property
    def me(self) -> Member:
        assert self.seat.me
        return self.seat.me

    def _submit(self, **changes: object) -> None:
        assert self._watch
        self.seat = replace(self.seat, me=replace(self.me, serial=self.me.serial + 1, **changes))
        self._watch.submit(self._id, self.me)

    def enter(self, pooled: bool, **entry: object) -> None:
        snapshot = self._watch and self._watch.snapshot
        if not snapshot or self._id not in snapshot.members:
            raise Refusal("You are not in a class.")
        room = snapshot.room
        if str(room.round) != self._seen_round or pooled != bool(room.pool):
            raise Refusal("That round is over.")
        if room.locked or room.revealed:
            raise Refusal("Your teacher has locked the entries.")
        self._submit(round=room.round, **{"line": None, "measurement": None, **entry})

    def rename(self, name: str) -> None:
        if self._shown and self._watch:
            self._submit(name=rooms.tidy_name(name))

    def do(self, action: Action, held: bool = False, more: bool = False) -> None:
        if isinstance(action, StudentCommand):
            action.run(self)
        elif isinstance(action, Edit) and isinstance(action, _GUESSING + _LOOKING) and self._shown:
            scene = action.apply(self.now)
            if isinstance(action, _GUESSING):
                self.enter(pooled=False, line=scene.line)
            moment = self.now.with_scene(scene)
            if held:
                moment.before, self.held = self.now, moment
            else:
                self.now, self.held = moment, None

    def look(self) -> View:
        snapshot = self._shown
        room = self._watch and self._watch.snapshot and self._watch.snapshot.room
        # In mid-drag the room is looked at again only if the teacher has changed it.
        if not (self.held and snapshot and snapshot.room == room):
            snapshot = self._catch_up()
        if snapshot is None:
            view = View()
            view.element("body", data_topic="outside")
            view.text("#outside", self._outside)
            return view
        self._seen_round = str(snapshot.room.round)
        view = student.read_out(self.held or self.now, snapshot, self._id, self.me)
        view.text("#trouble", self._watch.trouble if self._watch else "")
        return view

    def kept(self) -> dict[str, str]:
        return {"seat": msgspec.json.encode(self.seat).decode(), "round": self._seen_round}

    def close(self) -> None:
        if self._watch:
            self._watch.listeners.pop(self.context.wake, None)
        self._watch = None


class StudentCommand(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        if not isinstance(desk, StudentDesk):
            raise Refusal("You are not in a class.")
        self.answer(desk)

    def answer(self, desk: StudentDesk) -> None:
        raise NotImplementedError


class Rename(StudentCommand, frozen=True):
    value: Typed

    def answer(self, desk: StudentDesk) -> None:
        desk.rename(self.value)


class Measure(StudentCommand, frozen=True):
    x: Typed
    y: Typed

    def answer(self, desk: StudentDesk) -> None:
        desk.enter(pooled=True, measurement=(typed.value(self.x), typed.value(self.y)))
        desk.context.effect("accept-form", id="measure")
