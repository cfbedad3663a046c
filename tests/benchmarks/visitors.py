"""Simulated browsers, light enough to share two cores with the server that they load."""

import asyncio
import json
import re
import time
from urllib.parse import urlsplit

import picows
import psutil
from bokeh.util.token import generate_jwt_token, generate_session_id


class Socket(picows.WSListener):
    def on_ws_connected(self, transport):
        self.transport, self.closed = transport, False
        self.asked, self.delays, self.news = {}, [], asyncio.Event()

    def on_ws_frame(self, transport, frame):
        if frame.msg_type == picows.WSMsgType.TEXT:
            self.receive(frame.get_payload_as_bytes())
            self.news.set()

    def on_ws_disconnected(self, transport):
        self.closed = True

    def send(self, message):
        self.transport.send(picows.WSMsgType.TEXT, json.dumps(message).encode())

    def answered(self, key):
        if (since := self.asked.pop(key, None)) is not None:
            self.delays.append(time.perf_counter() - since)

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                self.news.clear()
                await self.news.wait()


class Visitor(Socket):
    """Speaks Fitline's protocol. Unless `attentive`, it reads only each answer's number."""

    n, last, attentive, errors, on_view = 0, -1, True, 0, None

    @classmethod
    async def open(cls, url, build, page="fit", kept=None, join=""):
        _, visitor = await picows.ws_connect(
            cls, f"{url.replace('http', 'ws')}live", websocket_handshake_timeout=60
        )
        visitor.view, visitor.kept, visitor.effects = {}, dict(kept or {}), set()
        visitor.send(
            {
                "is": "open",
                "n": 0,
                "page": page,
                "build": build,
                "base": url,
                "kept": visitor.kept,
                "join": join,
            }
        )
        await visitor.until(lambda: visitor.last == 0)
        return visitor

    def receive(self, text):
        self.errors += b'"notice"' in text
        if text.startswith(b'{"n":'):
            self.last = int(text[5 : text.index(b",")])
            self.answered(self.last)
        if self.attentive and text:
            answer = json.loads(text)
            self.view |= answer.get("view", {})
            self.kept |= answer.get("keep", {})
            self.effects |= {effect["do"] for effect in answer.get("effects", [])}
            if self.on_view:
                self.on_view(answer.get("view", {}))

    def on_ws_frame(self, transport, frame):
        payload = frame.get_payload_as_bytes()
        if frame.msg_type == picows.WSMsgType.BINARY:
            vars(self).setdefault("pieces", []).append(payload)
        elif frame.msg_type == picows.WSMsgType.TEXT:
            self.receive(payload or b"".join(vars(self).pop("pieces")))
            self.news.set()

    def act(self, action, held=False):
        self.n += 1
        self.asked[self.n] = time.perf_counter()
        self.send({"is": "act", "n": self.n, "action": action, "held": held})

    async def do(self, do, **fields):
        self.act({"do": do, **fields})
        await self.until(lambda: self.last == self.n)

    async def upload(self, data):
        """Sends a file, and waits until its points are on the page or its columns on offer."""
        self.effects.clear()
        self.send({"is": "upload", "name": "big.csv", "size": len(data)})
        await self.until(lambda: "pull" in self.effects)
        for start in range(0, len(data), 2**18):
            self.transport.send(picows.WSMsgType.BINARY, data[start : start + 2**18])
            await asyncio.sleep(0)
        await self.until(lambda: "dialog" in self.effects)

    def move(self, count, x, y):
        """Every sixtieth move lets go."""
        self.act({"do": "place", "id": 0, "x": x, "y": y}, held=count % 60 < 59)


class StockVisitor(Socket):
    """Speaks Bokeh's protocol: a header, metadata and content for each message."""

    plot = None

    @classmethod
    async def open(cls, url):
        token = generate_jwt_token(generate_session_id(), extra_payload={"arguments": {}})
        headers = {"Sec-WebSocket-Protocol": f"bokeh, {token}", "Origin": url.rstrip("/")}
        _, visitor = await picows.ws_connect(
            cls,
            f"{url.replace('http', 'ws')}ws",
            extra_headers=headers,
            websocket_handshake_timeout=60,
        )
        await visitor.until(visitor.news.is_set)
        visitor.tell("PULL-DOC-REQ", {})
        await visitor.until(lambda: visitor.plot)
        return visitor

    def tell(self, kind, content):
        for part in ({"msgid": "1", "msgtype": kind}, {}, content):
            self.send(part)

    def receive(self, text):
        if self.plot is None:
            found = re.search(rb'"name": ?"Figure", ?"id": ?"([^"]+)"', text)
            self.plot = found and found[1].decode()
        elif b"ColumnsPatched" in text and self.asked:
            self.answered(next(iter(self.asked)))

    def move(self, count, x, y):
        self.asked[count] = time.perf_counter()
        values = {
            "model": {"id": self.plot},
            "sx": 0,
            "sy": 0,
            "x": x,
            "y": y,
            "delta_x": 0,
            "delta_y": 0,
        }
        event = {
            "type": "event",
            "name": "pan",
            "values": {"type": "map", "entries": list(values.items())},
        }
        self.tell(
            "PATCH-DOC",
            {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]},
        )


async def fetch(url, paths):
    """As a browser would, compressed and over one connection. Returns the last body."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port, limit=2**20)
    headers = f"Host: {address.netloc}\r\nAccept-Encoding: gzip\r\n"
    for path in paths:
        writer.write(f"GET /{path} HTTP/1.1\r\n{headers}\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        body = await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
    writer.close()
    return body


async def at_30_hz(visitors, seconds, move):
    """Each visitor moves 30 times a second, their turns spread over the period."""
    start, groups = time.perf_counter(), 10
    for turn in range(30 * seconds * groups):
        await asyncio.sleep(start + turn / 30 / groups - time.perf_counter())
        for n in range(turn % groups, len(visitors), groups):
            move(n, turn // groups)
    await asyncio.sleep(1)


def processes(program):
    parent = psutil.Process(program.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(program):
    return sum(sum(process.cpu_times()[:2]) for process in processes(program))


def megabytes(program):
    """Memory that the processes share is counted once."""
    return sum(process.memory_full_info().pss for process in processes(program)) / 1e6
