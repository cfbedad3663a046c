"""One room, as one worker has last read it."""

import threading
from collections.abc import Callable
from dataclasses import replace

import msgspec

from fitline_app.failure import log
from fitline_app.refusal import Refusal
from .room import Member, read_room
from .snapshot import Round, Snapshot
from .store import Store

Wake = Callable[[], object]
_DAMAGED = "What the server has stored of this class is damaged."
_decode_member = msgspec.json.Decoder(Member).decode


class Watch:
    """`snapshot` is None if the room is gone. It is the last one read while there is `trouble`."""

    def __init__(self, code: str, store: Store) -> None:
        self.code, self._store = code, store
        self.snapshot: Snapshot | None = None
        self.trouble = ""
        # Who to wake, and which member's changes matter to them. None means everyone's.
        self.listeners: dict[Wake, str | None] = {}
        # By member: their entry, and the page that it came from.
        self.unwritten: dict[str, tuple[Member, Wake]] = {}
        self._stored: tuple[bytes | None, dict[str, bytes]] | None = None
        self._lock = threading.Lock()

    @property
    def is_needed(self) -> bool:
        """While the store is down, this copy may be the only one."""
        return bool(self.listeners or self.unwritten or (self.trouble and self.snapshot))

    def leave(self, wake: Wake) -> None:
        self.listeners.pop(wake, None)

    def submit(self, member: str, entry: Member, sender: Wake) -> None:
        """Quick, and safe on the event loop: the store hears of it at the next beat."""
        self.unwritten[member] = entry, sender

    def newest(self) -> Snapshot | None:
        """With the entries that the store has not taken yet."""
        if not (snapshot := self.snapshot):
            return None
        waiting = {id_: entry for id_, (entry, _) in self.unwritten.copy().items()}
        everyone = {id_: waiting.get(id_, each) for id_, each in snapshot.everyone.items()}
        return replace(snapshot, everyone=everyone)

    def refresh(self) -> None:
        with self._lock:
            before, trouble, written = self.snapshot, self.trouble, {}
            try:
                written = self._write()
                self._read()
                self.trouble = ""
            except Refusal as refusal:
                self.trouble = str(refusal)
            except msgspec.DecodeError:
                self.trouble = _DAMAGED
                if trouble != _DAMAGED:
                    log.error("A class room in the store is damaged.")
            after = self.snapshot
        if after is before and self.trouble == trouble:
            return
        for_all = self.trouble != trouble or _concerns_all(before, after)
        for wake, member in self.listeners.copy().items():
            if before and after and member is not None and not for_all:
                # A student needs no news of other students, nor of this page's own move.
                entry, sender = written.get(member, (None, None))
                known = entry if sender is wake else before.everyone.get(member)
                if after.everyone.get(member) == known:
                    continue
            wake()

    def _write(self) -> dict[str, tuple[Member, Wake]]:
        batch = self.unwritten.copy()
        if batch:
            entries = {member: msgspec.json.encode(entry) for member, (entry, _) in batch.items()}
            self._store.update(self.code, entries)
        for member, sent in batch.items():
            # One that was submitted meanwhile goes back, unless a yet newer one has come.
            if (newest := self.unwritten.pop(member)) is not sent:
                self.unwritten.setdefault(member, newest)
        return batch

    def _read(self) -> None:
        stored = self._store.get(self.code, "room"), self._store.members(self.code)
        if stored == self._stored:
            return
        if stored[0] is None:
            self.snapshot, self._stored = None, stored
            return
        room, old = read_room(stored[0]), self.snapshot
        if old and old.room.round == room.round:
            round_, results = old.round, old.earlier_results
        else:
            packed = self._store.get(self.code, "points") or b""
            results = self._store.get(self.code, "results") or b"[]"
            # The next round's points must never be paired with this round's reveal.
            if self._store.get(self.code, "room") != stored[0]:
                self._read()
                return
            round_ = Round.unpack(packed)
        members = ((id_, _decode_member(entry)) for id_, entry in stored[1].items())
        everyone = dict(sorted(members, key=lambda member: member[1].joined))
        self.snapshot, self._stored = Snapshot(room, round_, everyone, results), stored


def _concerns_all(before: Snapshot | None, after: Snapshot | None) -> bool:
    if not (before and after) or before.room != after.room:
        return True
    return after.room.revealed and before.guesses != after.guesses  # everyone's place may change
