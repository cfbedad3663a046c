"""The mean point, and the points that the absolute-error line passes through."""

import numpy as np

from fitline_app.model import LiveScene
from fitline_app.ui import View, dots, words
from fitline_app.ui.marks import misses
from fitline_app.wording import NOISE

_THROUGH = dots("through", None, 22, marker="square", line_color="--absolute", line_width=2.5)
_MEAN = dots("mean", "--squared", 19, columns="x y text", marker="plus", line_color="--card")
MARKS = _THROUGH, _MEAN, words(_MEAN, "--squared", y_offset=24, text_align="center")


def draw(view: View, now: LiveScene) -> None:
    points = now.points
    # With the intercept held, the squared-error line need not pass through the mean.
    if "squared" in now.lines and now.scene.hold != "intercept":
        weights = None if points.weights is None else points.weights**2
        x, y = (float(np.average(each, weights=weights)) for each in (points.x, points.y))
        view.row(_MEAN, x=x, y=y, text="Mean" if weights is None else "Weighted mean")
    if "absolute" in now.lines:
        fit = points.best["absolute"]
        on_line = np.abs(fit.residuals) <= now.scene.frame.height * NOISE
        through = np.flatnonzero(on_line)[: misses.MOST]
        view.data(_THROUGH, x=points.x[through], y=points.y[through])
