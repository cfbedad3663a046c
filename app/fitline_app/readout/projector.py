"""The teacher's page for a class."""

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from fitline_app import wording
from fitline_app.readout import lines, lossmap, markup
from fitline_app.readout.axes import axes
from fitline_app.readout.cloud import cloud
from fitline_app.readout.markup import message, tag
from fitline_app.readout.sharing import qr_code
from fitline_app.readout.shell import status
from fitline_app.readout.view import View
from fitline_app.rooms.room import Result
from fitline_app.rooms.snapshot import Snapshot
from fitline_app.scene import framing
from fitline_app.scene.descent import Ruler
from fitline_app.scene.moment import Memory, Moment
from fitline_app.scene.points import LOSS_NAMES, LOSSES
from fitline_app.scene.scene import Line, Scene
from fitline_app.scene.sliders import pivot
from fitline_app.scene.units import Units
from fitline_app.tables.export import to_csv

SWITCHES = ("locked", "hide_fan", "hide_names", "door_closed")
_CLOSEST = 3


def invitation(code: str, base: str, reachable: bool) -> View:
    view, link = View(), f"{base}?join={code}"
    view.text("#class-code", f"{code[:3]} {code[3:]}")
    view.text("#join-link", link.split("://")[1])
    view.element("#join-link", href=link)
    view.html(".join-qr", qr_code(link, "QR code to join") if reachable else Markup())
    view.show("#only-local", not reachable)
    view.show("#enlarge", reachable)
    view.text("#big-link", link.split("://")[1])
    return view


def read_out(snapshot: Snapshot, own: Scene, memory: Memory) -> View:
    """`own` is the teacher's own scene, whose settings say how the class is looked at."""
    view, room = View(), snapshot.room
    for name in SWITCHES:
        view.control(name, getattr(room, name))
    view.control("loss", own.loss)
    view.control("best", own.best)
    view.element("body", data_topic="pool" if room.pool else "guess", data_loss=own.loss)
    entries = len(snapshot.measurements if room.pool else snapshot.guesses)
    view.text("#class-size", wording.count(len(snapshot.members), "student"))
    view.text("#entry-count", f"{entries} {'entered' if room.pool else 'guessed'}")
    (_pool if room.pool else _guesses)(view, snapshot, own, memory)
    roster = [
        (id_, _name(snapshot, id_, n), _entry(snapshot, id_))
        for n, id_ in enumerate(snapshot.members)
    ]
    view.html("#roster", memory.recall("roster", roster, lambda: _roster(roster)))
    return view


def _guesses(view: View, snapshot: Snapshot, own: Scene, memory: Memory) -> None:
    room, round_ = snapshot.room, snapshot.round
    scene = replace(round_.scene, loss=own.loss, best=room.revealed)
    now = Moment(scene, round_.source, round_.points, memory)
    units, frame = Units.of(now), scene.frame
    view.update(memory.recall("class cloud", round_, lambda: cloud(now)))
    lines.best_lines(view, now, units, room.revealed)
    median = snapshot.median if room.revealed else None
    lines.draw(view, "class-median", median)
    lines.label(
        view,
        "class-median",
        median,
        frame,
        f"Class median: {units.equation(median)}" if median else "",
        0.03,
    )

    guesses = [] if room.hide_fan else list(snapshot.guesses.values())
    slopes, intercepts = np.array([(g.slope, g.intercept) for g in guesses]).reshape(-1, 2).T
    left, right = np.full(len(slopes), frame.left), np.full(len(slopes), frame.right)
    view.columns(
        "fan", x0=left, x1=right, y0=slopes * left + intercepts, y1=slopes * right + intercepts
    )
    view.model(
        "fan-glyph", line_alpha=round(max(0.08, min(0.5, 1.6 / max(1, len(guesses)) ** 0.5)), 2)
    )

    # The map is centred on the plot, not on the best line, and has no contours until the reveal.
    ruler, level = Ruler(zero=pivot(frame)), round_.scene.line
    steep = Line(1.3 * frame.height / frame.width, 0)
    steep = Line(steep.slope, level.intercept - steep.slope * frame.point(0.5, 0)[0])
    window = lossmap.window(round_.points, frame, ruler, level, steep)
    height = f"Height at x = {units.x(ruler.zero)}" if ruler.zero else "Intercept"
    axes(view, "map", window, ("Slope", height), coarse=True)
    view.columns("map-guesses", x=slopes, y=slopes * ruler.zero + intercepts)
    lossmap.mark_best(view, now, ruler, room.revealed)
    if room.revealed:
        view.update(lossmap.contours(now, ruler, window))
    else:
        view.columns("contours", xs=[], ys=[])

    view.text(
        "#lead",
        f"Round {room.round}: "
        + ("here are the best lines." if room.revealed else "guess the line on your phone."),
    )
    view.model("reveal", disabled=room.revealed)
    view.show("#closest", room.revealed)
    view.html("#closest", _closest(snapshot, units) if room.revealed else Markup())
    status(
        view,
        "Each faint line, and each dot on the map, is one guess."
        if room.revealed or guesses
        else "",
        "The map’s contours appear at the reveal." * (not room.revealed),
    )


def _pool(view: View, snapshot: Snapshot, own: Scene, memory: Memory) -> None:
    source = memory.recall("pool", (snapshot.room.round, snapshot.measurements), snapshot.pooled)
    scene = replace(framing.opening(source), loss=own.loss)
    now = Moment.of(scene, source, memory)
    view.update(cloud(now))
    lines.best_lines(view, now, Units.of(now), own.best and bool(now.points.best))
    lines.draw(view, "class-median", None)
    lines.label(view, "class-median", None, scene.frame, "", 0)
    view.columns("fan", x0=[], x1=[], y0=[], y1=[])
    view.text("#lead", f"Enter your {now.x_column.name} and {now.y_column.name} on your phone.")
    view.model("use-pool", disabled=not len(now.points))
    status(view, "Each dot is one student.")


def _name(snapshot: Snapshot, member: str, place: int | None = None) -> str:
    if not snapshot.room.hide_names:
        return snapshot.members[member].name
    return f"Student {1 + (list(snapshot.members).index(member) if place is None else place)}"


def _entry(snapshot: Snapshot, member: str) -> str:
    if measurement := snapshot.measurements.get(member):
        return "; ".join(wording.number(value, 6) for value in measurement)
    return "Guessed" if member in snapshot.guesses else ""


def _roster(roster: list[tuple[str, str, str]]) -> Markup:
    def button(text: str, do: str, member: str, name: str) -> Markup:
        return tag(
            "button",
            text,
            class_="quiet",
            aria_label=f"{text}: {name}",
            data_send=message(do, member=member),
        )

    rows = (
        markup.row(
            [
                name,
                entry,
                (entry and button("Remove entry", "strike", id_, name))
                + button("Remove student", "expel", id_, name),
            ]
        )
        for id_, name, entry in roster
    )
    return markup.table(["Name", "Entry", "Remove"], rows)


def _closest(snapshot: Snapshot, units: Units) -> Markup:
    tables = []
    for loss in LOSSES:
        rows = (
            markup.row([_name(snapshot, id_), units.loss(snapshot.error(id_, loss), loss)])
            for id_ in snapshot.standings[loss][:_CLOSEST]
        )
        tables.append(markup.table([f"Closest, {loss}", LOSS_NAMES[loss]], rows))
    return markup.joined(tables)


def results_csv(results: list[Result]) -> bytes:
    def numbers(result: Result) -> tuple[float, ...]:
        none = (np.nan, np.nan)
        line = result.line or Line(*none)
        return (
            result.round,
            line.slope,
            line.intercept,
            *(result.errors or none),
            *(result.measurement or none),
        )

    rounds, *rest = np.array([numbers(result) for result in results], dtype=float).reshape(-1, 7).T
    names = ["Round", "Name", "Slope", "Intercept", "MSE", "MAE", "Measured x", "Measured y"]
    return to_csv(names, [rounds, [result.name for result in results], *rest])
