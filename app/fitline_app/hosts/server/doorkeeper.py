"""Listening on the local network as well, for as long as the teacher wants."""

import asyncio
import hmac
import secrets
import socket
from dataclasses import replace
from typing import TYPE_CHECKING

from tornado.netutil import bind_sockets

from fitline_app.features.phones.door import Door
from fitline_app.refusal import Refusal
from . import network
from .listener import Listener

if TYPE_CHECKING:
    from fitline_app.hosts.server.worker import Worker


class Doorkeeper:
    """For a server of one process. Only the browser that the command opens gets the secret."""

    def __init__(self, worker: "Worker") -> None:
        self._worker, secret = worker, secrets.token_urlsafe(16)
        is_shut = worker.settings.address == "127.0.0.1"
        address = worker.settings.network_address or None
        self.door = Door(secret, network.networks, self._listen_at, address, can_shut=is_shut)
        self._sockets: list[socket.socket] = []

    def start(self, listener: Listener) -> None:
        self._listener, self._loop = listener, asyncio.get_running_loop()

    def door_for(self, browser: dict[str, str]) -> Door | None:
        keys = (browser.get(name, "").encode() for name in ("owner", "offered"))
        is_owner = any(hmac.compare_digest(key, self.door.secret.encode()) for key in keys)
        return self.door if is_owner else None

    def _listen_at(self, address: str | None) -> None:
        worker = self._worker
        if address == self.door.address:
            return
        if self.door.can_shut:
            try:
                new = bind_sockets(worker.settings.port, address, backlog=1024) if address else []
            except OSError as error:
                raise Refusal(f"Fitline cannot listen at {address}: {error.strerror}.") from None
            for each in self._sockets:
                self._loop.call_soon_threadsafe(self._listener.remove, each)
            for each in new:
                self._loop.call_soon_threadsafe(self._listener.add, each)
            self._sockets = new
        self.door.address = address
        worker.settings = replace(worker.settings, network_address=address or "")
        for visitor in worker.places.visitors.copy():
            visitor.tab.reachable_base = network.reachable_base(visitor.tab.base, worker.settings)
            visitor.tab.wake()
