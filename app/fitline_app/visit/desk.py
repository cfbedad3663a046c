"""One visitor's work, and how an action changes it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from fitline_app.readout import descent, fit, importing, inputs, overfit, sharing, shell
from fitline_app.readout.view import View
from fitline_app.refusal import Refusal
from fitline_app.rooms.hub import Hub
from fitline_app.scene import framing, saved
from fitline_app.scene.descent import ends_run, follow_change, without_failed_run
from fitline_app.scene.draft import Draft
from fitline_app.scene.edits import Action, Edit
from fitline_app.scene.edits.data import Open
from fitline_app.scene.history import History
from fitline_app.scene.moment import Memory, Moment
from fitline_app.scene.points import Source, built_in, is_own_table
from fitline_app.scene.scene import PAGES, Lesson, Page, Scene

READOUTS: dict[str, Callable[[Moment], View]] = {
    "fit": fit.read_out,
    "descent": descent.read_out,
    "inputs": inputs.read_out,
    "overfit": overfit.read_out,
}


class NotYet(Exception):
    """The action must wait, unanswered, so that the browser goes on keeping it."""


class MissingTable(NotYet):
    """The scene names a table that only the browser has."""


@dataclass
class Context:
    """What a desk knows of the connection that it serves."""

    page: str
    hub: Hub
    # The page's own address, and one that other devices can reach, if there is one.
    base: str
    join_base: str | None = None
    # Where the visitor connects from, and the class code in the page's address.
    address: str = ""
    join: str = ""
    # Asks, from any thread, for the page to be read out again.
    wake: Callable[[], None] = field(default_factory=lambda: lambda: None)
    # Scenes that `fitline FILE` opened, by the secret in their address.
    files: dict[str, tuple[Scene, Source]] = field(default_factory=dict)
    # Tables that the browser has sent back, or None for one that it no longer has.
    tables: dict[str, Source | None] = field(default_factory=dict)
    # What the browser should do once, such as start a download.
    effects: list[dict[str, object]] = field(default_factory=list)

    def effect(self, do: str, **fields: object) -> None:
        self.effects.append({"do": do, **fields})


class Command(Action, frozen=True):
    """An action that does more, or other, than turn one scene into the next."""

    def run(self, desk: "Desk") -> None:
        raise NotImplementedError


class Desk:
    def __init__(self, context: Context, kept: dict[str, str]) -> None:
        self.context = context
        self.memory = Memory()
        self.held: Moment | None = None
        self.draft: Draft | None = None
        # How the table of this name was read, so that the reading can still be corrected.
        self.imported: tuple[str, Draft] | None = None
        # A file whose dialog was closed. A reading of it that is still under way is not wanted.
        self.dismissed_file: str | None = None
        self.sharing = False
        self.playing = False
        # Kept beside the history: the lesson being written, the class being taught.
        self.notes = {key: text for key, text in kept.items() if key.startswith("note-")}
        self._last_edit: type | None = None
        self._address = ""

        source = built_in("starter")
        starter = framing.opening(source)
        self.now = Moment.of(starter, source, self.memory)
        self.history = History.starting(starter)
        if "history" in kept:
            try:
                self.history = History.from_kept(kept)
                self.now = self._moment(self.history.present())
            except Refusal as refusal:
                context.effect("notice", text=str(refusal))
                self.history = self.history.extended(starter)
        scene = self.now.scene if context.page == "descent" else without_failed_run(self.now)
        self.commit(scene, step=False)

    def do(self, action: Action, held: bool = False, more: bool = False) -> None:
        if isinstance(action, Command):
            self._last_edit = None
            if not held:
                action.run(self)
        elif isinstance(action, Edit):
            scene, self.playing = self._edited(action), False
            if held:
                self.held = self._moment(scene, before=self.now)
                return
            continues = more and type(action) is self._last_edit
            sets_off = bool(scene.origin and not self.now.scene.origin)
            self.commit(scene, step=(action.undoable and not continues) or sets_off)
            self._last_edit = type(action)
        self.held = None

    def _edited(self, edit: Edit) -> Scene:
        old = self.now.scene
        put_aside = self._put_aside() if isinstance(edit, Open) else None
        if put_aside and edit == Open(put_aside[1].data.source):
            new = replace(framing.keep_preferences(put_aside[1], old), lesson=old.lesson)
        else:
            new = edit.apply(self.now)
        if ends_run(old, new) and (start := without_failed_run(self.now)) is not old:
            old, new = start, edit.apply(self.now.with_scene(start))
        if new.data != old.data:
            self.must_be_unlocked()
        return follow_change(old, new)

    def must_be_unlocked(self) -> None:
        if self.now.locked:
            raise Refusal("The points are locked in this lesson.")

    def commit(self, scene: Scene, step: bool = True) -> None:
        if self.context.page in PAGES:
            scene = replace(scene, page=self.context.page)
        now = self._moment(scene)
        if scene != self.now.scene or not step:
            self.history = (self.history.extended if step else self.history.amended)(scene)
        if now.source is not self.now.source and is_own_table(self.now.source.name):
            self.notes["note-table"] = msgspec.json.encode(
                [self.now.source.title, self.now.scene]
            ).decode()
            self.imported = None
        self.now = now

    def _put_aside(self) -> tuple[str, Scene] | None:
        """The title of the user's last table, and their work on it."""
        try:
            return msgspec.json.decode(self.notes["note-table"], type=tuple[str, Scene])
        except (KeyError, msgspec.DecodeError):
            return None

    def open(self, scene: Scene, source: Source | None = None) -> None:
        """Put a whole scene in place of the present one, as a step that can be undone."""
        own = source and is_own_table(source.name)
        if source and own:
            self.context.tables[source.name] = source
        self.commit(scene)
        if source and own:
            self.context.effect("store", name=source.name, data=saved.to_file(None, source))
        self.playing = False
        if scene.page != self.context.page:
            self.go(scene.page)

    def go(self, page: Page | str) -> None:
        self.context.effect("go", to=f"?page={page}")

    def travel(self, by: int) -> None:
        if self.history.can_move(by):
            history = self.history.moved(by)
            self.now, self.history = self._moment(history.present()), history
            self.playing = False

    def _moment(self, scene: Scene, before: Moment | None = None) -> Moment:
        latest = self.held or self.now
        for known in (self.now, latest):
            if known.scene.data == scene.data:
                return Moment(scene, known.source, known.points, self.memory, before)
        source = self._source(scene.data.source)
        return Moment(scene, source, source.points(scene.data, latest.points), self.memory, before)

    def _source(self, name: str) -> Source:
        if name == self.now.source.name:
            return self.now.source
        if not is_own_table(name):
            return built_in(name)
        if name not in self.context.tables:
            raise MissingTable(name)
        if source := self.context.tables[name]:
            return source
        raise Refusal("This browser no longer holds that table. Open its file again.")

    @property
    def lesson_draft(self) -> Lesson | None:
        try:
            return msgspec.json.decode(self.notes["note-lesson"], type=Lesson)
        except (KeyError, msgspec.DecodeError):
            return self.now.scene.lesson

    def scene_to_share(self) -> Scene:
        lesson = self.lesson_draft
        return replace(self.now.scene, lesson=None if lesson == Lesson() else lesson)

    def kept(self) -> dict[str, str]:
        return self.history.kept() | self.notes

    def look(self) -> View:
        now = self.held or self.now
        return self._with_tools(READOUTS[self.context.page](now), now)

    def apologise(self, text: str) -> View:
        """For a scene that this page cannot show: only the ways to get to another."""
        view = View()
        if self.context.page not in PAGES:
            return view
        shell.shell(view, self.now)
        shell.status(view, text)
        return self._with_tools(view, self.now)

    def _with_tools(self, view: View, now: Moment) -> View:
        if now.scene.page == "descent":
            view.text("#play", "Pause" if self.playing else "Play")
        if now.held:
            return view
        if self.playing:
            view.pop("t:#announcement", None)
        view.model(
            "start-class", label="Back to class" if "note-class" in self.notes else "Start a class"
        )
        put_aside = self._put_aside()
        shell.data_menu(view, now, put_aside and (put_aside[1].data.source, put_aside[0]))
        view.element("#undo", disabled=not self.history.can_move(-1))
        view.model("undo", disabled=not self.history.can_move(-1))
        view.model("redo", disabled=not self.history.can_move(1))
        if self.sharing:
            shared = now.with_scene(self.scene_to_share())
            view.update(sharing.read_out(shared, self.context.base, self.context.join_base))
        if self.draft:
            view.update(importing.read_out(self.draft))
        self._keep_address_true()
        return view

    def _keep_address_true(self) -> None:
        """So that a bookmark, or an address copied from the bar, opens the same bundled set."""
        name, page = self.now.source.name, self.context.page
        query = [f"page={page}"] * (page != "fit")
        query += [f"data={name}"] * (name != "starter" and not is_own_table(name))
        address = f"?{'&'.join(query)}" if query else "."
        if address != self._address:
            self._address = address
            self.context.effects.insert(0, {"do": "address", "to": address})

    @property
    def may_wait(self) -> bool:
        """Whether even an action in progress might have to wait for the store."""
        return False

    def close(self) -> None:
        """The visitor has gone."""
