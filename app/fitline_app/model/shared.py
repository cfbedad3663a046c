"""What a link carries: the rows and columns that its sender has in view, and no others.

A table may hold names, marks or removed points that nobody means to send.
"""

import numpy as np
from msgspec.structs import replace

from fitline_app.tables.table import Column, Floats, Table
from . import saved
from .cache import T
from .columns import name_of
from .live import LiveScene
from .scene import FIRST_PAGE, Data, Scene
from .source import Source


def points_in_view(now: LiveScene, keep_rows: bool = False) -> tuple[Scene, Source]:
    """With `keep_rows`, each point stays in its row, and the others leave blank ones.

    Row names from the file go only if the user has chosen their column.
    """
    scene, data, whole = now.scene, now.scene.fitted[0], now.source
    if scene.page != FIRST_PAGE:
        data = replace(data, label=None, group=None, row_names={})
    entered = now.entered
    ids = entered.ids[entered.ids >= 0]
    places = ids if keep_rows else np.arange(len(ids))
    cells = [(data.x, entered.x[: len(ids)]), (data.y, entered.y[: len(ids)])]
    extras = {}
    for use in ("sigma", "label", "group"):
        if isinstance(index := getattr(data, use), int):
            extras[use] = len(cells)
            cells.append((index, whole.column(index).at(ids)))
    columns = []
    for index, known in cells:
        values = np.full(places.max(initial=-1) + 1, np.nan)
        values[places] = known
        columns.append(reduced_to(whole.column(index), values, name_of(whole, data, index)))
    source = source_of(now, columns)

    def new_id(point_id: int | None) -> int | None:
        index = entered.find(point_id)
        return None if index is None else int(places[index]) if index < len(ids) else point_id

    def renumbered(by_id: dict[int, T]) -> dict[int, T]:
        return {new: each for i, each in by_id.items() if (new := new_id(i)) is not None}

    carried = Data(
        source.name,
        edits=renumbered({i: at for i, at in data.edits.items() if i < 0}),
        x_as=data.x_as,
        y_as=data.y_as,
        row_names=renumbered(data.row_names),
        sigma=data.sigma,
        sigmas={} if data.sigma is None else renumbered(data.sigmas),
    )
    selected = new_id(scene.selected)
    scene = replace(scene, data=replace(carried, **extras), selected=selected, ghosts=now.ghosts)
    return replace(scene, inputs=None, last_ticked=None, case={}, plane=None), source


def reduced_to(column: Column, values: Floats, name: str = "") -> Column:
    """The column with just these values, and no label that they do not use."""
    if column.kind != "text":
        return Column(name or column.name, column.kind, values, unit=column.unit)
    codes = np.unique(values[~np.isnan(values)])
    places = np.where(np.isnan(values), np.nan, codes.searchsorted(values))
    labels = tuple(column.labels[int(code)] for code in codes)
    return Column(name or column.name, "text", places, labels)


def source_of(now: LiveScene, columns: list[Column]) -> Source:
    return saved.own_source(now.source.title, Table(tuple(columns)))
