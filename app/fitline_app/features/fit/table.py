"""The points as a table to type in."""

from fitline_app.model import LiveScene, Typed, action, editable
from fitline_app.model.edits.points import type_row
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from fitline_app.tables.table import quoted
from fitline_app.ui import View, markup, message, tag

ROWS = 12


@action()
def add_row(workspace: Workspace, x: Typed, y: Typed) -> None:
    """By the time of a refusal the form may hold another row, so the message quotes this one."""
    try:
        workspace.do(type_row, x, y)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The row {quoted(x)}, {quoted(y)} was not added.") from None


def draw(view: View, now: LiveScene) -> None:
    points, units = now.points, now.units
    selected = points.find(now.scene.selected)
    first = (selected or 0) // ROWS * ROWS
    ids = points.ids[first : first + ROWS].tolist()
    # The values travel apart from the boxes, so that a box is not replaced while typed in.
    view.part(_boxes, first, ids, now.x_column.name, now.y_column.name, now.locked)
    for place in range(len(ids)):
        view.control(f"cell-{place}-x", editable(points.x[first + place], units.x_kind))
        view.control(f"cell-{place}-y", editable(points.y[first + place], units.y_kind))
    last = first + len(ids)
    view.show("#table-pages", len(points) > ROWS)
    view.text("#table-range", f"{first + 1:,}–{last:,} of {len(points):,}")
    for name, index in (("previous", first - ROWS), ("next", last)):
        exists = 0 <= index < len(points)
        send = exists and message("select", id=int(points.ids[index]))
        view.element(f"#table-{name}", disabled=not exists, data_send=send)


def _boxes(view: View, first: int, ids: list[int], x: str, y: str, locked: bool) -> None:
    rows = []
    for place, point in enumerate(ids):
        number, select = first + place + 1, message("select", id=point)
        boxes = (
            tag(
                "input",
                aria_label=f"{name} of point {number}",
                data_field=f"cell-{place}-{axis}",
                data_send=message("type-cell", id=point, axis=axis),
                data_on_focus=select,
                readonly=locked,
                autocomplete="off",
            )
            for axis, name in (("x", x), ("y", y))
        )
        cross = markup.button("×", f"Remove point {number}", message("remove", id=point), locked)
        rows.append(markup.row(f"{number:,}", *boxes, cross, data_point=point))
    remove = tag("span", "Remove", class_="unseen")
    view.html("#table-rows", markup.table(["#", x, y, remove], rows))
