"""How much the slope varies by chance: a fan of lines, and a dot for each one's slope."""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

import fitline
from fitline import Loss, Resamples, Shuffles
from fitline.losses import LOSSES
from fitline_app.model import Frame, LiveScene, Points, span
from fitline_app.model.framing import round_up
from fitline_app.refusal import Refusal
from fitline_app.tables.table import Floats
from fitline_app.ui import NAMES, Figure, View, dots, mark
from fitline_app.ui.axes import axis, ranges, ticks
from fitline_app.ui.marks import misses
from fitline_app.wording import number, sentences

# How many samples are drawn, by the most points. Each keeps the work under half a second.
_SAMPLES = {2000: 1000, 25_000: 200}
_IN_FAN = 40
_COLUMNS = 56
FAN = mark("Segment", "fan", "x0 y0 x1 y1", line_color="--muted", line_alpha=0.2, line_width=1.25)
_USUAL = dots("usual-slopes", "--edge", 4)
_UNUSUAL = dots("unusual-slopes", "--ink", 4)
_ENDS = mark("VSpan", "slope-ends", "x", line_color="--ink", line_dash=[4, 4])
_REAL = mark("VSpan", "real-slope", "x", line_color="--squared", line_width=2.5)
FIGURE = Figure("slope-plot", (_USUAL, _UNUSUAL, _ENDS, _REAL))


def draw(view: View, now: LiveScene) -> None:
    view.part(_draw, now if _is_live(now) else now.settled, now.scene.shown)


def _is_live(now: LiveScene) -> bool:
    """Whether the samples can be fitted in about a frame. If not, they wait for the drag to end."""
    return len(now.points) <= (2000 if LOSSES[now.scene.loss].is_smooth else 400)


def _count(points: Points) -> int:
    return next((count for most, count in _SAMPLES.items() if len(points) <= most), 0)


def _trial(points: Points, loss: Loss, chance: str, seed: int, level: str) -> Resamples | Shuffles:
    if not (count := _count(points)):
        raise Refusal(f"This takes at most {max(_SAMPLES):,} points. Summary works at any size.")
    if not points.best:
        raise Refusal("There is no best line yet.")
    try:
        if chance == "shuffle":
            return fitline.shuffle(points.best[loss], count, seed % 2**32)
        return fitline.resample(points.best[loss], count, seed % 2**32, int(level) / 100)
    except fitline.NoFit as reason:
        raise Refusal(str(reason)) from None


def _trial_of(now: LiveScene, slot: str) -> Resamples | Shuffles:
    scene = now.scene
    return now.cache(
        _trial, now.points, scene.loss, scene.chance, scene.seed, scene.level, slot=slot
    )


def _draw(view: View, now: LiveScene, frame: Frame) -> None:
    try:
        trial = _trial_of(now, "held trial" if now.held else "trial")
    except Refusal as reason:
        view.text("#chance-result", str(reason))
        view.show("#slopes", False)
        return
    loss, slopes = now.scene.loss, trial.slopes
    real = now.points.best[loss].slope
    if isinstance(trial, Resamples):
        ends, (result, how) = trial.interval, _about_resamples(now, trial)
        is_unusual = (slopes < ends[0]) | (slopes > ends[1])
    else:
        ends, (result, how) = (-real, real), _about_shuffles(now, trial, real)
        least = np.sort(np.append(np.abs(slopes), np.inf))[-1 - trial.as_steep]
        is_unusual = np.abs(slopes) >= least
    view.text("#chance-result", result)
    waits = "With this many points, they follow when you let go." * (not _is_live(now))
    view.text("#chance-how", sentences(how, f"The plot has {_IN_FAN} of their lines.", waits))
    view.layer(misses.SQUARES, visible=False)  # they would hide the fan
    fan, heights = slopes[:_IN_FAN], trial.intercepts[:_IN_FAN]
    left, right = np.full(len(fan), frame.left), np.full(len(fan), frame.right)
    view.data(FAN, x0=left, y0=fan * left + heights, x1=right, y1=fan * right + heights)
    view.data(_ENDS, x=list(ends))
    view.row(_REAL, x=real)
    view.style(_REAL, line_color=NAMES[loss].colour)
    _dot_plot(view, slopes, is_unusual, _window(now, trial, [real, *ends]))


def _about_resamples(now: LiveScene, trial: Resamples) -> tuple[str, str]:
    """The result, and how it came about."""
    units, level, count = now.units, int(now.scene.level), _count(now.points)
    (low, high), lineless = trial.interval, count - len(trial.slopes)
    result = f"{level}% interval for the slope: {units.slope(low)} to {units.slope(high)}."
    if lineless > count / 10:
        result = "Too many samples have only one x, and so no line, to give an interval."
    elif units.is_no_slope(high - low):
        result = "Nearly every sample gives the same slope, so they cannot give an interval."
    widened = ""
    if trial.share > level / 100 + 0.0005:
        middle = np.quantile(trial.slopes, [0.5 - level / 200, 0.5 + level / 200]).tolist()
        widened = (
            f"The middle {level}%, {' to '.join(map(units.slope, middle))}, would hold the true "
            "slope a little too seldom."
        )
    return result, sentences(
        f"The bootstrap: {count:,} samples are drawn from the points with repeats, and their "
        "slopes are stacked above.",
        f"Those with no line, {lineless:,} of them, are left out." * bool(lineless),
        f"The dashes hold the middle {number(100 * trial.share, 3)}%.",
        widened,
    )


def _about_shuffles(now: LiveScene, trial: Shuffles, real: float) -> tuple[str, str]:
    steep, count, p = trial.as_steep, len(trial.slopes), number(trial.p_value, 2)
    return (
        f"{steep:,} of {count:,} shuffles are as steep, either way: p = {p}.",
        f"The y are dealt out at random, and the slopes are stacked above, beside the real "
        f"{now.units.slope(real)}. The real order counts too, "
        f"so p is {steep + 1:,} ÷ {count + 1:,}.",
    )


def _window(
    now: LiveScene, trial: Resamples | Shuffles, marked: list[float]
) -> tuple[float, float]:
    """Under the pointer the axis only grows, so that the dots are seen to move."""
    slopes = [trial.slopes]
    with suppress(Refusal):
        slopes += [_trial_of(now.settled, "trial").slopes] * now.held
    reached = np.append([np.quantile(each, [0.002, 0.998]) for each in slopes], marked)
    if now.units.is_no_slope(float(np.ptp(reached))):
        frame = now.scene.frame
        reached = (
            reached[0] + np.array([-1, 1]) * max(frame.height / frame.width, abs(reached[0])) / 10
        )
    low, high = span(reached, 0.03)
    step = round_up((high - low) / 10)
    return step * math.floor(low / step), step * math.ceil(high / step)


def _dot_plot(
    view: View, slopes: Floats, is_unusual: NDArray[np.bool_], window: tuple[float, float]
) -> None:
    """The very few beyond the axis are stacked at its ends."""
    low, high = window
    width, order = (high - low) / _COLUMNS, slopes.argsort()
    column = np.clip((slopes[order] - low) // width, 0, _COLUMNS - 1)
    x, y = low + (column + 0.5) * width, 1.0 + np.arange(len(column)) - column.searchsorted(column)
    for each, chosen in ((_USUAL, ~is_unusual[order]), (_UNUSUAL, is_unusual[order])):
        view.data(each, x=x[chosen], y=y[chosen])
    top = len(slopes) // 100 * 8 or 8  # by doubling, so that the axis seldom changes
    top *= 2 ** math.ceil(math.log2(max(1, float(y.max()) / top)))
    step = round_up(top / 4)
    ranges(view, FIGURE, low, high, 0, top)
    axis(view, FIGURE, "x", ticks(low, high, round_up((high - low) / 5)), "Slope")
    axis(view, FIGURE, "y", ticks(0, top, step), "Samples")
