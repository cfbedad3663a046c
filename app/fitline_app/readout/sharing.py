"""The Share dialog."""

import segno
from markupsafe import Markup

from fitline_app import wording
from fitline_app.readout.markup import tag
from fitline_app.readout.view import View
from fitline_app.scene import saved
from fitline_app.scene.moment import Moment
from fitline_app.scene.points import Source, is_own_table
from fitline_app.scene.scene import PARTS, Lesson, Scene
from fitline_app.scene.shared import in_view

# A longer link makes a code too fine for a phone to read off a screen.
_MOST_FOR_QR = 1800


def qr_code(address: str, label: str) -> Markup:
    code = segno.make(address, error="l", micro=False)
    return tag("img", src=code.svg_data_uri(scale=8, light="white", border=4), alt=label)


def read_out(now: Moment, own_base: str, reachable_base: str | None) -> View:
    scene = now.scene
    base = reachable_base or own_base
    view, lesson = View(), scene.lesson or Lesson()
    for field in ("title", "instructions", "lock_points", "hide_answer"):
        view.control(field, getattr(lesson, field))
    for part in PARTS:
        view.control(f"hide-{part}", part in lesson.hide)

    view.text("#file-about", _in_file(now.source))
    carried = in_view(now)
    packed = saved.to_link(*carried)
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
    about = f"{_in_link(now.source, *carried)} Nothing is stored on the server."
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


def _in_link(whole: Source, scene: Scene, source: Source) -> str:
    if not is_own_table(whole.name):
        return "The link and the embed code hold the whole scene."
    points = len(source.points(scene.data))
    if not is_own_table(source.name):
        return f"The link and the embed code hold these settings, and nothing of “{whole.title}”."
    names = wording.listing([f"“{column.name}”" for column in source.table.columns])
    return (
        f"The link and the embed code hold this scene, the name “{whole.title}”, and only what is "
        f"in use here: {wording.count(points, 'row')} of {names}."
    )


def _in_file(source: Source) -> str:
    if not is_own_table(source.name):
        return "A file holds the whole scene too."
    table = source.table
    return (
        f"A file keeps everything: all {wording.count(table.rows, 'row')} and "
        f"{wording.count(len(table.columns), 'column')} read from “{source.title}”, even those "
        "that you removed or do not use."
    )
