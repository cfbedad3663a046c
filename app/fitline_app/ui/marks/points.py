"""The points on the main plot: as dots, or as density when there are very many."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitline_app import wording
from fitline_app.model import Data, Frame, LiveScene, Points
from fitline_app.model.columns import Axis, row_name, text_in
from fitline_app.model.framing import grid_steps, holds_all
from fitline_app.model.source import is_sketch
from fitline_app.ui.axes import axes
from fitline_app.ui.figure import Figure, Mark, dots, mark
from fitline_app.ui.view import View

FEW = 60
# Up to this many, the dots are repainted with every move. More stay still under a moving layer.
MAX_LIVE = 1000
MAX_DOTS = 30_000
_MAX_STRAYS = 4000
_CELLS = (150, 240)
# One blue that shows on both themes, from clear to solid.
_BLUE = (84, 116, 176)
_SHADES = [(*_BLUE, 0.0), *((*_BLUE, 0.3 + 0.7 * n / 31) for n in range(1, 32))]

PLOT = Figure("plot")
DOTS = dots("points", "--point", 13, columns="id x y", line_color="--card", line_width=1.5)
_SHADING = mark("Image", "density", "image x y dw dh", level="glyph", palette=_SHADES)
_STRAYS = dots("strays", f"#{bytes(_BLUE).hex()}", 4, fill_alpha=0.6, level="glyph")
DENSITY = _SHADING, _STRAYS


class Cloud(NamedTuple):
    """The points with the edits that made them, so that only those that differ need be sent."""

    data: Data
    points: Points


def selection(name: str) -> tuple[Mark, Mark]:
    ring = dots(name, None, 23, line_color="--ink", line_width=1.5)
    return ring, dots(ring, "--point", 9)


SELECTED = selection("selected")


def draw(view: View, now: LiveScene) -> None:
    count = len(now.points)
    view.layer(DOTS, visible=count <= MAX_DOTS, level="overlay" if count <= MAX_LIVE else "glyph")
    # A full-sized dot would hide a short error bar.
    scale = 0.65 if now.points.sigma is not None and count <= FEW else 1
    size_dots(view, DOTS, count, scale, line_alpha=float(count <= FEW))
    view.state("points", Cloud(now.scene.fitted[0], now.points))
    view.text("#plot-description", _description(now))


def allow_gestures(view: View, now: LiveScene) -> None:
    scene, hold = now.scene, now.points.hold
    view.show("#show-all", bool(scene.zoom) or not holds_all(scene.frame, now.points))
    view.state("selected", scene.selected)
    snap = grid_steps(scene.shown) if scene.snap else None
    gestures = {"locked": now.locked, "snap": snap, "zoomed": scene.zoom is not None}
    view.state(
        "gestures",
        gestures | {"hold": hold and hold.part, "areReal": not is_sketch(now.source.name)},
    )


def draw_frame(view: View, now: LiveScene) -> None:
    """What follows a pan or a zoom."""
    view.part(_frame, now.settled.points, now.scene.shown, now.x_column, now.y_column)


def _frame(view: View, points: Points, frame: Frame, x: Axis, y: Axis) -> None:
    axes(view, PLOT, frame, (x.name, y.name), (x.kind, y.kind))
    if len(points) > MAX_DOTS:
        _density(view, points, frame)


def size_dots(view: View, mark: Mark, count: int, scale: float, **style: float) -> None:
    size, alpha = dot_look(count)
    view.style(mark, **{"size": size * scale, "fill_alpha": alpha, **style})


def dot_look(count: int) -> tuple[float, float]:
    """Size and opacity: the more there are, the smaller and fainter."""
    looks = ((30, 13, 1.0), (FEW, 10.5, 1.0), (MAX_LIVE, 7, 0.7), (5000, 5, 0.5), (count, 4, 0.35))
    return next((size, alpha) for most, size, alpha in looks if count <= most)


def spread(count: int, most: int) -> NDArray[np.intp]:
    """At most `most` indices, evenly through the rows."""
    return np.arange(count) if count <= most else np.arange(most) * count // most


def _density(view: View, points: Points, frame: Frame) -> None:
    rows, columns = _CELLS
    across, up = (points.x - frame.left) / frame.width, (points.y - frame.bottom) / frame.height
    inside = np.flatnonzero((across >= 0) & (across < 1) & (up >= 0) & (up < 1))
    cell = (up[inside] * rows).astype(int) * columns + (across[inside] * columns).astype(int)
    counts = np.bincount(cell, minlength=rows * columns)
    # Points in the emptiest cells stay dots, so that outliers can be seen and grabbed.
    points_by_crowding = np.cumsum(np.bincount(counts[cell]))
    crowded = int(np.searchsorted(points_by_crowding, _MAX_STRAYS, side="right"))
    if len(inside) > _MAX_STRAYS:
        crowded = min(crowded, 3)
    strays = inside[counts[cell] < crowded]
    shade = np.log1p(counts) / np.log1p(counts.max(initial=1)) * 255 * (counts >= crowded)
    view.data(_STRAYS, x=points.x[strays], y=points.y[strays])
    image = {"u1": shade.astype(np.uint8).tobytes(), "shape": _CELLS}
    view.data(
        _SHADING, image=image, x=[frame.left], y=[frame.bottom], dw=[frame.width], dh=[frame.height]
    )


def _description(now: LiveScene) -> str:
    points, units, x, y = now.points, now.units, now.x_column.name, now.y_column.name
    if not len(points):
        return f"{y} against {x}: 0 points."
    left, right = (units.x(float(end)) for end in (points.x.min(), points.x.max()))
    low, high = (units.y(float(end)) for end in (points.y.min(), points.y.max()))
    count = wording.count(len(points), "point")
    return f"{y} against {x}: {count}, from {left} to {right} across and from {low} to {high} up."


def position_of(now: LiveScene, index: int) -> list[str]:
    units, x, y = now.units, float(now.points.x[index]), float(now.points.y[index])
    return [f"{now.x_column.name}: {units.x(x)}", f"{now.y_column.name}: {units.y(y)}"]


def describe(now: LiveScene, index: int) -> list[str]:
    """For the hover tip and for screen readers."""
    source, data, point_id = now.source, now.scene.data, int(now.points.ids[index])
    names = row_name(source, data, point_id), text_in(source, data.group, point_id)
    about = [*filter(None, names), *position_of(now, index)]
    if now.focus:
        predicted = now.lines[now.focus].at(float(now.points.x[index]))
        miss = now.units.miss(float(now.points.y[index]) - predicted)
        about.append(f"Miss: {miss}" if now.focus == "yours" else f"The best line’s miss: {miss}")
    return about
