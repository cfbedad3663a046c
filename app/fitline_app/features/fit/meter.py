"""How close the user's line is to the best, as a bar and a verdict."""

import math

import fitline
from fitline import Loss, Score
from fitline.losses import LOSSES
from fitline_app.model import Line, LiveScene, Points, line_of, loss_of
from fitline_app.model.sliders import pivot, slider_ranges
from fitline_app.ui import View

# A line whose loss is within this share of the least possible has got there.
CLOSE_ENOUGH = 0.005
_ROUNDING = 1e-9


def draw(view: View, now: LiveScene, yours: Score | None) -> str:
    """Returns the verdict as a sentence."""
    closeness, verdict = 0, "No best line yet"
    if now.hides("score"):
        verdict = ""
    elif yours and now.best:
        closeness, verdict = _closeness(now, yours, now.best)
    view.element("#meter", aria_valuenow=closeness, style=f"--filled:{closeness}%")
    view.element("#score", data_reached=closeness == 100)
    view.text("#verdict", verdict)
    return verdict if closeness == 100 else verdict and f"{verdict}."


def _closeness(now: LiveScene, yours: Score, best: fitline.Fit) -> tuple[int, str]:
    loss, frame, points = now.scene.loss, now.scene.frame, now.points
    mine, least = loss_of(yours, loss), loss_of(best, loss)
    gap = frame.gap(now.scene.line, line_of(best))
    if mine <= least * (1 + _ROUNDING) or gap <= frame.height * 1e-12:
        return 100, "You found it: no line does better!"
    if mine <= least * (1 + CLOSE_ENOUGH):
        return 100, "You found it: within 0.5% of the best!"
    # With points all but on a line, the sliders' own steps are too coarse to get within a share.
    slope, intercept = slider_ranges(now)
    centre = pivot(frame)
    slack = (intercept.step + slope.step * max(frame.right - centre, centre - frame.left)) / 2
    notches = points, loss, slope.step, intercept.step
    if gap <= slack and mine <= now.cache(_least_on_sliders, *notches) * (1 + _ROUNDING):
        return 100, "You found it, to the nearest notch!"

    flat = now.cache(Points.least_flat_loss, points, loss)
    size, least_size = (each ** (1 / LOSSES[loss].power) for each in (mine, least))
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


def _least_on_sliders(points: Points, loss: Loss, slope: float, intercept: float) -> float:
    """The least loss around the best line, on sliders with notches of these sizes."""
    nearest = round(points.best[loss].slope / slope)
    lines = (
        Line(ideal.slope, intercept * way(ideal.intercept / intercept))
        for ideal in (points.best_at_slope(slope * (nearest + n), loss) for n in range(-3, 4))
        for way in (math.floor, math.ceil)
    )
    return min(loss_of(points.score(line), loss) for line in lines)
