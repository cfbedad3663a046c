"""The figures for the user's line, and a sentence for when there is little to score."""

import numpy as np

from fitline import Loss, Score
from fitline_app.loss_names import NAMES
from fitline_app.model import LiveScene, Points, Units, loss_of
from fitline_app.model.framing import is_too_fine
from fitline_app.wording import UNDEFINED
from .view import View


def write_loss(units: Units, score: Score, loss: Loss) -> str:
    return units.loss(loss_of(score, loss), loss)


def draw(view: View, now: LiveScene) -> Score | None:
    """None if there is no score to show."""
    yours = now.points.score(now.scene.line) if len(now.points) and not now.hides("score") else None
    draw_figures(view, now, yours)
    return yours


def draw_figures(view: View, now: LiveScene, score: Score | None) -> None:
    units = now.units
    view.element(f".of-{now.scene.loss}", data_chosen=True)
    view.text("#rmse", units.error(score.rmse) if score else UNDEFINED)
    for loss in NAMES:
        view.text(f".yours-{loss}", write_loss(units, score, loss) if score else UNDEFINED)


def too_fine(now: LiveScene) -> str:
    """A sentence if the points differ by less than an axis can show."""
    return now.cache(_too_fine, now.settled.points, now.x_column.name, now.y_column.name)


def _too_fine(points: Points, x_name: str, y_name: str) -> str:
    for name, values in ((x_name, points.x), (y_name, points.y)):
        if is_too_fine(values):
            return (
                f"“{name}” varies too little to draw. Your points are kept, but they "
                "need other units, or a nearer zero."
            )
    return ""


def situation(now: LiveScene, tells_answer: bool) -> str:
    """A sentence for each state in which the usual picture would puzzle."""
    points, scene = now.points, now.scene

    def advising(fact: str, advice: str) -> str:
        return fact if now.locked else f"{fact} {advice}"

    if len(points) == 0:
        return advising("No points yet.", "Tap the plot to add some.")
    if len(points) == 1:
        return advising("Every line through one point fits it perfectly.", "Add another point.")
    if problem := too_fine(now):
        return problem
    if not points.best:
        return advising(
            "The points all have the same x, so no one line is best.", "Move one sideways."
        )
    if not (scene.frame.shows(scene.line) or scene.shown.shows(scene.line)):
        advice = " The Intercept slider brings it back." * (not now.hides("line"))
        return f"Your line is outside the plot.{advice}"
    if len(points) == 2:
        return advising("Two points fix one line, which misses neither.", "Add a third.")
    if not now.answer_hidden and points.y[0] == points.y[1] and not np.ptp(points.y):
        return "The points are all at one height: the best line is flat, and r is undefined."
    if tells_answer and not points.best["absolute"].unique:
        return "Many lines tie for the least absolute error here. One of them is drawn."
    return ""
