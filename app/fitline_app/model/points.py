"""From a table and the user's edits to arrays of points, and their best lines."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline import Fit, Loss, Score
from fitline.losses import LOSSES
from fitline_app import datasets
from fitline_app.refusal import Refusal
from fitline_app.tables.table import Column, Floats, Table
from .scene import MAX_VALUE, Data, Line

# The two losses whose lines an outlier parts.
COMPARED: tuple[Loss, Loss] = ("squared", "absolute")
Ids = NDArray[np.int64]


def line_of(fit: Fit) -> Line:
    return Line(fit.slope, fit.intercept)


def loss_of(score: Score, loss: Loss) -> float:
    return LOSSES[loss].of(score)


@dataclass(eq=False)
class Points:
    """Table rows in order, then added points in order. The arrays are never changed."""

    ids: Ids
    x: Floats
    y: Floats
    # The lines of a moment ago, which make the refit quick and steady.
    earlier: dict[Loss, Fit] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def best(self) -> dict[Loss, Fit]:
        """The best line under each loss. Empty when no line is possible."""
        earlier, self.earlier = self.earlier, {}
        try:
            return {
                loss: fitline.fit(self.x, self.y, loss, start=earlier.get(loss)) for loss in LOSSES
            }
        except fitline.NoFit:
            return {}

    @property
    def latest(self) -> dict[Loss, Fit]:
        """The newest lines known, without fitting."""
        return self.best if "best" in vars(self) else self.earlier

    def best_at_slope(self, slope: float, loss: Loss) -> Line:
        heights = self.y - slope * self.x if slope else self.y
        return Line(slope, LOSSES[loss].best_constant(heights))

    def least_flat_loss(self, loss: Loss) -> float:
        """Without `score`, whose copies of the points would slow a drag through very many."""
        return LOSSES[loss].mean(self.y - self.best_at_slope(0, loss).intercept)

    def score(self, line: Line) -> Score:
        return fitline.score(self.x, self.y, line.slope, line.intercept)

    def find(self, point_id: int | None) -> int | None:
        if point_id is None:
            return None
        (found,) = (self.ids == point_id).nonzero()
        return int(found[0]) if len(found) else None

    def without(self, indices: list[int]) -> "Points":
        ids, x, y = self.ids, self.x, self.y
        return Points(
            np.delete(ids, indices), np.delete(x, indices), np.delete(y, indices), self.latest
        )


@dataclass(eq=False)
class Source:
    """A table and the name that scenes know it by."""

    name: str
    title: str
    table: Table
    credit: str = ""
    _columns: dict[tuple[int, int], Points] = field(default_factory=dict)

    def points(self, data: Data, earlier: Points | None = None) -> Points:
        rows = self._unedited(data.x, data.y)
        if not data.edits and not data.cleared:
            return rows
        kept = 0 if data.cleared else len(rows)
        added = sorted((i for i, at in data.edits.items() if i < 0 and at), reverse=True)
        ids = np.concatenate((rows.ids[:kept], added)) if added else rows.ids[:kept]
        x, y = np.empty((2, len(ids)))
        x[:kept], y[:kept] = rows.x[:kept], rows.y[:kept]
        index_of = {point_id: kept + n for n, point_id in enumerate(added)}
        removed = []
        for point_id, at in data.edits.items():
            index = (
                index_of.get(point_id, 0) if point_id < 0 else bisect_left(ids, point_id, 0, kept)
            )
            if index == len(ids) or ids[index] != point_id:
                continue
            if at:
                x[index], y[index] = at
            else:
                removed.append(index)
        points = Points(ids, x, y, earlier.latest if earlier else {})
        return points.without(removed) if removed else points

    def _unedited(self, x: int, y: int) -> Points:
        if (known := self._columns.get((x, y))) is not None:
            return known
        if max(x, y) >= len(self.table.columns):
            raise Refusal(f"{self.title} has no column {max(x, y) + 1}.")
        across, up = self.table.columns[x], self.table.columns[y]
        for column in (across, up):
            if column.kind == "text":
                raise Refusal(f"“{column.name}” holds text, so it cannot be an axis.")
            drawable(column)
        ids = np.flatnonzero(~np.isnan(across.values + up.values)).astype(np.int64)
        points = Points(ids, across.values[ids], up.values[ids])
        self._columns = {(x, y): points}
        return points


def drawable(column: Column) -> Column:
    if (np.abs(column.values) > MAX_VALUE).any():
        raise Refusal(f"“{column.name}” holds a number past 10⁵⁰, too large to draw.")
    return column


def is_own_table(source_name: str) -> bool:
    return source_name.startswith("table-")


@lru_cache(maxsize=64)
def built_in(name: str) -> Source:
    if about := datasets.CATALOGUE.get(name):
        return Source(name, about.title, datasets.bundled(name), about.credit)
    kind, _, seed = name.partition("-")
    if kind == "random" and seed.isdecimal():
        return Source(name, "Random points", datasets.scattered(int(seed)))
    raise Refusal(f"There is no data set called “{name}”.")
