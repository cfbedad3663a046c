"""How close the user's line is to the best, as a bar and a verdict."""

import math

import fitline
from fitline import Loss, Score
from fitline.losses import LOSSES
from fitline_app.model import Line, LiveScene, Points, line_of
from fitline_app.model.sliders import slider_ranges, turning_point
from fitline_app.ui import NAMES, View
from fitline_app.wording import number

# A line whose loss is within this share of the least possible has got there.
CLOSE_ENOUGH = 0.005
_ROUNDING = 1e-9


def draw(view: View, now: LiveScene) -> str:
    """For the line in focus. Returns the verdict as a sentence."""
    closeness, verdict, focus = 0, "No best line yet", now.focus
    rivals = f"no line with this {now.scene.hold}" if now.scene.hold else "no line"
    if now.hides("score"):
        verdict = ""
    elif focus is None:
        verdict = "Tick a line above the plot to score it"
    elif focus != "yours":
        closeness, verdict = 100, f"{NAMES[focus].label}: {rivals} does better"
    elif now.score and now.best:
        closeness, verdict = _closeness(now, now.score, now.best, rivals)
    fill = f";--fill:var({NAMES[focus].colour})" if focus and focus != "yours" else ""
    view.element("#meter", aria_valuenow=closeness, style=f"--filled:{closeness}%{fill}")
    view.element("#score", data_reached=closeness == 100 and not fill)
    view.text("#verdict", verdict)
    return verdict if verdict.endswith("!") else verdict and f"{verdict}."


def _closeness(now: LiveScene, yours: Score, best: fitline.Fit, rivals: str) -> tuple[int, str]:
    loss, frame, points = now.scene.loss, now.scene.frame, now.points
    mine, least = points.loss(yours, loss), points.loss(best, loss)
    gap = frame.gap(now.scene.line, line_of(best))
    if mine <= least * (1 + _ROUNDING) or gap <= frame.height * 1e-12:
        return 100, f"You found it: {rivals} does better!"
    if mine <= least * (1 + CLOSE_ENOUGH):
        return 100, "You found it: within 0.5% of the best!"
    # With points all but on a line, the sliders' own steps are too coarse to get within a share.
    slope, intercept = slider_ranges(now)
    centre = turning_point(now.scene)
    slack = (intercept.step + slope.step * max(frame.right - centre, centre - frame.left)) / 2
    notches = points, loss, slope.step, intercept.step
    if gap <= slack and mine <= now.cache(_least_on_sliders, *notches) * (1 + _ROUNDING):
        return 100, "You found it, to the nearest notch!"

    size, least_size = (each ** (1 / LOSSES[loss].power) for each in (mine, least))
    closeness = min(99, int(100 * (least_size + slack) / (size + slack)))
    if points.hold:  # a flat line may not be allowed, so it is no yardstick
        return (
            closeness,
            f"{number(mine / least, 3)} times the least error"
            if least > mine * 1e-6
            else "Not there yet",
        )
    flat = now.cache(Points.least_flat_loss, points, loss)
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
    best, ways = points.best[loss], (math.floor, math.ceil)
    slopes = [slope * (round(best.slope / slope) + n) for n in range(-3, 4)]
    if points.hold and points.hold.part == "intercept":
        lines = [Line(each, best.intercept) for each in slopes]
    else:
        ideals = (
            points.best_at_slope(each, loss) for each in ([best.slope] if points.hold else slopes)
        )
        lines = [
            Line(each.slope, intercept * way(each.intercept / intercept))
            for each in ideals
            for way in ways
        ]
    return min(points.loss(points.score(line), loss) for line in lines)
