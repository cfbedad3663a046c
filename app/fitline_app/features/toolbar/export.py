"""The points, with each line's predictions and misses, as a CSV file."""

from fitline_app.model import action, line_of
from fitline_app.session import Workspace
from fitline_app.tables.export import to_csv
from fitline_app.tables.table import Kind


@action()
def export(workspace: Workspace) -> None:
    now = workspace.now
    points, x, y = now.points, now.x_column, now.y_column
    lines = {"your line": now.scene.line}
    if not now.answer_hidden:
        lines |= {f"{loss} error": line_of(fit) for loss, fit in points.best.items()}
    names, columns = [x.name, y.name], [points.x, points.y]
    kinds: list[Kind] = [x.kind, y.kind]
    for name, line in lines.items():
        predicted = line.slope * points.x + line.intercept
        names += [f"Predicted ({name})", f"Miss ({name})"]
        columns += [predicted, points.y - predicted]
        kinds += [y.kind, "number"]
    workspace.tab.effect("download", name="fitline.csv", data=to_csv(names, columns, kinds))
