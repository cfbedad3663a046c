"""Undo, and opening a bundled set or an address."""

from typing import Annotated
from urllib.parse import parse_qs, unquote

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import FIRST_PAGE, LiveScene, Scene, action, built_in, framing, saved
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from .view import PUT_ASIDE, put_aside


@action()
def undo(workspace: Workspace) -> None:
    workspace.move_in_history(-1)


@action()
def redo(workspace: Workspace) -> None:
    workspace.move_in_history(1)


@action()
def _switch_to(now: LiveScene, scene: Scene) -> Scene:
    return framing.following(scene, now.scene)


@action("open")
def open_data_set(workspace: Workspace, value: Annotated[str, Meta(max_length=80)]) -> None:
    _, scene = put_aside(workspace.notes.get(PUT_ASIDE))
    if not (scene and scene.data.source == value):
        scene = framing.opening(built_in(value))
    workspace.do(_switch_to, scene)


@action()
def address(workspace: Workspace, query: str, fragment: str) -> None:
    """Open what the page's address asks for."""
    if not workspace.page.label:
        return
    kind, _, text = unquote(fragment).partition("=")
    names = parse_qs(query.lstrip("?")).get("data")
    untouched = not (workspace.history.can_move(-1) or workspace.history.can_move(1))
    if kind == "scene":
        workspace.open(*saved.from_link(text))
    elif kind == "file":
        if text not in workspace.tab.files:
            raise Refusal("That file was opened by an earlier run of Fitline. Open it again.")
        workspace.open(*workspace.tab.files[text])
    elif names:
        open_data_set(workspace, names[0][:80])
    else:
        return
    if untouched:
        workspace.history = workspace.history.starting(workspace.now.scene)


@action()
def open_table(workspace: Workspace) -> None:
    if workspace.now.hides("checks"):
        raise Refusal("This lesson hides the table of points.")
    workspace.open(replace(workspace.now.scene, table=True, page=FIRST_PAGE))


@action()
def close_dialog(workspace: Workspace, id: str) -> None:
    for tool in workspace.tools.values():
        if tool.dialog == id:
            tool.close_dialog()
