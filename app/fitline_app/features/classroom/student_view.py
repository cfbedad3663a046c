"""A student's page in a class."""

from markupsafe import Markup

from fitline_app.model import LiveScene, editable
from fitline_app.ui import NAMES, View, line_plot, markup, message
from fitline_app.ui.marks import lines
from fitline_app.ui.score import write_loss
from fitline_app.wording import sentences
from .rooms.room import Member, Room
from .rooms.snapshot import Snapshot


def draw(view: View, now: LiveScene, snapshot: Snapshot, member_id: str, me: Member) -> None:
    room = snapshot.room
    closed, is_current = room.locked or room.revealed, me.round == room.round
    entered, ruling = is_current and me.ruling != "removed", me.ruling if is_current else ""
    view.control("nickname", me.name)
    view.element("body", data_topic="pool" if room.pool else "guess")
    if closed:
        view.element(".your-line input, #measure :is(input, button)", disabled=True)
    if room.pool:
        send = message("measure", round=room.round, member=member_id)
        view.element("#measure", data_send=send, data_shut=closed)
        _measuring(view, room.pool, me.measurement if entered else None, closed, ruling)
        return
    yours, note = line_plot.draw(view, now, fixed=closed)
    lines.draw_best(view, now, now.best_shown)
    lead = _lead(room, entered and me.line is not None)
    if ruling == "removed":
        lead = "Your teacher removed your guess." + " You can make another." * (not closed)
    view.text("#lead", f"Round {room.round}. {lead}")
    if room.revealed and member_id in snapshot.guesses:
        view.show("#result")
        view.html("#result", _result(now, snapshot, member_id))
    line_plot.announce(view, now, yours, view.status(note), lead=lead)


def draw_others(view: View, member_id: str, others: dict[str, str]) -> None:
    """The ways to change student on a shared device."""
    view.element("#join-as-new", data_send=message("join-as-new", leaving=member_id))
    buttons = (
        markup.tag("button", f"Back to {name}", data_send=message("join-as", member=id_))
        for id_, name in others.items()
    )
    view.html("#others", markup.joined(buttons))


def _measuring(
    view: View,
    names: tuple[str, str],
    measurement: tuple[float, float] | None,
    closed: bool,
    ruling: str,
) -> None:
    for n, axis in enumerate("xy"):
        view.text(f"#measure-{axis}-name", names[n])
        view.control(f"measure-{axis}", editable(measurement[n]) if measurement else "")
    if measurement:
        point = " and ".join(map(editable, measurement))
        mended = f"Your teacher changed your point to {point}."
        state = mended if ruling else f"Your point, {point}, is on the projector."
        more = "You can still correct it."
    else:
        state = "Your teacher removed your point." if ruling else "You sent no point." * closed
        more = "Enter your measurements."
    lead = sentences(state, "Entries are locked." if closed else more)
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
        errors = (write_loss(now, score, loss) for score in (mine, best))
        place = f"{snapshot.place(member_id, loss)} of {len(snapshot.guesses)}"
        rows.append(markup.row(NAMES[loss].mean, *errors, place))
    return markup.table(["Error", "Yours", "Best", "Place"], rows)
