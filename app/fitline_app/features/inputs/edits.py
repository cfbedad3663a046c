"""Ticking inputs, setting the case to predict, and placing and turning the plane."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import LiveScene, Typed, action, typed
from fitline_app.model.scene import MAX_INPUTS, Coefficient, ColumnIndex, Scene, checked
from fitline_app.refusal import Refusal
from .model import candidates, current_model, plane_of, ticked

_Pixels = Annotated[float, Meta(ge=-1e5, le=1e5)]


@action()
def tick(now: LiveScene, column: ColumnIndex, value: bool) -> Scene:
    inputs = tuple(index for index in ticked(now) if index != column)
    inputs += (column,) * value
    if len(inputs) > MAX_INPUTS:
        raise Refusal(f"At most {MAX_INPUTS} inputs can be ticked.")
    return replace(now.scene, inputs=inputs, last_ticked=column, plane=None)


@action(undoable=False)
def set_case(now: LiveScene, column: ColumnIndex, value: Typed) -> Scene:
    """One value of the case to predict. For a text column it is the label's number."""
    if column not in candidates(now):
        raise Refusal("That column is no longer there.")
    number = typed.value(value, now.source.table.columns[column].kind)
    return checked(now.scene, case={**now.scene.case, column: number})


@action()
def set_plane(now: LiveScene, part: Annotated[int, Meta(ge=0, le=2)], value: Coefficient) -> Scene:
    plane = list(plane_of(now, current_model(now)))
    plane[part] = value
    return replace(now.scene, plane=tuple(plane))


@action(undoable=False)
def turn(now: LiveScene, across: _Pixels, down: _Pixels) -> Scene:
    turn = (now.scene.turn + across / 2 + 180) % 360 - 180
    return replace(now.scene, turn=turn, tilt=min(80.0, max(0.0, now.scene.tilt + down / 3)))
