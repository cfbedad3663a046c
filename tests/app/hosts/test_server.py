import argparse
import contextlib
import http.client
import ipaddress
import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from fitline_app.hosts.server import network, settings
from fitline_app.hosts.server.settings import Settings
from tests.serving import FITLINE, Program, Server, free_port, is_listening, wait_until


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def build_of(server, path="/"):
    return re.search(r'data-static="([^"]+)"', get(server, path).read().decode())[1]


@contextlib.contextmanager
def opened(server, **options):
    with connect(
        f"ws://127.0.0.1:{server.port}/live", max_size=None, proxy=None, **options
    ) as socket:
        socket.send(
            json.dumps(
                {"is": "open", "n": 0, "page": "fit", "build": build_of(server), "base": server.url}
            )
        )
        assert json.loads(socket.recv(30))["view"]["t:#equation"]
        yield socket


def act(socket, n=1, **action):
    socket.send(json.dumps({"is": "act", "n": n, "action": action}))
    return json.loads(socket.recv(30))


def test_health_and_unknown_addresses(server):
    assert get(server, "/healthz", Host="any.name").read() == b"ok"
    paths = ["/?page=nope", f"/{build_of(server)}/../cli.py", "/static/old/js/main.js"]
    assert [get(server, path).status for path in paths] == [404] * 3


def test_assets_are_compressed_and_cached_for_good(server):
    reply = get(server, f"/{build_of(server)}/bokeh.min.js", **{"Accept-Encoding": "gzip"})
    assert reply.headers["Content-Encoding"] == "gzip"
    assert "immutable" in reply.headers["Cache-Control"]
    assert get(server, "/").headers["Cache-Control"] == "no-cache"


def test_origins_and_embedders(server):
    def framers(of, path):
        return get(of, path).headers["Content-Security-Policy"].split("frame-ancestors")[1].split()

    with pytest.raises(InvalidStatus, match="403"), opened(server, origin="https://course.test"):
        pass
    assert (framers(server, "/"), framers(server, "/?embed")) == (["'self'"], ["'self'", "*"])
    with Server(
        "--embedders", "https://course.test", env={"FITLINE_ORIGINS": "https://course.test"}
    ) as listed:
        with opened(listed, origin="https://course.test") as socket:
            assert act(socket, do="clear")["n"] == 1
        assert framers(listed, "/?embed") == ["'self'", "https://course.test"]


@pytest.mark.parametrize(
    "message",
    [
        "not json",
        "[]",
        '{"is": "act"}',
        '{"is": "hover", "id": "x"}',
        "[" * 30_000,
        b"unasked bytes",
        json.dumps({"is": "lost", "name": "x" * 40_000}),
        "x" * 3_000_000,
    ],
    ids=range(8),
)
def test_a_bad_message_closes_only_its_own_socket(server, message):
    with opened(server) as other, opened(server) as socket:
        with contextlib.suppress(ConnectionClosed):
            socket.send(message)
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
        assert act(other, do="clear")["n"] == 1


@pytest.mark.parametrize(
    "action",
    [
        {"do": "nothing"},
        {"do": "place", "id": 0, "x": 1e300, "y": 0},
        {"do": "set", "field": "data", "value": 1},
        {"do": "set", "field": "degree", "value": 99},
        {"do": "look", "at": [1, 1, 0, 0]},
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(server, action):
    with opened(server) as socket:
        answer = act(socket, **action)
        assert (answer["n"], answer["effects"][0]["do"], answer.get("keep")) == (1, "notice", None)


def test_a_page_from_another_version_is_told_to_reload(server):
    with connect(f"ws://127.0.0.1:{server.port}/live", proxy=None) as socket:
        socket.send(
            json.dumps({"is": "open", "n": 0, "page": "fit", "build": "old", "base": server.url})
        )
        with pytest.raises(ConnectionClosed, match="4000"):
            socket.recv(30)


def test_a_flood_that_reads_nothing_neither_blocks_others_nor_fills_memory():
    with (
        Server() as server,
        opened(server) as other,
        opened(server, max_queue=1, close_timeout=0) as flooder,
    ):
        memory = psutil.Process(server.process.pid).memory_info
        before = memory().rss
        # Answered one by one and kept, these would come to over 400 MB.
        for n in range(1, 1201):
            action = {"do": "open", "value": ("king-county", "salary")[n % 2]}
            flooder.send(json.dumps({"is": "act", "n": n, "action": action}))
            assert act(other, n, do="set-line", part="slope", value=n)["n"] == n
        assert memory().rss - before < 60e6


def test_an_upload_past_the_servers_memory_is_refused():
    with Server("--table-memory-mb", "1") as server, opened(server) as socket:
        socket.send(json.dumps({"is": "upload", "name": "secret.csv", "size": 900_000}))
        assert any("no room" in socket.recv(30) for _ in range(2))
        assert "secret" not in server.output


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_stops_it_cleanly(workers):
    with Server(workers=workers) as server, opened(server) as socket:
        get(server, "/?join=SECRET&page=%ff").read()
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(10) == 0
        with pytest.raises(ConnectionClosed, match="1001"):
            socket.recv(10)
        assert not is_listening(server.port)
        assert len(server.output.splitlines()) == 1


def test_a_dead_worker_is_replaced_and_a_dead_parent_leaves_none():
    with Server(workers=2) as server:
        parent = psutil.Process(server.process.pid)
        for worker in wait_until(lambda: len(found := parent.children()) == 2 and found):
            worker.kill()
        assert get(server, "/healthz").status == 200
        parent.kill()
        wait_until(lambda: not is_listening(server.port), "the workers to stop")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "is already in use"),
        (["--workers", "many"], "not a number"),
        (["missing.csv"], "Cannot read"),
    ],
)
def test_a_failed_start_is_one_clear_line(server, options, words):
    run = subprocess.run(
        [FITLINE, "serve", "--port", str(server.port), *options], capture_output=True, text=True
    )
    assert (run.returncode > 0, run.stdout, len(run.stderr.splitlines())) == (True, "", 1)
    assert words in run.stderr


def test_the_plain_command_opens_a_browser_on_localhost_only(tmp_path):
    port, note = free_port(), tmp_path / "opened"
    browser = (
        f"{sys.executable} -c 'import sys; open(sys.argv[1], \"w\").write(sys.argv[2])' {note} %s"
    )
    env = os.environ | {"BROWSER": browser, "PORT": str(port), "FITLINE_DATA_DIR": str(tmp_path)}
    with Program([FITLINE], port, "Fitline is at", env=env) as program:
        address, secret = wait_until(lambda: note.exists() and note.read_text()).split("#owner=")
        assert (address, secret in program.output) == (f"http://localhost:{port}/", False)
        listening = psutil.Process(program.process.pid).net_connections()
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}


def test_a_flag_beats_a_variable(monkeypatch):
    for name, value in (("PORT", "1"), ("FITLINE_PORT", "2"), ("FITLINE_WORKERS", "3")):
        monkeypatch.setenv(name, value)
    settings.add_arguments(parser := argparse.ArgumentParser())
    chosen = settings.from_arguments(parser.parse_args(["--workers", "4", "--prefix", "maths/"]))
    assert (chosen.port, chosen.workers, chosen.prefix) == (2, 4, "/maths")


def test_a_join_link_avoids_addresses_that_mean_this_computer():
    teaching = Settings(network_address="192.168.1.23")
    assert network.reachable_base("http://localhost:8000/", teaching) == "http://192.168.1.23:8000/"
    assert network.reachable_base("http://[::1]:8000/", Settings()) is None
    assert network.reachable_base("https://school.test/f/", teaching) == "https://school.test/f/"


def test_only_a_trusted_proxy_is_believed():
    trusting = Settings(trusted_proxies=(ipaddress.ip_network("10.0.0.0/8"),))
    assert (
        network.visitor_address("10.0.0.2", "192.0.2.1, 192.0.2.7, 10.0.0.3", trusting)
        == "192.0.2.7"
    )
    assert network.visitor_address("192.0.2.9", "192.0.2.1", trusting) == "192.0.2.9"
    assert network.visitor_address("10.0.0.2", "192.0.2.1", Settings()) == "10.0.0.2"
