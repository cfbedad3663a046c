"""Every round's entries, as a CSV file."""

import numpy as np
from msgspec.structs import astuple

from fitline_app.model import action
from fitline_app.session import Workspace
from fitline_app.tables.export import to_csv
from .rooms.room import Result
from .teacher import Teacher

_UNNAMED = "Measured x", "Measured y"
# A column is known by its name and a number, as a teacher may name a measurement anything.
_GUESS = [(name, 0) for name in ("Slope", "Intercept", "MSE", "MAE")]
_STUDENT = "Student", 0


@action()
def download_results(workspace: Workspace) -> None:
    """While the store is down, from what this worker last knew."""
    if isinstance(workspace, Teacher):
        is_down = workspace.watch and workspace.watch.trouble
        watch, snapshot = workspace.own_room(fresh=not is_down)
        data = _csv((watch.newest() or snapshot).results(), snapshot.numbers.copy())
        workspace.tab.effect("download", name="class-results.csv", data=data)


def _csv(results: list[Result], students: dict[str, int]) -> bytes:
    """A student has the same number in every round as on the projector, whatever their name."""
    rows = []
    for each in results:
        row: dict[tuple[str, int], float] = {}
        if each.line and each.errors:
            values = *astuple(each.line), *each.errors
            row |= dict(zip(_GUESS, values, strict=True))
        if each.measurement:
            x, y = each.pool or _UNNAMED
            row |= {(x, 1): each.measurement[0], (y, 1 + (x == y)): each.measurement[1]}
        if each.member:
            row[_STUDENT] = students.setdefault(each.member, len(students) + 1)
        rows.append(row)
    keys = dict.fromkeys([*_GUESS, *(key for row in rows for key in row if key[1]), _STUDENT])
    columns = [np.array([row.get(key, np.nan) for row in rows]) for key in keys]
    rounds, names = np.array([r.round for r in results], float), [r.name for r in results]
    return to_csv(["Round", "Name", *(name for name, _ in keys)], [rounds, names, *columns])
