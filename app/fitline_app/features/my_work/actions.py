"""Turning to a work that the browser has kept, and deleting one."""

from msgspec.structs import replace

from fitline_app.model import action, built_in, framing
from fitline_app.model.work import Step, Token
from fitline_app.refusal import Refusal
from fitline_app.session import Workspace
from fitline_app.tables.choose import default_columns


@action()
def resume(workspace: Workspace, id: Token, text: str = "", here: bool = False) -> None:
    """`text` is the work as My work has it, for a tab that does not have it as `id`."""
    step = workspace.history.works.get(id)
    if step is None:
        if not text:
            raise Refusal("This browser no longer holds that work.")
        stored = Step.read(text)
        step = Step(stored.scene, replace(stored.work, id=id, is_reopened=True))
    workspace.resume(step, on_this_page=here)


@action()
def open_stored_table(workspace: Workspace, name: Token) -> None:
    """Version 1 kept a table after its tab was closed, but not the work on it."""
    source = workspace.tab.source(name)
    scene = framing.opening(source, *default_columns(source.table))
    workspace.open(
        framing.plain(framing.keep_preferences(scene, workspace.now.scene)), is_made=True
    )


@action()
def delete_work(workspace: Workspace, id: Token) -> None:
    if id == workspace.work.id:
        scene = framing.opening(built_in("starter"))
        workspace.open(replace(scene, page=workspace.now.scene.page))
    workspace.history = workspace.history.without(id)
