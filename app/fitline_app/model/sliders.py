"""Ranges and steps for the line's sliders, from the data's scale."""

import math
from typing import NamedTuple

from .framing import round_up, to_multiple
from .live import LiveScene
from .points import Points, line_of
from .scene import Frame, Line, Scene


class SliderRange(NamedTuple):
    low: float
    high: float
    step: float

    @classmethod
    def covering(cls, low: float, high: float) -> "SliderRange":
        step = round_up(max((high - low) / 1000, abs(high) * 1e-14))
        unit = step * 10
        ends = (math.floor(low / unit + 1e-6) * unit, math.ceil(high / unit - 1e-6) * unit)
        return cls(to_multiple(ends[0], step), to_multiple(ends[1], step), step)


def pivot(frame: Frame) -> float:
    """Where the line stays put while its slope is dragged.

    That is x = 0, as the equation says, unless zero is far off the plot: with years for x, the
    smallest turn about zero would sweep the line out of sight.
    """
    near = frame.left - frame.width / 2 <= 0 <= frame.right + frame.width / 2
    return 0.0 if near else frame.left + frame.width / 2


def turning_point(scene: Scene) -> float:
    return 0.0 if scene.fitted[1] and scene.hold == "intercept" else pivot(scene.frame)


def slider_ranges(now: LiveScene) -> tuple[SliderRange, SliderRange]:
    still = now.settled
    return now.cache(ranges_for, still.points, still.scene.line, still.scene.frame)


def ranges_for(points: Points, line: Line, frame: Frame) -> tuple[SliderRange, SliderRange]:
    """For slope and for intercept. Both reach the user's line and the best lines."""
    best = [line_of(fit) for fit in points.best.values()]
    steepest = max([1.5 * frame.height / frame.width, *(1.1 * abs(b.slope) for b in best)])
    reach = round_up(max(steepest, abs(line.slope)))
    x = pivot(frame)
    room = frame.height / 2
    # Whole half-frames, so that the range seldom changes and gives no hint of the answer.
    heights = [(each.at(x) - frame.bottom) / room for each in (line, *best)]
    low, high = math.floor(min(-1, *heights) + 0.02), math.ceil(max(3, *heights) - 0.02)
    base = frame.bottom - line.slope * x
    intercept = line.intercept
    return SliderRange.covering(-reach, reach), SliderRange.covering(
        min(base + low * room, intercept), max(base + high * room, intercept)
    )
