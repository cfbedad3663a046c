"""The best lines as they were before the outlier, and how far it has moved them."""

from fitline_app.model import LiveScene
from fitline_app.model.points import COMPARED
from fitline_app.ui import NAMES, View, slope

LINES = [slope(f"ghost-{loss}", NAMES[loss].colour, 2, line_alpha=0.35) for loss in COMPARED]
# By whether each of the two slopes moved.
_EFFECTS = {
    (True, True): "The squared-error slope moved by {0}; the absolute-error slope moved by {1}.",
    (True, False): "The squared-error slope moved by {0}; the absolute-error slope did not move.",
    (False, True): "The squared-error slope did not move; the absolute-error slope moved by {1}.",
    (False, False): "The squared-error slope did not move; the absolute-error slope did not move.",
}


def draw(view: View, now: LiveScene) -> str:
    if not (ghosts := now.ghosts):
        return ""
    units, changes = now.units, []
    for loss, mark, ghost in zip(COMPARED, LINES, ghosts, strict=True):
        view.line(mark, ghost)
        changes.append(now.points.best[loss].slope - ghost.slope)
    effect = _EFFECTS[not units.is_no_slope(changes[0]), not units.is_no_slope(changes[1])]
    written = effect.format(*map(units.slope_change, changes))
    return f"{written} The faint lines are from before the outlier."
