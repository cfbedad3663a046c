"""Each point's miss, as a square or a segment. The browser works out their corners."""

import numpy as np
from numpy.typing import NDArray

from fitline import Loss
from fitline_app.model import LiveScene
from fitline_app.tables.table import Floats
from fitline_app.ui.figure import Mark, mark
from fitline_app.ui.view import View
from .lines import BEST, LOOKS, YOURS
from .points import spread

# More than these would merge into a smear, so past them only a sample is drawn.
MOST = 100
MOST_SQUARES = 30
_SAMPLED_SQUARES = 14
_SAMPLED_SEGMENTS = 60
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
    """Those of the line in focus. Returns a note if not every point gets one."""
    scene, points, count = now.scene, now.points, len(now.points)
    wanted = _mark_for(scene.loss) if scene.misses and now.focus else None
    for each in (SQUARES, SEGMENTS):
        view.layer(each, visible=each is wanted)
    if not now.focus:
        return ""
    colour, is_few = LOOKS[now.focus].colour, count <= MOST_SQUARES
    fill, edge = (0.11, 0.6) if is_few else (0.06, 0.85)
    view.style(SQUARES, fill_color=colour, line_color=colour, fill_alpha=fill, line_alpha=edge)
    view.style(SEGMENTS, line_color=colour, line_width=2.5 if is_few else 1.5)
    sample, note = None, ""
    if count > (MOST_SQUARES if wanted is SQUARES else MOST):
        frame = scene.shown
        inside = (points.x >= frame.left) & (points.x <= frame.right)
        inside &= (points.y >= frame.bottom) & (points.y <= frame.top)
        most, what = (
            (_SAMPLED_SQUARES, "Squares") if wanted is SQUARES else (_SAMPLED_SEGMENTS, "Misses")
        )
        sample = points.ids[inside][_left_to_right(points.x[inside], most)].tolist()
        note = f"{what} are drawn for {len(sample)} of {count:,} points. The scores use them all."
    line = YOURS if now.focus == "yours" else BEST[now.focus]
    view.state(
        "misses", {"ids": sample if count > MOST else None, "whole": sample, "line": line.name}
    )
    return note if wanted else ""


def _left_to_right(x: Floats, most: int) -> NDArray[np.intp]:
    """Evenly spaced across the points, so that their misses stand apart."""
    if len(x) <= most:
        return np.arange(len(x))
    rows = spread(len(x), 2000)
    rows = rows[x[rows].argsort(kind="stable")]
    inner = x[rows[[len(rows) // 200, -1 - len(rows) // 200]]]
    return np.unique(rows[x[rows].searchsorted(np.linspace(inner[0], inner[1], most))])
