"""The plot on which the user places a line among the points, and its score."""

from fitline import Score
from fitline_app.loss_names import NAMES
from fitline_app.model import LiveScene, line_of
from fitline_app.wording import sentences
from . import score
from .figure import Figure, Marks
from .marks import lines, misses, points
from .view import View


def figure(behind: Marks = (), faint_lines: Marks = (), in_front: Marks = ()) -> Figure:
    plot = points.PLOT.showing(*behind, misses.SQUARES, misses.SEGMENTS, *faint_lines, lines.YOURS)
    plot = plot.showing(*lines.BEST.values(), lines.YOUR_LABEL, *lines.BEST_LABELS.values())
    return plot.showing(*points.DENSITY, points.DOTS, *points.SELECTED, *in_front, lines.HANDLES)


def draw(view: View, now: LiveScene, fixed: bool = False) -> tuple[Score | None, str]:
    """Returns the line's score and a note on the misses. A `fixed` line has no handles."""
    note = view.part(_at_rest, now.settled)
    points.draw_frame(view, now)
    lines.draw_yours(view, now, fixed or now.hides("line"))
    return score.draw(view, now), note


def _at_rest(view: View, now: LiveScene) -> str:
    points.draw(view, now)
    points.allow_gestures(view, now)
    return misses.draw(view, now)


def announce(
    view: View, now: LiveScene, yours: Score | None, status: str, verdict: str = "", lead: str = ""
) -> None:
    """What a screen reader says after each change. In mid-drag it is silent."""
    if now.held:
        return
    said, units, loss = [lead], now.units, now.scene.loss
    if (index := now.points.find(now.scene.selected)) is not None:
        about = ", ".join(points.describe(now, index))
        said.append(f"Point {index + 1:,} of {len(now.points):,}, {about}.")
    said.append(f"Your line: {units.equation(now.scene.line)}.")
    if yours:
        said.append(f"{NAMES[loss].mean_in_full} {score.write_loss(units, yours, loss)}.")
    said.append(verdict)
    if now.shows_best:
        for loss, fit in now.points.best.items():
            said.append(NAMES[loss].best_line.format(units.equation(line_of(fit))))
    view.text("#announcement", sentences(*said, status))
