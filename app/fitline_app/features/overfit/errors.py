"""Training and held-out error, side by side as the model grows."""

from collections.abc import Callable

import numpy as np

from fitline_app.model import LiveScene, round_up
from fitline_app.tables.table import Floats
from fitline_app.ui import Figure, Mark, View, curve, dots, mark, words
from fitline_app.ui.axes import axis, ranges, ticks


def chosen(name: str) -> Mark:
    return mark("VSpan", name, "x", line_color="--yours", line_width=14, line_alpha=0.18)


_CHOSEN = chosen("chosen-count")
_TRAINING = curve("training-error", "--point", 2)
_HELD_OUT = curve("held-out-error", "--squared", 2, line_dash=[6, 4])
_STAR = dots("least-error", "--squared", 19, columns="x y text", marker="star")
_RINGS = dots(_HELD_OUT, "--card", 8, line_color="--squared", line_width=2)
_LEAST = _STAR, words(_STAR, "--squared", y_offset=-22, text_align="center")
_MARKS = _CHOSEN, _TRAINING, dots(_TRAINING, "--point", 8), _HELD_OUT, _RINGS, *_LEAST
FIGURE = Figure("error-plot", _MARKS)


def counting_axes(
    view: View, figure: Figure, most: int, top: float, titles: tuple[str, str]
) -> None:
    room = max(0.6, most / 14)  # for a bar, or a label, at either end
    ranges(view, figure, -room, max(most, 1) + room, 0, top)
    axis(view, figure, "x", ticks(0, most, 1 if most <= 9 else 2 if most <= 15 else 5), titles[0])
    axis(view, figure, "y", ticks(0, top, round_up(top / 6)), titles[1])


def draw(
    view: View, training: Floats, held_out: Floats, count: int, top: float, title: str
) -> None:
    counts = np.arange(len(training))
    counting_axes(view, FIGURE, len(counts) - 1, top, (title, "RMSE"))
    # An error far off the chart is drawn just off it.
    view.data(_TRAINING, x=counts, y=np.minimum(training, 3 * top))
    view.data(_HELD_OUT, x=counts, y=np.minimum(held_out, 3 * top))
    view.data(_CHOSEN, x=[count])


def least(errors: Floats, write: Callable[[float], str]) -> int:
    """Of errors that read the same on the page, the simplest model's wins."""
    return [write(error) for error in errors.tolist()].index(write(float(errors.min())))


def star(view: View, now: LiveScene, held_out: Floats, at: int, text: str) -> None:
    if not now.answer_hidden:
        view.data(_STAR, x=[at], y=held_out[[at]], text=[text])


def figures(view: View, now: LiveScene, training: str, held_out: str) -> None:
    view.text("#training-rmse", "" if now.hides("score") else training)
    view.text("#held-out-rmse", "" if now.hides("score") else held_out)


def may_judge(now: LiveScene) -> bool:
    return not (now.answer_hidden or now.hides("score"))
