"""The misses plotted against x, and what their pattern says."""

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline_app.readout.axes import axis, ticks
from fitline_app.readout.cloud import dot_style, spread
from fitline_app.readout.units import Units
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up
from fitline_app.scene.moment import Moment
from fitline_app.tables.table import Floats
from fitline_app.wording import number

_MOST = 600
_LARGEST = 100


def read_out(view: View, now: Moment, units: Units) -> None:
    points, still = now.points, now.settled
    if not len(points):
        view.columns("residuals", id=[], x=[], y=[])
        view.columns("residuals-selected", x=[], y=[])
        view.text("#residual-figures", "")
        view.text("#residual-pattern", "There are no points yet.")
        return
    score = points.score(now.missed_line)
    misses = score.residuals
    drawn = now.memory.recall(
        "residuals", (still.points, still.missed_line, len(points)), lambda: _selection(misses)
    )
    view.columns("residuals", id=points.ids[drawn], x=points.x[drawn], y=misses[drawn])
    index = points.find(now.scene.selected)
    chosen = [] if index is None else [index]
    view.columns("residuals-selected", x=points.x[chosen], y=misses[chosen])

    r = points.best["squared"].r if points.best else None
    whose = "your line" if now.missed_line is now.scene.line else "the best line"
    r_text, r2_text = ("undefined" if v is None else number(v, 3, 1) for v in (r, score.r2))
    view.text("#residual-figures", f"r = {r_text} · R² of {whose} = {r2_text}")
    if now.held:
        return
    frame = now.scene.shown
    reach = max(float(np.abs(misses).max()) * 1.3, now.scene.frame.height / 8)
    view.model("residual-plot-y", start=-reach, end=reach)
    up = ticks(-reach, reach, round_up(reach / 2.5))
    axis(view, "residual-plot-y", up, "Miss")
    # One left margin for both plots, so that each miss lies under its point.
    widest = max(len(text) for _, text in up + view["a:plot-y-axis"]["ticks"])
    for figure in ("plot", "residual-plot"):
        view.model(figure, min_border_left=48 + 9 * widest)
    axis(view, "residual-plot-x", view["a:plot-x-axis"]["ticks"], "")
    size, alpha = dot_style(len(drawn))
    view.model("residuals-glyph", size=size * 0.75, fill_alpha=alpha, line_alpha=0)
    note = f" {len(drawn)} of {len(points):,} are drawn, the largest among them."
    pattern = _pattern(points.x, misses, frame.height) if points.best else ""
    view.text("#residual-pattern", pattern + note * (len(drawn) < len(points)))


def _selection(misses: Floats) -> NDArray[np.intp]:
    if len(misses) <= _MOST:
        return np.arange(len(misses))
    largest = np.argpartition(np.abs(misses), -_LARGEST)[-_LARGEST:]
    return np.union1d(largest, spread(len(misses), _MOST - _LARGEST))


def _pattern(x: Floats, misses: Floats, height: float) -> str:
    """The strongest sign of something that the line has not captured."""
    if np.abs(misses).max() <= height * 1e-9:
        return "Every miss is zero: the points lie on the line."
    trend = fitline.fit(x, misses)
    if trend.mse < 0.6 * np.mean(misses**2):
        return "The misses tilt or lean to one side: moving the line would shrink them."
    if len(x) < 6:
        return "Too few points to see a pattern. A shapeless band would mean that a line suits."
    left, sizes = trend.residuals, np.abs(trend.residuals)
    if not ((x > x.min()) & (x < x.max())).any():
        return "There are only two x values, so the misses cannot tell whether a line suits."
    if sizes.max() ** 2 > 0.6 * (left @ left):
        return "One miss dwarfs the rest: that point is an outlier."
    bend = fitline.fit(x, (x - x.mean()) ** 2).residuals
    if abs(fitline.moments(bend, left).r or 0) > max(0.45, 2.3 / len(x) ** 0.5):
        return "The misses bend: the points follow a curve, which no straight line captures."
    if abs(fitline.moments(x, sizes).r or 0) > max(0.3, 2.3 / len(x) ** 0.5):
        return "The misses fan out: predictions are less sure where the fan is wide."
    return "The misses show no clear shape, which is what you see when a straight line suits."
