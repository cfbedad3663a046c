"""One visitor's own scene and its history, and how an action changes them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fitline_app.model import AnyAction, LiveScene, Scene, framing, migration, saved
from fitline_app.model.addresses import way_to
from fitline_app.model.history import History
from fitline_app.model.source import Source, built_in, is_own_table
from fitline_app.model.work import Step, Work, new_token
from fitline_app.refusal import Refusal
from fitline_app.ui import View
from fitline_app.wording import count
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
        for taken_over in migration.NOTES:
            self.notes.pop(taken_over, None)
        self._scene_pages = [each.name for f in features for each in f.pages if each.label]
        self._last_edit: AnyAction | None = None
        self._drawn: tuple[LiveScene, History] | None = None

        source = built_in("starter")
        starter = Step(framing.opening(source), Work(new_token()))
        self.now, self.history = LiveScene.of(starter.scene, source), History.starting(starter)
        if "history" in kept:
            self.history, problem = History.from_kept(kept, starter)
            try:
                self.now = self._live(self.history.present.scene)
            except Refusal as refusal:
                self.history, problem = self.history.extended(starter), str(refusal)
            if problem:
                tab.effect("notice", text=problem)
        self.commit(self.now.scene, step=False)
        self.tools = {each.tool: each.tool(self) for each in features if each.tool}

    @property
    def work(self) -> Work:
        return self.history.present.work

    def do(
        self, action: AnyAction, *fields: object, held: bool = False, more: bool = False
    ) -> None:
        if action.subject is LiveScene:
            old, scene = self.now.scene, self.edited(lambda now: action(now, *fields))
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

    def edited(self, edit: Callable[[LiveScene], Scene]) -> Scene:
        scene = edit(self.now)
        for tool in self.tools.values():
            scene = tool.follow(edit, scene)
        if scene.data != self.now.scene.data:
            if _entered(scene) != _entered(self.now.scene):
                self.must_be_unlocked()
            seen = self.history.works.get(self.tab.work_on_screen, self.history.present).scene
            if _columns(scene) == _columns(self.now.scene) != _columns(seen):
                raise Refusal("Other data opened before that change arrived, so it was not made.")
        return scene

    def must_be_unlocked(self) -> None:
        if self.now.locked:
            raise Refusal("The points are locked in this lesson.")

    def commit(self, scene: Scene, step: bool = True, work: Work | None = None) -> None:
        """Other data always begin another work, so that the present one is not overwritten."""
        now, old = self._live(scene), self.now.scene
        scene = now.scene
        if work is None and _columns(scene) != _columns(old):
            work = _begun(scene)
        elif work is None:
            step = step and scene != old
            work = replace(self.work, revision=new_token()) if step else self.work
        work = replace(work, title=now.source.title, size=count(len(now.points), "point"))
        record = self.history.extended if step else self.history.amended
        if work.id != self.work.id and work.id in self.history.works:
            record = self.history.turned_to
        self.history = record(Step(scene, work))
        self._show(now)

    def _show(self, now: LiveScene) -> None:
        if now.source is not self.now.source and is_own_table(self.now.source.name):
            for tool in self.tools.values():
                tool.leave_table()
        self.now = now

    def open(self, scene: Scene, source: Source | None = None, is_made: bool = False) -> None:
        """Begin a work beside the present one. If the user made it, My work lists it at once."""
        if source and is_own_table(source.name):
            self.tab.tables[source.name] = source
            self.tab.effect("store", name=source.name, data=saved.to_file(None, source))
        self.resume(Step(scene, replace(_begun(scene), revision=new_token() * is_made)))

    def resume(self, step: Step, on_this_page: bool = False) -> None:
        """Turn to a work, and to its page."""
        page = step.scene.page
        if page not in self._scene_pages:
            raise Refusal(f"This Fitline has no page called “{page}”.")
        self.commit(step.scene, step.work.id != self.work.id, step.work)
        if page != self.page.name and not on_this_page:
            self.tab.effect("go", to=way_to(page))

    def move_in_history(self, by: int) -> None:
        if self.history.can_move(by):
            history = self.history.moved(by)
            self._show(self._live(history.present.scene))
            self.history = history

    def _live(self, scene: Scene, before: LiveScene | None = None) -> LiveScene:
        now, latest, name = self.now, self.held or self.now, scene.data.source
        if self.page.label and scene.page != self.page.name:
            scene = replace(scene, page=self.page.name)
        for known in (now, latest):
            if known.scene.fitted == scene.fitted:
                return LiveScene(scene, known.source, known.points, now.cache, before)
        source = now.source if name == now.source.name else self.tab.source(name)
        points = source.points(*scene.fitted, latest.points)
        return LiveScene(scene, source, points, now.cache, before)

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


def _columns(scene: Scene) -> tuple[str, int, int]:
    return scene.data.source, scene.data.x, scene.data.y


def _entered(scene: Scene) -> tuple[object, ...]:
    """What a lesson's lock protects: the points, but not how they are plotted."""
    return _columns(scene), scene.data.cleared, scene.data.edits, scene.data.sigmas


def _begun(scene: Scene) -> Work:
    return Work(new_token(), start=scene if scene.lesson else None)
