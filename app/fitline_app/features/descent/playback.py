"""Playing a run, and keeping it true to the scene. The browser asks for each next frame."""

from collections.abc import Callable

from fitline_app.model import MAX_STEPS, LiveScene, Scene, action
from fitline_app.session import Tool, Workspace
from fitline_app.ui import View
from .edits import seek
from .run import PAGE, ends_run, follow_change, run_of, without_failed_run


class Playback(Tool):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The scene that playing last led to. Any other change stops it.
        self.reached: Scene | None = None
        if workspace.page.name != PAGE:
            workspace.commit(without_failed_run(workspace.now), step=False)

    @property
    def is_playing(self) -> bool:
        return self.reached is self.workspace.now.scene

    def follow(self, edit: Callable[[LiveScene], Scene], scene: Scene) -> Scene:
        now, self.reached = self.workspace.now, None
        old = now.scene
        if ends_run(old, scene) and (start := without_failed_run(now)) is not old:
            old, scene = start, edit(now.with_scene(start))
        return follow_change(old, scene)

    def advance(self) -> None:
        # The first steps are the ones to watch. Later ones go by faster.
        workspace, step, self.reached = self.workspace, self.workspace.now.scene.step, None
        workspace.do(seek, min(MAX_STEPS, step + max(1, step // 30)))
        if workspace.page.name == PAGE and not _is_over(workspace.now):
            self.reached = workspace.now.scene
            workspace.tab.effect("later", action={"do": "advance"}, wait=max(30, 200 - 10 * step))

    def draw(self, view: View) -> None:
        if self.is_playing:
            view.text("#play", "Pause")
            view.text("#announcement", "")


def _is_over(now: LiveScene) -> bool:
    run = run_of(now)
    last = run.up_to(now.scene.step)[-1]
    return last.diverged or run.is_at_rest(last) or now.scene.step == MAX_STEPS


@action("play")
def play_or_pause(playback: Playback) -> None:
    if playback.is_playing:
        playback.reached = None
        return
    if _is_over(playback.workspace.now):
        playback.workspace.do(seek, 0)
    playback.advance()


@action()
def advance(playback: Playback) -> None:
    if playback.is_playing:
        playback.advance()
