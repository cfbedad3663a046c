"""The Fit page's plot, its legend and its comparison of the lines."""

from fitline_app.model import LiveScene
from fitline_app.model.source import is_own_data
from fitline_app.ui import NAMES, View, line_plot, score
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
    meter,
    predict,
    resample,
    residuals,
    without,
)

_BEHIND = *predict.BEYOND, *bands.MARKS
_FAINT = (
    resample.FAN,
    *without.LINES.values(),
    *ghosts.LINES.values(),
    *groups.LINES,
    *error_bars.MARKS,
    *groups.DOTS,
)
_PLOT = line_plot.figure(_BEHIND, _FAINT, anchors.MARKS + predict.MARKS)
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
        _comparison(view, now)
    if tab:
        tab.draw(view, now)
    line_plot.announce(
        view,
        now,
        shown,
        view.status(*notes, note * (tab is not drawer.DRAWER["resample"])),
        verdict,
    )


def _comparison(view: View, now: LiveScene) -> None:
    view.show("#comparison")
    for name in now.lines:
        found = now.score if now.score and name == now.focus else now.score_of(name)
        view.show(f"#{name}-scores")
        for loss in NAMES:
            view.text(f"#{name}-line-{loss}", score.write_loss(now, found, loss))


def _at_rest(view: View, now: LiveScene) -> drawer.DrawerTab | None:
    """Returns the tab that is open."""
    view.disable("add-outlier", now.locked)
    line = now.lines[now.focus] if now.focus else now.scene.line
    view.text("#equations", now.units.equation(line).replace(MINUS, "-"))
    # While the user is placing their line, the legend does not offer the answers.
    offers_best = not now.answer_hidden and now.switched_on != ("yours",)
    for name in lines.LOOKS if offers_best else ["yours"]:
        view.show(f"#{name}-row")
        view.control(f"show-{name}", name in now.switched_on)
    if now.focus:
        view.element(f"#{now.focus}-row button", aria_pressed="true")
    if hold := now.scene.hold:
        view.control(f"hold-{hold}", True)
        view.text(f"#{hold}-name", f"{hold.title()}, held")
        view.element(f"#{hold}-name", data_held=True)
    elif not now.scene.yours:
        view.element(".your-line", data_off=True)
    if now.points.hold == ("slope", 0):
        view.text("#squared-name", "Mean")
        view.text("#absolute-name", "Median")
    if not now.scene.yours:
        view.text("#your-line-name", "Your line (not shown)")
    if is_own_data(now.source.name):
        view.text("#lead", "Tick a line to fit it to your points, then check the fit.")
    scene, data = now.scene, now.scene.data
    extras = scene.hold, data.x_as, data.y_as, scene.confidence_band, scene.prediction_band
    view.element(".caption", data_long=any(extras) or data.sigma is not None)
    columns.draw(view, now)
    return drawer.draw_tabs(view, now)
