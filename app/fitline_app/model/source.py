"""From a table and what the user has done to it, to points."""

from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from fitline_app import datasets
from fitline_app.refusal import Refusal
from fitline_app.tables.table import Column, Floats, Table
from fitline_app.tables.transforms import MAX_VALUE, TRANSFORMS
from fitline_app.tables.uncertainty import in_units_of
from .points import Points
from .scene import Data, Hold

BLANK = "blank"


@dataclass(eq=False)
class Source:
    """A table and the name that scenes know it by."""

    name: str
    title: str
    table: Table
    credit: str = ""
    _columns: dict[tuple[int, int], Points] = field(default_factory=dict)

    def points(self, data: Data, hold: Hold | None = None, earlier: Points | None = None) -> Points:
        """As they are plotted and fitted: transformed, and without those that cannot be."""
        entered = self.entered(data, earlier)
        if not (data.x_as or data.y_as or hold) and data.sigma is None:
            return entered
        ids, x, y = entered.ids, entered.x, entered.y
        sigma = None if data.sigma is None else self._plotted_sigma(data, entered)
        x = TRANSFORMS[data.x_as].of(x) if data.x_as else x
        y = TRANSFORMS[data.y_as].of(y) if data.y_as else y
        usable = ~np.isnan(x + y)
        if sigma is not None:
            usable &= (sigma >= 1 / MAX_VALUE) & (sigma <= MAX_VALUE)
        points = Points(ids, x, y, earlier.latest if earlier else {}, sigma, hold)
        return points if usable.all() else points.only(usable)

    def _plotted_sigma(self, data: Data, entered: Points) -> Floats | None:
        """A point that could not have one from the table gets a bar of the median length."""
        given = self.given_sigma(data, entered)
        sigma = TRANSFORMS[data.y_as].sigma(entered.y, given)
        lacking = np.isnan(given) & ((entered.ids < 0) | (data.sigma == "typed"))
        if lacking.any():
            if not len(known := sigma[(sigma > 0) & (sigma < np.inf)]):
                return None
            sigma[lacking] = np.median(known)
        return sigma

    def given_sigma(self, data: Data, entered: Points) -> Floats:
        """The ± of each y, from its column or as typed, before any transform."""
        ids = entered.ids
        sigma = np.full(len(ids), np.nan)
        if isinstance(data.sigma, int):
            column = self.column(data.sigma)
            sigma = in_units_of(self.column(data.y), entered.y, column, column.at(ids))
        for index in np.flatnonzero(np.isin(ids, list(data.sigmas))) if data.sigmas else ():
            sigma[index] = data.sigmas[ids[index]]
        return sigma

    def column(self, index: int) -> Column:
        if index >= len(self.table.columns):
            raise Refusal(f"{self.title} has no column {index + 1}.")
        return self.table.columns[index]

    def place_of(self, data: Data, point_id: int) -> tuple[float, float]:
        """A point that is there, before any transform."""
        x, y = self.column(data.x).values, self.column(data.y).values
        return data.edits.get(point_id) or (float(x[point_id]), float(y[point_id]))

    @cached_property
    def likely_label(self) -> int | None:
        """The first text column that seems to name the rows, rather than to group them."""
        columns = enumerate(self.table.columns)
        return next((i for i, c in columns if len(c.labels) > 0.8 * self.table.rows), None)

    def entered(self, data: Data, earlier: Points | None = None) -> Points:
        """As they were read, typed or moved."""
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
        across, up = self.column(x), self.column(y)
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


def is_sketch(source_name: str) -> bool:
    """Points that are there to be played with."""
    return source_name.startswith(("starter", "random-"))


def is_own_data(source_name: str) -> bool:
    return source_name == BLANK or is_own_table(source_name)


@lru_cache(maxsize=64)
def built_in(name: str) -> Source:
    if about := datasets.CATALOGUE.get(name):
        return Source(name, about.title, datasets.bundled(name), about.credit)
    if name == BLANK:
        columns = (Column(axis, "number", np.empty(0)) for axis in "xy")
        return Source(name, "Typed points", Table(tuple(columns)))
    kind, _, seed = name.partition("-")
    if kind == "random" and seed.isdecimal():
        return Source(name, "Random points", datasets.scattered(int(seed)))
    raise Refusal(f"There is no data set called “{name}”.")
