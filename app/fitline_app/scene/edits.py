"""The ways to change the points, the line and the view. Each is a message from the browser."""

import random
import re
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from fitline_app.refusal import Refusal
from fitline_app.scene import framing, typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.outlier import place_outlier
from fitline_app.scene.points import built_in, line_of
from fitline_app.scene.scene import (
    MAX_EDITS,
    SETTINGS,
    Coefficient,
    Frame,
    Line,
    PointId,
    Scene,
    Value,
    checked,
)
from fitline_app.scene.sliders import pivot

Typed = Annotated[str, Meta(max_length=200)]
Direction = Annotated[int, Meta(ge=-100, le=100)]


def _dashed(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Action(Struct, frozen=True, tag_field="do", tag=_dashed, forbid_unknown_fields=True):
    """`AddOutlier()` travels as {"do": "add-outlier"}."""


class Edit(Action, frozen=True):
    """An action that turns one scene into the next."""

    undoable: ClassVar[bool] = True

    def apply(self, now: Moment) -> Scene:
        raise NotImplementedError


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


class Clear(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        data = replace(now.scene.data, cleared=True, edits={})
        return replace(now.scene, data=data, ghosts=None, selected=None)


class Reset(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        data = now.scene.data
        return framing.opening(now.source, data.x, data.y, after=now.scene)


class Open(Edit, frozen=True):
    """Switch to a bundled set."""

    value: Annotated[str, Meta(max_length=80)]

    def apply(self, now: Moment) -> Scene:
        return framing.opening(built_in(self.value), after=now.scene)


class Scatter(Edit, frozen=True):
    def apply(self, now: Moment) -> Scene:
        return Open(f"random-{random.randrange(10**6)}").apply(now)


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
