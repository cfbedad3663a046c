"""The user's line and the best lines, with their labels and handles."""

from fitline import Loss
from fitline_app.loss_names import NAMES
from fitline_app.model import Frame, Line, LiveScene, Units, line_of
from fitline_app.model.sliders import SliderRange, ranges_for, slider_ranges
from fitline_app.ui.figure import Mark, dots, slope, words
from fitline_app.ui.view import View


def label_of(line: Mark) -> Mark:
    """The browser turns `slope` and `side` into an offset on screen."""
    columns, colour = "x y slope side text dx dy", line.style["line_color"]
    return words(f"{line.name}-label", colour, columns=columns, x_offset="dx", y_offset="dy")


YOURS = slope("your-line", "--yours", 3.5)
YOUR_LABEL = label_of(YOURS)
HANDLES = dots("handles", "--card", 22, marker="diamond", line_color="--yours", line_width=3)
BEST = {loss: slope(f"best-{loss}", names.colour, 3) for loss, names in NAMES.items()}
BEST_LABELS = {loss: label_of(line) for loss, line in BEST.items()}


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


def draw_label(
    view: View, label: Mark, line: Line, frame: Frame, text: str, at: float, side: int = -1
) -> None:
    """`side` is -1 for above the line, and 1 for below."""
    for x in _across(line, frame, at):
        view.row(label, x=x, y=line.at(x), slope=line.slope, side=side, text=text, dx=0, dy=0)


def draw_yours(view: View, now: LiveScene, fixed: bool) -> None:
    scene, ranges = now.scene, slider_ranges(now)
    if now.settled.scene.line.slope != scene.line.slope:
        ranges = ranges[0], ranges_for(now.points, scene.line, scene.frame)[1]
    view.part(_yours, scene.line, scene.shown, now.units, ranges, fixed)


def _yours(
    view: View, line: Line, frame: Frame, units: Units, ranges: tuple[SliderRange, ...], fixed: bool
) -> None:
    view.line(YOURS, line)
    draw_label(view, YOUR_LABEL, line, frame, "Your line", 0.2)
    if not fixed:
        view.state("handles", [(x, line.at(x)) for x in _across(line, frame, 0.12, 0.88)])
    view.text("#equation", equation := units.equation(line))
    view.element("#equation", data_long=len(equation) > 27)
    view.slider("slope", line.slope, units.slope(line.slope).replace(",", ""), ranges[0])
    view.slider("intercept", line.intercept, units.intercept(line).replace(",", ""), ranges[1])


def draw_best(view: View, now: LiveScene, shown: bool) -> dict[Loss, str]:
    """They are kept current even while hidden. Returns the equations of those shown."""
    frame, chosen = now.scene.shown, now.scene.loss
    best = {loss: line_of(fit) for loss, fit in now.points.best.items()}
    for loss, line in best.items():
        view.line(BEST[loss], line, shown, line_dash=[] if loss == chosen else [9, 7])
    if not (shown and best):
        return {}
    equations = {loss: now.units.equation(line) for loss, line in best.items()}
    # Each label goes on the side away from the other line.
    near_labels = frame.left + 0.8 * frame.width
    highest = max(best, key=lambda loss: best[loss].at(near_labels))
    for loss, line in best.items():
        text, side = f"{NAMES[loss].label}: {equations[loss]}", -1 if loss == highest else 1
        draw_label(view, BEST_LABELS[loss], line, frame, text, 0.985, side)
    return equations
