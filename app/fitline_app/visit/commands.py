"""Undo, addresses, lessons, sharing and downloads."""

from typing import Annotated
from urllib.parse import parse_qs, unquote

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from fitline_app.lessons import LESSONS
from fitline_app.readout.export import points_csv
from fitline_app.refusal import Refusal
from fitline_app.scene import saved
from fitline_app.scene.edits import Typed
from fitline_app.scene.edits.data import Open
from fitline_app.scene.edits.points import TypeRow
from fitline_app.scene.scene import PAGES, Lesson, checked
from fitline_app.visit.desk import Command, Desk


class Undo(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        desk.travel(-1)


class Redo(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        desk.travel(1)


class Address(Command, frozen=True):
    """Open what the page's address asks for."""

    query: str
    fragment: str

    def run(self, desk: Desk) -> None:
        if desk.context.page not in PAGES:
            return
        kind, _, text = unquote(self.fragment).partition("=")
        names = parse_qs(self.query.lstrip("?")).get("data")
        untouched = not (desk.history.can_move(-1) or desk.history.can_move(1))
        if kind == "scene":
            desk.open(*saved.from_link(text))
        elif kind == "file":
            if text not in desk.context.files:
                raise Refusal("That file was opened by an earlier run of Fitline. Open it again.")
            desk.open(*desk.context.files[text])
        elif names:
            desk.do(Open(names[0][:80]))
        else:
            return
        if untouched:
            desk.history = desk.history.starting(desk.now.scene)


class OpenLesson(Command, frozen=True):
    number: Annotated[int, Meta(ge=0, lt=len(LESSONS))]

    def run(self, desk: Desk) -> None:
        desk.open(LESSONS[self.number].scene())


class LeaveLesson(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        desk.commit(replace(desk.now.scene, lesson=None))


class Share(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        desk.sharing = True
        desk.context.effect("dialog", id="share")


class Draft(Command, frozen=True):
    """Change the lesson that the shared link will carry."""

    field: str
    value: str | bool

    def run(self, desk: Desk) -> None:
        lesson = desk.lesson_draft or Lesson()
        change: dict[str, object] = {self.field: self.value}
        if self.field.startswith("hide-"):
            part = {self.field.removeprefix("hide-")}
            change = {
                "hide": sorted({*lesson.hide} | part if self.value else {*lesson.hide} - part)
            }
        lesson = checked(lesson, **change)
        desk.notes = desk.notes | {"note-lesson": msgspec.json.encode(lesson).decode()}
        desk.sharing = True


class CloseDialog(Command, frozen=True):
    id: str

    def run(self, desk: Desk) -> None:
        if self.id == "share":
            desk.sharing = False
        elif self.id == "columns" and desk.draft:
            desk.dismissed_file, desk.draft = desk.draft.file, None


class Save(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        data = saved.to_file(desk.scene_to_share(), desk.now.source)
        desk.context.effect("download", name="scene.fitline", data=data)


class Export(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        desk.context.effect("download", name="fitline.csv", data=points_csv(desk.now))


class OpenTable(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        if desk.now.hides("checks"):
            raise Refusal("This lesson hides the table of points.")
        desk.open(replace(desk.now.scene, table=True, page="fit"))


class AddRow(Command, frozen=True):
    x: Typed
    y: Typed

    def run(self, desk: Desk) -> None:
        desk.do(TypeRow(self.x, self.y))
        desk.context.effect("accept-form", id="new-row")
