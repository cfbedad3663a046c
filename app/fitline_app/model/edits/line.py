"""Moving the user’s line."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.model import typed
from fitline_app.model.actions import Typed, action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import Coefficient, Frame, Line, Scene
from fitline_app.model.sliders import turning_point
from .showing import focused

Part = Literal["slope", "intercept"]


@action()
def set_line(now: LiveScene, part: Part, value: Coefficient | Typed) -> Scene:
    """From a slider, as a number, or typed, as text."""
    old = now.scene.line
    if isinstance(value, str):
        line = replace(old, **{part: typed.value(value)})
    elif part == "intercept":
        line = Line(old.slope, value)
    else:
        line = Line(value, old.intercept + (old.slope - value) * turning_point(now.scene))
    # A held value steers the best lines too, so whichever is in focus stays there.
    is_held = now.points.hold and now.points.hold.part == part and now.focus
    return replace(now.scene if is_held else focused(now, "yours"), line=line)


@action()
def aim(now: LiveScene, line: Line) -> Scene:
    """Put the line where its handles have been dragged."""
    if hold := now.points.hold:
        line = replace(line, **{hold.part: hold.value})
    return replace(focused(now, "yours"), line=line)


@action()
def hold(now: LiveScene, field: Literal["hold-slope", "hold-intercept"], value: bool) -> Scene:
    part = field.removeprefix("hold-")
    others = None if now.scene.hold == part else now.scene.hold
    return replace(now.scene, hold=part if value else others)


def at_zero(line: Line, part: Part, x: float) -> Line:
    """The line keeps its height at x, so that it stays in view."""
    return Line(0, line.at(x)) if part == "slope" else Line(line.at(x) / x if x else line.slope, 0)


@action()
def hold_at_zero(now: LiveScene, part: Part) -> Scene:
    scene, frame = now.scene, now.scene.frame
    # The origin comes into view too, unless that would crush the points.
    whole = Frame(min(0, frame.left), max(0, frame.right), min(0, frame.bottom), max(0, frame.top))
    if part == "intercept" and whole.width < 3 * frame.width and whole.height < 3 * frame.height:
        scene = replace(scene, frame=whole)
    return replace(scene, hold=part, line=at_zero(scene.line, part, frame.point(0.5, 0)[0]))
