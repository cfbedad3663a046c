"""Letting one page into a room, or saying why not."""

import time

import msgspec

from fitline_app.refusal import Refusal
from fitline_app.session import Standing, Tab
from . import seat as seats
from .rooms import room as rooms
from .rooms.hub import hub_of
from .rooms.room import Member
from .rooms.snapshot import Snapshot
from .rooms.store import StoreDown
from .rooms.watch import Watch
from .seat import Seat

REMOVED = "Your teacher has removed you from this class."
_CHECKING = "Checking the code. Many wrong ones came from your network, so this takes a moment."
_AGAIN = 3


class Entrance:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._code = tab, rooms.tidy_code(tab.join)
        self.watch: Watch | None = None
        # For the rest of this visit, so that it counts as one wrong code.
        self._turned_away = ""
        self._not_before: float | None = None

    def enter(self, seat: Seat) -> Snapshot:
        """The room, with this seat in it."""
        hub, tab = hub_of(self._tab), self._tab
        if self._turned_away or not self._code:
            raise Refusal(self._turned_away or "Type the code that your teacher is showing.")
        if time.monotonic() < (self._not_before or 0):
            raise Refusal(_CHECKING)
        watch = self.watch = self.watch or hub.watch(self._code, tab.wake, seat.id)
        if not (watch.trouble or (watch.snapshot and seat.id in watch.snapshot.everyone)):
            watch.refresh()  # another worker may know more than this one's last reading
        snapshot = watch.snapshot
        if snapshot and seat.id in snapshot.room.removed:
            raise Refusal(REMOVED)
        if snapshot and seat.id in snapshot.everyone:
            self._not_before, tab.seat = 0, seat.id
            return snapshot
        if watch.trouble:
            raise Refusal(watch.trouble)
        # Right codes wait too, or the wait itself would tell a guesser which were wrong.
        if self._not_before is None and (wait := hub.wrong_codes.wait(tab.address)):
            self._not_before = time.monotonic() + wait
            hub.wrong_codes.use(tab.address)
            hub.wake_in(wait, tab.wake)
            self.leave()
            raise Refusal(_CHECKING)
        if snapshot is None:
            if self._not_before is None:
                hub.wrong_codes.use(tab.address)
            has_ended = seat.me or seats.secrets_of(tab)
            seats.forget(tab)
            wrong = f"No class has the code {self._code[:12]}."
            raise self._turn_away("This class has ended." if has_ended else wrong)
        if seat.me and not seat.may_return:
            raise self._turn_away(REMOVED)
        if snapshot.room.door_closed:
            raise Refusal("This class is closed to newcomers. You will join if it opens.")
        try:
            self._admit(seat, snapshot)
        except Refusal:
            hub.wake_in(_AGAIN, tab.wake)
            raise
        return self.enter(seat)

    def _admit(self, seat: Seat, snapshot: Snapshot) -> None:
        store, everyone = hub_of(self._tab).store, snapshot.everyone
        me = Member(rooms.nickname({each.name for each in everyone.values()}), time.time())
        # Those with an entry in this round give way last.
        gone = [id_ for id_, each in everyone.items() if each.away or id_ not in snapshot.members]
        gone.sort(key=lambda id_: id_ not in snapshot.entrants)
        while not store.admit(self._code, seat.id, msgspec.json.encode(me), rooms.MAX_STUDENTS):
            if not gone:
                raise Refusal(f"This class is full: it holds {rooms.MAX_STUDENTS} students.")
            store.remove(self._code, gone.pop())

    def _turn_away(self, reason: str) -> Refusal:
        self._turned_away = reason
        self.leave()
        return Refusal(reason)

    def leave(self) -> None:
        if self.watch:
            self.watch.leave(self._tab.wake)
        self.watch = None


def standing(tab: Tab, kept: dict[str, str]) -> Standing:
    hub, code, seat = hub_of(tab), rooms.tidy_code(tab.join), seats.seat_of(tab, kept)
    try:
        if seat.id in hub.store.members(code):
            tab.seat = seat.id
            return "member"
        if hub.store.get(code, "room") and not hub.wrong_codes.wait(tab.address):
            return "invited"
    except StoreDown:
        return "none"
    hub.wrong_codes.use(tab.address)
    return "none"
