"""The best lines as they were before the outlier, and how far it has moved them."""

from fitline_app.model import LiveScene
from fitline_app.model.points import COMPARED
from fitline_app.ui import NAMES, View, slope
from fitline_app.wording import sentences

LINES = {loss: slope(f"ghost-{loss}", NAMES[loss].colour, 2, line_alpha=0.3) for loss in COMPARED}
# By whether each of the two slopes moved.
_EFFECTS = {
    (True, True): "The squared-error slope moved by {0}; the absolute-error slope moved by {1}.",
    (True, False): "The squared-error slope moved by {0}; the absolute-error slope did not move.",
    (False, True): "The squared-error slope did not move; the absolute-error slope moved by {1}.",
    (False, False): "The squared-error slope did not move; the absolute-error slope did not move.",
}


def draw(view: View, now: LiveScene) -> str:
    """Only the line in focus leaves one, or the plot would be all lines."""
    if not (now.best_shown and (ghosts := now.ghosts)):
        return ""
    units, changes, key = now.units, [], ""
    for loss, ghost in zip(COMPARED, ghosts, strict=True):
        changes.append(now.points.best[loss].slope - ghost.slope)
        if loss == now.focus:
            view.line(LINES[loss], ghost)
            key = "The faint line is from before the outlier."
    if now.scene.hold == "slope":
        return key
    effect = _EFFECTS[not units.is_no_slope(changes[0]), not units.is_no_slope(changes[1])]
    return sentences(effect.format(*map(units.slope_change, changes)), key)
