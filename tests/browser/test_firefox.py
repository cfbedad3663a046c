"""The main gestures in Firefox, over WebDriver BiDi, which it speaks without a driver."""

import itertools
import json

import pytest
from pytest import approx
from websockets.sync.client import connect

from tests import oracle
from tests.browser.remote import Remote
from tests.browser.tab import PROBE
from tests.serving import Program, free_port, wait_until

# Without a proxy to go through, Firefox would call home.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
}


class Firefox(Remote):
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, itertools.count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {{ {PROBE.read_text()} }}")

    def ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(90)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def run(self, expression):
        wrapped = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        reply = self.ask(
            "script.evaluate",
            expression=wrapped,
            target={"context": self.context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def go(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")
        wait_until(lambda: self.run("'ready' in document.body.dataset"), "the page")
        self.run("probe.settled()")

    def point(self, pointer, *steps):
        actions = self.pointer_actions(steps)
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.ask(
            "input.performActions", context=self.context, actions=[source | {"actions": actions}]
        )
        self.run("probe.caughtUp()")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    profile, port, nowhere = tmp_path_factory.mktemp("firefox"), free_port(), free_port()
    preferences = PREFERENCES | {f"network.proxy.{kind}_port": nowhere for kind in ("http", "ssl")}
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in preferences.items()
    )
    (profile / "user.js").write_text("".join(lines))
    command = [
        "firefox-esr",
        "--headless",
        "--profile",
        str(profile),
        "--remote-debugging-port",
        str(port),
    ]
    with (
        Program(command, port, "BiDi listening"),
        connect(f"ws://127.0.0.1:{port}/session") as socket,
    ):
        yield Firefox(socket)


@pytest.mark.parametrize("pointer", ["mouse", "touch"])
def test_drag_tap_handle_and_reload(firefox, server, pointer):
    firefox.go(f"{server.url}?data=starter&by={pointer}")
    firefox.point(pointer, (1.6, 2.1), "Down", (2, 5), (2, 9))
    x, y = firefox.points()
    assert (x[1], y[1]) == approx((2, 9), abs=0.06)
    oracle.assert_best_lines(x, y, firefox.line("best-squared"), firefox.line("best-absolute"))
    firefox.point(pointer, "Up", (8, 1), "Down", "Up", (0.8, 3), "Down", "Up")
    x, y = firefox.points()
    assert (len(x), x[0], x[-1]) == approx((12, 2, 8), abs=0.06)
    handle = firefox.run("['x', 'y'].map(column => probe.model('handles').data[column][1])")
    firefox.point(pointer, handle, "Down", (9, 4), (9, 3), "Up")
    slope, intercept = firefox.line("your-line")
    assert slope * 9 + intercept == approx(3, abs=0.06)
    firefox.go(server.url)
    assert firefox.points() == [x, y]
    assert firefox.errors == []
