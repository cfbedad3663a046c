"""Accepting connections without ever holding more than the system allows.

A browser opens about six to load a page and leaves them idle, so those make way first.
"""

import asyncio
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate, HTTPServerRequest
from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler
from tornado.web import Application

_MOST_IDLE = 64
# A connection gets this long to begin its next request, however crowded it is.
_GRACE = 1.0


class Site(Application):
    """Knows which connections are between requests, the longest first."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.idle: dict[IOStream, float] = {}

    def start_request(self, server_conn: Any, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        self.idle[server_conn.stream] = time.monotonic()
        return super().start_request(server_conn, request_conn)

    def find_handler(self, request: HTTPServerRequest, **more: Any) -> Any:
        self.idle.pop(getattr(request.server_connection, "stream"), None)  # noqa: B009 (untyped)
        return super().find_handler(request, **more)


class Listener:
    def __init__(self, site: Site, most: int) -> None:
        self._site, self._most = site, most
        self.server = HTTPServer(site, max_body_size=1024, idle_connection_timeout=75)
        # Each listening socket with the way to stop accepting on it, or None while paused.
        self._doors: dict[socket.socket, Callable[[], None] | None] = {}
        self._streams: dict[IOStream, socket.socket] = {}

    def add(self, door: socket.socket) -> None:
        self._doors[door] = None
        self._make_room()

    def remove(self, door: socket.socket, with_its_visitors: bool = True) -> None:
        if stop := self._doors.pop(door):
            stop()
        door.close()
        for stream, entrance in list(self._streams.items()):
            if entrance is door and with_its_visitors:
                stream.close()

    def stop(self) -> None:
        for door in list(self._doors):
            self.remove(door, with_its_visitors=False)

    def _accepted(self, door: socket.socket, connection: socket.socket, address: Any) -> None:
        self._streams[stream := IOStream(connection)] = door
        self.server.handle_stream(stream, address)
        self._make_room()

    def _make_room(self) -> None:
        """With no room, newcomers wait in the system's own queue."""
        idle, streams = self._site.idle, self._streams
        for stream in [each for each in streams if each.closed()]:
            del streams[stream]
        for stream, since in list(idle.items()):
            is_crowded = len(idle) > _MOST_IDLE or len(streams) >= self._most
            if stream.closed() or (is_crowded and since < time.monotonic() - _GRACE):
                stream.close()
                del idle[stream]
                streams.pop(stream, None)
        is_full = len(streams) >= self._most
        for door, stop in self._doors.items():
            if is_full and stop:
                stop()
                self._doors[door] = None
            elif not (is_full or stop):
                self._doors[door] = add_accept_handler(door, partial(self._accepted, door))
        if is_full:
            asyncio.get_running_loop().call_later(0.05, self._make_room)
