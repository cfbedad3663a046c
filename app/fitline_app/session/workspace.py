"""One visitor's own scene and its history, and how an action changes them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fitline_app.model import AnyAction, LiveScene, Scene, framing, saved
from fitline_app.model.addresses import way_to
from fitline_app.model.history import History
from fitline_app.model.points import Source, built_in, is_own_table
from fitline_app.refusal import Refusal
from fitline_app.ui import View
from .feature import Feature, Page
from .session import Session
from .tab import Tab


class Workspace(Session):
    def __init__(
        self, tab: Tab, page: Page, kept: dict[str, str], features: Sequence[Feature]
    ) -> None:
        self.tab, self.page = tab, page
        # What the tools keep beside the history.
        self.notes = {key: text for key, text in kept.items() if key.startswith("note-")}
        self._scene_pages = [each.name for f in features for each in f.pages if each.label]
        self._last_edit: AnyAction | None = None
        self._drawn: tuple[LiveScene, History] | None = None

        source = built_in("starter")
        starter = framing.opening(source)
        self.now, self.history = LiveScene.of(starter, source), History.starting(starter)
        if "history" in kept:
            try:
                self.history = History.from_kept(kept)
                self.now = self._live(self.history.present())
            except Refusal as refusal:
                tab.effect("notice", text=str(refusal))
                self.history = self.history.extended(starter)
        self.commit(self.now.scene, step=False)
        self.tools = {each.tool: each.tool(self) for each in features if each.tool}

    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        if action.subject is LiveScene:
            old, scene = self.now.scene, self._edited(lambda now: action(now, *fields))
            if held:
                self.held = self._live(scene, before=self.now)
                return
            is_step = action.undoable(old, scene) if callable(action.undoable) else action.undoable
            self.commit(scene, step=is_step and not (more and action is self._last_edit))
            self._last_edit = action
        elif not held:
            self._last_edit = None
            if subject := self if action.subject is Workspace else self.tools.get(action.subject):
                action(subject, *fields)
        self.held = None

    def _edited(self, edit: Callable[[LiveScene], Scene]) -> Scene:
        scene = edit(self.now)
        for tool in self.tools.values():
            scene = tool.follow(edit, scene)
        if scene.data != self.now.scene.data:
            self.must_be_unlocked()
        return scene

    def must_be_unlocked(self) -> None:
        if self.now.locked:
            raise Refusal("The points are locked in this lesson.")

    def commit(self, scene: Scene, step: bool = True) -> None:
        if self.page.label:
            scene = replace(scene, page=self.page.name)
        now = self._live(scene)
        if scene != self.now.scene or not step:
            self.history = (self.history.extended if step else self.history.amended)(scene)
        if now.source is not self.now.source and is_own_table(self.now.source.name):
            for tool in self.tools.values():
                tool.leave_table()
        self.now = now

    def open(self, scene: Scene, source: Source | None = None) -> None:
        """Put a whole scene in place of the present one, as a step that can be undone."""
        if scene.page not in self._scene_pages:
            raise Refusal(f"This Fitline has no page called “{scene.page}”.")
        if source and is_own_table(source.name):
            self.tab.tables[source.name] = source
            self.tab.effect("store", name=source.name, data=saved.to_file(None, source))
        self.commit(scene)
        if scene.page != self.page.name:
            self.tab.effect("go", to=way_to(scene.page))

    def move_in_history(self, by: int) -> None:
        if self.history.can_move(by):
            history = self.history.moved(by)
            self.now, self.history = self._live(history.present()), history

    def _live(self, scene: Scene, before: LiveScene | None = None) -> LiveScene:
        now, latest, name = self.now, self.held or self.now, scene.data.source
        for known in (now, latest):
            if known.scene.data == scene.data:
                return LiveScene(scene, known.source, known.points, now.cache, before)
        source = now.source if name == now.source.name else self.tab.source(name)
        return LiveScene(scene, source, source.points(scene.data, latest.points), now.cache, before)

    def kept(self) -> dict[str, str]:
        return self.history.kept() | self.notes

    def draw(self, view: View) -> None:
        self.page.draw(view, self.held or self.now)
        for tool in self.tools.values():
            tool.draw(view)
        self._drawn = self.now, self.history

    def take_back(self) -> bool:
        for tool in self.tools.values():
            tool.close_dialog()
        self.held = None
        self.now, self.history = self._drawn or (self.now, self.history)
        return self._drawn is not None

    def apologise(self, view: View, text: str) -> None:
        self._drawn = None
        if self.page.label:
            for tool in self.tools.values():
                tool.draw(view)
            view.status(text)
