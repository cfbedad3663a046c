"""Gradient descent from the user's line, and the edits that steer it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from fitline import descent
from fitline.descent import Step
from fitline_app.refusal import Refusal
from fitline_app.scene import typed
from fitline_app.scene.edits import Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Points, loss_of
from fitline_app.scene.scene import MAX_STEPS, Coefficient, Line, Scene, checked
from fitline_app.tables.table import Floats

NO_LINE = "Descent needs at least two points with different x."


@dataclass(frozen=True)
class Ruler:
    """How x is measured: from `zero`, in steps of `unit`. Standardising changes both."""

    zero: float = 0.0
    unit: float = 1.0

    @classmethod
    def of(cls, points: Points, standardise: bool) -> "Ruler":
        if standardise and points.best:
            return cls(float(points.x.mean()), float(points.x.std()))
        return cls()

    def measure(self, x: Floats) -> Floats:
        return (x - self.zero) / self.unit

    def position(self, line: Line) -> tuple[float, float]:
        """The line's slope and intercept by this ruler, which is its place on the map."""
        return line.slope * self.unit, line.at(self.zero)

    def line(self, slope: float, intercept: float) -> Line:
        return Line(slope / self.unit, intercept - slope / self.unit * self.zero)


@dataclass
class Walk:
    """Steps are taken when first asked for."""

    ruler: Ruler
    rate: float
    presets: dict[str, float]
    least: float
    squared: bool
    _to_come: Iterator[Step]
    _taken: list[Step] = field(default_factory=list)

    def up_to(self, step: int) -> list[Step]:
        self._taken += islice(self._to_come, max(0, step + 1 - len(self._taken)))
        return self._taken[: step + 1]

    def has_settled(self, step: Step) -> bool:
        """Absolute error never comes to rest, so it counts as there from further off."""
        share = 0.001 if self.squared else 0.02
        return step.loss <= max(self.least * (1 + share), self._taken[0].loss * share**2)


def walk_of(now: Moment) -> Walk:
    scene, points = now.scene, now.points
    if not now.best:
        raise Refusal(NO_LINE)
    origin, least = scene.origin or scene.line, loss_of(now.best, scene.loss)

    def begin() -> Walk:
        ruler = Ruler.of(points, scene.standardise)
        x, start = ruler.measure(points.x), ruler.position(origin)
        presets = descent.preset_rates(x, points.y, start, scene.loss)
        rate = scene.rate or presets["converge"]
        steps = descent.descend(x, points.y, start, rate, scene.loss)
        return Walk(ruler, rate, presets, least, scene.loss == "squared", steps)

    depends_on = points, origin, scene.loss, scene.rate, scene.standardise
    return now.memory.recall("walk", depends_on, begin)


def follow_change(old: Scene, new: Scene) -> Scene:
    """A path holds only for the points, start and settings that it was walked with."""
    if (new.loss, new.standardise) != (old.loss, old.standardise) and new.rate == old.rate:
        new = replace(new, rate=None)
    if not new.origin or (new.origin, new.step) != (old.origin, old.step):
        return new
    if (new.data, new.line) != (old.data, old.line):
        return replace(new, origin=None, step=0)
    if (new.loss, new.standardise, new.rate) != (old.loss, old.standardise, old.rate):
        # Back to the start, so that the two runs can be compared.
        return replace(
            new, line=new.origin if new.page == "descent" else new.line, origin=None, step=0
        )
    return new


class Seek(Edit, frozen=True):
    """Go to a step of the descent, or as near as it gets."""

    undoable = False
    value: Annotated[int, Meta(ge=0, le=MAX_STEPS)]

    def apply(self, now: Moment) -> Scene:
        walk, origin = walk_of(now), now.scene.origin or now.scene.line
        steps = walk.up_to(self.value)
        if len(steps) == 1:
            return replace(now.scene, line=origin, origin=None, step=0)
        line = walk.ruler.line(steps[-1].slope, steps[-1].intercept)
        if not max(abs(line.slope), abs(line.intercept)) < 1e60:
            raise Refusal("At this rate, one step throws the line out of all range. Lower it.")
        return replace(now.scene, line=line, origin=origin, step=len(steps) - 1)


class TakeStep(Edit, frozen=True):
    undoable = False

    def apply(self, now: Moment) -> Scene:
        return Seek(min(now.scene.step + 1, MAX_STEPS)).apply(now)


class SetRate(Edit, frozen=True):
    """From the slider, as a power of ten, or typed."""

    undoable = False
    value: Annotated[float, Meta(ge=-130, le=130)] | Typed

    def apply(self, now: Moment) -> Scene:
        rate = typed.value(self.value) if isinstance(self.value, str) else 10**self.value
        if rate <= 0:
            raise Refusal("A learning rate must be more than zero.")
        return checked(now.scene, rate=rate)


class Preset(Edit, frozen=True):
    undoable = False
    field: str
    value: Literal["crawl", "converge", "zigzag", "diverge"]

    def apply(self, now: Moment) -> Scene:
        scene = replace(now.scene, rate=None)
        walk = walk_of(now.with_scene(scene))
        # In a narrow valley no rate converges in time. Only standardising keeps the promise.
        if self.value == "converge" and not walk.has_settled(walk.up_to(MAX_STEPS)[-1]):
            scene = replace(scene, standardise=True)
            walk = walk_of(now.with_scene(scene))
        return checked(scene, rate=walk.presets[self.value])


class MapTo(Edit, frozen=True):
    """Put the line at a place on the loss map."""

    x: Coefficient
    y: Coefficient

    def apply(self, now: Moment) -> Scene:
        ruler = Ruler.of(now.points, now.scene.standardise)
        return replace(now.scene, line=ruler.line(self.x, self.y))
