"""The points on the main plot: as dots, or as density when there are very many."""

import numpy as np
from numpy.typing import NDArray

from fitline_app import wording
from fitline_app.readout.axes import axes
from fitline_app.readout.view import Cloud, View
from fitline_app.scene.framing import grid_steps
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Points
from fitline_app.scene.scene import Frame
from fitline_app.scene.units import Units

# Up to this many, the dots are repainted with every move. More stay still under a moving layer.
MAX_LIVE = 1000
MAX_DOTS = 30_000
_MAX_STRAYS = 4000
_CELLS = (150, 240)


def cloud(now: Moment) -> View:
    view, scene, points = View(), now.scene, now.points
    x, y = now.x_column, now.y_column
    axes(view, "plot", scene.shown, (x.name, y.name), (x.kind, y.kind))
    view.model("show-all", disabled=not len(points))
    dense = len(points) > MAX_DOTS
    view.model("density-mark", visible=dense)
    view.model("strays-mark", visible=dense)
    if dense:
        view.update(
            now.memory.recall(
                "density", (points, scene.shown), lambda: _density(points, scene.shown)
            )
        )
    if now.held:
        return view
    size, alpha = dot_style(len(points))
    level = "overlay" if len(points) <= MAX_LIVE else "glyph"
    view.model("points-mark", visible=not dense, level=level)
    view.model("points-glyph", size=size, fill_alpha=alpha, line_alpha=float(len(points) <= 60))
    view.state("points", Cloud(scene.data, points))
    view.state("selected", scene.selected)
    view.state(
        "gestures",
        {
            "locked": now.locked,
            "lineLocked": now.hides("line"),
            "snap": grid_steps(scene.shown) if scene.snap else None,
            "zoomed": scene.zoom is not None,
            "tapSelects": now.shows_check("without") and scene.page == "fit",
        },
    )
    view.text("#plot-description", _description(now))
    return view


def dot_style(count: int) -> tuple[float, float]:
    """Size and opacity."""
    styles = ((60, 13.0, 1.0), (MAX_LIVE, 7.0, 0.7), (5000, 5.0, 0.5))
    return next(((size, alpha) for most, size, alpha in styles if count <= most), (4.0, 0.35))


def spread(count: int, most: int) -> NDArray[np.intp]:
    """At most `most` indices, evenly through the rows."""
    return np.arange(count) if count <= most else np.arange(most) * count // most


def _density(points: Points, frame: Frame) -> View:
    rows, columns = _CELLS
    across, up = (points.x - frame.left) / frame.width, (points.y - frame.bottom) / frame.height
    inside = np.flatnonzero((across >= 0) & (across < 1) & (up >= 0) & (up < 1))
    cell = (up[inside] * rows).astype(np.intp) * columns + (across[inside] * columns).astype(
        np.intp
    )
    counts = np.bincount(cell, minlength=rows * columns)
    # Points in the emptiest cells stay dots, so that outliers can be seen and grabbed.
    points_by_crowding = np.cumsum(np.bincount(counts[cell]))
    crowded = int(np.searchsorted(points_by_crowding, _MAX_STRAYS, side="right"))
    if len(inside) > _MAX_STRAYS:
        crowded = min(crowded, 3)
    strays = inside[counts[cell] < crowded]
    shade = np.log1p(counts) / np.log1p(counts.max(initial=1)) * 255 * (counts >= crowded)
    view = View()
    view.columns("strays", x=points.x[strays], y=points.y[strays])
    view.columns(
        "density",
        image={"u1": shade.astype(np.uint8).tobytes(), "shape": _CELLS},
        x=[frame.left],
        y=[frame.bottom],
        width=[frame.width],
        height=[frame.height],
    )
    return view


def _description(now: Moment) -> str:
    points, units = now.points, Units.of(now)
    text = f"{now.y_column.name} against {now.x_column.name}: {wording.count(len(points), 'point')}"
    if not len(points):
        return f"{text}."
    across, up = (
        f"from {write(float(values.min()))} to {write(float(values.max()))}"
        for write, values in ((units.x, points.x), (units.y, points.y))
    )
    return f"{text}, {across} across and {up} up."


def about_point(now: Moment, point_id: int | None, with_miss: bool = True) -> str:
    """For the hover tip and for screen readers."""
    index = now.points.find(point_id)
    if index is None:
        return ""
    units = Units.of(now)
    x, y = float(now.points.x[index]), float(now.points.y[index])
    text = f"{now.x_column.name}: {units.x(x)}\n{now.y_column.name}: {units.y(y)}"
    name = "Miss" if now.missed_line is now.scene.line else "The best line’s miss"
    return f"{text}\n{name}: {units.miss(y - now.missed_line.at(x))}" if with_miss else text
