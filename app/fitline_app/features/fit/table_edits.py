"""Typing in the table."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.model import LiveScene, Scene, Typed, action, checked, typed
from fitline_app.model.edits.points import GONE, with_point
from fitline_app.model.edits.rows import Row, typed_in_view, with_rows
from fitline_app.model.scene import PointId
from fitline_app.refusal import Refusal
from fitline_app.tables.table import quoted


def _sigma(text: str) -> float | None:
    if not text.strip():
        return None
    if (sigma := typed.value(text.strip().removeprefix("±"))) <= 0:
        raise Refusal(f"A ± must be more than zero, and {quoted(text)} is not.")
    return sigma


@action()
def add_row(now: LiveScene, x: Typed, y: Typed, sigma: Typed = "") -> Scene:
    """Without an x, a row is numbered, so long as the rows before it were."""
    entered = now.source.entered(now.scene.data).x
    is_list = len(entered) < 5000 and all(at == n for n, at in enumerate(entered.tolist(), 1))
    try:
        if not (x.strip() or is_list):
            raise Refusal("The other rows have an x, so this one needs one too.")
        across = now.x_column.read_plain(x.strip() or str(len(entered) + 1))
        return with_rows(now, [Row(across, now.y_column.read_plain(y), _sigma(sigma))])
    except Refusal as refusal:  # by now the form may hold another row, so this one is quoted
        raise Refusal(f"{refusal} The row {quoted(x)}, {quoted(y)} was not added.") from None


@action()
def type_cell(
    now: LiveScene, id: PointId, axis: Literal["x", "y", "sigma", "name"], value: Typed
) -> Scene:
    scene, data = now.scene, now.scene.data
    if now.points.find(id) is None:
        raise Refusal(GONE)
    if axis == "name":
        names = {i: name for i, name in (data.row_names | {id: typed.name(value)}).items() if name}
        return replace(scene, data=checked(data, row_names=names))
    if axis == "sigma":
        sigmas = {i: each for i, each in (data.sigmas | {id: _sigma(value)}).items() if each}
        return typed_in_view(now, replace(scene, data=checked(data, sigmas=sigmas)), [id])
    x, y = now.source.place_of(data, id)
    at = (now.x_column.read_plain(value), y) if axis == "x" else (x, now.y_column.read_plain(value))
    return typed_in_view(now, with_point(scene, id, at), [id])
