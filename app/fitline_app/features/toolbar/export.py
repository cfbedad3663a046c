"""The points, with each line's predictions and misses, as a CSV file."""

from collections.abc import Sequence

import numpy as np

from fitline_app.model import action, line_of
from fitline_app.model.columns import label_column, row_name, text_in
from fitline_app.session import Workspace
from fitline_app.tables.export import to_csv
from fitline_app.tables.table import Floats


@action()
def export(workspace: Workspace) -> None:
    now = workspace.now
    points, x, y = now.points, now.x_column, now.y_column
    lines = {"your line": now.scene.line}
    if not now.answer_hidden:
        lines |= {f"{loss} error": line_of(fit) for loss, fit in points.best.items()}
    source, data = now.source, now.scene.data
    entered = now.entered.only(np.isin(now.entered.ids, points.ids))
    names, kinds = [x.plain_name, y.plain_name], [x.kind, y.kind]
    columns: list[Floats | Sequence[str]] = [entered.x, entered.y]
    extras: dict[str, Floats | Sequence[str]] = {}
    if points.sigma is not None:
        extras["±"] = source.given_sigma(data, entered)
    if data.row_names or label_column(source, data) is not None:
        extras["Name"] = [row_name(source, data, point) for point in points.ids.tolist()]
    if data.group is not None:
        extras["Group"] = [text_in(source, data.group, point) for point in points.ids.tolist()]
    extras |= {axis.name: at for axis, at in ((x, points.x), (y, points.y)) if axis.transform_name}
    names += extras
    columns += extras.values()
    kinds += ["number"] * len(extras)
    for name, line in lines.items():
        predicted = line.slope * points.x + line.intercept
        names += [f"Predicted ({name})", f"Miss ({name})"]
        columns += [predicted, points.y - predicted]
        kinds += [y.kind, "number"]
    workspace.tab.effect("download", name="fitline.csv", data=to_csv(names, columns, kinds))
