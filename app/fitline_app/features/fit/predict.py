"""Reading y off each line, inside the data and beyond it."""

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from fitline_app.model import LiveScene, SliderRange, Typed, action, editable, line_of, typed
from fitline_app.model.framing import round_up, span, to_multiple
from fitline_app.model.scene import Frame, Scene, Value
from fitline_app.ui import NAMES, View, dots, mark, markup, words
from fitline_app.ui.axes import ticks

_SHADE = mark(
    "Quad", "beyond", "left right bottom top middle text", line_color=None, fill_alpha=0.1
)
_CAPTION = words(_SHADE, "--muted", x="middle", y="top", y_offset=14, text_align="center")
BEYOND = _SHADE.restyled(fill_color="--muted"), _CAPTION.restyled(background_fill_alpha=0)
_PROBE = dots("probe", "--card", 20, marker="triangle", line_color="--ink", line_width=2.5)
_PREDICTIONS = dots("predictions", "--card", 11, line_color="--ink", line_width=2)
MARKS = mark("VSpan", _PROBE, line_color="--ink", line_dash=[4, 4]), _PROBE, _PREDICTIONS


@action(undoable=False)
def predict_at(now: LiveScene, value: Value | Typed) -> Scene:
    x = typed.value(value, now.x_column.kind) if isinstance(value, str) else value
    scene, frame = replace(now.scene, predict_x=x), now.scene.shown
    if frame.left <= x <= frame.right:
        return scene
    line = line_of(now.best) if now.best and not now.answer_hidden else scene.line
    across = span(np.array([frame.left, frame.right, x]), 0.04)
    up = span(np.array([frame.bottom, frame.top, line.at(x)]), 0.04)
    return replace(scene, zoom=Frame(*across, *up))


def draw(view: View, now: LiveScene) -> None:
    scene, points, frame, units = now.scene, now.points, now.scene.shown, now.units
    lines = {"Yours": scene.line}
    if not now.answer_hidden:
        lines |= {NAMES[loss].label: line_of(fit) for loss, fit in points.best.items()}
    middle = frame.left + frame.width / 2
    low, high = (float(points.x.min()), float(points.x.max())) if len(points) else (middle, middle)
    x = scene.predict_x
    if x is None:
        x = to_multiple(middle, round_up(frame.width / 20))

    across = SliderRange.covering(frame.left, frame.right)
    view.slider("predict-x", x, units.x(x).replace(",", ""), across)
    view.data(_PROBE, x=[x], y=[frame.bottom + 0.04 * frame.height])
    marked = list(lines.values()) if now.shows_best else [scene.line]
    view.data(_PREDICTIONS, x=[x] * len(marked), y=[line.at(x) for line in marked])
    left, right = np.array([min(frame.left, low), high]), np.array([low, max(frame.right, high)])
    text = ["Extrapolation" if width > frame.width / 6 else "" for width in right - left]
    heights = {"bottom": [frame.bottom] * 2, "top": [frame.top] * 2}
    view.data(_SHADE, left=left, right=right, middle=(left + right) / 2, text=text, **heights)

    def row(at: float) -> Markup:
        outside = not low <= at <= high
        cells = [units.x(at) + " *" * outside, *(units.y(line.at(at)) for line in lines.values())]
        return markup.row(*cells, class_=outside and "beyond")

    view.html("#prediction", markup.table(["x", *lines], [row(x)]))
    view.show("#extrapolating", not (len(points) and low <= x <= high))

    still = now.settled.scene.frame
    start = still.left if scene.predict_from is None else scene.predict_from
    end = still.right + still.width / 2 if scene.predict_to is None else scene.predict_to
    step = round_up(max(abs(end - start) / 10, abs(end) * 1e-12, 1e-50))
    if units.x_kind == "date":
        step = max(step, 1)
    rounded = [at for at, _ in ticks(min(start, end), max(start, end), step, units.x_kind)]
    asked = [at for at in (scene.predict_from, scene.predict_to) if at is not None]
    values = sorted({*rounded, *asked}) or [start]
    for field, default in (("predict_from", values[0]), ("predict_to", values[-1])):
        value = getattr(scene, field)
        view.control(field, editable(default if value is None else value, units.x_kind))
    view.html("#prediction-range", markup.table(["x", *lines], map(row, values)))
