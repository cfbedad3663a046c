"""What a link carries: the rows and columns that its sender has in view, and no others.

A table may hold names, marks or removed points that nobody means to send.
"""

import numpy as np
from msgspec.structs import replace

from fitline_app.tables.table import Column, Floats, Table
from . import saved
from .live import LiveScene
from .points import Source
from .scene import Data, Scene


def points_in_view(now: LiveScene, keep_rows: bool = False) -> tuple[Scene, Source]:
    """With `keep_rows`, each point stays in its row, and the others leave blank ones."""
    scene, points = now.scene, now.points
    ids = points.ids[points.ids >= 0]
    places = ids if keep_rows else np.arange(len(ids))
    values = np.full((2, places.max(initial=-1) + 1), np.nan)
    values[:, places] = points.x[: len(ids)], points.y[: len(ids)]
    source = source_of(
        now, [reduced_to(now.x_column, values[0]), reduced_to(now.y_column, values[1])]
    )
    added = {i: at for i, at in scene.data.edits.items() if i < 0}
    index = points.find(scene.selected)
    selected = None if index is None else int(places[index]) if index < len(ids) else scene.selected
    scene = replace(
        scene, data=Data(source.name, edits=added), selected=selected, ghosts=now.ghosts
    )
    return replace(scene, inputs=None, last_ticked=None, case={}, plane=None), source


def reduced_to(column: Column, values: Floats) -> Column:
    """The column with just these values, and no label that they do not use."""
    if column.kind != "text":
        return Column(column.name, column.kind, values)
    codes, places = np.unique(values, return_inverse=True)
    labels = tuple(column.labels[int(code)] for code in codes)
    return Column(column.name, "text", places.astype(float), labels)


def source_of(now: LiveScene, columns: list[Column]) -> Source:
    return saved.own_source(now.source.title, Table(tuple(columns)))
