"""The figures for the line in focus, and a sentence for when there is little to score."""

import numpy as np

from fitline import Loss, Score
from fitline_app.loss_names import NAMES
from fitline_app.model import LiveScene, Points
from fitline_app.model.framing import is_too_fine
from fitline_app.wording import UNDEFINED
from .marks.lines import LOOKS
from .view import View


def write_loss(now: LiveScene, score: Score, loss: Loss) -> str:
    return now.units.loss(now.points.loss(score, loss), loss)


def draw(view: View, now: LiveScene) -> Score | None:
    """For the line in focus. None if there is no score to show."""
    score = None if now.hides("score") else now.score
    draw_figures(view, now, score)
    if now.focus:
        view.element(".figures", style=f"--colour: var({LOOKS[now.focus].colour})")
    return score


def draw_figures(view: View, now: LiveScene, score: Score | None) -> None:
    view.element(f".of-{now.scene.loss}", data_chosen=True)
    root = None
    if score:
        root = score.rmse if now.points.sigma is None else now.points.loss(score, "squared") ** 0.5
    view.text("#rmse", UNDEFINED if root is None else now.units.error(root))
    for loss, names in NAMES.items():
        view.text(f"#{names.mean.lower()}", write_loss(now, score, loss) if score else UNDEFINED)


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
    if len(points) == 1 and not points.hold:
        return advising("Every line through one point fits it perfectly.", "Add another point.")
    if problem := too_fine(now):
        return problem
    if not points.best and points.hold:
        return "With the intercept held, a line needs a point whose x is not 0."
    if not points.best:
        return advising(
            "The points all have the same x, so no one line is best.", "Move one sideways."
        )
    if "yours" in now.lines and not (
        scene.frame.shows(scene.line) or scene.shown.shows(scene.line)
    ):
        advice = " The Intercept slider brings it back." * (not now.hides("line"))
        return f"Your line is outside the plot.{advice}"
    if len(points) == 2 and not points.hold:
        return advising("Two points fix one line, which misses neither.", "Add a third.")
    if not (now.answer_hidden or points.hold or points.y[0] != points.y[1] or np.ptp(points.y)):
        return "The points are all at one height: the best line is flat, and r is undefined."
    if tells_answer and not points.best["absolute"].unique:
        return "Many lines tie for the least absolute error here. One of them is drawn."
    return ""
