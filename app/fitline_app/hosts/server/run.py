"""Listening, starting the workers, and stopping cleanly."""

import asyncio
import gc
import mmap
import multiprocessing
import multiprocessing.connection
import os
import signal
import socket
import sys
import time
from collections.abc import Callable

from fitline_app.failure import log
from .handlers import application
from .listener import Listener
from .worker import Worker

_GOING_AWAY = 1001
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def run(worker: Worker, sockets: list[socket.socket], started: Callable[[], None]) -> None:
    # A thread with slow work hands the interpreter back to the sockets this often.
    sys.setswitchinterval(0.0001)
    # What is loaded by now lasts for good. Leaving it out of collections shortens their pauses.
    gc.freeze()
    if (workers := worker.settings.workers) == 1:
        started()
        asyncio.run(_serve(worker, sockets))
    else:
        _supervise(worker, sockets, workers, started)


async def _serve(worker: Worker, sockets: list[socket.socket]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    if parent := multiprocessing.parent_process():
        loop.add_reader(parent.sentinel, os._exit, 1)  # a killed server leaves no worker behind
    listener = Listener(application(worker), worker.most_sockets)
    for each in sockets:
        listener.add(each)
    if worker.doorkeeper:
        worker.doorkeeper.start(listener)
    worker.hub.start()
    await stop.wait()
    listener.stop()
    for visitor in list(worker.places.visitors):
        visitor.close(_GOING_AWAY)
    worker.close()
    await listener.server.close_all_connections()


def _work(worker: Worker, sockets: list[socket.socket], number: int) -> None:
    worker.places.number, worker.places.counts[number] = number, 0
    asyncio.run(_serve(worker, sockets))


def _supervise(
    worker: Worker, sockets: list[socket.socket], count: int, started: Callable[[], None]
) -> None:
    """Keep `count` workers running until told to stop."""
    forking = multiprocessing.get_context("fork")
    worker.places.counts = memoryview(mmap.mmap(-1, 4 * count)).cast("i")  # type: ignore[assignment]
    workers: dict[int, multiprocessing.process.BaseProcess] = {}
    for stop in _STOP_SIGNALS:
        signal.signal(stop, lambda *_: sys.exit(0))

    def start(number: int) -> None:
        workers[number] = forking.Process(target=_work, args=(worker, sockets, number))
        workers[number].start()

    try:
        for number in range(count):
            start(number)
        started()
        while True:
            multiprocessing.connection.wait([process.sentinel for process in workers.values()])
            time.sleep(0.2)
            for number in [number for number, process in workers.items() if not process.is_alive()]:
                log.warning("A worker stopped, and is being replaced.")
                start(number)
    finally:
        for process in workers.values():
            process.terminate()
        for process in workers.values():
            process.join(3)
            process.kill()
