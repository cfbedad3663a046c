"""Training and held-out error, side by side as the model grows."""

import numpy as np

from fitline_app.readout.axes import axis, ticks
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up
from fitline_app.scene.scene import Frame
from fitline_app.tables.table import Floats


def counting_axes(view: View, figure: str, most: int, top: float, titles: tuple[str, str]) -> None:
    view.ranges(figure, Frame(-0.6, max(most, 1) + 0.6, 0, top))
    axis(view, f"{figure}-x", ticks(0, most, 1 if most <= 9 else 2 if most <= 15 else 5), titles[0])
    axis(view, f"{figure}-y", ticks(0, top, round_up(top / 6)), titles[1])


def draw(
    view: View, training: Floats, held_out: Floats, chosen: int, top: float, title: str
) -> int:
    """Returns where the held-out error is least."""
    counts = np.arange(len(training))
    counting_axes(view, "error-plot", len(counts) - 1, top, (title, "RMSE"))
    # An error far off the chart is drawn just off it.
    view.columns("training-error", x=counts, y=np.minimum(training, 3 * top))
    view.columns("held-out-error", x=counts, y=np.minimum(held_out, 3 * top))
    # Of errors that differ only by rounding, the simplest model's wins.
    best = int(np.argmax(held_out <= held_out.min() + top * 1e-9))
    view.columns("least-error", x=[best], y=[float(held_out[best])], text=["Best"])
    view.columns("chosen-count", x=[chosen])
    return best
