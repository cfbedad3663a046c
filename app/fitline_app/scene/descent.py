"""Gradient descent from the user's line, and the edits that steer it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from fitline import Fit, Loss, descent
from fitline.descent import Step
from fitline_app.refusal import Refusal
from fitline_app.scene import typed
from fitline_app.scene.edits import Edit, Typed
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Points, line_of, loss_of
from fitline_app.scene.scene import MAX_STEPS, Coefficient, Line, Scene, checked
from fitline_app.scene.units import Units
from fitline_app.tables.table import Floats

NO_LINE = "Descent needs at least two points with different x."
# The share above the least loss that counts as near the bottom.
NEAR: dict[Loss, float] = {"squared": 0.001, "absolute": 0.02}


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
    best: Fit
    units: Units
    # Whether the bowl curves far more sharply across its valley than along it.
    is_narrow: bool
    _to_come: Iterator[Step]
    _taken: list[Step] = field(default_factory=list)

    @property
    def squared(self) -> bool:
        return self.best.loss == "squared"

    @property
    def least(self) -> float:
        return loss_of(self.best, self.best.loss)

    def up_to(self, step: int) -> list[Step]:
        self._taken += islice(self._to_come, max(0, step + 1 - len(self._taken)))
        return self._taken[: step + 1]

    def is_near(self, step: Step) -> bool:
        """Absolute error never comes to rest, so it counts as there from further off."""
        return step.loss <= self.least * (1 + NEAR[self.best.loss])

    def has_settled(self, step: Step) -> bool:
        """Whether the line and its loss are the best ones, in every digit that the page shows."""
        units, line = self.units, self.ruler.line(step.slope, step.intercept)
        same_loss = units.loss(step.loss, self.best.loss) == units.loss(self.least, self.best.loss)
        return same_loss and units.equation(line) == units.equation(line_of(self.best))

    def gets_there(self) -> bool:
        last = self.up_to(MAX_STEPS)[-1]
        return self.has_settled(last) if self.squared else self.is_near(last)


def walk_of(now: Moment) -> Walk:
    scene, points, best = now.scene, now.points, now.best
    if not best:
        raise Refusal(NO_LINE)
    origin = scene.origin or scene.line

    def begin() -> Walk:
        ruler = Ruler.of(points, scene.standardise)
        x, start = ruler.measure(points.x), ruler.position(origin)
        presets = descent.preset_rates(x, points.y, start, scene.loss)
        rate = scene.rate or presets["converge"]
        steps = descent.descend(x, points.y, start, rate, scene.loss)
        across, along = descent.curvatures(x)
        return Walk(ruler, rate, presets, best, Units.of(now), across > 20 * along, steps)

    depends_on = points, origin, scene.loss, scene.rate, scene.standardise, scene.frame
    return now.memory.recall("walk", depends_on, begin)


def without_failed_run(now: Moment) -> Scene:
    """A run that has ended up above its start goes back there, before anything is built on it."""
    scene = now.scene
    if not (scene.origin and len(now.points)):
        return scene
    start, end = (loss_of(now.points.score(at), scene.loss) for at in (scene.origin, scene.line))
    return replace(scene, line=scene.origin, origin=None, step=0) if end > start else scene


def ends_run(old: Scene, new: Scene) -> bool:
    """Whether an edit other than descent's own has changed the points or the line."""
    is_same_step = bool(new.origin) and (new.origin, new.step) == (old.origin, old.step)
    return is_same_step and (new.data, new.line) != (old.data, old.line)


def follow_change(old: Scene, new: Scene) -> Scene:
    """A path holds only for the points, start and settings that it was walked with."""
    if (new.loss, new.standardise) != (old.loss, old.standardise) and new.rate == old.rate:
        new = replace(new, rate=None)
    if not new.origin or (new.origin, new.step) != (old.origin, old.step):
        return new
    if ends_run(old, new):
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
        if self.value == "converge" and not walk.gets_there():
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
