"""Opening the Share dialog, and what can be done in it."""

import msgspec
from msgspec.structs import replace

from fitline_app.model import action, saved
from fitline_app.model.scene import Lesson, Scene, checked, noted
from fitline_app.session import Tool, Workspace
from fitline_app.ui import View
from .view import draw_dialog

_LESSON = "note-lesson"


class Sharing(Tool):
    dialog = "share"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.is_open = workspace.tab.dialog == self.dialog

    def scene(self) -> Scene:
        """With the lesson that is being written."""
        scene = self.workspace.now.scene
        lesson = noted(self.workspace.notes.get(_LESSON), Lesson) or scene.lesson
        return replace(scene, lesson=None if lesson == Lesson() else lesson)

    def close_dialog(self) -> None:
        self.is_open = False

    def draw(self, view: View) -> None:
        if self.is_open:
            workspace = self.workspace
            draw_dialog(view, workspace.now.with_scene(self.scene()), workspace.page, workspace.tab)


@action()
def share(sharing: Sharing) -> None:
    sharing.is_open = True
    sharing.workspace.tab.effect("dialog", id=sharing.dialog)


@action("draft")
def edit_lesson(sharing: Sharing, field: str, value: str | bool) -> None:
    """Change the lesson that the shared link will carry."""
    lesson = sharing.scene().lesson or Lesson()
    change: dict[str, object] = {field: value}
    if field.startswith("hide-"):
        hidden, part = {*lesson.hide}, {field.removeprefix("hide-")}
        change = {"hide": sorted(hidden | part if value else hidden - part)}
    sharing.workspace.notes[_LESSON] = msgspec.json.encode(checked(lesson, **change)).decode()


@action()
def save(sharing: Sharing) -> None:
    data = saved.to_file(sharing.scene(), sharing.workspace.now.source)
    sharing.workspace.tab.effect("download", name="scene.fitline", data=data)
