"""Changing what is shown."""

from msgspec.structs import replace

from fitline.losses import LOSSES
from fitline_app.model import typed
from fitline_app.model.actions import Typed, action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import SETTINGS, TABS, Scene, checked
from fitline_app.model.source import is_own_data
from fitline_app.refusal import OUT_OF_RANGE, Refusal
from .showing import focused, showing


@action("set", undoable=False)
def change_setting(now: LiveScene, field: str, value: bool | int | float | Typed) -> Scene:
    """Set one of the scene's settings from the control of the same name."""
    if field not in SETTINGS:
        raise Refusal(OUT_OF_RANGE)
    if isinstance(value, str) and field in ("predict_from", "predict_to"):
        value = now.x_column.read(value)
    elif isinstance(value, str) and not isinstance(getattr(now.scene, field), str):
        value = typed.value(value)
        value = int(value) if value.is_integer() and abs(value) < 1e9 else value
    scene = checked(now.scene, **{field: value})
    if field in TABS and value:
        scene = replace(scene, **{tab: tab == field for tab in TABS})
    return scene if now.answer_hidden else _with_its_line(now.with_scene(scene), field, bool(value))


def _with_its_line(now: LiveScene, field: str, is_on: bool) -> Scene:
    """What tells of a line is never switched on without it."""
    scene = now.scene
    if field == "best" and is_on:
        return showing(now, {*now.switched_on, *LOSSES}, scene.loss)
    if field == "best":
        return showing(now, ["yours"] * (scene.yours or not is_own_data(now.source.name)), "yours")
    if is_on and field in ("confidence_band", "prediction_band", "working"):
        return focused(now, "squared")
    needs_any = field in ("residuals", "predict") and not now.switched_on
    if is_on and (needs_any or field in ("summary", "resample", "without")):
        return focused(now, scene.loss)
    return scene


@action(undoable=False)
def reseed(now: LiveScene) -> Scene:
    return replace(now.scene, seed=(now.scene.seed + 1) % 2**32)
