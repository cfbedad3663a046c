"""The data menu, the settings, the caption's credit and the address."""

import numpy as np

from fitline_app.datasets import CATALOGUE
from fitline_app.model import LiveScene, Source, is_own_table
from fitline_app.model.addresses import address_of
from fitline_app.model.columns import row_name
from fitline_app.model.history import History
from fitline_app.model.points import Ids
from fitline_app.model.scene import PREFERENCES
from fitline_app.session import Tool
from fitline_app.tables import account
from fitline_app.tables.table import Floats, quoted
from fitline_app.ui import View
from fitline_app.wording import count, listing, number, sentences

_MOST_NAMED = 5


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
    left_out = sentences(now.cache(_left_out, source, scene.data.x, scene.data.y), _unplotted(now))
    view.text("#credit", sentences(source.credit, left_out))
    view.element("#credit", data_matters=bool(left_out))


def _left_out(source: Source, x: int, y: int) -> str:
    table, in_days = source.table, "x counts days since 1970-01-01, so the slope is per day."
    rows = account.left_out(table, [x, y]), account.passed_over(table)
    return sentences(*rows, in_days * (table.columns[x].kind == "date"))


def _unplotted(now: LiveScene) -> str:
    """The points that a transform or a ± column has no place for."""
    source, data = now.source, now.scene.fitted[0]
    if not (data.x_as or data.y_as or data.sigma is not None):
        return ""
    entered, said = source.entered(data), []
    lost = entered.only(~np.isin(entered.ids, now.points.ids))
    for axis, along in ((now.x_column, "x"), (now.y_column, "y")):
        lacking = np.isnan(axis.transform.of(getattr(lost, along)))
        why = f"{quoted(axis.plain_name)} has no {axis.transform.result}"
        said.append(_named(now, lost.ids[lacking], getattr(lost, along)[lacking], why))
        lost = lost.only(~lacking)
    return sentences(*said, _named(now, lost.ids, lost.y, "y has no ± above zero"))


def _named(now: LiveScene, ids: Ids, values: Floats, why: str) -> str:
    numbers, names = now.source.table.row_numbers, []
    for point, value in zip(ids[:_MOST_NAMED].tolist(), values.tolist(), strict=False):
        row = "added" if point < 0 else f"row {numbers[point] if numbers else point + 1}"
        names.append(f"{number(value, 6)} ({row_name(now.source, now.scene.data, point) or row})")
    names += [f"{len(ids) - _MOST_NAMED:,} more"] * (len(ids) > _MOST_NAMED)
    are = "is" if len(ids) == 1 else "are"
    return f"{count(len(ids), 'point')} {are} left out, where {why}: {listing(names)}." * bool(
        names
    )
