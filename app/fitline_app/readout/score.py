"""How good the user's line is, and how it compares with the best."""

import math

import numpy as np

import fitline
from fitline import Loss, Score
from fitline_app.readout.lines import slider_travels
from fitline_app.readout.units import Units
from fitline_app.readout.view import View
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSSES, line_of, loss_of
from fitline_app.scene.sliders import pivot
from fitline_app.wording import UNDEFINED

# A line whose loss is within this share of the least possible has got there.
CLOSE_ENOUGH = 0.005


def write_loss(units: Units, score: Score, loss: Loss) -> str:
    return units.loss(loss_of(score, loss), loss)


def scores(view: View, now: Moment, units: Units) -> Score | None:
    yours = now.points.score(now.scene.line) if len(now.points) else None
    view.text(".yours-squared", units.squared_error(yours.mse) if yours else UNDEFINED)
    view.text("#rmse", units.error(yours.rmse) if yours else UNDEFINED)
    view.text(".yours-absolute", units.error(yours.mae) if yours else UNDEFINED)
    return yours


def meter(view: View, now: Moment, yours: Score | None) -> None:
    closeness, verdict = 0, "No best line yet"
    if yours and now.best:
        closeness, verdict = _closeness(now, yours, now.best)
    view.element("#meter", aria_valuenow=closeness, style=f"--filled:{closeness}%")
    view.element("#score", data_reached=closeness == 100)
    view.text("#verdict", verdict)


def _closeness(now: Moment, yours: Score, best: fitline.Fit) -> tuple[int, str]:
    loss, line, frame = now.scene.loss, now.scene.line, now.scene.frame
    mine, least = loss_of(yours, loss), loss_of(best, loss)
    # With points all but on a line, the sliders' own steps are too coarse to get within a share.
    slope, intercept = slider_travels(now)
    centre = pivot(frame)
    reach = max(frame.right - centre, centre - frame.left)
    slack = (intercept.step + slope.step * reach) / 2
    gap = max(abs(line.at(x) - best.slope * x - best.intercept) for x in (frame.left, frame.right))
    if mine <= least * (1 + 1e-9) or gap <= frame.height * 1e-9:
        return 100, "You found it: the best fit!"
    if mine <= least * (1 + CLOSE_ENOUGH):
        return 100, "You found it: within 0.5% of the best!"
    if loss == "squared":
        mine, least = math.sqrt(mine), math.sqrt(least)
    if gap <= slack and least < 10 * slack:
        return 100, "You found it, to the nearest notch!"
    closeness = min(99, int(100 * (least + slack) / (mine + slack)))
    words = ((95, "Very close"), (75, "Getting close"), (45, "Getting warmer"), (0, "Far off"))
    return closeness, next(word for floor, word in words if closeness >= floor)


def comparison(view: View, now: Moment, units: Units) -> None:
    if not now.shows_best:
        view.show("#comparison", False)
        return
    view.show("#comparison", True)
    for name, fit in now.points.best.items():
        view.text(f"#{name}-equation", units.equation(line_of(fit)))
        for loss in LOSSES:
            view.text(f"#{name}-line-{loss}", write_loss(units, fit, loss))


def situation(now: Moment, tells_answer: bool) -> str:
    """A sentence for each state in which the usual picture would puzzle."""
    points = now.points
    if len(points) == 0:
        return "No points yet. Tap the plot to add some."
    if len(points) == 1:
        return "Every line through one point fits it perfectly. Add another point."
    if not points.best:
        return "The points all have the same x, so no one line is best. Move one sideways."
    frame = now.scene.frame
    ends = [now.scene.line.at(x) for x in (frame.left, frame.right)]
    if min(ends) > frame.top or max(ends) < frame.bottom:
        return "Your line is outside the plot. The Intercept slider brings it back."
    if len(points) == 2:
        return "Two points fix one line, which misses neither. Add a third."
    if points.y[0] == points.y[1] and not np.ptp(points.y):
        return "The points are all at one height: the best line is flat, and r is undefined."
    if tells_answer and not points.best["absolute"].unique:
        return "Many lines tie for the least absolute error here. One of them is drawn."
    return ""


def outlier_effect(now: Moment, units: Units) -> str:
    if not (now.scene.ghosts and now.shows_best):
        return ""
    squared, absolute = (
        units.slope_change(now.points.best[loss].slope - ghost.slope)
        for loss, ghost in zip(LOSSES, now.scene.ghosts, strict=True)
    )
    moved = [f"moved by {by}" if by != "0" else "did not move" for by in (squared, absolute)]
    return (
        f"The squared-error slope {moved[0]}; the absolute-error slope {moved[1]}. "
        "The faint lines are from before the outlier."
    )
