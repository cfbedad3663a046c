"""Taking in a table or a saved scene that has been read."""

import dataclasses
from typing import Literal

from fitline_app.refusal import Refusal
from fitline_app.scene import framing
from fitline_app.scene.draft import Draft
from fitline_app.scene.saved import Saved
from fitline_app.tables import choose
from fitline_app.tables.table import Table
from fitline_app.visit.desk import Command, Desk


def take_in(desk: Desk, title: str, found: Table | Saved) -> None:
    if isinstance(found, Saved):
        if found.scene is None:
            raise Refusal("This file holds no scene.")
        desk.context.effect("dialog", id=None)
        desk.open(found.scene, found.source)
        return
    desk.must_be_unlocked()
    draft = Draft(title, found, *choose.default_columns(found))
    if choose.is_clean(found) and len(found.sheets) <= 1:
        use(desk, draft)
    else:
        desk.draft = draft
        desk.context.effect("dialog", id="columns")


def use(desk: Desk, draft: Draft) -> None:
    desk.must_be_unlocked()
    source, position = draft.source()
    x, y = position[draft.x], position[draft.y]
    desk.open(framing.opening(source, x, y, after=desk.now.scene), source)
    desk.draft = None
    desk.context.effect("dialog", id=None)


def _draft(desk: Desk) -> Draft:
    if desk.draft is None:
        desk.context.effect("dialog", id=None)
        raise Refusal("The connection broke while you were choosing. Open the file again.")
    return desk.draft


class ChooseColumns(Command, frozen=True):
    """Choose again among the columns of the table in use."""

    def run(self, desk: Desk) -> None:
        source, data = desk.now.source, desk.now.scene.data
        desk.draft = Draft(source.title, source.table, data.x, data.y)
        desk.context.effect("dialog", id="columns")


class ChooseColumn(Command, frozen=True):
    axis: Literal["x", "y"]
    value: str

    def run(self, desk: Desk) -> None:
        draft = _draft(desk)
        if self.value not in map(str, choose.usable_columns(draft.table)):
            raise Refusal("That column holds no numbers.")
        x, y = (int(self.value), draft.y) if self.axis == "x" else (draft.x, int(self.value))
        desk.draft = dataclasses.replace(draft, x=x, y=y)


class ChooseSheet(Command, frozen=True):
    value: str

    def run(self, desk: Desk) -> None:
        desk.context.effect("reread", sheet=self.value)


class SettleDoubt(Command, frozen=True):
    option: Literal["decimal", "dates"]
    value: str

    def run(self, desk: Desk) -> None:
        draft = _draft(desk)
        answers = draft.answers | {self.option: self.value}
        choose.settle(draft.table, answers)  # refuses an answer that is not on offer
        desk.draft = dataclasses.replace(draft, answers=answers)


class UseColumns(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        draft, now = _draft(desk), desk.now
        if draft.table is not now.source.table or draft.answers:
            use(desk, draft)
            return
        desk.must_be_unlocked()
        if (draft.x, draft.y) != (now.scene.data.x, now.scene.data.y):
            desk.commit(framing.opening(now.source, draft.x, draft.y, after=now.scene))
        desk.draft = None
        desk.context.effect("dialog", id=None)
