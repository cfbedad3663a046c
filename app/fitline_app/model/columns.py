"""The columns as the user has named them."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from fitline_app.refusal import Refusal
from fitline_app.tables.table import Kind, Table, quoted, split_unit
from fitline_app.tables.transforms import TRANSFORMS, Transform, TransformName, transformed_name
from . import typed
from .scene import Data
from .source import Source

Along = Literal["x", "y"]


class Axis(NamedTuple):
    """What is plotted along one axis."""

    # With its transform.
    name: str
    kind: Kind
    plain_name: str
    transform_name: TransformName
    # What the file's cells carried beside the number.
    cell_unit: str

    @classmethod
    def of(cls, source: Source, data: Data, along: Along) -> "Axis":
        index, transform = (data.x, data.x_as) if along == "x" else (data.y, data.y_as)
        column, name = source.column(index), name_of(source, data, index)
        kind = "number" if transform else column.kind
        return cls(transformed_name(name, transform), kind, name, transform, column.unit)

    @property
    def transform(self) -> Transform:
        return TRANSFORMS[self.transform_name]

    def read(self, text: str) -> float:
        """Where on the axis a value lies that was typed in the original units."""
        return self.transform.of_one(self.read_plain(text))

    def read_plain(self, text: str) -> float:
        value = typed.value(text, self.kind)
        if math.isnan(self.transform.of_one(value)):
            lacks = f"{quoted(text)} has no {self.transform.result}"
            raise Refusal(f"{lacks}, so it cannot go on the axis {quoted(self.name)}.")
        return value

    def plain(self, plotted: float, slack: float, was: float | None = None) -> float:
        """The shortest value that plots within `slack` of here, unless it `was` here already."""
        if not self.transform_name:
            return plotted
        if was is not None and self.transform.of_one(was) == plotted:
            return was
        stops_at_zero = self.transform_name in ("square", "root")
        value = self.transform.back_one(max(0.0, plotted) if stops_at_zero else plotted)
        if math.isnan(self.transform.of_one(value)):
            raise Refusal(f"No value of {quoted(self.plain_name)} lies there on this axis.")
        rounded = (float(f"{value:.{digits}g}") for digits in range(1, 17))
        value = next(
            (v for v in rounded if abs(self.transform.of_one(v) - plotted) <= slack), value
        )
        return math.copysign(value, was or 1) if self.transform_name == "square" else value

    @property
    def quantity_and_unit(self) -> tuple[str, str]:
        """Of the column before any transform."""
        quantity, unit = split_unit(self.plain_name)
        return quantity, unit or self.cell_unit


def name_of(source: Source, data: Data, index: int) -> str:
    return data.names.get(index) or source.column(index).name


def renamed(table: Table, names: dict[int, str]) -> Table:
    columns = (replace(c, name=names.get(i, c.name)) for i, c in enumerate(table.columns))
    return replace(table, columns=tuple(columns))


def label_column(source: Source, data: Data) -> int | None:
    return source.likely_label if data.label is None else data.label


def row_name(source: Source, data: Data, point_id: int) -> str:
    """Empty if the point has none."""
    if point_id in data.row_names:
        return data.row_names[point_id]
    return text_in(source, label_column(source, data), point_id)


def text_in(source: Source, index: int | None, point_id: int) -> str:
    if index is None or point_id < 0 or not (column := source.column(index)).labels:
        return ""
    code = column.values[point_id]
    return column.labels[int(code)][:60] if code >= 0 else ""
