"""Listening, starting the workers, and stopping cleanly."""

import asyncio
import contextlib
import gc
import math
import mmap
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path

from tornado.httpserver import HTTPServer

from fitline_app.failure import log
from fitline_app.server.handlers import application
from fitline_app.server.site import Site

_GOING_AWAY = 1001
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
# Only on Linux is forking safe after the system's libraries have loaded.
CAN_FORK = sys.platform == "linux"


def cores(limit_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may use. A container's quota can be fewer than it sees."""
    seen = len(os.sched_getaffinity(0))
    with contextlib.suppress(OSError, ValueError):
        quota, period = map(int, limit_file.read_text().split())
        return min(seen, math.ceil(quota / period))
    return seen


def run(site: Site, sockets: list[socket.socket], started: Callable[[], None]) -> None:
    # A thread with slow work hands the interpreter back to the sockets this often.
    sys.setswitchinterval(0.0001)
    # What is loaded by now lasts for good. Leaving it out of collections shortens their pauses.
    gc.freeze()
    workers = (site.settings.workers or cores()) if CAN_FORK else 1
    if workers == 1:
        started()
        asyncio.run(_serve(site, sockets))
    else:
        _supervise(site, sockets, workers, started)


async def _serve(site: Site, sockets: list[socket.socket]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    if parent := multiprocessing.parent_process():
        loop.add_reader(parent.sentinel, os._exit, 1)  # a killed server leaves no worker behind
    server = HTTPServer(application(site), max_body_size=1024, idle_connection_timeout=75)
    server.add_sockets(sockets)
    site.hub.start()
    await stop.wait()
    server.stop()
    for visitor in list(site.sockets):
        visitor.close(_GOING_AWAY)
    site.close()
    await server.close_all_connections()


def _work(site: Site, sockets: list[socket.socket], number: int) -> None:
    site.worker = number
    site.count_visitors()
    asyncio.run(_serve(site, sockets))


def _supervise(
    site: Site, sockets: list[socket.socket], count: int, started: Callable[[], None]
) -> None:
    """Keep `count` workers running until told to stop."""
    forking = multiprocessing.get_context("fork")
    site.visitors = memoryview(mmap.mmap(-1, 4 * count)).cast("i")  # type: ignore[assignment]
    workers: dict[int, multiprocessing.process.BaseProcess] = {}
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda *_: sys.exit(0))

    def start(number: int) -> None:
        workers[number] = forking.Process(target=_work, args=(site, sockets, number))
        workers[number].start()

    try:
        for number in range(count):
            start(number)
        started()
        while True:
            multiprocessing.connection.wait([worker.sentinel for worker in workers.values()])
            time.sleep(0.2)
            for number in [number for number, worker in workers.items() if not worker.is_alive()]:
                log.warning("A worker stopped, and is being replaced.")
                start(number)
    finally:
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join(3)
            worker.kill()
