"""Taking in a table or a saved scene that has been read."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Literal

from msgspec import Meta

from fitline_app.refusal import Refusal
from fitline_app.scene import framing
from fitline_app.scene.draft import Draft
from fitline_app.scene.edits import Typed
from fitline_app.scene.saved import Saved
from fitline_app.tables import choose
from fitline_app.tables.limits import MAX_LINES
from fitline_app.tables.reading import Options, Reading
from fitline_app.visit.desk import Command, Desk, NotYet


@dataclass
class Arrival:
    """What an upload turned out to hold. `options` is set if the file was sent to be read again."""

    name: str
    found: Reading | Saved | Refusal
    file: str = ""
    options: Options | None = None


def take_in(desk: Desk, arrival: Arrival) -> None:
    found, options, draft = arrival.found, arrival.options, desk.draft
    if options and arrival.file == desk.dismissed_file:
        return
    again = draft if options and draft and draft.file == arrival.file else None
    if isinstance(found, Refusal):
        if not again:
            if draft and draft.is_being_read:  # this file has taken that reading's turn
                desk.draft = replace(draft, wanted=draft.read_with)
            raise found
        desk.draft = replace(again, problem=str(found)) if again.wanted == options else again
        return
    if isinstance(found, Saved):
        if found.scene is None:
            raise Refusal("This file holds no scene.")
        desk.draft = None
        desk.context.effect("dialog", id=None)
        desk.open(found.scene, found.source)
        return
    desk.must_be_unlocked()
    if again and options:
        desk.draft = again.reread(found, options)
        return
    used = options or Options()
    draft = Draft(arrival.name, found, file=arrival.file, read_with=used, wanted=used)
    if draft.is_clean and not options:
        _use(desk, draft)
    else:
        _show(desk, draft)


def _show(desk: Desk, draft: Draft) -> None:
    desk.draft, desk.dismissed_file = draft, None
    desk.context.effect("dialog", id="columns")


def _use(desk: Desk, draft: Draft) -> None:
    desk.must_be_unlocked()
    now, (x, y) = desk.now, draft.axes
    source = now.source
    if draft.reading.table is not source.table:
        source, position = draft.source()
        x, y = position[x], position[y]
    if (source.name, x, y) != (now.source.name, now.scene.data.x, now.scene.data.y):
        desk.open(framing.opening(source, x, y, after=now.scene), source)
    desk.imported = (source.name, draft) if draft.file else None
    desk.draft, desk.dismissed_file = None, draft.file
    desk.context.effect("dialog", id=None)


class DraftCommand(Command, frozen=True):
    def run(self, desk: Desk) -> None:
        if desk.draft:
            self.change(desk, desk.draft)
        # A box reports its text as the dialog closes, and a second click comes after the first.
        elif desk.dismissed_file is None:
            desk.context.effect("dialog", id=None)
            raise Refusal("The connection broke while you were choosing. Open the file again.")

    def change(self, desk: Desk, draft: Draft) -> None:
        raise NotImplementedError


def _read_again(desk: Desk, draft: Draft, options: Options) -> None:
    if draft.file and options != draft.wanted:
        desk.draft = replace(draft, wanted=options, problem="")
        desk.context.effect("reread", file=draft.file, options=options)


class ChooseColumns(Command, frozen=True):
    """Look again at the table in use."""

    def run(self, desk: Desk) -> None:
        now, (name, draft) = desk.now, desk.imported or ("", None)
        if draft is None or name != now.source.name:
            draft = Draft(now.source.title, Reading(now.source.table))
        names = [column.name for column in draft.reading.table.columns]
        x, y = names.index(now.x_column.name), names.index(now.y_column.name)
        _show(desk, replace(draft, chosen=(x, y)))


class ChooseColumn(DraftCommand, frozen=True):
    axis: Literal["x", "y"]
    value: str

    def change(self, desk: Desk, draft: Draft) -> None:
        if self.value not in map(str, choose.usable_columns(draft.reading.table)):
            raise Refusal("That column holds no numbers.")
        (x, y), index = draft.axes, int(self.value)
        chosen = (index, y) if self.axis == "x" else (x, index)
        desk.draft = replace(draft, chosen=(y, x) if chosen == (index, index) else chosen)


class Correct(DraftCommand, frozen=True):
    """Answer one of the reader's questions, or overrule it."""

    option: str
    value: Typed

    def __post_init__(self) -> None:
        if self.option not in (each.name for each in fields(Options)):
            raise ValueError("no such option")

    def change(self, desk: Desk, draft: Draft) -> None:
        _read_again(desk, draft, draft.corrected(self.option, self.value))


class TickRow(DraftCommand, frozen=True):
    number: Annotated[int, Meta(ge=1, le=MAX_LINES)]
    value: bool

    def change(self, desk: Desk, draft: Draft) -> None:
        _read_again(desk, draft, draft.with_row(self.number, self.value))


class UseColumns(DraftCommand, frozen=True):
    def change(self, desk: Desk, draft: Draft) -> None:
        if draft.is_being_read:
            raise NotYet
        _use(desk, draft)
