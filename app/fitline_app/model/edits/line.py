"""Moving the user’s line."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.model import typed
from fitline_app.model.actions import Typed, action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import Coefficient, Line, Scene
from fitline_app.model.sliders import pivot


@action()
def set_line(
    now: LiveScene, part: Literal["slope", "intercept"], value: Coefficient | Typed
) -> Scene:
    """From a slider, as a number, or typed, as text."""
    old = now.scene.line
    if isinstance(value, str):
        line = replace(old, **{part: typed.value(value)})
    elif part == "intercept":
        line = Line(old.slope, value)
    else:
        x = pivot(now.scene.frame)
        line = Line(value, old.intercept + (old.slope - value) * x)
    return replace(now.scene, line=line)


@action()
def aim(now: LiveScene, line: Line) -> Scene:
    """Put the line where its handles have been dragged."""
    return replace(now.scene, line=line)
