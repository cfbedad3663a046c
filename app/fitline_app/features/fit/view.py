"""The Fit page's plot, its comparison of the lines, and which panels are open."""

from collections.abc import Callable

from fitline_app.model import LiveScene, line_of
from fitline_app.ui import NAMES, View, line_plot, score
from fitline_app.ui.marks import lines
from fitline_app.wording import MINUS
from . import anchors, ghosts, meter, predict, residuals, table, without, working

_FAINT = *without.LINES.values(), *ghosts.LINES
FIGURES = line_plot.figure(predict.BEYOND, _FAINT, anchors.MARKS + predict.MARKS), residuals.FIGURE
# By the setting that opens each.
_PANELS = {"table": table.draw, "residuals": residuals.draw, "predict": predict.draw}
_ANSWERS = {"without": without.draw, "working": working.draw}


def draw(view: View, now: LiveScene) -> None:
    units, shows_best = now.units, now.shows_best
    yours, note = line_plot.draw(view, now)
    equations = lines.draw_best(view, now, shows_best)
    verdict = meter.draw(view, now, yours)
    effect = ghosts.draw(view, now) if shows_best else ""
    if shows_best and now.scene.anchors:
        anchors.draw(view, now)
    if shows_best and yours:
        view.show("#comparison")
        for name, fit in now.points.best.items():
            view.text(f"#{name}-equation", equations[name])
            for loss in NAMES:
                view.text(f"#{name}-line-{loss}", score.write_loss(units, fit, loss))
    for panel in view.part(_at_rest, now.settled):
        panel(view, now)
    said = view.status(score.situation(now, shows_best), effect, note)
    line_plot.announce(view, now, yours, said, verdict)


def _at_rest(view: View, now: LiveScene) -> list[Callable[[View, LiveScene], None]]:
    """Returns the panels that are open, and that the lesson allows."""
    view.disable("add-outlier", now.locked)
    line = line_of(now.best) if now.shows_best and now.best else now.scene.line
    view.text("#equations", now.units.equation(line).replace(MINUS, "-"))
    allowed = {} if now.hides("checks") else _PANELS if now.answer_hidden else _PANELS | _ANSWERS
    opened = [name for name in allowed if getattr(now.scene, name)]
    for name in opened:
        view.show(f"#{name}-panel")
    return [allowed[name] for name in opened]
