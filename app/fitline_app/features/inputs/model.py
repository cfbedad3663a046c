"""Fitting y to several of the table's columns."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline_app.model import LiveScene, Points
from fitline_app.model.scene import Data
from fitline_app.model.source import drawable
from fitline_app.refusal import Refusal
from fitline_app.tables import choose
from fitline_app.tables.limits import MAX_LABELS
from fitline_app.tables.table import Floats, Table
from fitline_app.tables.uncertainty import is_from_cells

# Rows times inputs, past which a fit would keep a shared server busy for too long.
MAX_CELLS = 3_000_000


def candidates(now: LiveScene) -> list[int]:
    columns, y = enumerate(now.source.table.columns), now.scene.data.y
    return [
        i for i, c in columns if i != y and len(c.labels) <= MAX_LABELS and not is_from_cells(c)
    ]


def ticked(now: LiveScene) -> tuple[int, ...]:
    """At first x and one more number, which makes a plane."""
    offered, x = candidates(now), now.scene.data.x
    if now.scene.inputs is not None:
        return tuple(index for index in dict.fromkeys(now.scene.inputs) if index in offered)
    columns = now.source.table.columns
    others = [index for index in offered if index != x and columns[index].kind == "number"]
    return tuple(index for index in (x, *others[:1]) if index in offered)


class Sample(NamedTuple):
    """The points, and the table that holds their other columns."""

    table: Table
    data: Data
    points: Points

    @classmethod
    def of(cls, now: LiveScene) -> "Sample":
        return cls(now.table, now.scene.data, now.points)

    def column(self, index: int) -> Floats:
        """A point that the user added has an x and a y, and nothing else."""
        points = self.points
        if index in (self.data.x, self.data.y):
            return points.x if index == self.data.x else points.y
        return self.table.columns[index].at(points.ids)

    def rows_with(self, columns: tuple[int, ...]) -> NDArray[np.intp]:
        return np.flatnonzero(~np.isnan(sum(map(self.column, columns))))


@dataclass(frozen=True, eq=False)
class Model:
    design: choose.InputMatrix
    y: Floats
    fit: fitline.Fit

    @property
    def is_plane(self) -> bool:
        return len(self.design.names) == 2


def model_of(
    sample: Sample, loss: fitline.Loss, inputs: tuple[int, ...], also_needed: tuple[int, ...] = ()
) -> Model:
    """The best fit over the points that have all these columns."""
    points = sample.points
    if not len(points):
        raise Refusal("There are no points yet.")
    columns = list(sample.table.columns)
    for index in {*inputs, *also_needed}:
        columns[index] = drawable(replace(columns[index], values=sample.column(index)))
    rows = sample.rows_with((*inputs, *also_needed))
    try:
        design = choose.input_matrix(Table(tuple(columns)), inputs, rows)
        if len(design.names) > 60 or design.matrix.size > MAX_CELLS:
            raise Refusal("These inputs make too large a table to fit here. Tick fewer.")
        y = points.y[rows]
        return Model(design, y, fitline.fit(design.matrix, y, loss, names=design.names))
    except fitline.NoFit as problem:
        raise Refusal(str(problem)) from None


def current_model(now: LiveScene) -> Model:
    inputs = ticked(now)
    if not inputs:
        raise Refusal("Tick at least one input.")
    return now.cache(model_of, Sample.of(now), now.scene.loss, inputs)


def plane_of(now: LiveScene, model: Model) -> tuple[float, float, float]:
    return now.scene.plane or (0.0, 0.0, float(model.y.mean()))
