"""The Fit page's plot, its comparison of the lines, and which panels are open."""

from fitline_app.model import LiveScene, line_of
from fitline_app.ui import NAMES, Units, View, line_plot, score
from fitline_app.ui.marks import lines
from fitline_app.wording import MINUS
from . import anchors, ghosts, meter, predict, residuals, table, without, working

_FAINT = *without.LINES.values(), *ghosts.LINES
FIGURES = line_plot.figure(predict.BEYOND, _FAINT, anchors.MARKS + predict.MARKS), residuals.FIGURE
# By the setting that opens each: how it is drawn, and whether it gives the answer away.
_PANELS = {
    "table": (table.draw, False),
    "residuals": (residuals.draw, False),
    "without": (without.draw, True),
    "predict": (predict.draw, False),
    "working": (working.draw, True),
}


def draw(view: View, now: LiveScene) -> None:
    scene, units, shows_best = now.scene, Units.of(now), now.shows_best
    yours, note = line_plot.draw(view, now, units)
    equations = lines.draw_best(view, now.points, scene.shown, units, scene.loss, shows_best)
    verdict = meter.draw(view, now, yours)
    effect = ghosts.draw(view, now, units) if shows_best else ""
    if shows_best and scene.anchors:
        anchors.draw(view, now)
    if shows_best and yours:
        view.show("#comparison")
        for name, fit in now.points.best.items():
            view.text(f"#{name}-equation", equations[name])
            for loss in NAMES:
                view.text(f"#{name}-line-{loss}", score.write_loss(units, fit, loss))
    for panel in view.part(_at_rest, now.settled):
        _PANELS[panel][0](view, now, units)
    said = view.status(score.situation(now, shows_best), effect, note)
    line_plot.announce(view, now, yours, said, verdict)


def _at_rest(view: View, now: LiveScene) -> list[str]:
    """Returns the panels that are open, and that the lesson allows."""
    view.disable("add-outlier", now.locked)
    line = line_of(now.best) if now.shows_best and now.best else now.scene.line
    view.text("#equations", Units.of(now).equation(line).replace(MINUS, "-"))
    opened = []
    for name, (_, gives_answer) in _PANELS.items():
        is_barred = now.hides("checks") or (gives_answer and now.answer_hidden)
        if getattr(now.scene, name) and not is_barred:
            view.show(f"#{name}-panel")
            opened.append(name)
    return opened
