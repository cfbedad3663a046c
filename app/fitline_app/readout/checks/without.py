"""Both lines as they would be without the selected point."""

from markupsafe import Markup

from fitline_app.readout import markup
from fitline_app.readout.lines import NAMES, draw
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSSES, line_of
from fitline_app.scene.units import Units
from fitline_app.wording import UNDEFINED, number, signed


def erase(view: View) -> None:
    for loss in LOSSES:
        draw(view, f"without-{loss}", None)


def read_out(view: View, now: Moment, units: Units) -> None:
    points, selected = now.points, now.scene.selected
    index = points.find(selected)
    view.html("#without-table", Markup())
    if index is None:
        view.text("#without-which", "Tap or drag a point to select it. Tap it again to remove it.")
        return
    # Dragging the selected point changes nothing about the others.
    others = now.memory.recall(
        "without",
        (now.settled.points, selected),
        lambda: points.without([index]),
    )
    at = f"({units.x(float(points.x[index]))}, {units.y(float(points.y[index]))})"
    if not (others.best and points.best):
        erase(view)
        view.text("#without-which", f"Without {at}, no two points differ in x, so no line is best.")
        return
    tied = not (points.best["absolute"].unique and others.best["absolute"].unique)
    tie = " Many lines tie for absolute error, so its change is only one of those possible." * tied
    view.text("#without-which", f"The dotted lines leave out the point at {at}.{tie}")
    rows = []
    for loss in LOSSES:
        full, rest = points.best[loss], others.best[loss]
        draw(view, f"without-{loss}", line_of(rest))
        change = units.slope_change(rest.slope - full.slope)
        rows.append(
            [f"{NAMES[loss]} slope", units.slope(full.slope), units.slope(rest.slope), change]
        )
    with_r, rest_r = points.best["squared"].r, others.best["squared"].r
    change = UNDEFINED if with_r is None or rest_r is None else signed(rest_r - with_r, 3, 1)
    rows.append(["r", number(with_r, 3, 1), number(rest_r, 3, 1), change])
    equations = (
        markup.tag("p", f"{NAMES[loss]}, without: {units.equation(line_of(others.best[loss]))}")
        for loss in LOSSES
    )
    table = markup.table(["Figure", "With", "Without", "Change"], map(markup.row, rows))
    view.html("#without-table", table + markup.joined(equations))
