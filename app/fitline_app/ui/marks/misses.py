"""Each point's miss, as a square or a segment. The browser works out their corners."""

from fitline import Loss
from fitline_app.model import LiveScene
from fitline_app.ui.figure import Mark, mark
from fitline_app.ui.view import View
from .lines import BEST, YOURS
from .points import FEW, spread

MOST = 200
# `beside` is the far edge that makes each square square on screen.
_MISSES = mark("Quad", "misses", "x y predicted beside", name="squares")
_BOXES = _MISSES.restyled(left="x", right="beside", top="y", bottom="predicted")
SQUARES = _BOXES.restyled(
    fill_color="--square", fill_alpha=0.2, line_color="--square", line_alpha=0.7
)
_UPRIGHT = mark("Segment", _MISSES, name="segments", x0="x", x1="x", y0="y", y1="predicted")
SEGMENTS = _UPRIGHT.restyled(line_color="--absolute", line_width=2.5, line_alpha=0.7)


def _mark_for(loss: Loss) -> Mark:
    match loss:
        case "squared":
            return SQUARES
        case "absolute":
            return SEGMENTS


def draw(view: View, now: LiveScene) -> str:
    """Returns a note if not every point gets one."""
    scene, points = now.scene, now.points
    for each in (SQUARES, SEGMENTS):
        view.layer(each, visible=scene.misses and each is _mark_for(scene.loss))
    if len(points) > FEW:
        view.style(SQUARES, fill_alpha=0.025, line_alpha=0.3)
    ids, note = None, ""
    if len(points) > MOST + 150:
        frame = scene.shown
        inside = (points.x >= frame.left) & (points.x <= frame.right)
        inside &= (points.y >= frame.bottom) & (points.y <= frame.top)
        in_view = points.ids[inside]
        ids = in_view[spread(len(in_view), MOST)].tolist()
        note = (
            f"Misses are drawn for {len(ids)} of {len(points):,} points. The scores use them all."
        )
    line = YOURS if now.missed_line is scene.line else BEST[scene.loss]
    view.state("misses", {"ids": ids, "line": line.name})
    return note if scene.misses else ""
