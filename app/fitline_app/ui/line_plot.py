"""The plot on which the user places a line among the points, and its score."""

from fitline import Score
from fitline_app.loss_names import NAMES
from fitline_app.model import LiveScene
from fitline_app.wording import sentences
from . import score
from .figure import Figure, Marks
from .marks import lines, misses, points
from .view import View


def figure(behind: Marks = (), faint_lines: Marks = (), in_front: Marks = ()) -> Figure:
    plot = points.PLOT.showing(*behind, misses.SQUARES, misses.SEGMENTS, *faint_lines, lines.YOURS)
    plot = plot.showing(*lines.BEST.values())
    return plot.showing(*points.DENSITY, points.DOTS, *points.SELECTED, *in_front, lines.HANDLES)


def draw(view: View, now: LiveScene, fixed: bool = False) -> tuple[Score | None, str]:
    """Returns the score in focus and a note on the misses. A `fixed` line has no handles."""
    note = view.part(_at_rest, now.settled)
    points.draw_frame(view, now)
    lines.draw_yours(view, now, fixed or now.hides("line"))
    return score.draw(view, now), note


def _at_rest(view: View, now: LiveScene) -> str:
    points.draw(view, now)
    points.allow_gestures(view, now)
    return misses.draw(view, now)


def announce(
    view: View, now: LiveScene, shown: Score | None, status: str, verdict: str = "", lead: str = ""
) -> None:
    """What a screen reader says after each change. In mid-drag it is silent."""
    if now.held:
        return
    said, units, loss = [lead], now.units, now.scene.loss
    if (index := now.points.find(now.scene.selected)) is not None:
        about = ", ".join(points.describe(now, index))
        said.append(f"Point {index + 1:,} of {len(now.points):,}, {about}.")
    # The line in focus comes first, with its score.
    for name in sorted(now.lines, key=lambda name: name != now.focus):
        about = "Your line: {}." if name == "yours" else NAMES[name].best_line
        said.append(about.format(units.equation(now.lines[name])))
        if name == now.focus:
            if shown:
                said.append(f"{NAMES[loss].mean_in_full} {score.write_loss(now, shown, loss)}.")
            said.append(verdict)
    view.text("#announcement", sentences(*said, status))
