"""Moving the user’s line."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.scene import typed
from fitline_app.scene.edits import Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import (
    Coefficient,
    Line,
    Scene,
    Value,
)
from fitline_app.scene.sliders import pivot


class SetLine(Edit, frozen=True):
    """From a slider, as a number, or typed, as text."""

    part: Literal["slope", "intercept"]
    value: Coefficient | Typed

    def apply(self, now: Moment) -> Scene:
        old = now.scene.line
        if isinstance(self.value, str):
            line = replace(old, **{self.part: typed.value(self.value)})
        elif self.part == "intercept":
            line = Line(old.slope, self.value)
        else:
            x = pivot(now.scene.frame)
            line = Line(self.value, old.intercept + (old.slope - self.value) * x)
        return replace(now.scene, line=line)


class Aim(Edit, frozen=True):
    """Put the line through two points, as its handles do."""

    through: tuple[tuple[Value, Value], tuple[Value, Value]]

    def apply(self, now: Moment) -> Scene:
        (x0, y0), (x1, y1) = self.through
        if abs(x1 - x0) < now.scene.shown.width * 1e-6:
            return now.scene
        slope = (y1 - y0) / (x1 - x0)
        return replace(now.scene, line=Line(slope, y0 - slope * x0))
