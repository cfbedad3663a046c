"""The Fit page."""

from fitline import Score
from fitline_app.readout import checks, lines, score
from fitline_app.readout.cloud import about_point, cloud
from fitline_app.readout.shell import shell, status
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import line_of
from fitline_app.scene.units import Units
from fitline_app.wording import MINUS


def read_out(now: Moment) -> View:
    view, units = View(), Units.of(now)
    if not now.held:
        shell(view, now)
    lines.ghosts(view, now)
    yours, note = line_on_points(view, now, units)
    lines.best_lines(view, now, units, now.shows_best)
    lines.anchors(view, now)
    score.meter(view, now, yours)
    score.comparison(view, now, units)
    status(view, score.situation(now, now.shows_best), score.outlier_effect(now, units), note)
    checks.panels(view, now, units)
    if not now.held:
        announce(view, now, units, yours)
        line = line_of(now.best) if now.shows_best and now.best else now.scene.line
        view.text("#equations", units.equation(line).replace(MINUS, "-"))
    return view


def line_on_points(view: View, now: Moment, units: Units) -> tuple[Score | None, str]:
    """The points, the user's line and its misses. Returns its score and a note on the misses."""
    still = now.settled
    if not now.held or still.scene.shown != now.scene.shown:
        view.update(cloud(now))
    marks, note = now.memory.recall(
        "misses", (still.points, still.scene), lambda: lines.misses(still)
    )
    if not now.held:
        view.update(marks)
    lines.your_line(view, now, units)
    return score.scores(view, now, units), note


def announce(view: View, now: Moment, units: Units, yours: Score | None) -> None:
    """What a screen reader says after each change."""
    said = []
    if (index := now.points.find(now.scene.selected)) is not None:
        about = about_point(now, now.scene.selected).replace("\n", ", ")
        said.append(f"Point {index + 1:,} of {len(now.points):,}, {about}.")
    said.append(f"Your line: {units.equation(now.scene.line)}.")
    if yours:
        loss = now.scene.loss
        said.append(f"Mean {loss} error {score.write_loss(units, yours, loss)}.")
    if verdict := view.get("t:#verdict"):
        said.append(verdict if verdict.endswith("!") else f"{verdict}.")
    if now.shows_best:
        for loss, fit in now.points.best.items():
            said.append(f"Best for {loss} error: {units.equation(line_of(fit))}.")
    view.text("#announcement", " ".join([*said, view.get("t:#status", "")]))
