"""Receiving one visitor's file in pieces, and reading it."""

import asyncio
import contextlib
from collections.abc import Callable

from fitline_app.refusal import Refusal
from fitline_app.scene import saved
from fitline_app.scene.saved import Saved
from fitline_app.server.reader import read_apart
from fitline_app.server.site import Site
from fitline_app.tables.table import Table
from fitline_app.visit.messages import Lost, Upload
from fitline_app.visit.visit import Arrival, Event, Restored

NO_ROOM = "The server has no room for more data just now. Try again in a few minutes."
_PATIENCE = 60


def memory_for(table: Table) -> int:
    """The columns and their labels, and working arrays for the two that are plotted."""
    labels = sum(len(column.labels) for column in table.columns)
    return table.rows * 8 * (len(table.columns) + 24) + 70 * labels


class Uploads:
    def __init__(
        self, site: Site, tell: Callable[..., None], deliver: Callable[[Event], None]
    ) -> None:
        self._site, self._tell, self._deliver = site, tell, deliver
        self._pieces: asyncio.Queue[bytes] = asyncio.Queue()
        self._due = 0
        self._next: Upload | None = None
        self._task: asyncio.Task[None] | None = None
        self.memory_in_use = 0

    def offer(self, upload: Upload) -> None:
        """One at a time. Of those offered meanwhile, the last is taken next."""
        self._next = upload
        if not self._task:
            self._task = asyncio.create_task(self._take_all())

    def add_piece(self, piece: bytes) -> bool:
        """Whether these bytes were asked for."""
        if not 0 < len(piece) <= self._due:
            return False
        self._due -= len(piece)
        self._pieces.put_nowait(piece)
        return True

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _take_all(self) -> None:
        while upload := self._next:
            self._next = None
            try:
                found = await self._take(upload)
                self._deliver((Restored if upload.restoring else Arrival)(upload.name, found))
            except Refusal as refusal:
                self._tell("notice", text=str(refusal))
                if upload.restoring and str(refusal) == NO_ROOM:
                    # The visitor's work depends on this table, so it waits rather than give up.
                    await asyncio.sleep(5)
                    self._next = self._next or upload
                elif upload.restoring:
                    self._deliver(Lost(upload.name))
            finally:
                self.memory_in_use = self._due = 0
            self._tell("progress", text="", done=0)
            if not upload.restoring and not self._next:
                self._tell("upload-ended")
        self._task = None

    async def _take(self, upload: Upload) -> Table | Saved:
        most = self._site.settings.max_upload_mb
        # A stored table is compressed text, and can be a little larger than its file was.
        if upload.size > most * 2**20 * (1 + upload.restoring):
            raise Refusal(f"The file is larger than {most} MB, which is the limit.")
        if not self._site.has_memory_for(3 * upload.size):
            raise Refusal(NO_ROOM)
        self.memory_in_use = 3 * upload.size
        title = "your data" if upload.restoring else upload.name
        data = await self._receive(upload, title)

        found: Table | Saved | None = None
        if saved.is_saved(data) and len(data) < 100_000:
            with contextlib.suppress(Refusal):
                found = await asyncio.to_thread(saved.from_file, data, "file", saved.MAX_SMALL)
        if found is None:
            self._tell("progress", text=f"Reading {title}", done=0)
            async with self._site.readers if len(data) > 100_000 else self._site.small_readers:
                found = await read_apart(
                    data,
                    upload.sheet,
                    lambda done: self._tell("progress", text=f"Reading {title}", done=done),
                )
        table = found if isinstance(found, Table) else found.source and found.source.table
        self.memory_in_use = 0
        if table and not self._site.has_memory_for(memory_for(table)):
            raise Refusal(NO_ROOM)
        return found

    async def _receive(self, upload: Upload, title: str) -> bytes:
        self._due, self._pieces = upload.size, asyncio.Queue()
        self._tell("pull", name=upload.name)
        received = bytearray()
        while len(received) < upload.size:
            try:
                received += await asyncio.wait_for(self._pieces.get(), _PATIENCE)
            except TimeoutError:
                raise Refusal("The file stopped arriving. Open it again.") from None
            self._tell("progress", text=f"Sending {title}", done=len(received) / upload.size)
        return bytes(received)
