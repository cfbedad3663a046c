"""How good the user's line is, and how it compares with the best."""

import math

import numpy as np

import fitline
from fitline import Loss, Score
from fitline_app.readout.lines import slider_travels
from fitline_app.readout.view import View
from fitline_app.scene.framing import is_too_fine
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSSES, line_of, loss_of
from fitline_app.scene.scene import Line
from fitline_app.scene.sliders import pivot
from fitline_app.scene.units import Units
from fitline_app.wording import UNDEFINED

# A line whose loss is within this share of the least possible has got there.
CLOSE_ENOUGH = 0.005
_ROUNDING = 1e-9


def write_loss(units: Units, score: Score, loss: Loss) -> str:
    return units.loss(loss_of(score, loss), loss)


def scores(view: View, now: Moment, units: Units) -> Score | None:
    """None if there is no score to show."""
    yours = now.points.score(now.scene.line) if len(now.points) and not now.hides("score") else None
    view.text(".yours-squared", units.squared_error(yours.mse) if yours else UNDEFINED)
    view.text("#rmse", units.error(yours.rmse) if yours else UNDEFINED)
    view.text(".yours-absolute", units.error(yours.mae) if yours else UNDEFINED)
    return yours


def meter(view: View, now: Moment, yours: Score | None) -> None:
    closeness, verdict = 0, "No best line yet"
    if now.hides("score"):
        verdict = ""
    elif yours and now.best:
        closeness, verdict = _closeness(now, yours, now.best)
    view.element("#meter", aria_valuenow=closeness, style=f"--filled:{closeness}%")
    view.element("#score", data_reached=closeness == 100)
    view.text("#verdict", verdict)


def _closeness(now: Moment, yours: Score, best: fitline.Fit) -> tuple[int, str]:
    loss, frame, points = now.scene.loss, now.scene.frame, now.points
    mine, least = loss_of(yours, loss), loss_of(best, loss)
    gap = frame.gap(now.scene.line, line_of(best))
    if mine <= least * (1 + _ROUNDING) or gap <= frame.height * 1e-12:
        return 100, "You found it: no line does better!"
    if mine <= least * (1 + CLOSE_ENOUGH):
        return 100, "You found it: within 0.5% of the best!"
    # With points all but on a line, the sliders' own steps are too coarse to get within a share.
    slope, intercept = slider_travels(now)
    centre = pivot(frame)
    slack = (intercept.step + slope.step * max(frame.right - centre, centre - frame.left)) / 2
    if gap <= slack and mine <= _least_on_sliders(now, best) * (1 + _ROUNDING):
        return 100, "You found it, to the nearest notch!"

    flat = now.memory.recall("flat", (points, loss), lambda: points.least_flat_loss(loss))
    size, least_size = (math.sqrt(each) if loss == "squared" else each for each in (mine, least))
    closeness = min(99, int(100 * (least_size + slack) / (size + slack)))
    # Where the trend is weak, even a poor line is near the least loss. So the bar passes half way
    # only with a line that beats a flat one.
    if mine >= flat * (1 - _ROUNDING):
        is_worse = mine > flat * (1 + _ROUNDING)
        verdict = "Worse than the best flat line" if is_worse else "No better than a flat line"
        return min(closeness, int(50 * flat / mine)), verdict
    gained = 100 * (flat - mine) / (flat - least)
    words = ((95, "Very close"), (75, "Fairly close"), (0, "Better than any flat line"))
    verdict = next(word for floor, word in words if min(closeness, gained) >= floor)
    return min(closeness, int(50 + gained / 2)), verdict


def _least_on_sliders(now: Moment, best: fitline.Fit) -> float:
    """The least loss among the notches around the best line."""
    points, loss = now.points, now.scene.loss
    slope, intercept = (travel.step for travel in slider_travels(now))

    def search() -> float:
        slopes = (slope * (round(best.slope / slope) + notches) for notches in range(-3, 4))
        lines = (
            Line(ideal.slope, intercept * way(ideal.intercept / intercept))
            for ideal in (points.best_at_slope(each, loss) for each in slopes)
            for way in (math.floor, math.ceil)
        )
        return min(loss_of(points.score(line), loss) for line in lines)

    return now.memory.recall("least on sliders", (points, loss, slope, intercept), search)


def comparison(view: View, now: Moment, units: Units) -> None:
    if not now.shows_best or now.hides("score"):
        view.show("#comparison", False)
        return
    view.show("#comparison", True)
    for name, fit in now.points.best.items():
        view.text(f"#{name}-equation", units.equation(line_of(fit)))
        for loss in LOSSES:
            view.text(f"#{name}-line-{loss}", write_loss(units, fit, loss))


def too_fine(now: Moment) -> str:
    """A sentence if the points differ by less than an axis can show."""
    points = now.settled.points

    def check() -> str:
        for column, values in ((now.x_column, points.x), (now.y_column, points.y)):
            if is_too_fine(values):
                return (
                    f"“{column.name}” varies too little to draw. Your points are kept, but they "
                    "need other units, or a nearer zero."
                )
        return ""

    return now.memory.recall("too fine", points, check)


def situation(now: Moment, tells_answer: bool) -> str:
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


def outlier_effect(now: Moment, units: Units) -> str:
    if not (now.shows_best and (ghosts := now.ghosts)):
        return ""
    squared, absolute = (
        units.slope_change(now.points.best[loss].slope - ghost.slope)
        for loss, ghost in zip(LOSSES, ghosts, strict=True)
    )
    moved = [f"moved by {by}" if by != "0" else "did not move" for by in (squared, absolute)]
    return (
        f"The squared-error slope {moved[0]}; the absolute-error slope {moved[1]}. "
        "The faint lines are from before the outlier."
    )
