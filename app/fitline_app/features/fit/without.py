"""Both lines as they would be without the selected point."""

from fitline_app.model import LiveScene, Points, line_of
from fitline_app.ui import NAMES, View, markup, row, slope, tag
from fitline_app.wording import UNDEFINED, number, signed

LINES = {
    loss: slope(f"without-{loss}", names.colour, 2.5, line_dash=[2, 5])
    for loss, names in NAMES.items()
}


def _others(points: Points, point_id: int | None) -> Points:
    index = points.find(point_id)
    return points if index is None else points.without([index])


def draw(view: View, now: LiveScene) -> None:
    points, selected, units = now.points, now.scene.selected, now.units
    index = points.find(selected)
    view.state("tapSelects", True)
    if index is None:
        view.text("#without-which", "Tap or drag a point to select it. Tap it again to remove it.")
        return
    # Dragging the selected point changes nothing about the others.
    others = now.cache(_others, now.settled.points, selected)
    at = f"({units.x(float(points.x[index]))}, {units.y(float(points.y[index]))})"
    if not (others.best and points.best):
        view.text("#without-which", f"Without {at}, no two points differ in x, so no line is best.")
        return
    tied = not (points.best["absolute"].unique and others.best["absolute"].unique)
    tie = " Many lines tie for absolute error, so its change is only one of those possible." * tied
    view.text("#without-which", f"The dotted lines leave out the point at {at}.{tie}")
    rows, equations = [], []
    for loss, names in NAMES.items():
        full, rest = points.best[loss], others.best[loss]
        view.line(LINES[loss], line_of(rest))
        change = units.slope_change(rest.slope - full.slope)
        rows.append(
            row(f"{names.label} slope", *map(units.slope, (full.slope, rest.slope)), change)
        )
        equations.append(tag("p", f"{names.label}, without: {units.equation(line_of(rest))}"))
    with_r, rest_r = points.best["squared"].r, others.best["squared"].r
    change = UNDEFINED if with_r is None or rest_r is None else signed(rest_r - with_r, 3, 1)
    rows.append(row("r", number(with_r, 3, 1), number(rest_r, 3, 1), change))
    table = markup.table(["Figure", "With", "Without", "Change"], rows)
    view.html("#without-table", table + markup.joined(equations))
