"""Zooming and panning."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from fitline_app.refusal import Refusal
from fitline_app.scene import framing
from fitline_app.scene.edits import Direction, Edit
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import (
    Coefficient,
    Frame,
    Scene,
)


class Look(Edit, frozen=True):
    """Pan or zoom to a part of the plane."""

    undoable = False
    at: tuple[Coefficient, Coefficient, Coefficient, Coefficient]

    def apply(self, now: Moment) -> Scene:
        try:
            return replace(now.scene, zoom=Frame(*self.at))
        except ValueError:
            raise Refusal("The plot cannot zoom in any further.") from None


class Zoom(Edit, frozen=True):
    """Zoom about the selected point or, with none, the thick of the points in view."""

    undoable = False
    by: Annotated[float, Meta(ge=0.1, le=10)]

    def apply(self, now: Moment) -> Scene:
        frame, points = now.scene.shown, now.points
        x, y = frame.point(0.5, 0.5)
        if len(points):
            index = points.find(now.scene.selected)
            chosen = slice(None) if index is None else slice(index, index + 1)
            centre = float(np.median(points.x[chosen])), float(np.median(points.y[chosen]))
            x, y = centre if frame.holds(*centre) else (x, y)
        left, right = (x + (edge - x) / self.by for edge in (frame.left, frame.right))
        bottom, top = (y + (edge - y) / self.by for edge in (frame.bottom, frame.top))
        if right - left > 1000 * now.scene.frame.width:
            raise Refusal("The plot cannot zoom out any further.")
        return Look((left, right, bottom, top)).apply(now)


class Pan(Edit, frozen=True):
    undoable = False
    across: Direction
    up: Direction

    def apply(self, now: Moment) -> Scene:
        frame, across, up = now.scene.shown, self.across / 5, self.up / 5
        (left, bottom), (right, top) = frame.point(across, up), frame.point(1 + across, 1 + up)
        return Look((left, right, bottom, top)).apply(now)


class ShowAll(Edit, frozen=True):
    undoable = False

    def apply(self, now: Moment) -> Scene:
        scene, points = now.scene, now.points
        fits = not len(points) or (
            scene.frame.holds(points.x.min(), points.y.min())
            and scene.frame.holds(points.x.max(), points.y.max())
        )
        if scene.zoom and fits:
            return replace(scene, zoom=None)
        return replace(scene, zoom=None, frame=framing.frame_around(points))
