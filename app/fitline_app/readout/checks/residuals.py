"""The misses plotted against x, and what their pattern says."""

import math

import numpy as np
from numpy.typing import NDArray

from fitline import Loss, Score
from fitline_app.readout.axes import axis, ticks
from fitline_app.readout.checks.pattern import FEWEST, Shape, shape_of
from fitline_app.readout.cloud import dot_style, spread
from fitline_app.readout.score import too_fine
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import loss_of
from fitline_app.scene.units import Units
from fitline_app.tables.table import Floats
from fitline_app.wording import number

_MOST = 600
_LARGEST = 100
# With the best line at under this share of the loss, the line itself is the plainest pattern.
_LEANING: dict[Loss, float] = {"squared": 0.6, "absolute": 0.75}
_SHAPES: dict[Shape | None, str] = {
    "outlier": "One miss dwarfs the rest: that point is an outlier.",
    "curve": "The misses bend: the points follow a curve, which no straight line captures.",
    "fan": "The misses fan out: predictions are less sure where the fan is wide.",
    "band": "The misses show no clear shape, which is what you see when a straight line suits.",
    None: "",
}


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
    index = points.find(now.scene.selected)
    chosen = [] if index is None else [index]
    drawn = _selection(misses, chosen)
    view.columns("residuals", id=points.ids[drawn], x=points.x[drawn], y=misses[drawn])
    view.columns("residuals-selected", x=points.x[chosen], y=misses[chosen])
    view.text("#residual-figures", _figures(now, score))
    note = f"{len(drawn)} of {len(points):,} are drawn, the largest among them."
    sentences = [_pattern(now, score), note * (len(drawn) < len(points))]
    view.text("#residual-pattern", " ".join(filter(None, sentences)))

    # Under the pointer the axis only grows, and by doubling, so that misses are seen to change.
    reach = now.memory.recall("residual reach", (still.points, still.scene), lambda: _reach(still))
    reach *= 2 ** math.ceil(math.log2(max(1, 1.05 * float(np.abs(misses[drawn]).max()) / reach)))
    view.model("residual-plot-y", start=-reach, end=reach)
    up = ticks(-reach, reach, round_up(reach / 2.5))
    axis(view, "residual-plot-y", up, "Miss")
    if now.held:
        return
    # One left margin for both plots, so that each miss lies under its point.
    widest = max(len(text) for _, text in up + view["a:plot-y-axis"]["ticks"])
    for figure in ("plot", "residual-plot"):
        view.model(figure, min_border_left=48 + 9 * widest)
    axis(view, "residual-plot-x", view["a:plot-x-axis"]["ticks"], "")
    size, alpha = dot_style(len(drawn))
    view.model("residuals-glyph", size=size * 0.75, fill_alpha=alpha, line_alpha=0)


def _reach(now: Moment) -> float:
    misses = now.points.score(now.missed_line).residuals if len(now.points) else np.zeros(1)
    return max(float(np.abs(misses).max()) * 1.3, now.scene.frame.height / 8)


def _selection(misses: Floats, chosen: list[int]) -> NDArray[np.intp]:
    if len(misses) <= _MOST:
        return np.arange(len(misses))
    largest = np.argpartition(np.abs(misses), -_LARGEST)[-_LARGEST:]
    return np.union1d([*largest, *chosen], spread(len(misses), _MOST - _LARGEST))


def _figures(now: Moment, score: Score) -> str:
    def written(value: float | None) -> str:
        return "undefined" if value is None else number(value, 3, 1)

    figures = []
    if not now.answer_hidden:  # r² is the best line's R²
        figures.append(f"r = {written(now.points.best['squared'].r if now.points.best else None)}")
    if not now.hides("score"):
        whose = "your line" if now.missed_line is now.scene.line else "the best line"
        figures.append(f"R² of {whose} = {written(score.r2)}")
    return " · ".join(figures)


def _pattern(now: Moment, score: Score) -> str:
    """The strongest sign of something that the line has not captured."""
    x, misses, best, loss = now.points.x, score.residuals, now.best, now.scene.loss
    if best is None or too_fine(now):
        return ""
    if np.abs(misses).max() <= now.scene.frame.height * 1e-11:
        return "Every miss is zero: the points lie on the line."
    if loss_of(best, loss) < _LEANING[loss] * loss_of(score, loss):
        return "The misses tilt or lean to one side: moving the line would shrink them."
    if len(x) < FEWEST:
        return "Too few points to see a pattern."
    if not ((x > x.min()) & (x < x.max())).any():
        return "There are only two x values, so the misses cannot tell whether a line suits."
    shape = shape_of(x, misses)
    # Beside a line that is off, even points that suit one do not make a level band.
    if shape == "band" and score.mse > 1.1 * now.points.best["squared"].mse:
        return ""
    return _SHAPES[shape]
