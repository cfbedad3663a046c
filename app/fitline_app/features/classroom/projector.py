"""The teacher's page for a class."""

import numpy as np
from markupsafe import Markup
from msgspec.structs import replace

from fitline import Loss
from fitline_app import wording
from fitline_app.model import Line, LiveScene, Scene, Units, XScale, framing
from fitline_app.model.addresses import joining
from fitline_app.model.sliders import pivot
from fitline_app.ui import NAMES, View, dots, mark, markup, slope
from fitline_app.ui.axes import axes
from fitline_app.ui.marks import lines, loss_map, points
from fitline_app.ui.markup import message
from .rooms.snapshot import Round, Snapshot, pool_of

_CLOSEST = 3
_FAN = mark("Segment", "fan", "x0 y0 x1 y1", line_color="--yours", line_width=2)
_MEDIAN = slope("class-median", "--ink", 3.5, line_dash=[2, 5])
_GUESSES = dots("map-guesses", "--yours", 9, fill_alpha=0.65)
_LINES = _FAN, _MEDIAN, *lines.BEST.values()
_PLOT = points.PLOT.showing(*_LINES, *points.DENSITY, points.DOTS)
FIGURES = _PLOT, loss_map.MAP.showing(_GUESSES, *loss_map.BEST)


def draw_invitation(view: View, code: str, base: str, reachable: bool) -> None:
    link = base + joining(code)
    view.text("#class-code", f"{code[:3]} {code[3:]}")
    for selector in ("#join-link", "#big-link"):
        view.text(selector, link.split("://")[1])
    view.element("#join-link", href=link)
    if reachable:
        view.html(".join-qr", markup.qr_code(link, "QR code to join"))
    view.show("#only-local", not reachable)
    view.show("#enlarge", reachable)


def draw(view: View, snapshot: Snapshot, own: Scene) -> None:
    """`own` is the teacher's own scene, whose settings say how the class is looked at."""
    room = snapshot.room
    for name in ("locked", "hide_fan", "hide_names", "door_closed"):
        view.control(name, getattr(room, name))
    view.control("loss", own.loss)
    view.control("best", own.best)
    view.element("body", data_topic="pool" if room.pool else "guess")
    view.text("#class-size", wording.count(len(snapshot.members), "student"))
    if room.pool:
        view.text("#entry-count", f"{len(snapshot.measurements)} entered")
        view.part(_pool, room.pool, snapshot.measurements, own.loss, own.best)
    else:
        view.text("#entry-count", f"{len(snapshot.guesses)} guessed")
        _guesses(view, snapshot, own.loss)
    view.show("#plain-lines", not room.pool and bool(own.hold or own.data.sigma is not None))
    view.part(_next_rounds, room.round, len(snapshot.measurements))


def _next_rounds(view: View, round_: int, pooled: int) -> None:
    """Each names the round that it ends, so that two presses cannot end two."""
    ends_pool = (
        f"This ends the pool of {wording.count(pooled, 'point')}. The results keep it, but "
        "“Use these points” will no longer open it."
    )
    question = {"data_question": ends_pool, "data_yes": "End the pool"} if pooled else {}
    for kind in ("outlier", "random", "mine"):
        send = message("next-round", points=kind, ending=round_)
        view.element(f"[data-name=next-{kind}]", data_send=send, **question)
    view.element("#pooling form.stack", data_send=message("start-pool", ending=round_))
    view.text("#ends-pool", ends_pool if pooled else "")


def _plot(view: View, now: LiveScene, shows_best: bool) -> None:
    points.draw(view, now)
    points.draw_frame(view, now)
    lines.draw_best(view, now, NAMES if shows_best else ())


def _round(view: View, round_: Round, loss: Loss, revealed: bool) -> tuple[Units, XScale]:
    now = LiveScene(replace(round_.scene, loss=loss), round_.source, round_.points)
    units, frame, level = now.units, now.scene.frame, now.scene.line
    _plot(view, now, revealed)
    # The map is centred on the plot, not on the best line, and has no contours until the reveal.
    x_scale, steepest = XScale(zero=pivot(frame)), 1.3 * frame.height / frame.width
    steep = Line(steepest, level.intercept - steepest * frame.point(0.5, 0)[0])
    window = loss_map.window(now.points, frame, x_scale, level, steep)
    height = f"Height at x = {units.x(x_scale.zero)}" if x_scale.zero else "Intercept"
    axes(view, loss_map.MAP, window, ("Slope", height), coarse=True)
    if revealed:
        loss_map.draw_best(view, now.points.best[loss], x_scale)
        loss_map.draw_contours(view, now.points, loss, x_scale, window)
    return units, x_scale


def _guesses(view: View, snapshot: Snapshot, loss: Loss) -> None:
    room, frame = snapshot.room, snapshot.round.scene.frame
    units, x_scale = view.part(_round, snapshot.round, loss, room.revealed)
    guesses = [] if room.hide_fan else list(snapshot.guesses.values())
    slopes, intercepts = np.array([(g.slope, g.intercept) for g in guesses]).reshape(-1, 2).T
    left, right = np.full(len(slopes), frame.left), np.full(len(slopes), frame.right)
    starts, ends = slopes * left + intercepts, slopes * right + intercepts
    view.data(_FAN, x0=left, x1=right, y0=starts, y1=ends)
    view.style(_FAN, line_alpha=round(max(0.08, min(0.5, 1.6 / max(1, len(guesses)) ** 0.5)), 2))
    view.data(_GUESSES, x=slopes, y=slopes * x_scale.zero + intercepts)
    key = "Each faint line, and each dot on the map, is one guess."
    if not room.revealed:
        view.text("#lead", f"Round {room.round}: guess the line on your phone.")
        view.status(key * bool(guesses), "The map’s contours appear at the reveal.")
        return
    view.text("#lead", f"Round {room.round}: here are the best lines.")
    view.status(key)
    view.disable("reveal")
    view.show("#closest")
    view.html("#closest", _closest(snapshot, units))
    if median := snapshot.median:
        view.line(_MEDIAN, median)
        view.show("#median-row")
        lines.write_equation(view, "#median-equation", units.equation(median))


def _pool(
    view: View, names: tuple[str, str], pool: dict[str, tuple[float, float]], loss: Loss, best: bool
) -> None:
    source = pool_of(names, pool)
    _plot(view, LiveScene.of(replace(framing.opening(source), loss=loss), source), best)
    view.text("#lead", f"Enter your {names[0]} and {names[1]} on your phone.")
    view.disable("use-pool", not pool)
    view.status("Each dot is one student.", "Click one to mend or remove it." * bool(pool))


def _closest(snapshot: Snapshot, units: Units) -> Markup:
    tables = []
    for loss, errors in snapshot.errors.items():
        closest = list(errors.items())[:_CLOSEST]
        rows = (markup.row(snapshot.names[id_], units.loss(error, loss)) for id_, error in closest)
        tables.append(markup.table([NAMES[loss].closest, NAMES[loss].mean], rows))
    return markup.joined(tables)
