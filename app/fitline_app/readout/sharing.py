"""The Share dialog."""

import segno
from markupsafe import Markup
from msgspec.structs import replace

from fitline_app.readout.markup import tag
from fitline_app.readout.view import View
from fitline_app.scene import saved
from fitline_app.scene.inputs import candidates, ticked
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Source, is_own_table
from fitline_app.scene.scene import PARTS, Lesson, Scene
from fitline_app.tables.table import Table

# A longer link makes a code too fine for a phone to read off a screen.
_MOST_FOR_QR = 1800


def qr_code(address: str, label: str) -> Markup:
    code = segno.make(address, error="l", micro=False)
    return tag("img", src=code.svg_data_uri(scale=8, light="white", border=4), alt=label)


def _without_unseen_columns(scene: Scene, source: Source) -> tuple[Scene, Source]:
    """A table may hold names or marks that are not on screen, and that nobody means to send."""
    if not is_own_table(source.name):
        return scene, source
    now = Moment.of(scene, source)
    inputs = candidates(now) if scene.page == "inputs" else ticked(now) if scene.inputs else ()
    place = {old: new for new, old in enumerate(sorted({scene.data.x, scene.data.y, *inputs}))}
    source = saved.own_source(source.title, Table(tuple(source.table.columns[i] for i in place)))
    scene = replace(
        scene,
        data=replace(scene.data, source=source.name, x=place[scene.data.x], y=place[scene.data.y]),
        inputs=scene.inputs and tuple(place[i] for i in scene.inputs if i in place),
        last_ticked=None if scene.last_ticked is None else place.get(scene.last_ticked),
        case={place[i]: value for i, value in scene.case.items() if i in place},
    )
    return scene, source


def read_out(scene: Scene, source: Source, own_base: str, reachable_base: str | None) -> View:
    base = reachable_base or own_base
    view, lesson = View(), scene.lesson or Lesson()
    for field in ("title", "instructions", "lock_points", "hide_answer"):
        view.control(field, getattr(lesson, field))
    for part in PARTS:
        view.control(f"hide-{part}", part in lesson.hide)

    packed = saved.to_link(*_without_unseen_columns(scene, source))
    view.show(".has-link", packed is not None)
    view.html("#share-qr", Markup())
    if packed is None:
        view.text(
            "#share-about",
            "This is too much data for a link. Save it as a file, which Fitline opens "
            "like any other.",
        )
        return view
    query = [] if scene.page == "fit" else [f"page={scene.page}"]
    link = f"{base}{'?' * bool(query)}{'&'.join(query)}#scene={packed}"
    embedded = f"{base}?{'&'.join([*query, 'embed'])}#scene={packed}"
    view.control("share-link", link)
    frame = tag(
        "iframe", src=embedded, title="Fitline", width="100%", height=640, allow="fullscreen"
    )
    view.control("embed-code", str(frame))
    about = "The link holds the whole scene. Nothing is stored on the server."
    if scene.lesson:
        about += " It opens as a lesson."
    if not reachable_base:
        about += " Its address works only on this computer: “fitline --class” gives one for phones."
    if len(link) <= _MOST_FOR_QR:
        view.html("#share-qr", qr_code(link, "QR code of the link"))
    else:
        about += " It is too long for a QR code."
    view.text("#share-about", about)
    return view
