"""Training and held-out error, side by side as the model grows."""

from collections.abc import Callable

import numpy as np

from fitline_app.readout.axes import axis, ticks
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up
from fitline_app.scene.moment import Moment
from fitline_app.scene.scene import Frame
from fitline_app.tables.table import Floats


def counting_axes(view: View, figure: str, most: int, top: float, titles: tuple[str, str]) -> None:
    room = max(0.6, most / 14)  # for a bar, or a label, at either end
    view.ranges(figure, Frame(-room, max(most, 1) + room, 0, top))
    axis(view, f"{figure}-x", ticks(0, most, 1 if most <= 9 else 2 if most <= 15 else 5), titles[0])
    axis(view, f"{figure}-y", ticks(0, top, round_up(top / 6)), titles[1])


def draw(
    view: View, training: Floats, held_out: Floats, chosen: int, top: float, title: str
) -> None:
    counts = np.arange(len(training))
    counting_axes(view, "error-plot", len(counts) - 1, top, (title, "RMSE"))
    # An error far off the chart is drawn just off it.
    view.columns("training-error", x=counts, y=np.minimum(training, 3 * top))
    view.columns("held-out-error", x=counts, y=np.minimum(held_out, 3 * top))
    view.columns("chosen-count", x=[chosen])


def least(errors: Floats, write: Callable[[float], str]) -> int:
    """Of errors that read the same on the page, the simplest model's wins."""
    return [write(error) for error in errors.tolist()].index(write(float(errors.min())))


def star(view: View, now: Moment, held_out: Floats, at: int, text: str) -> None:
    shown = [] if now.answer_hidden else [at]
    view.columns("least-error", x=shown, y=held_out[shown], text=[text] * len(shown))


def figures(view: View, now: Moment, training: str, held_out: str) -> None:
    view.text("#training-rmse", "" if now.hides("score") else training)
    view.text("#held-out-rmse", "" if now.hides("score") else held_out)


def may_judge(now: Moment) -> bool:
    return not (now.answer_hidden or now.hides("score"))
