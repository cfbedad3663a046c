"""Opening the Share dialog, and what can be done in it."""

from msgspec.structs import replace

from fitline_app.model import LiveScene, action, saved
from fitline_app.model.columns import label_column
from fitline_app.model.scene import Lesson, Scene, checked
from fitline_app.model.work import new_token
from fitline_app.session import Tool, Workspace
from fitline_app.ui import View
from .view import draw_dialog

_AS_LESSON = "note-as-lesson"


class Sharing(Tool):
    """A link is a lesson only once the user has turned to that part of the dialog."""

    dialog = "share"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.is_open = True
        if workspace.tab.dialog != self.dialog:
            self.close_dialog()

    def scene(self) -> Scene:
        scene, draft = self.workspace.now.scene, self.workspace.work.draft
        lesson = draft if draft and _AS_LESSON in self.workspace.notes else scene.lesson
        return replace(scene, lesson=None if lesson == Lesson() else lesson)

    def close_dialog(self) -> None:
        self.is_open = False
        self.workspace.notes.pop(_AS_LESSON, None)

    def draw(self, view: View) -> None:
        if self.is_open:
            workspace = self.workspace
            draw_dialog(view, workspace.now.with_scene(self.scene()), workspace.page, workspace.tab)


@action()
def share(sharing: Sharing) -> None:
    sharing.is_open = True
    sharing.workspace.tab.effect("dialog", id=sharing.dialog)


@action()
def share_as_lesson(sharing: Sharing) -> None:
    sharing.workspace.notes[_AS_LESSON] = "yes"


@action("draft")
def edit_lesson(sharing: Sharing, field: str, value: str | bool) -> None:
    """Change the lesson that the shared link will carry."""
    share_as_lesson(sharing)
    workspace, lesson = sharing.workspace, sharing.scene().lesson or Lesson()
    change: dict[str, object] = {field: value}
    if field.startswith("hide-"):
        hidden, part = {*lesson.hide}, {field.removeprefix("hide-")}
        change = {"hide": sorted(hidden | part if value else hidden - part)}
    work = replace(workspace.work, draft=checked(lesson, **change), revision=new_token())
    workspace.commit(workspace.now.scene, step=False, work=work)


@action()
def share_names(now: LiveScene, field: str, value: bool) -> Scene:
    """They may be people's, so a link has them only by choice."""
    data = now.scene.data
    return replace(
        now.scene, data=replace(data, label=label_column(now.source, data) if value else None)
    )


@action()
def save(sharing: Sharing) -> None:
    data = saved.to_file(sharing.scene(), sharing.workspace.now.source)
    sharing.workspace.tab.effect("download", name="scene.fitline", data=data)
