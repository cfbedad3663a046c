"""Each point's ±, as a bar."""

import numpy as np

from fitline_app.model import LiveScene, Points, Source
from fitline_app.tables.table import Floats, quoted
from fitline_app.tables.uncertainty import seems_one
from fitline_app.ui import View, dots, mark
from fitline_app.ui.marks.points import spread
from fitline_app.wording import sentences

_MOST = 300
_BARS = mark(
    "Segment",
    "error-bars",
    "x y top",
    x0="x",
    x1="x",
    y0="y",
    y1="top",
    line_color="--point",
    line_width=1.5,
)
_CAP = dots(_BARS, None, 10, marker="dash", line_color="--point", line_width=1.5)
MARKS = _BARS, _CAP, _CAP.restyled(y="top")


def bars(points: Points) -> tuple[Floats, Floats, Floats]:
    """x, bottom and top."""
    if points.sigma is None:
        return np.empty(0), np.empty(0), np.empty(0)
    drawn = spread(len(points), _MOST)
    y, sigma = points.y[drawn], points.sigma[drawn]
    return points.x[drawn], y - sigma, y + sigma


def _offer(source: Source, x: int, y: int) -> str:
    others = (column for i, column in enumerate(source.table.columns) if i not in (x, y))
    found = next(filter(seems_one, others), None)
    return f"For error bars from {quoted(found.name)}, press the y axis’s title." if found else ""


def draw(view: View, now: LiveScene) -> str:
    """Returns a note on the weights."""
    data = now.scene.data
    if data.sigma is None:
        return now.cache(_offer, now.source, data.x, data.y)
    if now.points.sigma is None:
        return "Type each point’s ± in the table."
    x, bottom, top = bars(now.points)
    view.data(_BARS, x=x, y=bottom, top=top)
    return sentences(
        "Lines and scores are weighted: a short bar counts for more.",
        f"{len(x)} of the bars are drawn." * (len(x) < len(now.points)),
    )
