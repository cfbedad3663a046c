"""Which lines are drawn, and which is in focus."""

from collections.abc import Collection

from msgspec.structs import replace

from fitline.losses import LOSSES
from fitline_app.model.actions import action
from fitline_app.model.framing import poor_line
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import FIRST_PAGE, LineName, Scene


def showing(now: LiveScene, names: Collection[LineName], focus: LineName | None) -> Scene:
    """A best line brings its loss into focus with it."""
    scene, off = now.scene, tuple(loss for loss in LOSSES if loss not in names)
    if scene.page != FIRST_PAGE:
        return scene
    # While it was off, the points may have left it far behind.
    if "yours" in names and not (scene.yours or scene.hold or scene.frame.shows(scene.line)):
        scene = replace(scene, line=poor_line(now.points, scene.frame))
    best = len(off) < len(LOSSES)
    scene = replace(scene, yours="yours" in names, best=best, but_not=off * best, misses_of="yours")
    if focus not in names:
        preferred: list[LineName] = ["yours", scene.loss, *LOSSES]
        focus = next((name for name in preferred if name in names), None)
    return replace(scene, misses_of="best", loss=focus) if focus in LOSSES else scene


def focused(now: LiveScene, name: LineName) -> Scene:
    return showing(now, {*now.switched_on, name}, name)


@action(undoable=False)
def show_line(now: LiveScene, name: LineName, value: bool) -> Scene:
    names = {*now.switched_on, name} if value else {*now.switched_on} - {name}
    return showing(now, names, now.focus)


@action(undoable=False)
def focus_line(now: LiveScene, name: LineName) -> Scene:
    return focused(now, name)
