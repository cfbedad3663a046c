"""Naming the points that a transform or a ± column has no place for."""

import numpy as np

from fitline_app.model import LiveScene
from fitline_app.model.columns import row_name
from fitline_app.model.points import Ids
from fitline_app.tables.table import Floats, quoted
from fitline_app.wording import count, listing, number, sentences

_MOST_NAMED = 5


def unplotted(now: LiveScene) -> str:
    entered, said = now.entered, []
    if len(entered) == len(now.points):
        return ""
    lost = entered.only(~np.isin(entered.ids, now.points.ids))
    for axis, along in ((now.x_column, "x"), (now.y_column, "y")):
        lacking = np.isnan(axis.transform.of(getattr(lost, along)))
        why = f"{quoted(axis.plain_name)} has no {axis.transform.result}"
        said.append(_named(now, lost.ids[lacking], getattr(lost, along)[lacking], why))
        lost = lost.only(~lacking)
    return sentences(*said, _named(now, lost.ids, lost.y, "y has no ± above zero"))


def _named(now: LiveScene, ids: Ids, values: Floats, why: str) -> str:
    numbers, names = now.source.table.row_numbers, []
    for point, value in zip(ids[:_MOST_NAMED].tolist(), values.tolist(), strict=False):
        row = "added" if point < 0 else f"row {numbers[point] if numbers else point + 1}"
        names.append(f"{number(value, 6)} ({row_name(now.source, now.scene.data, point) or row})")
    names += [f"{len(ids) - _MOST_NAMED:,} more"] * (len(ids) > _MOST_NAMED)
    are = "is" if len(ids) == 1 else "are"
    said = f"{count(len(ids), 'point')} {are} left out, where {why}: {listing(names)}."
    return said if names else ""
