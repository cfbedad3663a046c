"""The points coloured by a text column, with a best line for each group."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from fitline import Loss, NoFit
from fitline_app.model import Line, LiveScene, Points, line_of
from fitline_app.tables.table import Column
from fitline_app.ui import View, dots, markup, slope, tag
from fitline_app.ui.marks import points as cloud

MARKERS = "circle", "triangle", "square", "inverted_triangle", "plus", "star", "x"
SIGNS = "●▲■▼✚★×"
MOST = len(MARKERS) - 1  # the last look is for the points that are in no group
COLOURS = *(f"--group-{n + 1}" for n in range(MOST)), "--point"
DOTS = [
    dots(f"group-{n}", COLOURS[n], 13, marker=MARKERS[n], line_color=COLOURS[n])
    for n in range(MOST + 1)
]
LINES = [slope(f"group-line-{n}", COLOURS[n], 2.25) for n in range(MOST)]


class Group(NamedTuple):
    # Which colour and marker it has.
    look: int
    name: str
    points: Points
    line: Line | None


def can_group(column: Column) -> bool:
    return 0 < len(column.labels) <= MOST


def groups_of(now: LiveScene) -> list[Group]:
    index = now.scene.data.group
    if index is None or not can_group(column := now.source.column(index)):
        return []
    has_lines = now.scene.group_lines and not now.answer_hidden
    return now.cache(_groups, now.points, column, now.scene.loss if has_lines else None)


def _groups(points: Points, column: Column, loss: Loss | None) -> list[Group]:
    codes, found = np.nan_to_num(column.at(points.ids), nan=MOST), []
    for look, name in (*enumerate(column.labels), (MOST, "No group")):
        if len(members := points.only(codes == look)):
            line = None
            with suppress(NoFit):
                line = line_of(members.fit(loss)) if loss and look < MOST else None
            found.append(Group(look, name if len(name) <= 20 else f"{name[:19]}…", members, line))
    return found


def draw(view: View, now: LiveScene) -> None:
    # The keys are those at rest, so that no row comes or goes under the pointer.
    if not (still := view.part(_keys, now.settled)):
        return
    groups, count = groups_of(now), len(now.points)
    if count <= cloud.MAX_DOTS:
        view.layer(cloud.DOTS, visible=False)
        view.part(_dots, groups if count <= cloud.MAX_LIVE else still, count)
    for group in groups:
        if group.line:
            view.line(LINES[group.look], group.line)
            view.text(f"#group-{group.look}", now.units.equation(group.line))


def _keys(view: View, now: LiveScene) -> list[Group]:
    rows, groups = [], groups_of(now)
    for look, name, _, _ in groups:
        parts = tag("span", SIGNS[look], class_="sign", aria_hidden="true"), name, " "
        entry = tag("span", *parts, tag("span", id=f"group-{look}"), class_="entry")
        rows.append(tag("li", entry, style=f"--colour: var({COLOURS[look]})"))
    view.html("#groups", markup.joined(rows))
    view.element("#groups", hidden=not groups, data_short=not any(each.line for each in groups))
    return groups


def _dots(view: View, groups: list[Group], count: int) -> None:
    for look, _, points, _ in groups:
        view.data(DOTS[look], x=points.x, y=points.y)
        view.layer(DOTS[look], level="overlay" if count <= cloud.MAX_LIVE else "glyph")
        cloud.size_dots(view, DOTS[look], count, 0.95, line_alpha=float(look == MOST))
