"""The Descent page."""

import math

import numpy as np

from fitline import Loss
from fitline.descent import Step
from fitline_app.readout import descent_story, lines, lossmap, score
from fitline_app.readout.axes import axes
from fitline_app.readout.fit import announce, line_on_points
from fitline_app.readout.shell import shell, status
from fitline_app.readout.view import View
from fitline_app.scene.descent import NO_LINE, Ruler, Walk, walk_of
from fitline_app.scene.framing import poor_line, round_up
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSS_NAMES, Points, line_of
from fitline_app.scene.scene import Data, Frame, Line
from fitline_app.scene.sliders import Travel
from fitline_app.scene.units import Units
from fitline_app.wording import MINUS, number


def read_out(now: Moment) -> View:
    view, units = View(), Units.of(now)
    if not now.held:
        shell(view, now)
    yours, note = line_on_points(view, now, units)
    lines.best_lines(view, now, units, shown=False)
    problem = score.too_fine(now) if now.best else NO_LINE
    view.show(".needs-a-line", not problem)
    if problem:
        for name in ("map-dot", "map-next", "map-path", "map-arrow", "losses", "map-best"):
            view.columns(name, x=[], y=[], text=[])
        view.columns("contours", xs=[], ys=[])
        status(view, problem)
        return view

    walk = walk_of(now)
    steps = walk.up_to(now.scene.step)
    still = now.settled if now.settled.best else now
    depends_on = still.points, still.scene.origin or still.scene.line, still.scene.frame
    settings = now.scene.loss, now.scene.standardise
    frame = now.memory.recall("window", (depends_on, settings), lambda: _window(still))
    axes(view, "map", frame, _titles(now), coarse=True)
    view.update(lossmap.contours(now, walk.ruler, frame))
    lossmap.mark_best(view, now, walk.ruler, not now.answer_hidden)
    _path(view, steps, frame, walk)
    _loss_by_step(view, steps, now.scene.loss)
    _controls(view, now, walk, steps[-1])
    status(
        view, descent_story.tell(now, walk, steps) or score.situation(now, tells_answer=False), note
    )
    if not now.held:
        announce(view, now, units, yours)
    return view


def _titles(now: Moment) -> tuple[str, str]:
    if now.scene.standardise:
        return "Slope per standard deviation", "Height at the mean of x"
    return "Slope", "Intercept"


def _window(now: Moment) -> Frame:
    """The map is centred on the unedited points' best line, so that edits move the bowl within it.

    It doubles in size until it shows the start and the present best line.
    """
    scene, ruler = now.scene, Ruler.of(now.points, now.scene.standardise)
    data, frame = scene.data, scene.frame
    points = now.source.points(Data(data.source, data.x, data.y))
    if data.cleared or not points.best:
        x, y = np.transpose([frame.point(0.2, 0.5), frame.point(0.8, 0.5)])
        points = Points(np.arange(2), x, y)
    centre = line_of(points.best[scene.loss])
    window = lossmap.window(points, frame, ruler, centre, poor_line(points, frame))
    middle, size = window.point(0.5, 0.5), (window.width, window.height)

    def reach(line: Line) -> float:
        """How many times as large the window must be to show this line."""
        return 2 * float(np.abs(np.subtract(ruler.position(line), middle) / size).max())

    # A dot dropped on the very edge is inside. The best line gets a margin.
    start, best = scene.origin or scene.line, line_of(now.points.best[scene.loss])
    half = 2.0 ** math.ceil(math.log2(max(1, 0.9995 * reach(start), 1.1 * reach(best)))) / 2
    left, bottom = window.point(0.5 - half, 0.5 - half)
    right, top = window.point(0.5 + half, 0.5 + half)
    return Frame(left, right, bottom, top)


def _path(view: View, steps: list[Step], frame: Frame, walk: Walk) -> None:
    path = np.array([(step.slope, step.intercept) for step in steps])
    view.columns("map-path", x=path[:, 0], y=path[:, 1])
    view.columns("map-dot", x=path[-1:, 0], y=path[-1:, 1])
    after = path[-1:] - walk.rate * np.array(steps[-1].gradient)
    view.columns("map-next", x=after[:, 0], y=after[:, 1])
    # Downhill, as a complex number in map widths and heights, which makes turning it a product.
    downhill = -complex(steps[-1].gradient[0] / frame.width, steps[-1].gradient[1] / frame.height)
    is_level = not downhill or (walk.squared and walk.has_settled(steps[-1]))
    shaft = 0 if is_level else 0.13 * downhill / abs(downhill)
    arrow = shaft * np.array([0, 1, 0.75 + 0.15j, 1, 0.75 - 0.15j])
    view.columns(
        "map-arrow",
        x=path[-1, 0] + arrow.real * frame.width,
        y=path[-1, 1] + arrow.imag * frame.height,
    )


def _loss_by_step(view: View, steps: list[Step], loss: Loss) -> None:
    losses = np.array([step.loss for step in steps])
    view.columns("losses", x=np.arange(len(steps)), y=losses)
    top = max(float(losses.max()), 1e-40)
    frame = Frame(
        0,
        round_up(max(10, len(steps) - 1)),
        0,
        1.1 * round_up(top / 8) * math.ceil(top / round_up(top / 8)),
    )
    axes(view, "loss-plot", frame, ("Step", LOSS_NAMES[loss]), coarse=True)


def _controls(view: View, now: Moment, walk: Walk, last: Step) -> None:
    lines.slider(view, "step", now.scene.step, str(now.scene.step))
    ends = math.log10(walk.presets["crawl"]) - 0.3, math.log10(walk.presets["diverge"]) + 0.3
    travel = Travel(round(ends[0], 1), round(ends[1], 1), 0.01)
    rate = number(walk.rate, 3)
    lines.slider(view, "rate", math.log10(walk.rate), rate, travel)
    named = (name for name, each in walk.presets.items() if math.isclose(each, now.scene.rate or 0))
    view.control("preset", next(named, ""))
    # Anything far smaller than the gradient of a line that is merely badly placed is rounding.
    frame = now.scene.frame
    by_intercept = frame.height if walk.squared else 1
    by_slope = by_intercept * frame.width / walk.ruler.unit
    titles = _titles(now)
    rules = zip(
        ("slope", "intercept"),
        titles,
        (last.slope, last.intercept),
        last.gradient,
        (by_slope, by_intercept),
        strict=True,
    )
    for name, title, value, derivative, scale in rules:
        view.text(f"#next-{name}-name", title)
        pull = number(derivative, 3, scale)
        pull = f"({pull})" if pull.startswith(MINUS) else pull
        after = number(value - walk.rate * derivative)
        view.text(f"#next-{name}", f"{number(value)} − {rate} × {pull} = {after}")
