"""Moving, adding, removing and selecting points."""

from typing import Literal

import numpy as np
from msgspec.structs import replace

from fitline_app.refusal import Refusal
from fitline_app.scene import framing, typed
from fitline_app.scene.edits import Direction, Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.outlier import place_outlier
from fitline_app.scene.points import line_of
from fitline_app.scene.scene import (
    MAX_EDITS,
    PointId,
    Scene,
    Value,
)


def _with_point(scene: Scene, point_id: int, at: tuple[float, float] | None) -> Scene:
    edits = {**scene.data.edits, point_id: at}
    if at is None and point_id < 0:
        del edits[point_id]
    if len(edits) > MAX_EDITS:
        raise Refusal(
            f"At most {MAX_EDITS:,} points can be changed by hand. "
            "To go on, download the points as CSV and open that file."
        )
    selected = point_id if at else None
    return replace(scene, data=replace(scene.data, edits=edits), selected=selected)


def _with_point_in_view(now: Moment, point_id: int, x: float, y: float) -> Scene:
    scene = _with_point(now.scene, point_id, (x, y))
    if scene.shown.holds(x, y):
        return scene
    if scene.frame.holds(x, y):
        return replace(scene, zoom=None)
    return replace(scene, zoom=None, frame=framing.frame_around(now.source.points(scene.data)))


def _new_id(now: Moment) -> int:
    return min([0, *now.scene.data.edits]) - 1


def _selected(now: Moment) -> int:
    index = now.points.find(now.scene.selected)
    if index is None:
        raise Refusal("Select a point first: press N for the next one.")
    return index


class Place(Edit, frozen=True):
    """Move a point, or add one under an id not yet used."""

    id: PointId
    x: Value
    y: Value

    def apply(self, now: Moment) -> Scene:
        return _with_point(now.scene, self.id, (self.x, self.y))


class Remove(Edit, frozen=True):
    id: PointId | None = None

    def apply(self, now: Moment) -> Scene:
        point_id = int(now.points.ids[_selected(now)]) if self.id is None else self.id
        return _with_point(now.scene, point_id, None)


class Add(Edit, frozen=True):
    """Add a point without a pointer: beside the selected one, or in the middle."""

    def apply(self, now: Moment) -> Scene:
        frame = now.scene.shown
        across, up = framing.grid_steps(frame)
        x, y = frame.point(0.5, 0.5)
        if (index := now.points.find(now.scene.selected)) is not None:
            x, y = float(now.points.x[index]) + across, float(now.points.y[index])
        x, y = framing.to_multiple(x, across), framing.to_multiple(y, up)
        return _with_point_in_view(now, _new_id(now), x, y)


class Nudge(Edit, frozen=True):
    across: Direction
    up: Direction

    def apply(self, now: Moment) -> Scene:
        index, frame = _selected(now), now.scene.shown
        fine = framing.round_up(frame.width / 100), framing.round_up(frame.height / 100)
        steps = framing.grid_steps(frame) if now.scene.snap else fine
        x, y = (
            framing.to_multiple(float(values[index]) + count * step, step)
            if count
            else float(values[index])
            for values, count, step in zip(
                (now.points.x, now.points.y), (self.across, self.up), steps, strict=True
            )
        )
        return _with_point_in_view(now, int(now.points.ids[index]), x, y)


class TypeCell(Edit, frozen=True):
    id: PointId
    axis: Literal["x", "y"]
    value: Typed

    def apply(self, now: Moment) -> Scene:
        index = now.points.find(self.id)
        if index is None:
            raise Refusal("That point is no longer there.")
        x, y = float(now.points.x[index]), float(now.points.y[index])
        if self.axis == "x":
            x = typed.value(self.value, now.x_column.kind)
        else:
            y = typed.value(self.value, now.y_column.kind)
        return _with_point_in_view(now, self.id, x, y)


class TypeRow(Edit, frozen=True):
    x: Typed
    y: Typed

    def apply(self, now: Moment) -> Scene:
        x, y = typed.value(self.x, now.x_column.kind), typed.value(self.y, now.y_column.kind)
        return _with_point_in_view(now, _new_id(now), x, y)


class Select(Edit, frozen=True):
    undoable = False
    id: PointId | None = None

    def apply(self, now: Moment) -> Scene:
        return replace(now.scene, selected=self.id)


class SelectNext(Edit, frozen=True):
    """Move the selection through the points from left to right."""

    undoable = False
    by: Direction

    def apply(self, now: Moment) -> Scene:
        if not len(now.points):
            raise Refusal("There are no points yet. Press Enter to add one.")
        order = now.memory.recall(
            "left to right", now.points, lambda: np.lexsort((now.points.y, now.points.x))
        )
        index = now.points.find(now.scene.selected)
        if index is None:
            place = 0 if self.by > 0 else -1
        else:
            place = (int(np.argmax(order == index)) + self.by) % len(order)
        chosen = order[place]
        in_view = now.scene.shown.holds(now.points.x[chosen], now.points.y[chosen])
        zoom = now.scene.zoom if in_view else None
        return replace(now.scene, selected=int(now.points.ids[chosen]), zoom=zoom)


class AddOutlier(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        if not now.points.best:
            raise Refusal("An outlier needs a pattern to stand out from. Add some points first.")
        x, y, frame = place_outlier(now.points, now.scene.frame)
        ghosts = line_of(now.points.best["squared"]), line_of(now.points.best["absolute"])
        scene = _with_point(now.scene, _new_id(now), (x, y))
        return replace(scene, frame=frame, zoom=None, ghosts=ghosts, best=not now.answer_hidden)
