"""A student's page in a class."""

from markupsafe import Markup

from fitline_app.readout import lines, markup
from fitline_app.readout.fit import announce, line_on_points
from fitline_app.readout.score import write_loss
from fitline_app.readout.shell import status
from fitline_app.readout.view import View
from fitline_app.rooms.room import Member
from fitline_app.rooms.snapshot import Snapshot
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import LOSS_NAMES
from fitline_app.scene.units import Units, editable


def read_out(now: Moment, snapshot: Snapshot, member_id: str, me: Member) -> View:
    view, room, units = View(), snapshot.room, Units.of(now)
    closed, entered = room.locked or room.revealed, me.round == room.round
    if not now.held:
        view.control("nickname", me.name)
        view.element("body", data_topic="pool" if room.pool else "guess", data_loss=now.scene.loss)
        view.element(".your-line input, #measure :is(input, button)", disabled=closed)
    if room.pool:
        measurement = me.measurement if entered else None
        for axis, name, value in zip("xy", room.pool, measurement or (None, None), strict=True):
            view.text(f"#measure-{axis}-name", name)
            view.control(f"measure-{axis}", "" if value is None else editable(value))
        lead = (
            "Your point is on the projector. You can still correct it."
            if measurement
            else "Enter your measurements."
        )
        for selector in ("#lead", "#announcement"):
            view.text(selector, "Entries are locked." if closed else lead)
        status(view)
        return view

    yours, note = line_on_points(view, now, units)
    if now.held:
        return view
    view["s:gestures"] |= {"lineLocked": closed}
    lines.best_lines(view, now, units, room.revealed)
    guessed = entered and me.line is not None
    if room.revealed:
        lead = (
            "Here are the best lines." if guessed else "Here are the best lines. You made no guess."
        )
    elif room.locked:
        lead = "Guesses are locked."
    else:
        lead = (
            "Your guess is in. You can still move it."
            if guessed
            else "Move the line to fit the points."
        )
    view.text("#lead", f"Round {room.round}. {lead}")
    scored = room.revealed and member_id in snapshot.guesses
    view.show("#result", scored)
    view.html("#result", _result(now, units, snapshot, member_id) if scored else Markup())
    status(view, note)
    announce(view, now, units, yours)
    view.text("#announcement", f"{lead} {view['t:#announcement']}")
    return view


def _result(now: Moment, units: Units, snapshot: Snapshot, member_id: str) -> Markup:
    mine = now.points.score(snapshot.guesses[member_id])
    rows = (
        markup.row(
            [
                name,
                write_loss(units, mine, loss),
                write_loss(units, now.points.best[loss], loss),
                f"{snapshot.place(member_id, loss)} of {len(snapshot.guesses)}",
            ]
        )
        for loss, name in LOSS_NAMES.items()
    )
    return markup.table(["Error", "Yours", "Best", "Place"], rows)
