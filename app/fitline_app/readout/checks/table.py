"""The points as a table to type in."""

from markupsafe import Markup

from fitline_app.readout import markup
from fitline_app.readout.markup import message, tag
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.units import Units, editable

ROWS = 12


def read_out(view: View, now: Moment, units: Units) -> None:
    points = now.points
    selected = points.find(now.scene.selected)
    first = (selected or 0) // ROWS * ROWS
    ids = points.ids[first : first + ROWS].tolist()
    # The values travel apart from the boxes, so that a box is not replaced while typed in.
    boxes = now.memory.recall(
        "table",
        (first, ids, now.x_column, now.y_column, now.locked),
        lambda: _boxes(now, first, ids),
    )
    view.html("#table-rows", boxes)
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


def _boxes(now: Moment, first: int, ids: list[int]) -> Markup:
    def box(place: int, point_id: int, axis: str, name: str) -> Markup:
        return tag(
            "input",
            aria_label=f"{name} of point {first + place + 1}",
            data_field=f"cell-{place}-{axis}",
            data_send=message("type-cell", id=point_id, axis=axis),
            data_on_focus=message("select", id=point_id),
            readonly=now.locked,
            autocomplete="off",
        )

    rows = (
        markup.row(
            [
                f"{first + place + 1:,}",
                box(place, point_id, "x", now.x_column.name),
                box(place, point_id, "y", now.y_column.name),
                tag(
                    "button",
                    "×",
                    aria_label=f"Remove point {first + place + 1}",
                    data_send=message("remove", id=point_id),
                    disabled=now.locked,
                    class_="quiet",
                ),
            ],
            data_point=point_id,
        )
        for place, point_id in enumerate(ids)
    )
    remove = tag("span", "Remove", class_="unseen")
    return markup.table(["#", now.x_column.name, now.y_column.name, remove], rows)
