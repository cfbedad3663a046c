"""The edits that steer a run."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import LiveScene, Typed, XScale, action, typed
from fitline_app.model.scene import MAX_STEPS, Coefficient, Scene, checked
from fitline_app.refusal import Refusal
from .run import run_of


def _sets_off(old: Scene, new: Scene) -> bool:
    """A whole run is one undo step."""
    return bool(new.origin and not old.origin)


@action(undoable=_sets_off)
def seek(now: LiveScene, value: Annotated[int, Meta(ge=0, le=MAX_STEPS)]) -> Scene:
    """Go to a step of the descent, or as near as it gets."""
    run, origin = run_of(now), now.scene.origin or now.scene.line
    steps = run.up_to(value)
    if len(steps) == 1:
        return replace(now.scene, line=origin, origin=None, step=0)
    line = run.x_scale.line(steps[-1].slope, steps[-1].intercept)
    if not max(abs(line.slope), abs(line.intercept)) < 1e60:
        raise Refusal("At this rate, one step throws the line out of all range. Lower it.")
    return replace(now.scene, line=line, origin=origin, step=len(steps) - 1)


@action(undoable=_sets_off)
def take_step(now: LiveScene) -> Scene:
    return seek(now, min(now.scene.step + 1, MAX_STEPS))


@action(undoable=False)
def set_rate(now: LiveScene, value: Annotated[float, Meta(ge=-130, le=130)] | Typed) -> Scene:
    """From the slider, as a power of ten, or typed."""
    rate = typed.value(value) if isinstance(value, str) else 10**value
    if rate <= 0:
        raise Refusal("A learning rate must be more than zero.")
    return checked(now.scene, rate=rate)


@action(undoable=False)
def preset(
    now: LiveScene, field: str, value: Literal["crawl", "converge", "zigzag", "diverge"]
) -> Scene:
    scene = replace(now.scene, rate=None)
    run = run_of(now.with_scene(scene))
    # In a narrow valley no rate converges in time. Only standardising keeps the promise.
    if value == "converge" and not run.gets_there():
        scene = replace(scene, standardise=True)
        run = run_of(now.with_scene(scene))
    return checked(scene, rate=run.presets[value])


@action()
def map_to(now: LiveScene, x: Coefficient, y: Coefficient) -> Scene:
    """Put the line at a place on the loss map."""
    x_scale = XScale.of(now.points, now.scene.standardise)
    return replace(now.scene, line=x_scale.line(x, y))
