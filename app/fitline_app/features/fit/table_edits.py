"""Typing in the table."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.model import Line, LiveScene, Scene, Typed, action, checked, editable, typed
from fitline_app.model.columns import Axis
from fitline_app.model.edits.points import GONE, with_point
from fitline_app.model.edits.rows import Row, typed_in_view, with_rows
from fitline_app.model.scene import PointId
from fitline_app.refusal import Refusal
from fitline_app.tables.choose import COUNTER
from fitline_app.tables.table import quoted
from fitline_app.tables.uncertainty import part_of


def _sigma(text: str, y: float, y_axis: Axis) -> float | None:
    """A percentage is a share of y, unless y is in percent too."""
    if not (bare := text.strip().removeprefix("±").removeprefix("+/-")):
        return None
    sigma = typed.value(bare)
    if bare.endswith("%") and y_axis.quantity_and_unit[1] != "%":
        sigma *= abs(y) / 100
    if sigma <= 0:
        raise Refusal(f"A ± must be more than zero, and {quoted(text)} is not.")
    return sigma


@action()
def add_row(now: LiveScene, x: Typed, y: Typed, sigma: Typed = "") -> Scene:
    """Rows without an x make a plain list, which is numbered and has no slope."""
    begins_list = not (x.strip() or len(now.entered))
    try:
        if not (x.strip() or begins_list or now.x_column.plain_name == COUNTER):
            raise Refusal("The other rows have an x, so this one needs one too.")
        place = x.strip() or editable(now.entered.x.max(initial=0) + 1)
        at = now.x_column.read_plain(place), now.y_column.read_plain(y)
        scene = with_rows(now, [Row(*at, _sigma(sigma or part_of(y), at[1], now.y_column))])
    except Refusal as refusal:  # by now the form may hold another row, so this one is quoted
        raise Refusal(f"{refusal} The row {quoted(x)}, {quoted(y)} was not added.") from None
    if not begins_list:
        return scene
    data = replace(scene.data, names=scene.data.names | {scene.data.x: COUNTER})
    return replace(scene, data=data, hold="slope", line=Line(0, at[1]))


@action()
def type_cell(
    now: LiveScene, id: PointId, axis: Literal["x", "y", "sigma", "name"], value: Typed
) -> Scene:
    scene, data = now.scene, now.scene.data
    if now.entered.find(id) is None:
        raise Refusal(GONE)
    x, y = now.source.place_of(data, id)
    if axis == "name":
        names = {i: name for i, name in (data.row_names | {id: typed.name(value)}).items() if name}
        return replace(scene, data=checked(data, row_names=names))
    if axis == "sigma":
        sigmas = {
            i: each
            for i, each in (data.sigmas | {id: _sigma(value, y, now.y_column)}).items()
            if each
        }
        return typed_in_view(now, replace(scene, data=checked(data, sigmas=sigmas)), [id])
    at = (now.x_column.read_plain(value), y) if axis == "x" else (x, now.y_column.read_plain(value))
    if axis == "y" and (sigma := _sigma(part_of(value), at[1], now.y_column)):
        used = "typed" if data.sigma is None else data.sigma
        scene = replace(scene, data=checked(data, sigma=used, sigmas=data.sigmas | {id: sigma}))
    return typed_in_view(now, with_point(scene, id, at), [id])
