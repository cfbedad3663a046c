"""Reading an uploaded file in a process of its own.

A long read then stalls nobody, its memory goes back when it ends, and it can be stopped.
"""

import asyncio
import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable
from weakref import WeakKeyDictionary

import psutil

from fitline_app.model import saved
from fitline_app.model.saved import Saved
from fitline_app.refusal import Refusal
from fitline_app.tables.reading import Options, Reading
from fitline_app.tables.table import Table

TIME_LIMIT = 120
_PIECE = 2**20
_NO_MEMORY = 12
_LENGTH = struct.Struct("<Q")
# Every open table's size is asked for with each piece of any upload.
_SIZES: WeakKeyDictionary[Table, int] = WeakKeyDictionary()


class OutOfMemory(Exception):
    pass


def table_in(found: Reading | Saved) -> Table | None:
    if isinstance(found, Reading):
        return found.table
    return found.source.table if found.source else None


def memory_for(table: Table | None) -> int:
    """The columns and their labels, the same as a file, and room to fit and export two of them."""
    if table is None:
        return 0
    if table not in _SIZES:
        texts = [text for c in table.columns for text in (*c.labels, *c.unreadable.values())]
        numbers = table.rows * 8 * (2 * len(table.columns) + 56)
        _SIZES[table] = numbers + 140 * len(texts) + 4 * sum(map(len, texts))
    return _SIZES[table]


def read(data: bytes, options: Options, progress: Callable[[float], None]) -> Reading | Saved:
    if saved.is_saved(data):
        return saved.from_file(data)
    from fitline_app.tables.read import read_file  # heavy, and not needed for a saved scene

    return read_file(data, options, progress)


async def read_apart(
    data: bytearray, options: Options, memory: int, progress: Callable[[float], None]
) -> Reading | Saved:
    """On Linux the process is held to `memory` bytes. So is the table that it sends back."""
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder, which may hold anything, off the import path.
    command = sys.executable, "-P", "-m", __name__
    process = await asyncio.create_subprocess_exec(
        *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL, limit=_PIECE
    )
    assert process.stdin
    assert process.stdout
    try:
        async with asyncio.timeout(TIME_LIMIT):
            process.stdin.write(pickle.dumps((len(data), options, memory)))
            for start in range(0, len(data), _PIECE):
                process.stdin.write(data[start : start + _PIECE])
                await process.stdin.drain()
            while True:
                (size,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
                packed = await process.stdout.readexactly(size)
                if size > _PIECE:
                    await process.wait()  # so that the table is never held by both
                report = pickle.loads(packed)
                if isinstance(report, Reading | Saved):
                    return report
                if isinstance(report, str):
                    raise Refusal(report)
                progress(report)
    except TimeoutError:
        raise Refusal(f"This file took more than {TIME_LIMIT} seconds to read.") from None
    except (asyncio.IncompleteReadError, ConnectionError):
        # Python raises MemoryError, but a compiled library that is refused memory aborts.
        if await process.wait() in (_NO_MEMORY, -signal.SIGABRT):
            raise OutOfMemory from None
        raise Refusal("This file could not be read.") from None
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def _report(value: object) -> None:
    _send(pickle.dumps(value))


def _send(packed: bytes) -> None:
    sys.stdout.buffer.write(_LENGTH.pack(len(packed)))
    sys.stdout.buffer.write(packed)
    sys.stdout.buffer.flush()


def _main() -> None:
    size, options, memory = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        # Libraries reserve more than they touch, so only what is resident counts as used so far.
        used = psutil.Process().memory_info()
        most = used.data + max(0, memory - (used.rss - used.shared))
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    try:
        found = read(sys.stdin.buffer.read(size), options, _report)
        packed = pickle.dumps(found)
        # On its way, each process holds it twice.
        if max(memory_for(table_in(found)), 4 * len(packed)) > memory:
            raise MemoryError
        _send(packed)
    except Refusal as refusal:
        _report(str(refusal))
    except MemoryError:
        os._exit(_NO_MEMORY)


if __name__ == "__main__":
    _main()
