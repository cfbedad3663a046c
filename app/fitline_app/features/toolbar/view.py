"""The data menu, the settings, the caption's credit and the address."""

from collections import Counter

from fitline_app.datasets import CATALOGUE
from fitline_app.model import LiveScene, Source, is_own_table
from fitline_app.model.addresses import address_of
from fitline_app.model.history import History
from fitline_app.model.scene import FIRST_PAGE, PREFERENCES
from fitline_app.session import Tool
from fitline_app.tables import account
from fitline_app.ui import View
from fitline_app.ui.left_out import unplotted
from fitline_app.wording import count, listing, sentences


class Toolbar(Tool):
    def draw(self, view: View) -> None:
        workspace = self.workspace
        view.part(_toolbar, workspace.now, workspace.history, workspace.page.name)


def named_in_address(source_name: str) -> str:
    return "" if source_name == "starter" or is_own_table(source_name) else source_name


def _toolbar(view: View, now: LiveScene, history: History, page: str) -> None:
    scene, source = now.scene, now.source
    view.state("settings", {field: getattr(scene, field) for field in PREFERENCES})
    # So that a bookmark, or an address copied from the bar, opens the same bundled set.
    view.state("address", address_of(page, data=named_in_address(source.name)) or ".")
    table = history.latest(lambda step: is_own_table(step.scene.data.source))
    titles = {table.scene.data.source: table.work.title} if table else {}
    titles[source.name] = source.title
    # Bokeh finds the chosen option by its label, so no two may be equal.
    own = [
        (name, title[:40] + " " * n)
        for n, (name, title) in enumerate(titles.items(), 1)
        if name not in CATALOGUE
    ]
    view.widget("data", options=[*own, *((name, about.title) for name, about in CATALOGUE.items())])
    view.control("data", source.name)
    for name in ("data", "clear", "scatter"):
        view.disable(name, now.locked)
    view.disable("undo", not history.can_move(-1))
    view.disable("redo", not history.can_move(1))
    left_out = sentences(now.cache(_left_out, source, scene.data.x, scene.data.y), unplotted(now))
    if page != FIRST_PAGE and (scene.hold or scene.data.sigma is not None):
        left_out = sentences(left_out, "Holds and error bars count only on the Fit page.")
    view.text("#credit", sentences(source.credit, left_out))
    view.text("#changes", _changed(now))
    view.element("#credit", data_matters=bool(left_out))


def _left_out(source: Source, x: int, y: int) -> str:
    table, in_days = source.table, "x counts days since 1970-01-01, so the slope is per day."
    rows = account.left_out(table, [x, y]), account.passed_over(table)
    return sentences(*rows, in_days * (table.columns[x].kind == "date"))


def _changed(now: LiveScene) -> str:
    """A stray tap must not pass for one of the user's measurements."""
    edits = now.scene.data.edits if is_own_table(now.source.name) else {}
    kinds = Counter("added" if i < 0 else "changed" if at else "removed" for i, at in edits.items())
    changes = [f"{count(kinds[kind], 'point')} {kind}" for kind in sorted(kinds)]
    return f"Since it was read: {listing(changes)}." * bool(changes)
