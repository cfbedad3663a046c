"""Receiving one visitor's file in pieces, and reading it."""

import asyncio
import contextlib

from fitline_app.features.importing.importer import Arrival
from fitline_app.model import saved
from fitline_app.model.saved import Saved
from fitline_app.refusal import Refusal
from fitline_app.tables.reading import Options, Reading
from fitline_app.tables.table import Table
from fitline_app.visit.connection import Connection
from fitline_app.visit.messages import Lost, Upload
from .reader import read_apart
from .worker import Worker

_PATIENCE = 900
# A file is held as received, and again on its way to the reader.
_COPIES = 3


class NoRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The server has no room for more data just now. Try again in a few minutes."
        )


def memory_for(table: Table) -> int:
    """The columns and their labels, and working arrays for the two that are plotted."""
    labels = sum(len(column.labels) + 2 * len(column.unreadable) for column in table.columns)
    return table.rows * 8 * (len(table.columns) + 24) + 70 * labels


class Uploads:
    def __init__(self, worker: Worker, connection: Connection) -> None:
        self._worker, self._tell, self._deliver = worker, connection.tell, connection.deliver
        self._pieces: asyncio.Queue[bytes] = asyncio.Queue()
        self._due = 0
        self._next: dict[bool, Upload] = {}  # by whether it restores a table
        self._task: asyncio.Task[None] | None = None
        self.memory_in_use = 0

    def offer(self, upload: Upload) -> None:
        """One at a time. Of the files offered meanwhile, the last is taken next."""
        self._next[upload.restoring] = upload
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
        while self._next:
            upload = self._next.pop(max(self._next))
            found: Reading | Saved | Refusal
            try:
                found = await self._take(upload)
            except Refusal as refusal:
                found = refusal.with_traceback(None)  # which would keep the file's bytes
            self.memory_in_use = self._due = 0
            if not upload.restoring:
                self._deliver(Arrival(upload.name, found, upload.file, upload.options))
            elif not isinstance(found, Refusal):
                table = found.source if isinstance(found, Saved) else None
                self._deliver(table if table and table.name == upload.name else Lost(upload.name))
            else:
                self._tell("notice", text=str(found))
                if isinstance(found, NoRoom):
                    # The visitor's work depends on this table, so it waits rather than give up.
                    await asyncio.sleep(5)
                    self._next[True] = upload
                else:
                    self._deliver(Lost(upload.name))
            self._tell("progress", text="", done=0)
        self._task = None

    async def _take(self, upload: Upload) -> Reading | Saved:
        most = self._worker.settings.max_upload_mb
        # A stored table is compressed text, and can be a little larger than its file was.
        if upload.size > most * 2**20 * (1 + upload.restoring):
            raise Refusal(f"The file is larger than {most} MB, which is the limit.")
        self._make_sure_of(_COPIES * upload.size)
        title = "your data" if upload.restoring else upload.name
        data = await self._receive(upload, title)

        found: Reading | Saved | None = None
        if saved.is_saved(data) and len(data) < 100_000:
            with contextlib.suppress(Refusal):
                found = await asyncio.to_thread(saved.from_file, data, "file", saved.MAX_SMALL)
        if found is None:
            self._tell("progress", text=f"Reading {title}", done=0)
            async with self._worker.readers if len(data) > 100_000 else self._worker.small_readers:
                found = await read_apart(
                    data,
                    upload.options or Options(),
                    lambda done: self._tell("progress", text=f"Reading {title}", done=done),
                )
        table = found.table if isinstance(found, Reading) else found.source and found.source.table
        self.memory_in_use = 0
        self._make_sure_of(memory_for(table) if table else 0)
        return found

    def _make_sure_of(self, memory: int) -> None:
        if not self._worker.has_memory_for(memory):
            raise NoRoom

    async def _receive(self, upload: Upload, title: str) -> bytes:
        self._due, self._pieces = upload.size, asyncio.Queue()
        self._tell("pull", name=upload.name)
        received = bytearray()
        try:
            async with asyncio.timeout(_PATIENCE):
                while len(received) < upload.size:
                    received += await self._pieces.get()
                    # Only bytes that have come count, so an empty promise holds no memory.
                    self.memory_in_use = _COPIES * len(received)
                    self._tell(
                        "progress", text=f"Sending {title}", done=len(received) / upload.size
                    )
                    if not self._worker.has_memory_for(0):
                        await self._discard(upload.size - len(received))
        except TimeoutError:
            raise Refusal("The file took too long to arrive. Open it again.") from None
        return bytes(received)

    async def _discard(self, size: int) -> None:
        """The browser sends a whole file once asked, so the rest is read and dropped."""
        while size > 0:
            size -= len(await self._pieces.get())
        raise NoRoom
