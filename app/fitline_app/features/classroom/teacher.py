"""The teacher's session: their own workspace, and the room that they hold the secret of."""

import hmac
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from fitline_app.model import FIRST_PAGE, AnyAction
from fitline_app.refusal import Refusal
from fitline_app.session import Feature, Page, Tab, Tool, Workspace
from fitline_app.ui import View
from . import projector
from .rooms import room as rooms
from .rooms.hub import Watch, hub_of
from .rooms.room import Room
from .rooms.snapshot import Snapshot, pack_round
from .rooms.store import Store

PAGE = "class"


class ClassButton(Tool):
    def draw(self, view: View) -> None:
        if "note-class" in self.workspace.notes and self.workspace.page.name == FIRST_PAGE:
            view.widget("start-class", label="Back to class")


class OwnRoom(NamedTuple):
    """A room as it is now. An action on one is reached only with the room's secret."""

    teacher: "Teacher"
    store: Store
    code: str
    snapshot: Snapshot


class Teacher(Workspace):
    """The note "class" holds the room's code and the teacher's secret. Only this tab has it."""

    def __init__(
        self, tab: Tab, page: Page, kept: dict[str, str], features: Sequence[Feature]
    ) -> None:
        super().__init__(tab, page, kept, features)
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
        self.watch = hub_of(self.tab).watch(rooms.tidy_code(code), self.tab.wake, None)

    def start_class(self) -> None:
        hub, address = hub_of(self.tab), self.tab.address
        if hub.new_rooms.is_spent(address):
            raise Refusal("Too many classes were started from your network. Try again in an hour.")
        secret = rooms.new_secret()
        fields = {
            "room": msgspec.json.encode(Room(rooms.VERSION, rooms.fingerprint(secret))),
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

    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        if action.subject is OwnRoom and not held:
            watch, snapshot = self.own_room()
            action(OwnRoom(self, hub_of(self.tab).store, watch.code, snapshot), *fields)
            watch.refresh()
        else:
            super().do(action, *fields, held=held, more=more)

    def draw(self, view: View) -> None:
        try:
            watch, snapshot = self.own_room(fresh=False)
        except Refusal as refusal:
            view.element("body", data_topic="outside")
            view.text("#outside", str(refusal))
            view.show("#start-again", self.watch is None)
            return
        self.notes["note-round"] = str(snapshot.room.round)
        projector.draw(view, snapshot, self.now.scene)
        base = self.tab.reachable_base
        view.part(projector.draw_invitation, watch.code, base or self.tab.base, bool(base))
        view.text("#trouble", watch.trouble)

    @property
    def may_wait(self) -> bool:
        return True

    def close(self) -> None:
        if self.watch:
            self.watch.leave(self.tab.wake)
        self.watch = None
