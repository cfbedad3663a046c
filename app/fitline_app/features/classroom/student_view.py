"""A student's page in a class."""

from markupsafe import Markup

from fitline_app.model import LiveScene, editable
from fitline_app.ui import NAMES, View, line_plot, markup
from fitline_app.ui.marks import lines
from fitline_app.ui.score import write_loss
from .rooms.room import Member, Room
from .rooms.snapshot import Snapshot


def draw(view: View, now: LiveScene, snapshot: Snapshot, member_id: str, me: Member) -> None:
    room = snapshot.room
    closed, entered = room.locked or room.revealed, me.round == room.round
    view.control("nickname", me.name)
    view.element("body", data_topic="pool" if room.pool else "guess")
    if closed:
        view.element(".your-line input, #measure :is(input, button)", disabled=True)
    if room.pool:
        _measuring(view, room.pool, me.measurement if entered else None, closed)
        return
    yours, note = line_plot.draw(view, now, fixed=closed)
    lines.draw_best(view, now, room.revealed)
    lead = _lead(room, entered and me.line is not None)
    view.text("#lead", f"Round {room.round}. {lead}")
    if room.revealed and member_id in snapshot.guesses:
        view.show("#result")
        view.html("#result", _result(now, snapshot, member_id))
    line_plot.announce(view, now, yours, view.status(note), lead=lead)


def _measuring(
    view: View, names: tuple[str, str], measurement: tuple[float, float] | None, closed: bool
) -> None:
    for n, axis in enumerate("xy"):
        view.text(f"#measure-{axis}-name", names[n])
        view.control(f"measure-{axis}", editable(measurement[n]) if measurement else "")
    sent = "Your point is on the projector. You can still correct it."
    lead = "Entries are locked." if closed else sent if measurement else "Enter your measurements."
    for selector in ("#lead", "#announcement"):
        view.text(selector, lead)


def _lead(room: Room, guessed: bool) -> str:
    if room.revealed:
        return "Here are the best lines." + " You made no guess." * (not guessed)
    if room.locked:
        return "Guesses are locked."
    if guessed:
        return "Your guess is in. You can still move it."
    return "Move the line to fit the points."


def _result(now: LiveScene, snapshot: Snapshot, member_id: str) -> Markup:
    mine, rows = now.points.score(snapshot.guesses[member_id]), []
    for loss, best in now.points.best.items():
        errors = (write_loss(now.units, score, loss) for score in (mine, best))
        place = f"{snapshot.place(member_id, loss)} of {len(snapshot.guesses)}"
        rows.append(markup.row(NAMES[loss].mean, *errors, place))
    return markup.table(["Error", "Yours", "Best", "Place"], rows)
