"""The Share dialog."""

from msgspec.structs import replace

from fitline_app import wording
from fitline_app.model import LiveScene, Source, is_own_table, saved
from fitline_app.model.addresses import address_of
from fitline_app.model.columns import label_column
from fitline_app.model.scene import FIRST_PAGE, PARTS, Lesson, Scene
from fitline_app.session import Page, Tab
from fitline_app.ui import View
from fitline_app.ui.markup import qr_code, tag

# A longer link makes a code too fine for a phone to read off a screen.
_MOST_FOR_QR = 1800
_TOO_MUCH = (
    "This is too much data for a link. Save it as a file, which Fitline opens like any other."
)


def draw_dialog(view: View, now: LiveScene, page: Page, tab: Tab) -> None:
    scene, base = now.scene, tab.reachable_base or tab.base
    lesson = scene.lesson or Lesson()
    for field in ("title", "instructions", "lock_points", "hide_answer"):
        view.control(field, getattr(lesson, field))
    for part in PARTS:
        view.control(f"hide-{part}", part in lesson.hide)

    view.text("#file-about", _in_file(now.source))
    is_own = is_own_table(now.source.name)
    if is_own and scene.page == FIRST_PAGE and label_column(now.source, scene.data) is not None:
        view.show("#share-names")
        view.control("row-names", scene.data.label is not None)
    carried = page.in_view(now) if is_own else (replace(scene, ghosts=now.ghosts), now.source)
    if (packed := saved.to_link(*carried)) is None:
        view.show(".has-link", False)
        view.text("#share-about", _TOO_MUCH)
        return
    link, src = (f"{base}{address_of(scene.page, embed)}#scene={packed}" for embed in (False, True))
    view.control("share-link", link)
    frame = tag("iframe", src=src, title="Fitline", width="100%", height=640, allow="fullscreen")
    view.control("embed-code", str(frame))
    about = f"{_in_link(now.source, *carried)} Nothing is stored on the server."
    if scene.lesson:
        about += " It opens as a lesson."
    if not tab.reachable_base:
        about += " Its address works only on this computer."
    if len(link) <= _MOST_FOR_QR:
        view.html("#share-qr", qr_code(link, "QR code of the link"))
    else:
        about += " It is too long for a QR code."
    view.text("#share-about", about)


def _in_link(original: Source, scene: Scene, source: Source) -> str:
    if not is_own_table(original.name):
        return "The link and the embed code hold the whole scene."
    title, points = original.title, len(source.entered(scene.data))
    if not is_own_table(source.name):
        return f"The link and the embed code hold these settings, and nothing of “{title}”."
    names = wording.listing([f"“{column.name}”" for column in source.table.columns])
    return (
        f"The link and the embed code hold this scene, the name “{title}”, and only what is in "
        f"use here: {wording.count(points, 'row')} of {names}."
    ) + " They also hold the row names that you typed." * bool(scene.data.row_names)


def _in_file(source: Source) -> str:
    if not is_own_table(source.name):
        return "A file holds the whole scene too."
    table = source.table
    return (
        f"A file keeps everything: all {wording.count(table.rows, 'row')} and "
        f"{wording.count(len(table.columns), 'column')} read from “{source.title}”, even those "
        "that you removed or do not use, and your changes."
    )
