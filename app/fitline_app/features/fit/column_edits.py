"""Choosing, naming, transforming and limiting what the axes show."""

from typing import Literal

from msgspec.structs import replace

from fitline_app.model import Data, Frame, LiveScene, Scene, Typed, action, checked, framing, typed
from fitline_app.model.columns import Along
from fitline_app.model.edits import settings
from fitline_app.model.edits.line import at_zero
from fitline_app.model.source import is_own_data
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from fitline_app.tables.table import quoted
from fitline_app.tables.transforms import TRANSFORMS, TransformName
from .columns import offered


def _column(now: LiveScene, use: str, value: str) -> int:
    if value not in map(str, offered(now.source)[use]):
        raise Refusal("That column cannot be used there.")
    return int(value)


def _replotted(now: LiveScene, data: Data) -> Scene:
    """Whatever was a place on the old axes starts afresh."""
    old, new = now.scene, framing.following(framing.framed(now.source, data), now.scene)
    if hold := now.points.hold:
        if hold.value:
            raise Refusal(
                f"The held {hold.part} would mean something else on the new axis. Release it first."
            )
        x = new.frame.point(0.5, 0)[0]
        new = replace(new, hold=hold.part, line=at_zero(new.line, hold.part, x))
    return replace(new, yours=old.yours, figure_title=old.figure_title)


@action()
def choose_axis(workspace: Workspace, along: Along, value: Typed) -> None:
    """Choosing the other axis's column swaps the two. The work on the old pair stays behind."""
    workspace.must_be_unlocked()
    now, old = workspace.now, workspace.now.scene.data
    index = _column(now, "axis", value)
    if index == getattr(old, along):
        return
    if index in (old.x, old.y):
        edits = {i: at and at[::-1] for i, at in old.edits.items()}
        data = replace(old, x=old.y, y=old.x, x_as=old.y_as, y_as=old.x_as, edits=edits)
    else:
        removed = {i: None for i, at in old.edits.items() if at is None}
        names = {i: name for i, name in old.row_names.items() if i >= 0}
        data = replace(
            old.unedited(), edits=removed, row_names=names, **{along: index, f"{along}_as": ""}
        )
    if data.y != old.y or data.sigma == data.x:
        data = replace(data, sigma=None, sigmas={})
    workspace.open(_replotted(now, data), is_made=bool(data.edits) or is_own_data(data.source))


@action()
def rename_axis(now: LiveScene, along: Along, value: Typed) -> Scene:
    """An empty name brings the old one back."""
    data = now.scene.data
    index, name = getattr(data, along), typed.name(value)
    names = {i: text for i, text in (data.names | {index: name}).items() if text}
    return replace(now.scene, data=checked(data, names=names))


@action()
def transform(now: LiveScene, along: Along, value: TransformName) -> Scene:
    axis, data = now.axis(along), replace(now.scene.data, **{f"{along}_as": value})
    if value == axis.transform_name:
        return now.scene
    if axis.kind == "date":
        raise Refusal("Dates have no natural zero, so they cannot be transformed.")
    if len(now.points) and not len(now.source.points(data)):
        raise Refusal(f"No value of {quoted(axis.plain_name)} has a {TRANSFORMS[value].result}.")
    return replace(_replotted(now, data), selected=now.scene.selected)


@action()
def limit(now: LiveScene, along: Along, end: Literal["low", "high"], value: Typed) -> Scene:
    """If one end passes the other, that moves too, so they can be typed in either order."""
    at, frame = typed.value(value, now.axis(along).kind), now.scene.shown
    across, up = (frame.left, frame.right), (frame.bottom, frame.top)
    low, high = across if along == "x" else up
    if end == "low":
        ends = at, high if high > at else at + (high - low)
    else:
        ends = low if low < at else at - (high - low), at
    try:
        frame = Frame(*ends, *up) if along == "x" else Frame(*across, *ends)
    except ValueError:
        raise Refusal("Those limits are too close together to draw.") from None
    return replace(now.scene, frame=frame, zoom=None)


@action()
def use_column(now: LiveScene, use: Literal["sigma", "label", "group"], value: Typed) -> Scene:
    is_typed = (use, value) == ("sigma", "typed")
    chosen = "typed" if is_typed else _column(now, use, value) if value else None
    scene = replace(now.scene, data=replace(now.scene.data, **{use: chosen}))
    if use != "sigma" or chosen is None:
        return scene
    points = now.source.points(scene.data)
    if len(now.points) and not len(points):
        raise Refusal("That column has no value above zero, so it cannot give the ±.")
    if is_typed:
        return settings.change_setting(now.with_scene(scene), "table", True)
    is_automatic = scene.frame == framing.frame_around(now.points)
    return replace(scene, frame=framing.frame_around(points)) if is_automatic else scene
