"""Changing what is shown."""

import numpy as np
from msgspec.structs import replace

from fitline_app.scene import framing, typed
from fitline_app.scene.edits import Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import line_of
from fitline_app.scene.scene import (
    SETTINGS,
    Frame,
    Scene,
    Value,
    checked,
)


class PredictAt(Edit, frozen=True):
    undoable = False
    value: Value | Typed

    def apply(self, now: Moment) -> Scene:
        x = (
            typed.value(self.value, now.x_column.kind)
            if isinstance(self.value, str)
            else self.value
        )
        scene, frame = replace(now.scene, predict_x=x), now.scene.shown
        if frame.left <= x <= frame.right:
            return scene
        line = line_of(now.best) if now.best and not now.answer_hidden else scene.line
        across = framing.span(np.array([frame.left, frame.right, x]), 0.04)
        up = framing.span(np.array([frame.bottom, frame.top, line.at(x)]), 0.04)
        return replace(scene, zoom=Frame(*across, *up))


class Reseed(Edit, frozen=True):
    undoable = False

    def apply(self, now: Moment) -> Scene:
        return replace(now.scene, seed=(now.scene.seed + 1) % 2**32)


class Set(Edit, frozen=True):
    """Set one of the scene's settings from the control of the same name."""

    undoable = False
    field: str
    value: bool | int | float | Typed

    def __post_init__(self) -> None:
        if self.field not in SETTINGS:
            raise ValueError("no such setting")

    def apply(self, now: Moment) -> Scene:
        value = self.value
        if isinstance(value, str) and self.field in ("predict_from", "predict_to"):
            value = typed.value(value, now.x_column.kind)
        elif isinstance(value, str) and not isinstance(getattr(now.scene, self.field), str):
            value = typed.value(value)
            value = int(value) if value.is_integer() and abs(value) < 1e9 else value
        return checked(now.scene, **{self.field: value})
