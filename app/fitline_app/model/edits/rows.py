"""Adding points that were typed or pasted, in their original units."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fitline_app.model import framing
from fitline_app.model.live import LiveScene
from fitline_app.model.scene import MAX_EDITS, Scene, checked
from fitline_app.model.source import BLANK
from fitline_app.refusal import Refusal
from .points import TOO_MANY, in_view, new_id


class Row(NamedTuple):
    x: float
    y: float
    sigma: float | None = None
    name: str = ""


def with_rows(now: LiveScene, rows: Iterable[Row]) -> Scene:
    data, first = now.scene.data, new_id(now.scene)
    added = {first - n: row for n, row in enumerate(rows)}
    if len(data.edits) + len(added) > MAX_EDITS:
        raise Refusal(TOO_MANY)
    sigmas = {i: row.sigma for i, row in added.items() if row.sigma}
    data = checked(
        data,
        edits=data.edits | {i: (row.x, row.y) for i, row in added.items()},
        row_names=data.row_names | {i: row.name for i, row in added.items() if row.name},
        sigmas=data.sigmas | sigmas,
        sigma="typed" if sigmas and data.sigma is None else data.sigma,
    )
    return typed_in_view(now, replace(now.scene, data=data, selected=min(added)), list(added))


def typed_in_view(now: LiveScene, scene: Scene, ids: list[int]) -> Scene:
    """A blank table has no scale of its own, so its frame follows the points until it is set."""
    if now.source.name == BLANK and scene.frame == framing.frame_around(now.points):
        return replace(scene, zoom=None, frame=framing.frame_around(now.source.points(scene.data)))
    return in_view(now, scene, ids)
