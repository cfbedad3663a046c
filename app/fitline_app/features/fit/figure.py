"""A figure for a report: the points and the chosen lines, with nothing to grab."""

import re
from contextlib import suppress
from typing import Literal

from fitline_app.model import LiveScene, action
from fitline_app.model.framing import grid_steps
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from fitline_app.ui.axes import ticks
from fitline_app.ui.left_out import unplotted
from fitline_app.ui.marks.lines import LOOKS
from fitline_app.ui.marks.points import dot_look
from fitline_app.ui.paper import Paper
from fitline_app.wording import count, number, share
from . import bands, captions, error_bars, groups
from .certainty import summary_of
from .summary import default_title


@action()
def figure(workspace: Workspace, type: Literal["png", "svg"]) -> None:
    now = workspace.now
    name = "-".join(re.findall(r"\w+", now.scene.figure_title))[:60]
    workspace.tab.effect("save-figure", name=f"{name or 'fitline'}.{type}", svg=str(svg_of(now)))


def svg_of(now: LiveScene) -> str:
    frame, points, x, y = now.scene.shown, now.points, now.x_column, now.y_column
    across, up = grid_steps(frame)
    marks = (
        ticks(frame.left, frame.right, across, x.kind),
        ticks(frame.bottom, frame.top, up, y.kind),
    )
    paper = Paper(
        now.scene.figure_title.strip() or default_title(now), frame, (x.name, y.name), *marks
    )
    band_key = ""
    with suppress(Refusal):
        at, confidence, prediction = bands.edges(now)
        if confidence is not None:
            paper.band(at, confidence[0], confidence[1], "--squared")
        for edge in () if prediction is None else prediction:
            paper.curve(at, edge, "--squared", 1.2, (3, 4))
        band_key = bands.key(now) * ("squared" in now.lines)
    paper.bars(*error_bars.bars(points))
    size, alpha = dot_look(len(points))
    grouped = groups.groups_of(now)
    for look, _, members, _ in grouped or [groups.Group(0, "", points, None)]:
        colour = groups.COLOURS[look] if grouped else "--point"
        paper.dots(members.x, members.y, colour, groups.MARKERS[look], min(size, 9), alpha)
    for name, line in now.lines.items():
        look_of_line, r2 = LOOKS[name], points.r2(now.score_of(name)) if len(points) else None
        text = (
            f"{look_of_line.in_full.removeprefix('the ').capitalize()}: {now.units.equation(line)}"
        )
        text += "" if r2 is None or now.hides("score") else f", R² = {share(r2)}"
        paper.line(line, look_of_line.colour, look_of_line.dash)
        paper.note(text, look_of_line.colour, look_of_line.dash)
        if name == now.focus:
            paper.note(captions.in_original_units(now))
        if name == "squared":
            paper.note(_uncertainties(now))
    for look, group_name, _, own_line in grouped:
        colour = groups.COLOURS[look]
        if own_line:
            paper.line(own_line, colour)
        text = f"{group_name}: {now.units.equation(own_line)}" if own_line else group_name
        paper.note(text, colour, () if own_line else None, groups.MARKERS[look])
    paper.note(band_key)
    if now.best_shown:
        paper.note(f"The {points.hold.part} was held, not fitted." if points.hold else "")
        paper.note("The fit is weighted by the error bars." * (points.sigma is not None))
    outside = len(points) - int(frame.holds_each(points.x, points.y).sum())
    paper.note(f"Outside the axes: {count(outside, 'point')}." * bool(outside))
    paper.note(unplotted(now))
    return paper.svg()


def _uncertainties(now: LiveScene) -> str:
    try:
        summary = summary_of(now)
    except Refusal:
        return ""
    pairs = zip(summary.names, summary.standard_errors.tolist(), strict=True)
    errors = ", ".join(f"{name} {number(error, 3)}" for name, error in reversed(list(pairs)))
    freedom = count(summary.degrees_of_freedom, "degree")
    chi = f" χ² = {number(summary.sse, 4)} on {freedom} of freedom." * (
        now.points.sigma is not None
    )
    return f"Standard errors: {errors}.{chi}"
