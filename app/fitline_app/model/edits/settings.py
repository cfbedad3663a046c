"""Changing what is shown."""

from fitline_app.model import typed
from fitline_app.model.actions import Typed, action
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import SETTINGS, Scene, checked
from fitline_app.refusal import OUT_OF_RANGE, Refusal


@action("set", undoable=False)
def change_setting(now: LiveScene, field: str, value: bool | int | float | Typed) -> Scene:
    """Set one of the scene's settings from the control of the same name."""
    if field not in SETTINGS:
        raise Refusal(OUT_OF_RANGE)
    if isinstance(value, str) and field in ("predict_from", "predict_to"):
        value = typed.value(value, now.x_column.kind)
    elif isinstance(value, str) and not isinstance(getattr(now.scene, field), str):
        value = typed.value(value)
        value = int(value) if value.is_integer() and abs(value) < 1e9 else value
    return checked(now.scene, **{field: value})
