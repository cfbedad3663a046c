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
_LARGEST = 3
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
        inside = scene.shown.holds_each(points.x, points.y)
        most, what = (
            (_SAMPLED_SQUARES, "Squares") if wanted is SQUARES else (_SAMPLED_SEGMENTS, "Misses")
        )
        ids, x, line = points.ids[inside], points.x[inside], now.lines[now.focus]
        sizes = np.abs(points.y[inside] - line.intercept - line.slope * x)
        # The largest misses count for most, so they are always among them.
        largest = np.argpartition(sizes, -min(_LARGEST, len(x)))[-_LARGEST:]
        sample = ids[np.union1d(_left_to_right(x, most - _LARGEST), largest)].tolist()
        note = f"{what} are drawn for {len(sample)} of {count:,} points. The scores use them all."
    drawn = YOURS if now.focus == "yours" else BEST[now.focus]
    view.state(
        "misses", {"ids": sample if count > MOST else None, "whole": sample, "line": drawn.name}
    )
    return note if wanted else ""


def _left_to_right(x: Floats, most: int) -> NDArray[np.intp]:
    """Evenly spaced across the points, so that their misses stand apart."""
    if len(x) <= most:
        return np.arange(len(x))
    rows = spread(len(x), 2000)
    # Among equal x the choice is haphazard, as a sorted table would offer only its lowest points.
    rows = rows[np.lexsort((rows * 0.618 % 1, x[rows]))]
    inner = x[rows[[len(rows) // 200, -1 - len(rows) // 200]]]
    return np.unique(rows[x[rows].searchsorted(np.linspace(inner[0], inner[1], most))])
