"""The Fit page's marks, and the order in which its parts draw."""

from fitline_app.model import LiveScene
from fitline_app.model.source import is_own_data
from fitline_app.ui import View, line_plot, score
from fitline_app.ui.marks import lines
from fitline_app.wording import MINUS
from . import (
    anchors,
    bands,
    captions,
    columns,
    drawer,
    error_bars,
    ghosts,
    groups,
    legend,
    meter,
    predict,
    resample,
    residuals,
    without,
)

_BEHIND = *predict.BEYOND, *bands.MARKS
_UNDER_LINES = (
    resample.FAN,
    *without.LINES.values(),
    *ghosts.LINES.values(),
    *groups.LINES,
    *error_bars.MARKS,
    *groups.DOTS,
)
_PLOT = line_plot.figure(_BEHIND, _UNDER_LINES, anchors.MARKS + predict.MARKS)
FIGURES = _PLOT, residuals.FIGURE, resample.FIGURE


def draw(view: View, now: LiveScene) -> None:
    shown, note = line_plot.draw(view, now)
    lines.draw_best(view, now, now.best_shown)
    tab = view.part(_at_rest, now.settled)
    columns.draw_limits(view, now)
    groups.draw(view, now)
    verdict = meter.draw(view, now)
    notes = [
        score.situation(now, tells_answer="absolute" in now.lines and not now.points.hold),
        captions.about_hold(now),
        captions.origin_of_r2(now) if tab is not drawer.DRAWER["summary"] else "",
        captions.in_original_units(now),
        ghosts.draw(view, now),
        bands.draw(view, now),
        error_bars.draw(view, now),
    ]
    if now.scene.anchors:
        anchors.draw(view, now)
    if now.best_shown and shown:
        legend.draw_comparison(view, now)
    if tab:
        tab.draw(view, now)
    notes.append("" if tab is drawer.DRAWER["resample"] else note)
    line_plot.announce(view, now, shown, view.status(*notes), verdict)


def _at_rest(view: View, now: LiveScene) -> drawer.DrawerTab | None:
    """Returns the tab that is open."""
    view.disable("add-outlier", now.locked)
    line = now.lines[now.focus] if now.focus else now.scene.line
    view.text("#equations", now.units.equation(line).replace(MINUS, "-"))
    legend.draw(view, now)
    if is_own_data(now.source.name):
        view.text("#lead", "Tick a line to fit it to your points, then check the fit.")
    scene, data = now.scene, now.scene.data
    extras = scene.hold, data.x_as, data.y_as, scene.confidence_band, scene.prediction_band
    view.element(".caption", data_long=any(extras) or data.sigma is not None)
    columns.draw(view, now)
    return drawer.draw_tabs(view, now)
