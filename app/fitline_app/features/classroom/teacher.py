"""The teacher's session: their own workspace, and the room that they hold the secret of."""

import contextlib
import hmac
import math
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from fitline_app.model import FIRST_PAGE, AnyAction
from fitline_app.refusal import Refusal
from fitline_app.session import Feature, Page, Standing, Tab, Tool, Workspace
from fitline_app.ui import View
from . import projector, roster
from .rooms import room as rooms
from .rooms.hub import hub_of
from .rooms.room import Room
from .rooms.snapshot import Snapshot, pack_round
from .rooms.store import Store
from .rooms.watch import Watch

PAGE = "class"


def key_of(tab: Tab, notes: dict[str, str]) -> str:
    """The room's code and the teacher's secret, from this tab or from any other of theirs."""
    return notes.get("note-class") or tab.browser.get("class", "")


def _share_once(workspace: Workspace, key: str) -> None:
    """Or a tab would bring back a class that another has ended."""
    if workspace.notes.get("note-shared") != key[:6]:
        workspace.notes["note-shared"] = key[:6]
        workspace.tab.browser["class"] = key


def _opens(key: str, room: Room) -> bool:
    return hmac.compare_digest(room.teacher, rooms.fingerprint(key.partition(" ")[2]))


def standing(tab: Tab, kept: dict[str, str]) -> Standing:
    key = key_of(tab, kept)
    with contextlib.suppress(Refusal, msgspec.DecodeError):
        stored = hub_of(tab).store.get(key.partition(" ")[0], "room")
        if stored and _opens(key, room := rooms.read_room(stored)):
            tab.seat = room.teacher
            return "member"
    return "none"


class ClassButton(Tool):
    def draw(self, view: View) -> None:
        workspace = self.workspace
        if key := workspace.notes.get("note-class"):
            _share_once(workspace, key)  # version 1 kept it in one tab
        if key_of(workspace.tab, workspace.notes) and workspace.page.name == FIRST_PAGE:
            view.widget("start-class", label="Back to class")


class OwnRoom(NamedTuple):
    """A room as it is now. An action on one is reached only with the room's secret."""

    teacher: "Teacher"
    store: Store
    code: str
    snapshot: Snapshot


class Teacher(Workspace):
    def __init__(
        self, tab: Tab, page: Page, kept: dict[str, str], features: Sequence[Feature]
    ) -> None:
        super().__init__(tab, page, kept, features)
        self.watch: Watch | None = None
        self._why_none = "No class is running in this browser."
        is_asked_for = self.notes.pop("note-start-class", None)
        try:
            if key := key_of(tab, self.notes):
                self._attend(key)
            elif is_asked_for:
                self.start_class()
        except Refusal as refusal:
            self._why_none = str(refusal)

    def _attend(self, key: str) -> None:
        self.close()
        self.notes["note-class"] = key
        _share_once(self, key)
        code = rooms.tidy_code(key.partition(" ")[0])
        self.watch = hub_of(self.tab).watch(code, self.tab.wake, None)

    def start_class(self) -> None:
        hub, address = hub_of(self.tab), self.tab.address
        if wait := math.ceil(hub.new_rooms.wait(address)):
            raise Refusal(f"Many classes were started from your network. Try again in {wait} s.")
        secret = rooms.new_secret()
        fields = {
            "room": msgspec.json.encode(Room(rooms.VERSION, rooms.fingerprint(secret))),
            "points": pack_round(self.now),
        }
        while not hub.store.create(code := rooms.new_code(), fields):
            pass
        hub.new_rooms.use(address)
        self._attend(f"{code} {secret}")

    def own_room(self, fresh: bool = True) -> tuple[Watch, Snapshot]:
        """Refuses unless this tab holds the room's secret."""
        watch = self.watch
        if watch is None:
            raise Refusal(self._why_none)
        if fresh:
            watch.refresh()
        snapshot = watch.snapshot
        if watch.trouble and (fresh or not snapshot):
            raise Refusal(watch.trouble)
        if not (snapshot and _opens(self.notes["note-class"], snapshot.room)):
            self.leave("That class has ended.")
            if key := key_of(self.tab, self.notes):  # another tab has started a newer one
                self._attend(key)
            return self.own_room(fresh)
        self.tab.seat = snapshot.room.teacher
        return watch, snapshot

    def leave(self, why: str) -> None:
        self.close()
        if self.notes.pop("note-class", None) == self.tab.browser.get("class"):
            self.tab.browser.pop("class", None)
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
        for tool in self.tools.values():
            if tool.is_for_classes:
                tool.draw(view)
        try:
            watch, snapshot = self.own_room(fresh=False)
        except Refusal as refusal:
            view.element("body", data_topic="outside")
            view.text("#outside", str(refusal))
            view.show("#start-again", self.watch is None)
            return
        self.notes["note-round"] = str(snapshot.room.round)
        projector.draw(view, snapshot, self.now.scene)
        roster.draw(view, snapshot, self.notes.get("note-picked", ""))
        base = self.tab.reachable_base
        view.show("#nobody-yet", bool(base) and base != self.tab.base and not snapshot.everyone)
        view.part(projector.draw_invitation, watch.code, base or self.tab.base, bool(base))
        view.text("#trouble", watch.trouble and f"{watch.trouble} You can still download results.")

    @property
    def may_wait(self) -> bool:
        return True

    def close(self) -> None:
        if self.watch:
            self.watch.leave(self.tab.wake)
        self.watch = None
