"""Reading y off each line, inside the data and beyond it."""

from markupsafe import Markup

from fitline_app.readout import markup
from fitline_app.readout.axes import ticks
from fitline_app.readout.lines import NAMES, slider
from fitline_app.readout.view import View
from fitline_app.scene.framing import round_up, to_multiple
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import line_of
from fitline_app.scene.sliders import Travel
from fitline_app.scene.units import Units, editable


def erase(view: View) -> None:
    view.columns("beyond", left=[], right=[], bottom=[], top=[], middle=[], text=[])
    view.columns("probe", x=[], y=[])
    view.columns("predictions", x=[], y=[])


def read_out(view: View, now: Moment, units: Units) -> None:
    scene, points, frame = now.scene, now.points, now.scene.shown
    lines = {"Yours": scene.line}
    if not now.answer_hidden:
        lines |= {NAMES[loss]: line_of(fit) for loss, fit in points.best.items()}
    middle = frame.left + frame.width / 2
    low, high = (float(points.x.min()), float(points.x.max())) if len(points) else (middle, middle)
    x = scene.predict_x
    if x is None:
        x = to_multiple(middle, round_up(frame.width / 20))

    slider(view, "predict-x", x, units.x(x), Travel.covering(frame.left, frame.right))
    view.columns("probe", x=[x], y=[frame.bottom + 0.04 * frame.height])
    marked = list(lines.values()) if now.shows_best else [scene.line]
    view.columns("predictions", x=[x] * len(marked), y=[line.at(x) for line in marked])
    left, right = [min(frame.left, low), high], [low, max(frame.right, high)]
    view.columns(
        "beyond",
        left=left,
        right=right,
        bottom=[frame.bottom] * 2,
        top=[frame.top] * 2,
        middle=[(a + b) / 2 for a, b in zip(left, right, strict=True)],
        text=[
            "Extrapolation" * (b - a > frame.width / 6) for a, b in zip(left, right, strict=True)
        ],
    )

    def row(at: float) -> Markup:
        outside = not low <= at <= high
        cells = [units.x(at) + " *" * outside, *(units.y(line.at(at)) for line in lines.values())]
        return markup.row(cells, class_=outside and "beyond")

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
    for field, value, default in (
        ("predict_from", scene.predict_from, values[0]),
        ("predict_to", scene.predict_to, values[-1]),
    ):
        view.control(field, editable(default if value is None else value, units.x_kind))
    view.html("#prediction-range", markup.table(["x", *lines], map(row, values)))
