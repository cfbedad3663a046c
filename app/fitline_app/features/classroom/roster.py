"""The list of students, and the one entry that the teacher has picked.

Both are on the projector, so no measurement stands beside a name.
"""

from fitline_app.model import editable
from fitline_app.ui import View, markup, message
from .rooms.snapshot import Snapshot

# A student's id and name, how things stand, and the buttons' labels and actions.
_Row = tuple[str, str, str, list[tuple[str, str]]]


def draw(view: View, snapshot: Snapshot, picked: str) -> None:
    view.part(_roster, [_row(snapshot, id_) for id_ in snapshot.everyone])
    room, point = snapshot.room, snapshot.measurements.get(picked)
    view.element("#mend", data_send=message("mend-entry", member=picked, round=room.round))
    view.element("#strike", data_send=message("strike", member=picked, round=room.round))
    for n, axis in enumerate("xy"):
        view.text(f"#mend-{axis}-name", room.pool[n] if room.pool else axis)
        view.control(f"mend-{axis}", editable(point[n]) if point else "")


def _row(snapshot: Snapshot, id_: str) -> _Row:
    member, name = snapshot.everyone[id_], snapshot.names[id_]
    if id_ not in snapshot.members:
        return id_, name, "Removed", [("Let back in", "readmit")]
    state, choices = "", []
    if id_ in snapshot.measurements:
        state, choices = "Entered", [("Mend entry", "pick-entry"), ("Remove entry", "strike")]
    elif id_ in snapshot.guesses:
        state, choices = "Guessed", [("Remove entry", "strike")]
    elif member.round == snapshot.room.round and member.ruling == "removed":
        state, choices = "Entry removed", [("Put entry back", "restore-entry")]
    return id_, name, state, [*choices, ("Remove student", "expel")]


def _roster(view: View, roster: list[_Row]) -> None:
    rows = []
    for id_, name, state, choices in roster:
        buttons = (
            markup.button(text, f"{text}: {name}", message(do, member=id_)) for text, do in choices
        )
        rows.append(markup.row(name, state, markup.joined(buttons)))
    view.html("#roster", markup.table(["Name", "Entry", "Change"], rows))
