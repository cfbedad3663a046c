"""Opening and leaving a lesson, and what it adds to and takes from the page."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fitline_app.model import action
from fitline_app.session import Tool, Workspace
from fitline_app.ui import View
from .ready import LESSONS


@action()
def open_lesson(workspace: Workspace, number: Annotated[int, Meta(ge=0, lt=len(LESSONS))]) -> None:
    workspace.open(LESSONS[number])


@action()
def leave_lesson(workspace: Workspace) -> None:
    """Back to the user's own work or, with none, to the lesson's points with nothing locked."""
    if own := workspace.history.latest(lambda step: step.scene.lesson is None):
        workspace.resume(own)
    else:
        workspace.open(replace(workspace.now.scene, lesson=None))


class Banner(Tool):
    def draw(self, view: View) -> None:
        if lesson := self.workspace.now.scene.lesson:
            hidden = ["answer", "pages"] * lesson.hide_answer + ["editing"] * lesson.lock_points
            view.element("body", data_hide=" ".join(sorted({*lesson.hide, *hidden})))
            view.show(".in-lesson")
            view.show("#lead", not (lesson.title or lesson.instructions))
            view.text("#lesson-title", lesson.title)
            view.text("#lesson-instructions", lesson.instructions)
