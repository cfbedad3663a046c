"""Both lines as they would be without the selected point."""

from markupsafe import Markup

import fitline
from fitline_app.model import LiveScene, Points, line_of
from fitline_app.model.columns import row_name
from fitline_app.ui import NAMES, View, markup, row, slope, tag
from fitline_app.wording import UNDEFINED, number, share, signed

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
        view.text("#without-which", "Tap or drag a point to select it.")
        return
    # Dragging the selected point changes nothing about the others.
    others = now.cache(_others, now.settled.points, selected)
    at = f"({units.x(float(points.x[index]))}, {units.y(float(points.y[index]))})"
    if not (others.best and points.best):
        view.text("#without-which", f"Without {at}, no one line is best.")
        view.html("#without-table", _leverage(_figures(points)[1] if points.best else None, index))
        return
    name = row_name(now.source, now.scene.data, int(points.ids[index]))
    tied = not (points.best["absolute"].unique and others.best["absolute"].unique)
    tie = " Many lines tie for absolute error, so its change is only one of those possible." * tied
    dotted = "The dotted lines leave" if now.best_shown[1:] else "The dotted line leaves"
    lead = f"{dotted} out" if now.best_shown else "These figures leave out"
    view.text("#without-which", f"{lead} {name or 'the point'} at {at}.{tie}")
    rows, equations = [], []
    for loss, names in NAMES.items():
        full, rest = points.best[loss], others.best[loss]
        view.line(LINES[loss], line_of(rest), loss in now.lines)
        change = units.slope_change(rest.slope - full.slope)
        rows.append(
            row(
                f"{names.label} slope",
                *map(units.slope, (full.slope, rest.slope)),
                change,
                class_="named",
            )
        )
        equations.append(tag("p", f"{names.label}, without: {units.equation(line_of(rest))}"))
    (figures, summary), (rest_figures, _) = _figures(points), _figures(others)
    for label, with_it in figures.items():
        rest_value, scale = rest_figures[label], now.scene.frame.height if label == "s" else 1
        change = (
            UNDEFINED
            if with_it is None or rest_value is None
            else signed(rest_value - with_it, 3, scale)
        )
        both = with_it, rest_value
        written = (number(each, 4, scale) if label == "s" else share(each) for each in both)
        rows.append(row(label, *written, change))
    table = markup.table(["", "With", "Without", "Change"], rows)
    view.html("#without-table", markup.joined([table, _leverage(summary, index), *equations]))


def _leverage(summary: fitline.Summary | None, index: int) -> Markup:
    if summary is None:
        return Markup()
    own, average = (
        number(float(each), 3, 1) for each in (summary.leverage[index], summary.leverage.mean())
    )
    about = "the share of a change in its y that the squared-error line follows there"
    return tag("p", f"Its leverage is {own}, where the average is {average}. That is {about}.")


def _figures(points: Points) -> tuple[dict[str, float | None], fitline.Summary | None]:
    """Of the squared-error line."""
    fit = points.best["squared"]
    try:
        summary = fit.summary()
    except fitline.NoFit:
        summary = None
    return {"r": fit.r, "R²": points.r2(fit), "s": summary.s if summary else None}, summary
