"""Reading an uploaded file in a process of its own.

A long read then stalls nobody, its memory goes back when it ends, and it can be stopped.
"""

import asyncio
import pickle
import struct
import sys
from collections.abc import Callable

from fitline_app.model import saved
from fitline_app.model.saved import Saved
from fitline_app.refusal import Refusal
from fitline_app.tables.reading import Options, Reading

TIME_LIMIT = 120
_LENGTH = struct.Struct("<Q")


def read(data: bytes, options: Options, progress: Callable[[float], None]) -> Reading | Saved:
    if saved.is_saved(data):
        return saved.from_file(data)
    from fitline_app.tables.read import read_file  # heavy, and not needed for a saved scene

    return read_file(data, options, progress)


async def read_apart(
    data: bytes, options: Options, progress: Callable[[float], None]
) -> Reading | Saved:
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder, which may hold anything, off the import path.
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        __name__,
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.DEVNULL,
        limit=2**20,
    )
    assert process.stdin
    assert process.stdout
    try:
        async with asyncio.timeout(TIME_LIMIT):
            process.stdin.write(pickle.dumps((data, options)))
            while True:
                (size,) = _LENGTH.unpack(await process.stdout.readexactly(_LENGTH.size))
                report = pickle.loads(await process.stdout.readexactly(size))
                if isinstance(report, Reading | Saved):
                    return report
                if isinstance(report, str):
                    raise Refusal(report)
                progress(report)
    except TimeoutError:
        raise Refusal(f"This file took more than {TIME_LIMIT} seconds to read.") from None
    except asyncio.IncompleteReadError:
        raise Refusal("This file could not be read.") from None
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


def _report(value: object) -> None:
    packed = pickle.dumps(value)
    sys.stdout.buffer.write(_LENGTH.pack(len(packed)) + packed)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        _report(read(*pickle.load(sys.stdin.buffer), progress=_report))  # type: ignore[misc]
    except Refusal as refusal:
        _report(str(refusal))
