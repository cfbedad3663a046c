"""Taking in a table or a saved scene that has been read."""

from dataclasses import dataclass, replace

from fitline_app.model import framing
from fitline_app.model.saved import Saved
from fitline_app.model.source import is_own_data
from fitline_app.refusal import Refusal
from fitline_app.session import Tool, Workspace
from fitline_app.tables.choose import usable_columns, with_counter
from fitline_app.tables.reading import Options, Reading
from fitline_app.ui import View
from .appending import appended
from .pending import PendingTable
from .view import draw_dialog

_CHOSEN = "note-columns"
# How the browser's name for cells begins, if they were pasted into the table or while it was open.
_INTO_TABLE, _BESIDE_TABLE = "rows-", "beside-"


@dataclass
class Arrival:
    """What an upload turned out to hold. `options` is set if the file was sent to be read again."""

    name: str
    found: Reading | Saved | Refusal
    file: str = ""
    options: Options | None = None


class Importer(Tool):
    dialog = "columns"
    pending: PendingTable | None = None
    # How the table of this name was read, so that the reading can still be corrected.
    imported: tuple[str, PendingTable] | None = None
    # A file whose dialog was closed. A reading of it that is still under way is not wanted.
    dismissed_file: str | None = None
    _has_upload = False

    def __init__(self, workspace: Workspace) -> None:
        """After a break, the dialog goes on from where it was."""
        super().__init__(workspace)
        was_open = workspace.tab.dialog == self.dialog
        self.is_resuming = was_open and workspace.tab.resending
        if was_open and not self.is_resuming:
            self._resume(self.table_in_use())

    @property
    def awaits_a_file(self) -> bool:
        return self.is_resuming or bool(self.pending and self.pending.is_being_read)

    def table_in_use(self) -> PendingTable:
        now, (name, pending) = self.workspace.now, self.imported or ("", None)
        if pending is None or name != now.source.name:
            pending = PendingTable(now.source.title, Reading(now.source.table))
        names = [column.name for column in pending.reading.table.columns]
        data = now.scene.data
        x, y = (names.index(now.source.column(index).name) for index in (data.x, data.y))
        return replace(pending, chosen=(x, y))

    def _resume(self, pending: PendingTable) -> None:
        self.pending, usable = pending, usable_columns(pending.reading.table)
        noted = self.workspace.notes.get(_CHOSEN, "").split()
        if len(chosen := [i for text in noted for i in usable if str(i) == text]) == 2:
            self.pending = replace(pending, chosen=(chosen[0], chosen[1]))

    def take_in(self, arrival: Arrival) -> None:
        resumes, self.is_resuming, self._has_upload = self.is_resuming, False, True
        found, options, pending = arrival.found, arrival.options, self.pending
        if options and arrival.file == self.dismissed_file:
            return
        if options and pending and pending.file == arrival.file:
            if options != pending.wanted:
                return  # corrected again since, or cancelled
            if isinstance(found, Reading):
                self.pending = pending.reread(with_counter(found), options)
            else:
                self.pending = replace(pending, problem=str(found))
        elif isinstance(found, Refusal):
            if pending and pending.is_being_read:  # this file has taken that reading's turn
                self.pending = replace(pending, wanted=pending.read_with)
            raise found
        elif isinstance(found, Saved):
            self.pending = None
            self.workspace.tab.effect("dialog", id=None)
            self.workspace.open(*found.whole())
        elif resumes or not self._append(found, arrival.file):
            self.workspace.must_be_unlocked()
            used = options or Options()
            new = PendingTable(
                arrival.name, with_counter(found), file=arrival.file, read_with=used, wanted=used
            )
            is_settled = new.is_clean and not options
            (self._resume if resumes else self.use if is_settled else self.show)(new)

    def _append(self, reading: Reading, file: str) -> bool:
        """Unless they were plainly meant as more rows, cells that do not suit open as new data."""
        workspace, now = self.workspace, self.workspace.now
        names = {column.name for column in reading.table.columns}
        continues = is_own_data(now.source.name) and (
            not reading.header or now.y_column.plain_name in names
        )
        if not (file.startswith(_INTO_TABLE) or (file.startswith(_BESIDE_TABLE) and continues)):
            return False
        workspace.must_be_unlocked()
        try:
            scene, said = appended(now, reading)
        except Refusal:
            if len(now.entered) and file.startswith(_INTO_TABLE):
                raise
            return False
        workspace.commit(scene)
        workspace.tab.effect("notice", text=said)
        return True

    def show(self, pending: PendingTable) -> None:
        self.pending, self.dismissed_file = pending, None
        self.workspace.tab.effect("dialog", id=self.dialog)

    def use(self, pending: PendingTable) -> None:
        self.workspace.must_be_unlocked()
        now, (x, y) = self.workspace.now, pending.axes
        source = now.source
        if pending.reading.table is not source.table:
            source, position = pending.source()
            x, y = position[x], position[y]
        if (source.name, x, y) != (now.source.name, now.scene.data.x, now.scene.data.y):
            self.workspace.open(framing.opening(source, x, y, now.scene), source, is_made=True)
        self.imported = (source.name, pending) if pending.file else None
        self.pending, self.dismissed_file = None, pending.file
        self.workspace.tab.effect("dialog", id=None)

    def in_dialog(self) -> PendingTable | None:
        # A box reports its text as the dialog closes, and a second click comes after the first.
        if not self.pending and self.dismissed_file is None:
            self.workspace.tab.effect("dialog", id=None)
            raise Refusal("The connection broke while you were choosing. Open the file again.")
        return self.pending

    def read_again(self, pending: PendingTable, options: Options) -> None:
        if pending.file and options != pending.wanted:
            self.pending = replace(pending, wanted=options, problem="")
            self.workspace.tab.effect("reread", file=pending.file, options=options)

    def leave_table(self) -> None:
        self.imported = None

    def close_dialog(self) -> None:
        if self.pending:
            self.dismissed_file, self.pending = self.pending.file, None

    def draw(self, view: View) -> None:
        self.workspace.notes.pop(_CHOSEN, None)
        if self.pending:
            self.workspace.notes[_CHOSEN] = " ".join(map(str, self.pending.chosen or ()))
            draw_dialog(view, self.pending)
        elif self._has_upload:
            # Until now, the browser would send the file again after a break.
            self._has_upload = False
            self.workspace.tab.effect("upload-ended")
