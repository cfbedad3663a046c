"""The three lines on the main plot, with their labels, handles and misses."""

import numpy as np

from fitline_app.readout.cloud import spread
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSSES, line_of
from fitline_app.scene.scene import Frame, Line
from fitline_app.scene.sliders import Travel, travels
from fitline_app.scene.units import Units

MAX_MISSES = 200
_LABEL = ("x", "y", "slope", "side", "text", "dx", "dy")
NAMES = {"squared": "Squared", "absolute": "Absolute"}


def draw(view: View, name: str, line: Line | None, visible: bool = True) -> None:
    slope, intercept = (line.slope, line.intercept) if line else (None, None)
    view.model(name, gradient=slope, y_intercept=intercept, visible=visible and line is not None)


def across(line: Line, frame: Frame) -> tuple[float, float] | None:
    """The stretch of x over which a line is inside the frame."""
    bottom, top = frame.bottom + 0.05 * frame.height, frame.top - 0.05 * frame.height
    if not line.slope:
        return (frame.left, frame.right) if frame.bottom <= line.intercept <= frame.top else None
    enters, leaves = sorted((edge - line.intercept) / line.slope for edge in (bottom, top))
    low, high = max(frame.left, enters), min(frame.right, leaves)
    return (low, high) if low < high else None


def label(
    view: View,
    name: str,
    line: Line | None,
    frame: Frame,
    text: str,
    at: float,
    below: bool = False,
) -> None:
    stretch = across(line, frame) if line else None
    columns: dict[str, object] = {key: [] for key in _LABEL}
    if line and stretch:
        x = stretch[0] + at * (stretch[1] - stretch[0])
        row = (x, line.at(x), line.slope, 1 if below else -1, text, 0, 0)
        columns = {key: [value] for key, value in zip(_LABEL, row, strict=True)}
    view.columns(f"{name}-label", **columns)


def your_line(view: View, now: Moment, units: Units) -> None:
    line, frame = now.scene.line, now.scene.shown
    draw(view, "your-line", line)
    if now.moving_a_point:
        return
    label(view, "your-line", line, frame, "Your line", 0.2)
    stretch = across(line, frame)
    x = [stretch[0] + at * (stretch[1] - stretch[0]) for at in (0.12, 0.88)] if stretch else []
    view.state("handles", [(at, line.at(at)) for at in x])
    view.text("#equation", equation := units.equation(line))
    view.element("#equation", data_long=len(equation) > 27)
    slope, intercept = slider_travels(now)
    if now.before and now.before.scene.line.slope != line.slope:
        intercept = travels(now)[1]
    slider(view, "slope", line.slope, units.slope(line.slope), slope)
    slider(view, "intercept", line.intercept, units.intercept(line), intercept)


def slider_travels(now: Moment) -> tuple[Travel, Travel]:
    still = now.settled
    depends_on = still.points, still.scene.line, still.scene.frame
    return now.memory.recall("travels", depends_on, lambda: travels(still))


def slider(view: View, name: str, value: float, text: str, travel: Travel | None = None) -> None:
    view.element(f"#{name}", aria_valuetext=text)
    if travel:
        view.element(f"#{name}", min=travel.low, max=travel.high, step=travel.step)
    view.control(name, value)
    view.control(f"{name}-typed", text.replace(",", ""))
    view.text(f"#{name}-value", text)


def best_lines(view: View, now: Moment, units: Units, shown: bool) -> None:
    """Kept current even while hidden."""
    best = {loss: line_of(fit) for loss, fit in now.points.best.items()}
    frame = now.scene.shown
    near_labels = frame.left + 0.8 * frame.width
    for loss in LOSSES:
        line = best.get(loss)
        draw(view, f"best-{loss}", line, shown)
        if shown or not now.held:
            text = f"{NAMES[loss]}: {units.equation(line)}" if line and shown else ""
            # Each label goes on the side away from the other line.
            below = shown and loss != max(best, key=lambda each: best[each].at(near_labels))
            label(view, f"best-{loss}", line if shown else None, frame, text, 0.985, below)
        view.model(f"best-{loss}", line_dash=[] if loss == now.scene.loss else [9, 7])


def ghosts(view: View, now: Moment) -> None:
    before = (now.shows_best and now.ghosts) or (None, None)
    for loss, line in zip(LOSSES, before, strict=True):
        draw(view, f"ghost-{loss}", line)


def anchors(view: View, now: Moment) -> None:
    """The mean point, and the points that the absolute-error line passes through."""
    points = now.points
    if not (now.scene.anchors and now.shows_best):
        if not now.held:
            view.columns("mean", x=[], y=[], text=[])
            view.columns("through", x=[], y=[])
        return
    view.columns("mean", x=[float(points.x.mean())], y=[float(points.y.mean())], text=["Mean"])
    on_line = np.abs(points.best["absolute"].residuals) <= now.scene.frame.height * 1e-11
    on_line[list(points.best["absolute"].through)] = True
    through = np.flatnonzero(on_line)[:MAX_MISSES]
    view.columns("through", x=points.x[through], y=points.y[through])


def misses(now: Moment) -> tuple[View, str]:
    """Which points get a square or segment, and a note if that is not all of them."""
    view, scene, points = View(), now.scene, now.points
    of_best = now.missed_line is not scene.line
    view.model("squares", visible=scene.misses and scene.loss == "squared")
    view.model("segments", visible=scene.misses and scene.loss == "absolute")
    few = len(points) <= 60
    view.model("squares-glyph", fill_alpha=0.2 if few else 0.025, line_alpha=0.7 if few else 0.3)
    ids, note = None, ""
    if len(points) > MAX_MISSES + 150:
        frame = scene.shown
        inside = (points.x >= frame.left) & (points.x <= frame.right)
        inside &= (points.y >= frame.bottom) & (points.y <= frame.top)
        in_view = points.ids[inside]
        ids = in_view[spread(len(in_view), MAX_MISSES)].tolist()
        note = (
            f"Misses are drawn for {len(ids)} of {len(points):,} points. The scores use them all."
        )
    view.state("misses", {"ids": ids, "line": f"best-{scene.loss}" if of_best else "your-line"})
    return view, note if scene.misses else ""
