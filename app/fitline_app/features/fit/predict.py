"""Reading y off each line, inside the data and beyond it, and reading x off from y."""

import math

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from fitline_app.model import LiveScene, SliderRange, Typed, action, editable, line_of
from fitline_app.model.columns import Along, Axis
from fitline_app.model.framing import round_up, span, to_multiple
from fitline_app.model.scene import Frame, Line, Scene, Value
from fitline_app.refusal import Refusal
from fitline_app.ui import NAMES, View, dots, mark, markup, tag, words
from fitline_app.ui.axes import ticks
from fitline_app.wording import number, sentences
from .certainty import summary_of

_NO_LIMITS = "no limits"
_SHADE = mark(
    "Quad", "beyond", "left right bottom top middle text", line_color=None, fill_alpha=0.1
)
_CAPTION = words(_SHADE, "--muted", x="middle", y="top", y_offset=14, text_align="center")
BEYOND = _SHADE.restyled(fill_color="--muted"), _CAPTION.restyled(background_fill_alpha=0)
_PROBE = dots("probe", "--card", 20, marker="triangle", line_color="--ink", line_width=2.5)
_PREDICTIONS = dots("predictions", "--card", 11, line_color="--ink", line_width=2)
_LEVEL = mark("HSpan", "level", "y", line_color="--ink", line_dash=[4, 4])
_READINGS = dots("readings", "--card", 11, marker="square", line_color="--ink", line_width=2)
MARKS = (
    _LEVEL,
    _READINGS,
    mark("VSpan", _PROBE, line_color="--ink", line_dash=[4, 4]),
    _PROBE,
    _PREDICTIONS,
)


@action(undoable=False)
def predict_at(now: LiveScene, value: Value | Typed) -> Scene:
    """From the slider or the plot, as a place on the axis, or typed, in the original units."""
    x = now.x_column.read(value) if isinstance(value, str) else value
    scene, frame = replace(now.scene, predict_x=x), now.scene.shown
    if frame.left <= x <= frame.right:
        return scene
    line = line_of(now.best) if now.best and not now.answer_hidden else scene.line
    across = span(np.array([frame.left, frame.right, x]), 0.04)
    up = span(np.array([frame.bottom, frame.top, line.at(x)]), 0.04)
    return replace(scene, zoom=Frame(*across, *up))


@action(undoable=False)
def predict_back(now: LiveScene, value: Typed) -> Scene:
    return replace(now.scene, predict_y=now.y_column.read(value) if value.strip() else None)


def _written(now: LiveScene, along: Along, value: float) -> str:
    """In the original units."""
    axis = now.axis(along)
    if axis.transform_name:
        return number(axis.transform.back_one(value), 5)
    return now.units.x(value) if along == "x" else now.units.y(value)


def _typed(axis: Axis, value: float) -> str:
    if not axis.transform_name:
        return editable(value, axis.kind)
    plain = axis.transform.back_one(value)
    return "" if math.isnan(plain) else f"{plain:.10g}"


def _interval(now: LiveScene, along: Along, low: float, high: float) -> str:
    transform = now.axis(along).transform_name
    if transform == "reciprocal" and low <= 0 <= high:
        return _NO_LIMITS
    if transform in ("square", "root") and high > 0:
        low = max(0.0, low)
    ends = (high, low) if transform == "reciprocal" else (low, high)
    return " to ".join(_written(now, along, end) for end in ends)


def _intervals(now: LiveScene, x: float) -> Markup:
    try:
        summary = summary_of(now)
    except Refusal as reason:
        return tag("p", reason)
    new = "One new point" + ", with the median ±" * (now.points.sigma is not None)
    bands = {"The line itself": summary.confidence(x), new: summary.prediction(x)}
    rows = (markup.row(name, _interval(now, "y", *ends.tolist())) for name, ends in bands.items())
    return markup.table(["Squared", f"{now.scene.level}% interval"], rows)


def _backwards(view: View, now: LiveScene, lines: dict[str, Line], y: float) -> None:
    view.control("predict-y", _typed(now.y_column, y))
    view.row(_LEVEL, y=y)
    met = [
        (y - line.intercept) / line.slope
        for line in now.lines.values()
        if not now.units.is_no_slope(line.slope)
    ]
    view.data(_READINGS, x=met, y=[y] * len(met))
    places = (
        "flat: no x"
        if now.units.is_no_slope(line.slope)
        else _written(now, "x", (y - line.intercept) / line.slope)
        for line in lines.values()
    )
    parts = [markup.table(["", *lines], [markup.row("x", *places)])]
    if (
        now.points.best
        and not now.answer_hidden
        and not now.units.is_no_slope(now.points.best["squared"].slope)
    ):
        parts.append(tag("p", _about_inverse(now, y)))
    view.html("#prediction-back", markup.joined(parts))


def _about_inverse(now: LiveScene, y: float) -> str:
    try:
        found = summary_of(now).inverse(y)
    except Refusal as reason:
        return str(reason)
    if found.interval is None:
        return "The squared-error slope could be 0, so one measured y sets no limits on x."
    if (interval := _interval(now, "x", *found.interval)) == _NO_LIMITS:
        return "This far out, one measured y sets no limits on x."
    error = f"The standard error is {number(found.standard_error, 3)}."
    is_outside = not now.points.x.min() <= found.x <= now.points.x.max()
    return sentences(
        f"For one measured y, the squared-error line’s {now.scene.level}% interval for x is "
        f"{interval}.",
        error * (not now.x_column.transform_name),
        "It lies outside the data: extrapolation." * is_outside,
    )


def draw(view: View, now: LiveScene) -> None:
    scene, points, frame = now.scene, now.points, now.scene.shown
    lines = {"Yours": scene.line} if scene.yours or now.answer_hidden or not points.best else {}
    if not now.answer_hidden:
        lines |= {NAMES[loss].label: line_of(fit) for loss, fit in points.best.items()}
    if scene.predict_y is not None:
        _backwards(view, now, lines, scene.predict_y)
    middle = frame.left + frame.width / 2
    low, high = (float(points.x.min()), float(points.x.max())) if len(points) else (middle, middle)
    x = scene.predict_x
    if x is None:
        x = to_multiple(middle, round_up(frame.width / 20))

    across = SliderRange.covering(frame.left, frame.right)
    view.slider("predict-x", x, _written(now, "x", x).replace(",", ""), across)
    view.data(_PROBE, x=[x], y=[frame.bottom + 0.04 * frame.height])
    marked = list(now.lines.values())
    view.data(_PREDICTIONS, x=[x] * len(marked), y=[line.at(x) for line in marked])
    left, right = np.array([min(frame.left, low), high]), np.array([low, max(frame.right, high)])
    text = ["Extrapolation" if width > frame.width / 6 else "" for width in right - left]
    heights = {"bottom": [frame.bottom] * 2, "top": [frame.top] * 2}
    view.data(_SHADE, left=left, right=right, middle=(left + right) / 2, text=text, **heights)

    def row(at: float) -> Markup:
        outside = not low <= at <= high
        cells = [_written(now, "x", at) + " *" * outside]
        cells += [_written(now, "y", line.at(at)) for line in lines.values()]
        return markup.row(*cells, class_=outside and "beyond")

    intervals = _intervals(now, x) if points.best and not now.answer_hidden else ""
    view.html("#prediction", markup.table(["x", *lines], [row(x)]) + intervals)
    view.show("#extrapolating", not (len(points) and low <= x <= high))

    x_name, y_name = now.x_column.plain_name, now.y_column.plain_name
    if now.x_column.transform_name or now.y_column.transform_name:
        view.text("#predict-units", f"Here x is {x_name} and y is {y_name}, with no transform.")
    values = _range(now.settled)
    for field, default in (("predict_from", values[0]), ("predict_to", values[-1])):
        value = getattr(scene, field)
        view.control(field, _typed(now.x_column, default if value is None else value))
    view.html("#prediction-range", markup.table(["x", *lines], map(row, values)))


def _range(now: LiveScene) -> list[float]:
    """Places on the axis whose values are round in the original units."""
    scene, frame, transform = now.scene, now.scene.frame, now.x_column.transform
    start, end = frame.left, frame.right + frame.width / 2
    if now.x_column.transform_name and len(now.points):
        plain = transform.back(np.array([now.points.x.min(), now.points.x.max()]))
        start, end = float(plain.min()), float(plain.max() + np.ptp(plain) / 2)
    asked = scene.predict_from, scene.predict_to
    start, end = (
        old if at is None else transform.back_one(at)
        for at, old in zip(asked, (start, end), strict=True)
    )
    step = round_up(max(abs(end - start) / 10, abs(end) * 1e-12, 1e-50))
    step = max(step, 1) if now.units.x_kind == "date" else step
    rounded = transform.of(
        np.array([at for at, _ in ticks(min(start, end), max(start, end), step, now.units.x_kind)])
    )
    places = {*rounded[~np.isnan(rounded)].tolist(), *(at for at in asked if at is not None)}
    return sorted(places, reverse=now.x_column.transform_name == "reciprocal") or [frame.left]
