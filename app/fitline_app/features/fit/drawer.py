"""The drawer, which shows one tab at a time."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from fitline_app.model import LiveScene, action
from fitline_app.model.scene import TABS
from fitline_app.session import Workspace
from fitline_app.ui import View, message
from . import predict, resample, residuals, summary, table, without, working


class DrawerTab(NamedTuple):
    label: str
    draw: Callable[[View, LiveScene], None]
    tells_answer: bool = True


# By the setting that opens each.
DRAWER = {
    "table": DrawerTab("Table", table.draw, tells_answer=False),
    "summary": DrawerTab("Summary", summary.draw),
    "residuals": DrawerTab("Residuals", residuals.draw, tells_answer=False),
    "predict": DrawerTab("Predict", predict.draw, tells_answer=False),
    "resample": DrawerTab("Resample", resample.draw),
    "without": DrawerTab("Without this point", without.draw),
    "working": DrawerTab("Working", working.draw),
}


@action()
def set_drawer(workspace: Workspace, open: bool) -> None:
    """It opens at the table, which gives no answer away."""
    scene = replace(workspace.now.scene, **{tab: open and tab == "table" for tab in TABS})
    workspace.commit(scene, step=False)
    workspace.tab.effect("focus", on="#table-tab" if open else "#check")


def draw_tabs(view: View, now: LiveScene) -> DrawerTab | None:
    """Returns the one that is open."""
    allowed = [name for name, tab in DRAWER.items() if not (tab.tells_answer and now.answer_hidden)]
    name = next((name for name in allowed if getattr(now.scene, name)), None)
    if name is None or now.hides("checks"):
        return None
    view.show("#drawer")
    view.element("main", data_drawer=True)
    view.show(f"#{name}-panel")
    view.element(f"#{name}-tab", aria_selected="true", tabindex=0)
    view.element("#check", aria_expanded="true", data_send=message("set-drawer", open=False))
    for hidden in DRAWER.keys() - allowed:
        view.show(f"#{hidden}-tab", False)
    return DRAWER[name]
