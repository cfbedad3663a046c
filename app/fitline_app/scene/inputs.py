"""Fitting y to several of the table's columns, and the edits that choose them."""

import dataclasses
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

import fitline
from fitline_app.refusal import Refusal
from fitline_app.scene import typed
from fitline_app.scene.edits import Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import MAX_INPUTS, MAX_VALUE, Coefficient, ColumnIndex, Scene, checked
from fitline_app.tables import choose
from fitline_app.tables.limits import MAX_LABELS
from fitline_app.tables.table import Floats, Table, TableError

# Rows times inputs, past which a fit would keep a shared server busy for too long.
MAX_CELLS = 3_000_000


def candidates(now: Moment) -> list[int]:
    return [
        index
        for index, column in enumerate(now.source.table.columns)
        if index != now.scene.data.y and len(column.labels) <= MAX_LABELS
    ]


def ticked(now: Moment) -> tuple[int, ...]:
    """At first x and one more number, which makes a plane."""
    offered, x = candidates(now), now.scene.data.x
    if now.scene.inputs is not None:
        return tuple(index for index in dict.fromkeys(now.scene.inputs) if index in offered)
    columns = now.source.table.columns
    others = [index for index in offered if index != x and columns[index].kind == "number"]
    return tuple(index for index in (x, *others[:1]) if index in offered)


def values_of(now: Moment, index: int) -> Floats:
    """A column, for each point. One that the user added has an x and a y, and nothing else."""
    points, data = now.points, now.scene.data
    if index in (data.x, data.y):
        return points.x if index == data.x else points.y
    values, rows = np.full(len(points), np.nan), points.ids[points.ids >= 0]
    values[: len(rows)] = now.source.table.columns[index].values[rows]
    return values


def rows_with(now: Moment, columns: tuple[int, ...]) -> NDArray[np.intp]:
    """Which of the points have a value in each of these columns."""
    return np.flatnonzero(~np.isnan(sum(values_of(now, index) for index in columns)))


@dataclass(frozen=True, eq=False)
class Model:
    design: choose.Design
    y: Floats
    fit: fitline.Fit


def model_of(now: Moment, inputs: tuple[int, ...], also_needed: tuple[int, ...] = ()) -> Model:
    """The best fit over the points that have all these columns."""
    points = now.points
    if not len(points):
        raise Refusal("There are no points yet.")
    columns = list(now.source.table.columns)
    for index in {*inputs, *also_needed}:
        columns[index] = dataclasses.replace(columns[index], values=values_of(now, index))
        if (np.abs(columns[index].values) > MAX_VALUE).any():
            raise Refusal(f"“{columns[index].name}” holds a number past 10⁵⁰, too large to draw.")
    rows = rows_with(now, (*inputs, *also_needed))
    try:
        design = choose.design(Table(tuple(columns)), inputs, rows)
        if len(design.names) > 60 or design.matrix.size > MAX_CELLS:
            raise Refusal("These inputs make too large a table to fit here. Tick fewer.")
        y = points.y[rows]
        return Model(design, y, fitline.fit(design.matrix, y, now.scene.loss, names=design.names))
    except (fitline.NoFit, TableError) as problem:
        raise Refusal(str(problem)) from None


class Tick(Edit, frozen=True):
    column: ColumnIndex
    value: bool

    def apply(self, now: Moment) -> Scene:
        inputs = tuple(index for index in ticked(now) if index != self.column)
        inputs += (self.column,) * self.value
        if len(inputs) > MAX_INPUTS:
            raise Refusal(f"At most {MAX_INPUTS} inputs can be ticked.")
        return replace(now.scene, inputs=inputs, last_ticked=self.column, plane=None)


class SetCase(Edit, frozen=True):
    """One value of the case to predict. For a text column it is the label's number."""

    undoable = False
    column: ColumnIndex
    value: Typed

    def apply(self, now: Moment) -> Scene:
        if self.column not in candidates(now):
            raise Refusal("That column is no longer there.")
        value = typed.value(self.value, now.source.table.columns[self.column].kind)
        return checked(now.scene, case={**now.scene.case, self.column: value})


def current_model(now: Moment) -> Model:
    inputs = ticked(now)
    if not inputs:
        raise Refusal("Tick at least one input.")
    return now.memory.recall(
        "model", (now.points, inputs, now.scene.loss), lambda: model_of(now, inputs)
    )


def plane_of(now: Moment, model: Model) -> tuple[float, float, float]:
    return now.scene.plane or (0.0, 0.0, float(model.y.mean()))


class SetPlane(Edit, frozen=True):
    part: Annotated[int, Meta(ge=0, le=2)]
    value: Coefficient

    def apply(self, now: Moment) -> Scene:
        plane = list(plane_of(now, current_model(now)))
        plane[self.part] = self.value
        return replace(now.scene, plane=tuple(plane))


class Turn(Edit, frozen=True):
    """Rotate the plane's view by a drag of so many pixels."""

    undoable = False
    across: Annotated[float, Meta(ge=-1e5, le=1e5)]
    down: Annotated[float, Meta(ge=-1e5, le=1e5)]

    def apply(self, now: Moment) -> Scene:
        turn = (now.scene.turn + self.across / 2 + 180) % 360 - 180
        return replace(
            now.scene, turn=turn, tilt=min(80.0, max(0.0, now.scene.tilt + self.down / 3))
        )
