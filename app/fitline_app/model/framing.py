"""Choosing what the axes show, and round numbers along them."""

import math
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from fitline_app.tables.choose import COUNTER
from fitline_app.tables.table import Floats
from .points import Points
from .scene import PREFERENCES, Data, Frame, Line, Scene
from .source import Source, is_own_data, is_sketch

_PLAYGROUND = Frame(0.0, 10.0, 0.0, 10.0)
_MARGINS = (0.08, 0.14)
# The declared seed, 0, draws junk inputs that happen to help. This one's draws are typical.
OPENING_SEED = 204


@lru_cache(maxsize=256)
def round_up(size: float) -> float:
    """The next of 1, 2, 5, 10, 20, ... and their tenths."""
    power = math.floor(math.log10(size))
    steps = (float(f"{lead}e{power}") for lead in (1, 2, 5, 10))
    return next(step for step in steps if step >= size * (1 - 1e-9))


def to_multiple(value: float, step: float) -> float:
    """The nearest multiple of a round step, as a person would write it: 0.3, not 0.300...04."""
    return round(round(value / step) * step, -math.floor(math.log10(step))) + 0.0


def span(values: Floats, margin: float = 0.1) -> tuple[float, float]:
    """A range around the values with room to spare, and with zero in it when that is close."""
    low, high = float(values.min()), float(values.max())
    size = max(abs(low), abs(high))
    room = (high - low) * margin
    if room <= _finest(size):
        room = size / 2 if size > 1e-50 else 1.0
    if room < low < 3 * room:
        return 0.0, high + room
    return low - room, high + room


def _finest(size: float) -> float:
    return max(size * 1e-13, 1e-50)


def is_too_fine(values: Floats) -> bool:
    """Whether the values differ, but by too little for an axis to tell them apart."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    return 0 < (high - low) * _MARGINS[0] <= _finest(max(-low, high))


def frame_around(points: Points) -> Frame:
    if not len(points):
        return _PLAYGROUND
    y, sigma = points.y, points.sigma
    heights = y if sigma is None else np.concatenate((y - sigma, y + sigma))
    across, up = span(points.x, _MARGINS[0]), span(heights, _MARGINS[1])
    return Frame(*_rounded(*across), *_rounded(*up))


def holds_all(frame: Frame, points: Points) -> bool:
    x, y = points.x, points.y
    return not len(x) or (frame.holds(x.min(), y.min()) and frame.holds(x.max(), y.max()))


def _rounded(low: float, high: float) -> tuple[float, float]:
    """Exact ends would let a link's reader work out the furthest point, even once it is removed."""
    step = round_up((high - low) / 100)
    return to_multiple(low, step), to_multiple(high, step)


def opening(source: Source, x: int = 0, y: int = 1, after: Scene | None = None) -> Scene:
    """Fresh data with a badly placed line, looked at in the same way as the scene before.

    The user's own data begin as a plain scatter.
    """
    scene = framed(source, Data(source.name, x, y))
    scene = following(scene, after) if after else scene
    return plain(scene) if is_own_data(source.name) else scene


def plain(scene: Scene) -> Scene:
    return replace(scene, yours=False, best=False, misses_of="yours")


def framed(source: Source, data: Data) -> Scene:
    points = source.points(data)
    is_roomy = is_sketch(source.name) and not (data.x_as or data.y_as or data.edits)
    frame = _PLAYGROUND if is_roomy else frame_around(points)
    scene = Scene(data, poor_line(points, frame), frame, seed=OPENING_SEED)
    if source.column(data.x).name == COUNTER:  # a plain list has a level, and no slope
        level = to_multiple(frame.point(0, 0.75)[1], round_up(frame.height / 25))
        return replace(scene, hold="slope", line=Line(0, level))
    return scene


def following(scene: Scene, after: Scene) -> Scene:
    """Your line stays off if only the best lines were being looked at."""
    yours = after.yours or not after.best
    return replace(keep_preferences(scene, after), lesson=after.lesson, yours=yours and scene.yours)


def keep_preferences(scene: Scene, of: Scene) -> Scene:
    return replace(scene, **{name: getattr(of, name) for name in PREFERENCES})


def poor_line(points: Points, frame: Frame) -> Line:
    """Tilted the wrong way, and shifted off the floor of the valley that descent walks."""
    wrong_way = -1 if not points.best or points.best["squared"].slope >= 0 else 1
    slope = round_up(0.08 * frame.height / frame.width) * wrong_way
    x, y = frame.point(0.5, 0.5)
    if len(points):
        x, y = float(points.x.mean()), float(points.y.mean() + wrong_way * points.y.std() / 3)
    return Line(slope, to_multiple(y - slope * x, round_up(frame.height / 25)))


def grid_steps(frame: Frame) -> tuple[float, float]:
    return round_up(frame.width / 12), round_up(frame.height / 10)
