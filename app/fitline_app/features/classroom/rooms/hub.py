"""One worker's view of the rooms that its visitors are in.

Workers and hosts share only the store. Ten times a second, each writes the entries that its own
students have changed and reads the room back, so the store's load does not grow with the class.
"""

import contextlib
import threading
import time
from collections.abc import Callable

import msgspec

from fitline_app.failure import log_failure
from fitline_app.refusal import Refusal
from fitline_app.session import Tab
from .allowance import Allowance
from .room import Member, read_room
from .snapshot import Round, Snapshot
from .store import Store, StoreDown

_BEAT = 0.1
_SWEEP = 600
_decode_member = msgspec.json.Decoder(Member).decode


class Watch:
    """One room. `snapshot` is None if it is gone, or if `trouble` says why it cannot be read."""

    def __init__(self, code: str, store: Store) -> None:
        self.code, self._store = code, store
        self.snapshot: Snapshot | None = None
        self.trouble = ""
        # Who to wake, and which member's changes matter to them. None means everyone's.
        self.listeners: dict[Callable[[], object], str | None] = {}
        self.unwritten: dict[str, Member] = {}
        self._stored: tuple[bytes | None, dict[str, bytes]] | None = None
        self._lock = threading.Lock()

    def leave(self, wake: Callable[[], object]) -> None:
        self.listeners.pop(wake, None)

    def submit(self, member: str, entry: Member) -> None:
        """Quick, and safe on the event loop: the store hears of it at the next beat."""
        self.unwritten[member] = entry

    def refresh(self) -> None:
        with self._lock:
            before, trouble, written = self._stored, self.trouble, {}
            try:
                written = self._write()
                self._read()
                self.trouble = ""
            except Refusal as refusal:
                self.trouble = str(refusal)
            after = self._stored
        if after is before and self.trouble == trouble:
            return
        same_room = before and after and before[0] == after[0] and self.trouble == trouble
        for wake, member in self.listeners.copy().items():
            if before and after and same_room and member is not None:
                # A student needs no news of other students, nor of their own move.
                known = written.get(member) or before[1].get(member)
                if after[1].get(member) == known:
                    continue
            wake()

    def _write(self) -> dict[str, bytes]:
        # Taken one at a time, so that an entry submitted meanwhile is not lost.
        batch = {member: self.unwritten.pop(member) for member in list(self.unwritten)}
        entries = {member: msgspec.json.encode(entry) for member, entry in batch.items()}
        try:
            if entries:
                self._store.update(self.code, entries)
        except StoreDown:
            for member, entry in batch.items():
                self.unwritten.setdefault(member, entry)
            raise
        return entries

    def _read(self) -> None:
        stored = self._store.get(self.code, "room"), self._store.members(self.code)
        if stored == self._stored:
            return
        if stored[0] is None:
            self.snapshot, self._stored = None, stored
            return
        room, old = read_room(stored[0]), self.snapshot
        if old and old.room.round == room.round:
            round_ = old.round
        else:
            packed = self._store.get(self.code, "points")
            # The next round's points must never be paired with this round's reveal.
            if packed is None or self._store.get(self.code, "room") != stored[0]:
                self._read()
                return
            round_ = Round.unpack(packed)
        members = ((id_, _decode_member(entry)) for id_, entry in stored[1].items())
        self.snapshot = Snapshot(room, round_, dict(sorted(members, key=lambda m: m[1].joined)))
        self._stored = stored


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        # By address. A school is one address, and 300 students mistype a lot.
        self.wrong_codes = Allowance(3000, per=600)
        self.new_rooms = Allowance(120, per=3600)
        self._watches: dict[str, Watch] = {}
        self._lock = threading.Lock()
        self._stopping = threading.Event()

    def watch(self, code: str, wake: Callable[[], object], member: str | None) -> Watch:
        with self._lock:
            watch = self._watches.setdefault(code, Watch(code, self.store))
            watch.listeners[wake] = member
        if not (watch.snapshot or watch.trouble):
            watch.refresh()
        return watch

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="rooms", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Writes what is still unwritten."""
        self._stopping.set()
        self._thread.join(2)

    def _run(self) -> None:
        sweep_at, stopping = 0.0, False
        while not stopping:
            stopping = self._stopping.wait(_BEAT)
            self.beat()
            if time.monotonic() > sweep_at:
                sweep_at = time.monotonic() + _SWEEP
                with contextlib.suppress(StoreDown):
                    self.store.sweep()

    def beat(self) -> None:
        with self._lock:
            self._watches = {
                code: w for code, w in self._watches.items() if w.listeners or w.unwritten
            }
            watches = list(self._watches.values())
        for watch in watches:
            try:
                watch.refresh()
            except Exception as error:  # one room's fault must not stop the others
                log_failure(error)


def hub_of(tab: Tab) -> Hub:
    for service in tab.services:
        if isinstance(service, Hub):
            return service
    raise Refusal("Classes need a Fitline server.")
