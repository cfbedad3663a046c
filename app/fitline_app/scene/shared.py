"""What a link carries: the rows and columns that its sender has in view, and no others.

A table may hold names, marks or removed points that nobody means to send.
"""

import numpy as np
from msgspec.structs import replace

from fitline_app.refusal import Refusal
from fitline_app.scene import framing, saved
from fitline_app.scene.inputs import current_model, rows_with, ticked, values_of
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Source, built_in, is_own_table
from fitline_app.scene.scene import Data, Scene
from fitline_app.tables.table import Column, Floats, Table


def in_view(now: Moment) -> tuple[Scene, Source]:
    scene = now.scene
    if not is_own_table(now.source.name):
        return replace(scene, ghosts=now.ghosts), now.source
    if not now.shows_points:
        source = built_in("starter")
        return framing.opening(source, after=scene), source
    return _inputs_in_view(now) if scene.page == "inputs" else _points_in_view(now)


def _points_in_view(now: Moment) -> tuple[Scene, Source]:
    scene, points = now.scene, now.points
    ids = points.ids[points.ids >= 0]
    # The choice of training points goes by row, so on that page the others leave blank rows.
    places = ids if scene.page == "overfit" else np.arange(len(ids))
    values = np.full((2, places.max(initial=-1) + 1), np.nan)
    values[:, places] = points.x[: len(ids)], points.y[: len(ids)]
    source = _source(now, [_only(now.x_column, values[0]), _only(now.y_column, values[1])])
    added = {i: at for i, at in scene.data.edits.items() if i < 0}
    index = points.find(scene.selected)
    selected = None if index is None else int(places[index]) if index < len(ids) else scene.selected
    scene = replace(
        scene, data=Data(source.name, edits=added), selected=selected, ghosts=now.ghosts
    )
    return replace(scene, inputs=None, last_ticked=None, case={}, plane=None), source


def _inputs_in_view(now: Moment) -> tuple[Scene, Source]:
    scene, table, inputs = now.scene, now.source.table, ticked(now)
    try:
        current_model(now)
    except Refusal:  # the page shows only a message, so no column is in use
        inputs = ()
    used = sorted({*inputs, scene.data.y})
    rows = rows_with(now, inputs) if inputs else np.arange(0)
    columns = [_only(table.columns[index], values_of(now, index)[rows]) for index in used]
    source, place = _source(now, columns), {old: new for new, old in enumerate(used)}
    # Every scene has an x, even if it is not ticked.
    x = next(
        i
        for i in (scene.data.x, *inputs, scene.data.y)
        if i in place and table.columns[i].kind != "text"
    )
    case = {}
    for index in scene.case.keys() & set(inputs):
        old, new = table.columns[index].labels, columns[place[index]].labels
        codes = {old.index(text): code for code, text in enumerate(new)}
        if not old or scene.case[index] in codes:
            case[place[index]] = codes[int(scene.case[index])] if old else scene.case[index]
    return replace(
        framing.opening(source, place[x], place[scene.data.y], after=scene),
        inputs=tuple(place[index] for index in inputs),
        last_ticked=place[scene.last_ticked] if scene.last_ticked in inputs else None,
        case=case,
        plane=scene.plane,
    ), source


def _only(column: Column, values: Floats) -> Column:
    """The column with just these values, and no label that they do not use."""
    if column.kind != "text":
        return Column(column.name, column.kind, values)
    codes, places = np.unique(values, return_inverse=True)
    labels = tuple(column.labels[int(code)] for code in codes)
    return Column(column.name, "text", places.astype(float), labels)


def _source(now: Moment, columns: list[Column]) -> Source:
    return saved.own_source(now.source.title, Table(tuple(columns)))
