"""Moving, adding, removing and selecting points."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from fitline_app.model import framing
from fitline_app.model.actions import Direction, action
from fitline_app.model.live import LiveScene
from fitline_app.model.outlier import place_outlier
from fitline_app.model.points import COMPARED, Points, line_of
from fitline_app.model.scene import MAX_EDITS, PointId, Scene, Value
from fitline_app.refusal import Refusal
from .showing import showing

# Only `new_id` gives out ids. Until the browser hears of one, it names the point by its position.
# The tuple is open because msgspec crashes on a union of a bounded int and a pair.
PointName = PointId | tuple[float, ...]
GONE = "That point is no longer there."
# On a transformed axis a point may land this share of the view from where it was put, so that its
# value is a round one. points.js allows for twice as much.
_SLACK = 4e-4
TOO_MANY = (
    f"At most {MAX_EDITS:,} points can be changed by hand. "
    "To go on, download the points as CSV and open that file."
)


def with_point(scene: Scene, point_id: int, at: tuple[float, float] | None) -> Scene:
    """`at` is in the original units."""
    data, edits = scene.data, {**scene.data.edits, point_id: at}
    if at is None:
        # Its id may be given out again, and a link should not carry its name.
        data = replace(
            data,
            row_names={i: name for i, name in data.row_names.items() if i != point_id},
            sigmas={i: sigma for i, sigma in data.sigmas.items() if i != point_id},
        )
        if point_id < 0:
            del edits[point_id]
    if len(edits) > MAX_EDITS:
        raise Refusal(TOO_MANY)
    selected = point_id if at else None
    return replace(scene, data=replace(data, edits=edits), selected=selected)


def in_view(now: LiveScene, scene: Scene, ids: list[int]) -> Scene:
    """Make sure that these points show."""
    points = now.source.points(scene.data)
    new = points.only(np.isin(points.ids, ids))
    if not framing.holds_all(scene.frame, new):
        return replace(scene, zoom=None, frame=framing.frame_around(points))
    return scene if framing.holds_all(scene.shown, new) else replace(scene, zoom=None)


def _plain(now: LiveScene, point_id: int, x: float, y: float) -> tuple[float, float]:
    """From a place on the plot to the original units."""
    data = now.scene.data
    if not (data.x_as or data.y_as):
        return x, y
    was = (None, None) if now.points.find(point_id) is None else now.source.place_of(data, point_id)
    frame = now.scene.shown
    return now.x_column.plain(x, frame.width * _SLACK, was[0]), now.y_column.plain(
        y, frame.height * _SLACK, was[1]
    )


def _placed(now: LiveScene, point_id: int, x: float, y: float) -> Scene:
    return with_point(now.scene, point_id, _plain(now, point_id, x, y))


def new_id(scene: Scene) -> int:
    return min([0, *scene.data.edits]) - 1


def _id_of(now: LiveScene, name: PointName) -> int:
    if isinstance(name, int):
        return name
    points, frame, edits = now.points, now.scene.shown, now.scene.data.edits
    newest = min((i for i, at in edits.items() if at == name), default=None)
    if len(name) == 2 and (now.x_column.transform_name or now.y_column.transform_name):
        apart = np.maximum(
            abs(points.x - name[0]) / frame.width, abs(points.y - name[1]) / frame.height
        )
        newest = min(edits.keys() & points.ids[apart <= 2 * _SLACK].tolist(), default=None)
    if newest is None:
        raise Refusal(GONE)
    return newest


def _selected(now: LiveScene) -> int:
    index = now.points.find(now.scene.selected)
    if index is None:
        raise Refusal("Select a point first: press N for the next one.")
    return index


@action()
def place(now: LiveScene, id: PointName, x: Value, y: Value) -> Scene:
    return _placed(now, _id_of(now, id), x, y)


@action()
def add_at(now: LiveScene, x: Value, y: Value) -> Scene:
    return _placed(now, new_id(now.scene), x, y)


@action()
def remove(now: LiveScene, id: PointName | None = None) -> Scene:
    name = int(now.points.ids[_selected(now)]) if id is None else id
    point_id = _id_of(now, name)
    if (row := now.entered.find(point_id)) is None:
        return now.scene  # a second click
    return replace(with_point(now.scene, point_id, None), row=row)


@action()
def add(now: LiveScene) -> Scene:
    """Add a point without a pointer: beside the selected one, or in the middle."""
    frame = now.scene.shown
    across, up = framing.grid_steps(frame)
    x, y = frame.point(0.5, 0.5)
    if (index := now.points.find(now.scene.selected)) is not None:
        x, y = float(now.points.x[index]) + across, float(now.points.y[index])
    x, y = framing.to_multiple(x, across), framing.to_multiple(y, up)
    point_id = new_id(now.scene)
    return in_view(now, _placed(now, point_id, x, y), [point_id])


@action()
def nudge(now: LiveScene, across: Direction, up: Direction) -> Scene:
    index, frame = _selected(now), now.scene.shown
    fine = framing.round_up(frame.width / 100), framing.round_up(frame.height / 100)
    steps = framing.grid_steps(frame) if now.scene.snap else fine
    x, y = float(now.points.x[index]), float(now.points.y[index])
    x = framing.to_multiple(x + across * steps[0], steps[0]) if across else x
    y = framing.to_multiple(y + up * steps[1], steps[1]) if up else y
    point_id = int(now.points.ids[index])
    return in_view(now, _placed(now, point_id, x, y), [point_id])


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
    if not (now.points.best and np.ptp(now.points.x)):
        raise Refusal("An outlier needs a pattern to stand out from. Add some points first.")
    x, y, frame = place_outlier(now.points, now.scene.frame, now.y_column)
    ghosts = tuple(line_of(now.points.best[loss]) for loss in COMPARED)
    scene = _placed(now, new_id(now.scene), x, y)
    if not now.answer_hidden:
        scene = showing(now.with_scene(scene), COMPARED, scene.loss)
    return replace(scene, frame=frame, zoom=None, ghosts=ghosts)
