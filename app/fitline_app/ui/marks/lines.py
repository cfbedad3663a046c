"""The user's line and the best lines, with their rows in the legend."""

from collections.abc import Collection
from typing import NamedTuple

from fitline import Loss
from fitline_app.loss_names import NAMES
from fitline_app.model import Frame, Line, LiveScene, Units, line_of
from fitline_app.model.scene import LineName
from fitline_app.model.sliders import SliderRange, ranges_for, slider_ranges
from fitline_app.ui.figure import dots, slope
from fitline_app.ui.view import View


class Look(NamedTuple):
    label: str
    in_full: str
    colour: str
    dash: tuple[int, ...] = ()


LOOKS: dict[LineName, Look] = {"yours": Look("Yours", "your line", "--yours")}
for _loss, _names in NAMES.items():
    LOOKS[_loss] = Look(_names.label, _names.line, _names.colour, _names.dash)
_IN_FOCUS, _BESIDE = 3.5, 2.25

YOURS = slope("your-line", "--yours", _IN_FOCUS)
HANDLES = dots("handles", "--card", 22, marker="diamond", line_color="--yours", line_width=3)
BEST = {
    loss: slope(f"best-{loss}", names.colour, _IN_FOCUS, line_dash=names.dash)
    for loss, names in NAMES.items()
}


def _across(line: Line, frame: Frame, *shares: float) -> list[float]:
    """The x at these shares of the way along the line's stretch in the frame, if it has one."""
    low, high = frame.left, frame.right
    if line.slope:
        edges = frame.bottom + 0.05 * frame.height, frame.top - 0.05 * frame.height
        enters, leaves = sorted((edge - line.intercept) / line.slope for edge in edges)
        low, high = max(low, enters), min(high, leaves)
    elif not frame.bottom <= line.intercept <= frame.top:
        return []
    return [low + share * (high - low) for share in shares] if low < high else []


def draw_yours(view: View, now: LiveScene, fixed: bool) -> None:
    scene, ranges = now.scene, slider_ranges(now)
    if now.settled.scene.line.slope != scene.line.slope:
        ranges = ranges[0], ranges_for(now.points, scene.line, scene.frame)[1]
    width = ("yours" in now.lines) * (_IN_FOCUS if now.focus == "yours" else _BESIDE)
    view.part(_yours, scene.line, scene.shown, now.units, ranges, fixed, width)


def _yours(
    view: View,
    line: Line,
    frame: Frame,
    units: Units,
    ranges: tuple[SliderRange, ...],
    fixed: bool,
    width: float,
) -> None:
    view.line(YOURS, line, width > 0, line_width=width)
    if width:
        write_equation(view, "#equation", units.equation(line))
    if width and not fixed:
        view.state("handles", [(x, line.at(x)) for x in _across(line, frame, 0.12, 0.88)])
    view.slider("slope", line.slope, units.slope(line.slope).replace(",", ""), ranges[0])
    view.slider("intercept", line.intercept, units.intercept(line).replace(",", ""), ranges[1])


def draw_best(view: View, now: LiveScene, shown: Collection[Loss]) -> None:
    """They are kept current even while hidden."""
    for loss, fit in now.points.best.items():
        line, width = line_of(fit), _IN_FOCUS if loss == now.scene.loss else _BESIDE
        view.line(BEST[loss], line, loss in shown, line_width=width)
        if loss in shown:
            view.show(f"#{loss}-row")
            write_equation(view, f"#{loss}-equation", now.units.equation(line))


def write_equation(view: View, selector: str, equation: str) -> None:
    view.text(selector, equation)
    view.element(selector, data_long=len(equation) > 21)
