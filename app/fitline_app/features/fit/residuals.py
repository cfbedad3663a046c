"""The misses plotted against x, and what their pattern says."""

import math

import numpy as np
from numpy.typing import NDArray

from fitline import Loss, Score
from fitline_app.model import LiveScene, loss_of
from fitline_app.model.framing import grid_steps, round_up
from fitline_app.tables.table import Floats
from fitline_app.ui import Figure, View, dots, slope
from fitline_app.ui.axes import Ticks, axis, ticks
from fitline_app.ui.marks.lines import LOOKS
from fitline_app.ui.marks.points import PLOT, selection, size_dots, spread
from fitline_app.ui.score import too_fine
from fitline_app.wording import NOISE, sentences, share
from .pattern import FEWEST, Shape, shape_of

_MOST = 600
_LARGEST = 100
_DOTS = dots("residuals", "--point", 9, columns="id x y")
_SELECTED = selection("residuals-selected")
_NO_MISS = slope("no-miss", "--muted", 1.5, gradient=0, y_intercept=0)
FIGURE = Figure("residual-plot", (_NO_MISS, _DOTS, *_SELECTED), x_of=PLOT.name)
_SHAPES: dict[Shape | None, str] = {
    "outlier": "One miss dwarfs the rest: that point is an outlier.",
    "curve": "The misses bend: the points follow a curve, which no straight line captures.",
    "fan": "The misses fan out: predictions are less sure where the fan is wide.",
    "band": "The misses show no clear shape, which is what you see when a straight line suits.",
    None: "",
}


def draw(view: View, now: LiveScene) -> None:
    points, frame, reach = now.points, now.scene.shown, view.part(_at_rest, now.settled)
    if now.score:
        # Under the pointer the axis only grows, and by doubling, so that misses are seen to change.
        reach *= 2 ** math.ceil(
            math.log2(max(1, 1.05 * _draw_misses(view, now, now.score) / reach))
        )
    else:
        lacking = (
            "Tick a line above the plot to see its misses."
            if len(points)
            else "There are no points yet."
        )
        view.text("#residual-pattern", lacking)
    view.model("residual-plot-y", start=-reach, end=reach)
    axis(view, FIGURE, "y", _ticks(reach), "Miss")
    across = ticks(frame.left, frame.right, grid_steps(frame)[0], now.x_column.kind)
    axis(view, FIGURE, "x", across, now.x_column.name)


def _draw_misses(view: View, now: LiveScene, score: Score) -> float:
    """Returns the size of the largest."""
    points = now.points
    misses, index = score.residuals, points.find(now.scene.selected)
    chosen = [] if index is None else [index]
    drawn = _selection(misses, chosen)
    view.data(_DOTS, id=points.ids[drawn], x=points.x[drawn], y=misses[drawn])
    view.data(_SELECTED[0], x=points.x[chosen], y=misses[chosen])
    view.text("#residual-figures", _figures(now, score))
    note = f"{len(drawn)} of {len(points):,} are drawn, the largest among them."
    said = sentences(_pattern(now, score), note * (len(drawn) < len(points)))
    view.text("#residual-pattern", said)
    return float(np.abs(misses[drawn]).max())


def _ticks(reach: float) -> Ticks:
    return ticks(-reach, reach, round_up(reach / 2.5))


def _at_rest(view: View, now: LiveScene) -> float:
    """Returns how far the axis reaches."""
    misses = now.score.residuals if now.score else np.zeros(1)
    reach = max(float(np.abs(misses).max()) * 1.3, now.scene.frame.height / 8)
    size_dots(view, _DOTS, min(len(now.points), _MOST), 0.75)
    if now.focus:
        view.style(_DOTS, fill_color=LOOKS[now.focus].colour)
    return reach


def _selection(misses: Floats, chosen: list[int]) -> NDArray[np.intp]:
    if len(misses) <= _MOST:
        return np.arange(len(misses))
    largest = np.argpartition(np.abs(misses), -_LARGEST)[-_LARGEST:]
    return np.union1d([*largest, *chosen], spread(len(misses), _MOST - _LARGEST))


def _figures(now: LiveScene, score: Score) -> str:
    figures = []
    if not now.answer_hidden:  # r² is the best line's R²
        figures.append(f"r = {share(now.points.best['squared'].r if now.points.best else None, 3)}")
    if now.focus and not now.hides("score"):
        figures.append(f"R² of {LOOKS[now.focus].in_full} = {share(now.points.r2(score), 3)}")
    return " · ".join(figures)


def _leaning(loss: Loss) -> float:
    """With the best line at under this share of the loss, the line is the plainest pattern."""
    match loss:
        case "squared":
            return 0.6
        case "absolute":
            return 0.75


def _pattern(now: LiveScene, score: Score) -> str:
    """The strongest sign of something that the line has not captured."""
    x, misses, best, loss = now.points.x, score.residuals, now.best, now.scene.loss
    if best is None or too_fine(now):
        return ""
    if np.abs(misses).max() <= now.scene.frame.height * NOISE:
        return "Every miss is zero: the points lie on the line."
    if now.points.hold or now.points.sigma is not None or now.scene.data.group is not None:
        return ""  # the tests below are for a free line through points that are all alike
    if loss_of(best, loss) < _leaning(loss) * loss_of(score, loss):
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
