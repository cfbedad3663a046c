"""The Share dialog."""

import segno
from markupsafe import Markup

from fitline_app.readout.markup import tag
from fitline_app.readout.view import View
from fitline_app.scene import saved
from fitline_app.scene.points import Source
from fitline_app.scene.scene import PARTS, Lesson, Scene

# A longer link makes a code too fine for a phone to read off a screen.
_MOST_FOR_QR = 1800


def qr_code(address: str, label: str) -> Markup:
    code = segno.make(address, error="l", micro=False)
    return tag("img", src=code.svg_data_uri(scale=8, light="white", border=4), alt=label)


def read_out(scene: Scene, source: Source, own_base: str, reachable_base: str | None) -> View:
    base = reachable_base or own_base
    view, lesson = View(), scene.lesson or Lesson()
    for field in ("title", "instructions", "lock_points", "hide_answer"):
        view.control(field, getattr(lesson, field))
    for part in PARTS:
        view.control(f"hide-{part}", part in lesson.hide)

    packed = saved.to_link(scene, source)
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
