"""A run of gradient descent from the user's line, and what ends it."""

from itertools import islice

from msgspec.structs import replace

from fitline import Loss, descent
from fitline.descent import Step
from fitline.losses import LOSSES
from fitline_app.model import MAX_STEPS, Line, LiveScene, Scene, Units, XScale
from fitline_app.model.points import Points, line_of, loss_of
from fitline_app.refusal import Refusal

PAGE = "descent"
NO_LINE = "Descent needs at least two points with different x."


class DescentRun:
    """Steps are taken when first asked for."""

    def __init__(
        self,
        points: Points,
        origin: Line,
        loss: Loss,
        rate: float | None,
        standardise: bool,
        units: Units,
    ) -> None:
        self.x_scale, self.units = XScale.of(points, standardise), units
        self.best, self.is_smooth = points.best[loss], LOSSES[loss].is_smooth
        self.least = loss_of(self.best, loss)
        # The share above the least loss that counts as near. Jitter never gets as close.
        self.near = 0.001 if self.is_smooth else 0.02
        x, start = self.x_scale.measure(points.x), self.x_scale.position(origin)
        self.presets = descent.preset_rates(x, points.y, start, loss)
        self.rate = rate or self.presets["converge"]
        across, along = descent.curvatures(x)
        self.is_narrow = across > 20 * along
        self._to_come = descent.descend(x, points.y, start, self.rate, loss)
        self._taken: list[Step] = []

    def up_to(self, step: int) -> list[Step]:
        self._taken += islice(self._to_come, max(0, step + 1 - len(self._taken)))
        return self._taken[: step + 1]

    def is_near(self, step: Step) -> bool:
        return step.loss <= self.least * (1 + self.near)

    def has_settled(self, step: Step) -> bool:
        """Whether the line and its loss are the best ones, in every digit that the page shows."""
        units, line = self.units, self.x_scale.line(step.slope, step.intercept)
        same_loss = units.loss(step.loss, self.best.loss) == units.loss(self.least, self.best.loss)
        return same_loss and units.equation(line) == units.equation(line_of(self.best))

    def is_at_rest(self, step: Step) -> bool:
        return self.is_smooth and self.has_settled(step)

    def gets_there(self) -> bool:
        last = self.up_to(MAX_STEPS)[-1]
        return self.has_settled(last) if self.is_smooth else self.is_near(last)


def run_of(now: LiveScene) -> DescentRun:
    if not now.best or now.points.hold or now.points.sigma is not None:  # only on the Fit page
        raise Refusal(NO_LINE)
    scene = now.scene
    settings = scene.loss, scene.rate, scene.standardise
    return now.cache(DescentRun, now.points, scene.origin or scene.line, *settings, now.units)


def without_failed_run(now: LiveScene) -> Scene:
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
        return replace(new, line=new.origin if new.page == PAGE else new.line, origin=None, step=0)
    return new
