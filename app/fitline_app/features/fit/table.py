"""The points as a table to type in."""

from markupsafe import Markup

from fitline_app.model import LiveScene, Typed, action
from fitline_app.model.edits.points import type_row
from fitline_app.session import Workspace
from fitline_app.ui import Units, View, editable, markup, message, tag

ROWS = 12


@action()
def add_row(workspace: Workspace, x: Typed, y: Typed) -> None:
    workspace.do(type_row, x, y)
    workspace.tab.effect("accept-form", id="new-row")


def draw(view: View, now: LiveScene, units: Units) -> None:
    points = now.points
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
    def box(place: int, point_id: int, axis: str, name: str) -> Markup:
        return tag(
            "input",
            aria_label=f"{name} of point {first + place + 1}",
            data_field=f"cell-{place}-{axis}",
            data_send=message("type-cell", id=point_id, axis=axis),
            data_on_focus=message("select", id=point_id),
            readonly=locked,
            autocomplete="off",
        )

    rows = (
        markup.row(
            [
                f"{first + place + 1:,}",
                box(place, point_id, "x", x),
                box(place, point_id, "y", y),
                tag(
                    "button",
                    "×",
                    aria_label=f"Remove point {first + place + 1}",
                    data_send=message("remove", id=point_id),
                    disabled=locked,
                    class_="quiet",
                ),
            ],
            data_point=point_id,
        )
        for place, point_id in enumerate(ids)
    )
    remove = tag("span", "Remove", class_="unseen")
    view.html("#table-rows", markup.table(["#", x, y, remove], rows))
