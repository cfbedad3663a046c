"""The Descent page."""

import math

import numpy as np
from msgspec.structs import replace

from fitline import Loss
from fitline.descent import Step
from fitline.losses import LOSSES
from fitline_app.model import LiveScene, Points, SliderRange, Source, XScale, line_of
from fitline_app.model.framing import poor_line, round_up
from fitline_app.model.scene import Frame, Line, Scene
from fitline_app.ui import NAMES, Figure, View, curve, dots, line_plot, score
from fitline_app.ui.axes import axes
from fitline_app.ui.marks import lines, loss_map
from fitline_app.wording import factor, number
from . import story
from .run import NO_LINE, DescentRun, run_of

_PATH = curve("map-path", "--yours", 1.5)
_NEXT = dots("map-next", None, 11, line_color="--yours", line_width=2)
_ARROW = curve("map-arrow", "--ink", 2)
_DOT = dots("map-dot", "--yours", 18, line_color="--card", line_width=2)
_MAP = loss_map.MAP.showing(_PATH, dots(_PATH, "--yours", 4), *loss_map.BEST, _NEXT, _ARROW, _DOT)
_LOSSES = curve("losses", "--yours", 2.5)
_BY_STEP = Figure("loss-plot", (_LOSSES, dots(_LOSSES, "--yours", 5)))
FIGURES = line_plot.figure(), _MAP, _BY_STEP


def draw(view: View, now: LiveScene) -> None:
    scene = now.scene
    yours, note = line_plot.draw(view, now)
    lines.draw_best(view, now, shown=())
    if problem := score.too_fine(now) if now.best else NO_LINE:
        view.show(".needs-a-line", False)
        view.status(problem)
        return

    run = run_of(now)
    steps = run.up_to(scene.step)
    still = now.settled if now.settled.best else now
    start = still.scene.origin or still.scene.line
    scene_at_start = replace(still.scene, line=start, origin=None, step=0)
    frame = now.cache(_window, scene_at_start, still.source, still.points)
    axes(view, _MAP, frame, _titles(now), coarse=True)
    view.part(loss_map.draw_contours, now.points, scene.loss, run.x_scale, frame)
    if not now.answer_hidden:
        loss_map.draw_best(view, run.best, run.x_scale)
    _path(view, steps, frame, run)
    _loss_by_step(view, steps, scene.loss)
    _controls(view, now, run, steps[-1])
    told = story.tell(now, run, steps) or score.situation(now, tells_answer=False)
    line_plot.announce(view, now, yours, view.status(told, note))


def _titles(now: LiveScene) -> tuple[str, str]:
    if now.scene.standardise:
        return "Slope per standard deviation", "Height at the mean of x"
    return "Slope", "Intercept"


def _window(scene: Scene, source: Source, edited: Points) -> Frame:
    """The map is centred on the unedited points' best line, so that edits move the bowl within it.

    It doubles in size until it shows the start and the present best line.
    """
    data, frame, loss = scene.data, scene.frame, scene.loss
    x_scale = XScale.of(edited, scene.standardise)
    points = source.points(data.unedited().unweighted())
    if data.cleared or not points.best:
        x, y = np.transpose([frame.point(0.2, 0.5), frame.point(0.8, 0.5)])
        points = Points(np.arange(2), x, y)
    centre = line_of(points.best[loss])
    window = loss_map.window(points, frame, x_scale, centre, poor_line(points, frame))
    middle, size = window.point(0.5, 0.5), (window.width, window.height)

    def reach(line: Line) -> float:
        """How many times as large the window must be to show this line."""
        return 2 * float(np.abs(np.subtract(x_scale.position(line), middle) / size).max())

    # A dot dropped on the very edge is inside. The best line gets a margin.
    best = line_of(edited.best[loss])
    half = 2.0 ** math.ceil(math.log2(max(1, 0.9995 * reach(scene.line), 1.1 * reach(best)))) / 2
    left, bottom = window.point(0.5 - half, 0.5 - half)
    right, top = window.point(0.5 + half, 0.5 + half)
    return Frame(left, right, bottom, top)


def _path(view: View, steps: list[Step], frame: Frame, run: DescentRun) -> None:
    path = np.array([(step.slope, step.intercept) for step in steps])
    view.data(_PATH, x=path[:, 0], y=path[:, 1])
    view.data(_DOT, x=path[-1:, 0], y=path[-1:, 1])
    after = path[-1:] - run.rate * np.array(steps[-1].gradient)
    view.data(_NEXT, x=after[:, 0], y=after[:, 1])
    # Downhill, as a complex number in map widths and heights, which makes turning it a product.
    downhill = -complex(steps[-1].gradient[0] / frame.width, steps[-1].gradient[1] / frame.height)
    is_level = not downhill or run.is_at_rest(steps[-1])
    shaft = 0 if is_level else 0.13 * downhill / abs(downhill)
    arrow = shaft * np.array([0, 1, 0.75 + 0.15j, 1, 0.75 - 0.15j])
    x, y = path[-1]
    view.data(_ARROW, x=x + arrow.real * frame.width, y=y + arrow.imag * frame.height)


def _loss_by_step(view: View, steps: list[Step], loss: Loss) -> None:
    losses = np.array([step.loss for step in steps])
    view.data(_LOSSES, x=np.arange(len(steps)), y=losses)
    top = max(float(losses.max()), 1e-40)
    step = round_up(top / 8)
    frame = Frame(0, round_up(max(10, len(steps) - 1)), 0, 1.1 * step * math.ceil(top / step))
    axes(view, _BY_STEP, frame, ("Step", NAMES[loss].mean), coarse=True)


def _controls(view: View, now: LiveScene, run: DescentRun, last: Step) -> None:
    view.slider("step", now.scene.step, str(now.scene.step))
    ends = math.log10(run.presets["crawl"]) - 0.3, math.log10(run.presets["diverge"]) + 0.3
    rates = SliderRange(round(ends[0], 1), round(ends[1], 1), 0.01)
    rate = number(run.rate, 3)
    view.slider("rate", math.log10(run.rate), rate.replace(",", ""), rates)
    named = (name for name, each in run.presets.items() if math.isclose(each, now.scene.rate or 0))
    view.control("preset", next(named, ""))
    # Anything far smaller than the gradient of a line that is merely badly placed is rounding.
    frame = now.scene.frame
    by_intercept = frame.height ** (LOSSES[now.scene.loss].power - 1)
    by_slope = by_intercept * frame.width / run.x_scale.unit
    for n, (name, scale) in enumerate((("slope", by_slope), ("intercept", by_intercept))):
        value, derivative = getattr(last, name), last.gradient[n]
        pull, after = factor(number(derivative, 3, scale)), number(value - run.rate * derivative)
        view.text(f"#next-{name}-name", _titles(now)[n])
        view.text(f"#next-{name}", f"{number(value)} − {rate} × {pull} = {after}")
