"""Undo, Reset, Clear, and opening a bundled set or an address."""

from collections.abc import Callable
from typing import Annotated
from urllib.parse import parse_qs, unquote

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import (
    FIRST_PAGE,
    LiveScene,
    Scene,
    action,
    built_in,
    framing,
    is_own_table,
    saved,
)
from fitline_app.model.addresses import way_to
from fitline_app.model.edits.settings import change_setting
from fitline_app.model.source import BLANK, is_own_data
from fitline_app.model.work import Step, Work, new_token
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from .view import named_in_address

_FEW_EDITS = 2


@action()
def undo(workspace: Workspace) -> None:
    workspace.move_in_history(-1)


@action()
def redo(workspace: Workspace) -> None:
    workspace.move_in_history(1)


def _wipe(workspace: Workspace, edit: Callable[[LiveScene], Scene]) -> None:
    """Undo ends with the tab, so anything that took some making stays behind in My work."""
    scene, old, work = workspace.edited(edit), workspace.now.scene.data, workspace.work
    is_precious = scene.data != old and (work.is_reopened or len(old.edits) > _FEW_EDITS)
    workspace.commit(scene, work=Work(new_token(), start=work.start) if is_precious else None)


@action()
def reset(workspace: Workspace) -> None:
    """The points and the line go back. How the columns are named and plotted stays."""
    old, source = workspace.now.scene, workspace.now.source
    start = workspace.work.start or framing.framed(source, old.data.unedited())
    yours = old.yours if is_own_data(source.name) and not workspace.work.start else start.yours
    _wipe(workspace, lambda now: replace(framing.following(start, now.scene), yours=yours))


@action()
def clear(workspace: Workspace) -> None:
    data = replace(workspace.now.scene.data.unedited(), cleared=True)
    _wipe(workspace, lambda now: replace(now.scene, data=data, ghosts=None, selected=None))


@action("open")
def open_data_set(workspace: Workspace, value: Annotated[str, Meta(max_length=80)]) -> None:
    """A set that this tab has had open comes back as it was left."""
    now, latest = workspace.now.scene, workspace.history.latest
    workspace.must_be_unlocked()
    if left := latest(lambda s: (s.scene.data.source, s.scene.lesson) == (value, now.lesson)):
        workspace.resume(Step(framing.following(left.scene, now), left.work))
    elif is_own_table(value) and (left := latest(lambda s: s.scene.data.source == value)):
        workspace.open(framing.following(left.scene, now))
    else:
        workspace.open(framing.opening(built_in(value), after=now))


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
    # A reload that failed leaves only the address, so the page's own one goes on with its work.
    elif names and names[0] != named_in_address(workspace.now.source.name):
        scene = framing.opening(built_in(names[0][:80]))
        workspace.open(framing.keep_preferences(scene, workspace.now.scene))
    else:
        return
    if untouched:
        workspace.history = workspace.history.starting(workspace.history.present)


@action()
def open_table(workspace: Workspace, blank: bool = False) -> None:
    if workspace.now.hides("checks"):
        raise Refusal("This lesson hides the table of points.")
    if blank:
        workspace.must_be_unlocked()
        workspace.open(framing.opening(built_in(BLANK), after=workspace.now.scene))
    workspace.commit(change_setting(workspace.now, "table", True), step=False)
    if workspace.page.name != FIRST_PAGE:
        workspace.tab.effect("go", to=way_to(FIRST_PAGE))
    else:
        workspace.tab.effect("focus", on="#new-row [name=x]")


@action()
def close_dialog(workspace: Workspace, id: str) -> None:
    for tool in workspace.tools.values():
        if tool.dialog == id:
            tool.close_dialog()
