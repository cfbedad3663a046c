"""Zooming and panning."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import framing
from fitline_app.model.actions import Direction, action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import Coefficient, Frame, Scene
from fitline_app.refusal import Refusal


@action(undoable=False)
def look(now: LiveScene, at: tuple[Coefficient, Coefficient, Coefficient, Coefficient]) -> Scene:
    """Pan or zoom to a part of the plane."""
    try:
        return replace(now.scene, zoom=Frame(*at))
    except ValueError:
        raise Refusal("The plot cannot zoom in any further.") from None


@action(undoable=False)
def zoom(now: LiveScene, by: Annotated[float, Meta(ge=0.1, le=10)]) -> Scene:
    """Zoom about the selected point or, with none, the thick of the points in view."""
    frame, points = now.scene.shown, now.points
    x, y = frame.point(0.5, 0.5)
    if len(points):
        index = points.find(now.scene.selected)
        chosen = slice(None) if index is None else slice(index, index + 1)
        centre = float(np.median(points.x[chosen])), float(np.median(points.y[chosen]))
        x, y = centre if frame.holds(*centre) else (x, y)
    left, right = (x + (edge - x) / by for edge in (frame.left, frame.right))
    bottom, top = (y + (edge - y) / by for edge in (frame.bottom, frame.top))
    if right - left > 1000 * now.scene.frame.width:
        raise Refusal("The plot cannot zoom out any further.")
    return look(now, (left, right, bottom, top))


@action(undoable=False)
def pan(now: LiveScene, across: Direction, up: Direction) -> Scene:
    frame, x, y = now.scene.shown, across / 5, up / 5
    (left, bottom), (right, top) = frame.point(x, y), frame.point(1 + x, 1 + y)
    return look(now, (left, right, bottom, top))


@action(undoable=False)
def show_all(now: LiveScene) -> Scene:
    scene, points = now.scene, now.points
    if scene.zoom and framing.holds_all(scene.frame, points):
        return replace(scene, zoom=None)
    return replace(scene, zoom=None, frame=framing.frame_around(points))
