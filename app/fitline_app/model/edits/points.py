"""Moving, adding, removing and selecting points."""

from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from fitline_app.model import framing, typed
from fitline_app.model.actions import Direction, Typed, action
from fitline_app.model.live import LiveScene
from fitline_app.model.outlier import place_outlier
from fitline_app.model.points import COMPARED, Points, line_of
from fitline_app.model.scene import MAX_EDITS, PointId, Scene, Value
from fitline_app.refusal import Refusal

# Only `_new_id` gives out ids. Until the browser hears of one, it names the point by its position.
# The tuple is open because msgspec crashes on a union of a bounded int and a pair.
PointName = PointId | tuple[float, ...]
_GONE = "That point is no longer there."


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


def _with_point_in_view(now: LiveScene, point_id: int, x: float, y: float) -> Scene:
    scene = _with_point(now.scene, point_id, (x, y))
    if scene.shown.holds(x, y):
        return scene
    if scene.frame.holds(x, y):
        return replace(scene, zoom=None)
    return replace(scene, zoom=None, frame=framing.frame_around(now.source.points(scene.data)))


def _new_id(now: LiveScene) -> int:
    return min([0, *now.scene.data.edits]) - 1


def _id_of(now: LiveScene, name: PointName) -> int:
    if isinstance(name, int):
        return name
    newest = min((i for i, at in now.scene.data.edits.items() if at == name), default=None)
    if newest is None:
        raise Refusal(_GONE)
    return newest


def _selected(now: LiveScene) -> int:
    index = now.points.find(now.scene.selected)
    if index is None:
        raise Refusal("Select a point first: press N for the next one.")
    return index


@action()
def place(now: LiveScene, id: PointName, x: Value, y: Value) -> Scene:
    return _with_point(now.scene, _id_of(now, id), (x, y))


@action()
def add_at(now: LiveScene, x: Value, y: Value) -> Scene:
    return _with_point(now.scene, _new_id(now), (x, y))


@action()
def remove(now: LiveScene, id: PointName | None = None) -> Scene:
    name = int(now.points.ids[_selected(now)]) if id is None else id
    return _with_point(now.scene, _id_of(now, name), None)


@action()
def add(now: LiveScene) -> Scene:
    """Add a point without a pointer: beside the selected one, or in the middle."""
    frame = now.scene.shown
    across, up = framing.grid_steps(frame)
    x, y = frame.point(0.5, 0.5)
    if (index := now.points.find(now.scene.selected)) is not None:
        x, y = float(now.points.x[index]) + across, float(now.points.y[index])
    x, y = framing.to_multiple(x, across), framing.to_multiple(y, up)
    return _with_point_in_view(now, _new_id(now), x, y)


@action()
def nudge(now: LiveScene, across: Direction, up: Direction) -> Scene:
    index, frame = _selected(now), now.scene.shown
    fine = framing.round_up(frame.width / 100), framing.round_up(frame.height / 100)
    steps = framing.grid_steps(frame) if now.scene.snap else fine
    x, y = float(now.points.x[index]), float(now.points.y[index])
    x = framing.to_multiple(x + across * steps[0], steps[0]) if across else x
    y = framing.to_multiple(y + up * steps[1], steps[1]) if up else y
    return _with_point_in_view(now, int(now.points.ids[index]), x, y)


@action()
def type_cell(now: LiveScene, id: PointId, axis: Literal["x", "y"], value: Typed) -> Scene:
    index = now.points.find(id)
    if index is None:
        raise Refusal(_GONE)
    x, y = float(now.points.x[index]), float(now.points.y[index])
    if axis == "x":
        x = typed.value(value, now.x_column.kind)
    else:
        y = typed.value(value, now.y_column.kind)
    return _with_point_in_view(now, id, x, y)


@action()
def type_row(now: LiveScene, x: Typed, y: Typed) -> Scene:
    at = typed.value(x, now.x_column.kind), typed.value(y, now.y_column.kind)
    return _with_point_in_view(now, _new_id(now), *at)


@action(undoable=False)
def select(now: LiveScene, id: PointName | None = None) -> Scene:
    return replace(now.scene, selected=None if id is None else _id_of(now, id))


def _left_to_right(points: Points) -> NDArray[np.intp]:
    return np.lexsort((points.y, points.x))


@action(undoable=False)
def select_next(now: LiveScene, by: Direction) -> Scene:
    """Move the selection through the points from left to right."""
    if not len(now.points):
        raise Refusal("There are no points yet. Press Enter to add one.")
    order = now.cache(_left_to_right, now.points)
    index = now.points.find(now.scene.selected)
    if index is None:
        place = 0 if by > 0 else -1
    else:
        place = (int(np.argmax(order == index)) + by) % len(order)
    chosen = order[place]
    in_view = now.scene.shown.holds(now.points.x[chosen], now.points.y[chosen])
    zoom = now.scene.zoom if in_view else None
    return replace(now.scene, selected=int(now.points.ids[chosen]), zoom=zoom)


@action()
def add_outlier(now: LiveScene) -> Scene:
    if not now.points.best:
        raise Refusal("An outlier needs a pattern to stand out from. Add some points first.")
    x, y, frame = place_outlier(now.points, now.scene.frame)
    ghosts = tuple(line_of(now.points.best[loss]) for loss in COMPARED)
    scene = _with_point(now.scene, _new_id(now), (x, y))
    return replace(scene, frame=frame, zoom=None, ghosts=ghosts, best=not now.answer_hidden)
