"""Servers at their limits: places, sockets and memory."""

import contextlib
import http.client
import io
import json
import os
import threading
import zipfile

import numpy as np
import openpyxl
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from fitline_app.hosts.server import capacity
from fitline_app.hosts.server.settings import Settings
from tests.app.hosts.test_server import act, build_of, opened
from tests.serving import Server, patched


class Crowd(contextlib.ExitStack):
    def __init__(self, server):
        super().__init__()
        self.server, self.build = server, build_of(server)
        capacity.most_sockets()

    def open(self, page="fit", address="", **fields):
        """The socket with what it was told to keep, or None if the server is full."""
        headers = {"X-Forwarded-For": address} if address else {}
        url = f"ws://127.0.0.1:{self.server.port}/live"
        options = {"close_timeout": 0, "open_timeout": 60, "ping_interval": None}
        socket = self.enter_context(
            connect(url, proxy=None, additional_headers=headers, max_queue=None, **options)
        )
        place = {"page": page, "build": self.build, "base": self.server.url}
        socket.send(json.dumps({"is": "open", "n": 0, **place, **fields}))
        try:
            socket.kept = json.loads(socket.recv(60)).get("keep")
        except ConnectionClosed as closed:
            socket = None if "full" in closed.rcvd.reason else pytest.fail(str(closed))
        return socket

    def load_the_page(self):
        """As a browser does: over six connections, which it leaves open."""
        for _ in range(6):
            connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=60)
            self.callback(connection.close)
            connection.request("GET", f"/{self.build}/icon.svg")
            assert connection.getresponse().read()

    def teach(self):
        teacher = self.open("class", kept={"note-start-class": "yes"})
        return teacher, teacher.kept["note-class"].split()[0]


def limit_on_files(soft, hard):
    return f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, ({soft}, {hard}))"


# As on Windows, `select` fails past 512 sockets.
SELECT_512 = """
import asyncio, selectors
from fitline_app.hosts.server import capacity
class Selector(selectors.PollSelector):
    def select(self, timeout=None):
        assert len(self.get_map()) <= 512, "too many file descriptors in select()"
        return super().select(timeout)
asyncio.events.new_event_loop = lambda: asyncio.SelectorEventLoop(Selector())
capacity.most_sockets = lambda: capacity.SOCKETS_ON_WINDOWS
"""


@pytest.mark.parametrize(
    "machine", [limit_on_files(256, 4096), SELECT_512], ids=["macos", "windows"]
)
def test_300_students_get_in_under_a_laptops_limits(machine):
    with Server(program=patched(machine)) as server, Crowd(server) as crowd:
        _, code = crowd.teach()
        for _ in range(300):
            crowd.load_the_page()
            assert '"me"' in crowd.open("student", join=code).kept["seat"]
        assert len(server.output.splitlines()) == 1


def test_past_a_hard_limit_newcomers_are_told_and_those_inside_go_on():
    with Server(program=patched(limit_on_files(128, 128))) as server, Crowd(server) as crowd:
        pages = []
        for _ in range(60):
            crowd.load_the_page()
            pages.append(crowd.open())
        assert pages[-1] is None
        assert [act(page, do="clear")["n"] for page in pages[:40]] == [1] * 40
        assert len(server.output.splitlines()) == 1


def test_one_address_cannot_keep_out_a_class_or_another_address():
    options = "--max-visitors", "10", "--trusted-proxies", "127.0.0.1"
    with Server(*options) as server, Crowd(server) as crowd:
        teacher, code = crowd.teach()
        student = crowd.open("student", join=code)
        while crowd.open(kept={"says": "that it was inside"}):
            pass
        assert crowd.open("class", kept={"note-class": f"{code} wrong"}) is None
        assert crowd.open("student", join="WRONG1") is None
        assert crowd.open("class", browser={"class": teacher.kept["note-class"]})
        assert crowd.open("student", join=code, kept=student.kept)
        assert all(crowd.open("student", join=code) for _ in range(30))
    with Server(*options) as server, Crowd(server) as crowd:
        idlest, *others = (crowd.open(address="192.0.2.1") for _ in range(10))
        assert crowd.open(address="192.0.2.1") is None
        assert crowd.open(address="192.0.2.2")
        with pytest.raises(ConnectionClosed, match="full"):
            idlest.recv(30)
        assert all(act(page, do="clear") for page in others)


def test_a_proxy_that_is_not_listed_is_reported_once():
    with Server() as server, Crowd(server) as crowd:
        for n in range(3):
            crowd.open(address=f"192.0.2.{n}")
        assert (server.output.count("--trusted-proxies"), "192.0.2" in server.output) == (1, False)


def test_the_defaults_follow_the_container(tmp_path):
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert capacity.cores(tmp_path) == 1
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert capacity.cores(tmp_path) == len(os.sched_getaffinity(0))
    (tmp_path / "memory.max").write_text(f"{512 * 2**20}\n")
    chosen = capacity.with_defaults(Settings(), tmp_path)
    assert (chosen.workers, 200 < chosen.table_memory_mb < 350) == (1, True)
    assert capacity.with_defaults(Settings(table_memory_mb=7), tmp_path).table_memory_mb == 7


def numbers(rows, columns, form="%.3f"):
    block = io.BytesIO()
    np.savetxt(block, np.random.default_rng(0).normal(100, 20, (1000, columns)), form, ",")
    return (
        ",".join(f"c{n}" for n in range(columns)).encode()
        + b"\n"
        + block.getvalue() * (rows // 1000)
    )


def workbook_that_unpacks_to_90_mb():
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["x", "y"])
    book.save(plain := io.BytesIO())
    row = b"<row>" + b"<c><v>1.5</v></c>" * 10 + b"</row>"
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in source.namelist():
            new.writestr(
                name, source.read(name).replace(b"</sheetData>", row * 490_000 + b"</sheetData>")
            )
    return packed.getvalue()


UPLOADS = {
    "two columns": lambda: numbers(500_000, 2, "%.17g"),
    "many short cells": lambda: b"1," * 49 + b"1\n" + (b"2," * 49 + b"3\n") * 499_000,
    "one line": lambda: b"1," * 25_000_000,
    "long lines": lambda: (b"1," * 2_000_000 + b"\n") * 12,
    "twelve columns": lambda: numbers(500_000, 12),
    "workbook": workbook_that_unpacks_to_90_mb,
    "ordinary": lambda: numbers(200_000, 4),
}


def upload(socket, data):
    """What the page is told in the end: a refusal, or that the table is ready to use."""
    socket.send(json.dumps({"is": "upload", "name": "big.csv", "size": len(data)}))
    while True:
        text = socket.recv(200)
        if isinstance(text, bytes):  # a piece of a long view
            return "ready"
        for effect in json.loads(text).get("effects", []):
            if effect["do"] == "pull":
                for start in range(0, len(data), 2**18):
                    socket.send(data[start : start + 2**18])
            elif effect["do"] in ("notice", "dialog"):
                return effect.get("text", "ready")


@contextlib.contextmanager
def peak_megabytes(server):
    parent, peak, is_done = psutil.Process(server.process.pid), [0], threading.Event()

    def sample():
        while not is_done.wait(0.005):
            with contextlib.suppress(psutil.Error):
                both = (each.memory_info().rss for each in (parent, *parent.children()))
                peak[0] = max(peak[0], sum(both) >> 20)

    threading.Thread(target=sample).start()
    try:
        yield peak
    finally:
        is_done.set()


def test_no_upload_takes_a_512_mb_container_past_its_memory():
    machine = "from fitline_app.hosts.server import capacity; capacity.memory_mb = lambda _: 512"
    with Server(program=patched(machine)) as server, peak_megabytes(server) as peak:
        outcomes = {}
        for name, make in UPLOADS.items():
            with opened(server) as socket:
                outcomes[name] = upload(socket, make())
            assert peak[0] < 512, name
    assert outcomes.pop("ordinary") == "ready"
    assert all(any(w in each for w in ("ready", "no room", "limit")) for each in outcomes.values())
