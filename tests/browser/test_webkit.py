"""The main gestures and an import in WebKit, whose automated windows are private ones."""

import json
import os
import urllib.request

import pytest
from pytest import approx

from tests import oracle
from tests.browser.remote import Remote
from tests.browser.tab import PROBE
from tests.serving import Program, free_port, wait_until

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WebKit(Remote):
    """Over classic WebDriver."""

    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        self._url += "/" + self.ask("", capabilities={})["sessionId"]
        self.ask("/window/rect", width=1280, height=800)

    def ask(self, path, **fields):
        with _DIRECT.open(self._url + path, json.dumps(fields).encode(), timeout=90) as reply:
            return json.load(reply)["value"]

    def run(self, expression):
        return self.ask("/execute/sync", script=f"return {expression}", args=[])

    def go(self, url):
        self.ask("/url", url=url)
        wait_until(lambda: self.run("'ready' in document.body.dataset"), "the page", 60)
        self.run(f"eval({json.dumps(PROBE.read_text())})")
        self.run("probe.settled()")

    def point(self, *steps):
        actions = self.pointer_actions(steps)
        self.ask("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])
        self.run("probe.settled()")


@pytest.fixture(scope="module")
def webkit():
    port = free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with Program(command, port, env=os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}):
        yield WebKit(port)


def test_drag_tap_and_handle(webkit, server):
    webkit.go(server.url)
    webkit.point((1.6, 2.1), "Down", (2, 5), (2, 9), "Up")
    webkit.point((8, 1), "Down", "Up", (0.8, 3), "Down", "Up")
    x, y = webkit.points()
    assert (len(x), x[0], y[0], x[-1]) == approx((12, 2, 9, 8), abs=0.06)
    oracle.assert_best_lines(x, y, webkit.line("best-squared"), webkit.line("best-absolute"))
    handle = webkit.run("['x', 'y'].map(column => probe.model('handles').data[column][1])")
    webkit.point(handle, "Down", (9, 4), (9, 3), "Up")
    slope, intercept = webkit.line("your-line")
    assert slope * 9 + intercept == approx(3, abs=0.06)


def test_an_import_and_a_reload(webkit, server, tmp_path):
    (file := tmp_path / "doses.csv").write_text("Dose,Effect\n1,2\n2,1\n3,4\n")
    webkit.go(server.url)
    (picker,) = webkit.ask("/element", using="css selector", value="#file").values()
    webkit.ask(f"/element/{picker}/value", text=str(file))
    wait_until(lambda: webkit.points() == [[1, 2, 3], [2, 1, 4]], "the import")
    webkit.point((2, 1), "Down", (2, 2), (2, 3), "Up")
    points = webkit.points()
    webkit.go(server.url)
    assert webkit.points() == points == [approx(c, abs=0.03) for c in ([1, 2, 3], [2, 3, 4])]
