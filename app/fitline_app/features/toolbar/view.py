"""The data menu, the settings, the caption's credit and the address."""

import msgspec

from fitline_app.datasets import CATALOGUE
from fitline_app.model import LiveScene, Source, is_own_table
from fitline_app.model.addresses import address_of
from fitline_app.model.scene import PREFERENCES, Scene, noted
from fitline_app.session import Tool
from fitline_app.tables import account
from fitline_app.ui import View
from fitline_app.wording import sentences

PUT_ASIDE = "note-table"


def put_aside(note: str | None) -> tuple[str, Scene | None]:
    """The title of the user's last table and their work on it, which stay on offer."""
    return noted(note, tuple[str, Scene]) or ("", None)


class Toolbar(Tool):
    _in_address = ""

    def leave_table(self) -> None:
        now, notes = self.workspace.now, self.workspace.notes
        notes[PUT_ASIDE] = msgspec.json.encode([now.source.title, now.scene]).decode()

    def draw(self, view: View) -> None:
        now, history, notes = self.workspace.now, self.workspace.history, self.workspace.notes
        view.part(_toolbar, now, notes.get(PUT_ASIDE), history.can_move(-1), history.can_move(1))
        if (name := now.source.name) != self._in_address:
            # So that a bookmark, or an address copied from the bar, opens the same bundled set.
            self._in_address, is_named = name, name != "starter" and not is_own_table(name)
            address = address_of(self.workspace.page.name, data=name * is_named)
            self.workspace.tab.effects.insert(0, {"do": "address", "to": address or "."})


def _toolbar(view: View, now: LiveScene, note: str | None, can_undo: bool, can_redo: bool) -> None:
    scene, source = now.scene, now.source
    view.state("settings", {field: getattr(scene, field) for field in PREFERENCES})
    title, earlier = put_aside(note)
    titles = ({earlier.data.source: title} if earlier else {}) | {source.name: source.title}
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
    view.disable("undo", not can_undo)
    view.disable("redo", not can_redo)
    view.text("#credit", now.cache(_credit, source, scene.data.x, scene.data.y))


def _credit(source: Source, x: int, y: int) -> str:
    table, in_days = source.table, "x counts days since 1970-01-01, so the slope is per day."
    rows = account.left_out(table, [x, y]), account.passed_over(table)
    return sentences(source.credit, *rows, in_days * (table.columns[x].kind == "date"))
