"""Receiving one visitor's file in pieces, and reading it."""

import asyncio
import contextlib

from fitline_app.features.importing.importer import Arrival
from fitline_app.model import saved
from fitline_app.model.saved import Saved
from fitline_app.refusal import Refusal
from fitline_app.tables.reading import Options, Reading
from fitline_app.visit.connection import Connection
from fitline_app.visit.messages import Lost, Upload
from .reader import OutOfMemory, memory_for, read_apart, table_in
from .worker import Worker

_PATIENCE = 900
_SMALL_FILE = 100_000
_SMALL_READER = 96 * 2**20
_TOO_LARGE = (
    "This server has no room for a file of that size. Save fewer rows or columns, or run Fitline "
    "on your own computer."
)


class NoRoom(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The server has no room for more data just now. Try again in a few minutes."
        )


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
        self._make_sure_of(3 * upload.size)  # here, in the reader, and as text
        title = "your data" if upload.restoring else upload.name
        data = await self._receive(upload, title)

        found: Reading | Saved | None = None
        if saved.is_saved(data[:2]) and len(data) < _SMALL_FILE:
            with contextlib.suppress(Refusal):
                found = await asyncio.to_thread(
                    saved.from_file, bytes(data), "file", saved.MAX_SMALL
                )
        if found is None:
            self._tell("progress", text=f"Reading {title}", done=0)
            found = await self._read(data, upload.options or Options(), title)
        self.memory_in_use = 0
        self._make_sure_of(memory_for(table_in(found)))
        return found

    async def _read(self, data: bytearray, options: Options, title: str) -> Reading | Saved:
        """The reader's memory counts as this visitor's for as long as it runs."""
        worker = self._worker

        async def within(memory: int) -> Reading | Saved:
            self.memory_in_use = len(data) + memory
            try:
                return await read_apart(
                    data,
                    options,
                    memory,
                    lambda done: self._tell("progress", text=f"Reading {title}", done=done),
                )
            finally:
                self.memory_in_use = len(data)

        if len(data) < _SMALL_FILE:
            async with worker.small_readers:
                with contextlib.suppress(OutOfMemory):
                    if worker.free_memory >= _SMALL_READER:
                        return await within(_SMALL_READER)
        async with worker.readers:
            # With plenty, some is left for those who come meanwhile.
            free = worker.memory_for_a_reader()
            try:
                return await within(max(free - 2 * _SMALL_READER, min(free, 4 * _SMALL_READER)))
            except OutOfMemory:
                is_crowded = 2 * (free + len(data)) < worker.settings.table_memory_mb * 2**20
                raise NoRoom() if is_crowded else Refusal(_TOO_LARGE) from None

    def _make_sure_of(self, memory: int) -> None:
        if memory > self._worker.settings.table_memory_mb * 2**20:
            raise Refusal(_TOO_LARGE)
        if memory > self._worker.free_memory:
            raise NoRoom

    async def _receive(self, upload: Upload, title: str) -> bytearray:
        self._due, self._pieces = upload.size, asyncio.Queue()
        self._tell("pull", name=upload.name)
        received = bytearray()
        try:
            async with asyncio.timeout(_PATIENCE):
                while len(received) < upload.size:
                    received += await self._pieces.get()
                    # Only bytes that have come count, so an empty promise holds no memory.
                    self.memory_in_use = len(received)
                    self._tell(
                        "progress", text=f"Sending {title}", done=len(received) / upload.size
                    )
                    if self._worker.free_memory < 0:
                        await self._discard(upload.size - len(received))
        except TimeoutError:
            raise Refusal("The file took too long to arrive. Open it again.") from None
        return received

    async def _discard(self, size: int) -> None:
        """The browser sends a whole file once asked, so the rest is read and dropped."""
        while size > 0:
            size -= len(await self._pieces.get())
        raise NoRoom
