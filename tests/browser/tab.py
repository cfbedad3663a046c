"""One visitor's tab, driven with real input and read through Bokeh's models."""

import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

from tests import oracle

PROBE = Path(__file__).with_name("probe.js")
LOOPBACK = re.compile(r"localhost|127(\.\d+){3}").fullmatch
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=20_000)


def launch(playwright):
    path = shutil.which("chromium")
    assert path, "Chromium is not on the PATH. tests/run installs it."
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def parse(text):
    return float(text.replace(",", "").replace("−", "-"))


class Tab:
    def __init__(self, context, url):
        self.page, self.problems = context.new_page(), []
        self.page.set_default_timeout(30_000)
        self.page.add_init_script(path=PROBE)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        self._touch = None
        self.go(url)

    def _logged(self, message):
        # The browser itself reports a server that a test has killed, and /healthz having no icon.
        expected = "WebSocket connection to" in message.text or "favicon" in message.location["url"]
        if message.type == "error" and not expected:
            self.problems.append(message.text)

    def _requested(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and not LOOPBACK(address.hostname):
            self.problems.append(f"outside request: {request.url}")

    def go(self, url):
        self.page.goto(url)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def settle(self):
        """Wait until every action is answered and painted."""
        self.page.wait_for_selector("body[data-ready]:not([data-stale])", state="attached")
        self.page.evaluate("probe.settled()")

    def send(self, **action):
        path = "`./${document.body.dataset.static}/js/conversation.js`"
        self.page.evaluate(f"a => import({path}).then(module => module.send(a))", action)
        self.settle()

    def check(self, name):
        """Open a tab of the drawer."""
        if not self.page.locator("#drawer").is_visible():
            self.click("Check the fit")
        self.choose(name, "tab")

    def from_menu(self, name):
        self.unfold("Your data")
        self.click(name)

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label).select_option(label=option)
        self.settle()

    def until(self, expression):
        self.page.wait_for_function(expression)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def follow(self, locator, address):
        """Click something that leads to another page."""
        locator.click()
        self.page.wait_for_url(address)
        self.settle()

    def unfold(self, name):
        self.page.locator("summary", has_text=name).click()

    def choose(self, label, role="radio"):
        self.page.get_by_role(role, name=label, exact=True).click()
        self.settle()

    def tick(self, label):
        self.choose(label, "checkbox")

    def slide(self, name, value):
        self.slider(name).fill(str(value))
        self.settle()

    def type(self, label, text):
        box = self.page.get_by_label(label, exact=True)
        box.fill(str(text))
        box.press("Enter")
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def open_set(self, title):
        self.page.get_by_label("Data", exact=True).select_option(label=title)
        self.settle()

    def pick_file(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.locator("#file").set_input_files(file)

    def load(self, x, y, header="x,y"):
        rows = "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
        self.pick_file(f"{header}\n{rows}")
        self.until(
            f"probe.model('data-widget').value.startsWith('table-') && probe.count() == {len(x)}"
        )
        self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.button(name).click()
        return Path(started.value.path()).read_bytes()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def figure(self, selector):
        return parse(self.text(selector))

    def expect_notice(self, words):
        expect(self.page.locator("#toast .notice")).to_have_text(re.compile(words))

    def get(self, name, attribute):
        return self.page.evaluate("([n, a]) => probe.model(n)[a]", [name, attribute])

    def columns(self, source, *names):
        found = self.page.evaluate(
            "([s, n]) => n.map(c => [...probe.model(s).data[c]])", [source, names]
        )
        return [np.array(column) for column in found]

    @property
    def points(self):
        return [column.tolist() for column in self.columns("points", "x", "y")]

    def line(self, name="your-line"):
        return self.get(name, "gradient"), self.get(name, "y_intercept")

    def view(self):
        return [self.get(f"plot-{axis}", end) for axis in "xy" for end in ("start", "end")]

    def assert_best_lines(self):
        oracle.assert_best_lines(
            *self.points, self.line("best-squared"), self.line("best-absolute")
        )

    def pixel(self, x, y, figure="plot"):
        return self.page.evaluate("a => probe.pixel(...a)", [float(x), float(y), figure])

    def pixel_of(self, index):
        return self.page.evaluate("i => probe.pixelOfPoint(i)", int(index))

    def hold(self, start, end):
        """Drag with the mouse, and wait for the answer without letting go."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.evaluate("probe.caughtUp()")

    def release(self):
        self.page.mouse.up()
        self.settle()

    def drag(self, start, end):
        self.hold(start, end)
        self.release()

    def tap(self, at):
        self.page.mouse.click(*at)
        self.settle()

    def touch(self, phase, *fingers):
        self._touch = self._touch or self.page.context.new_cdp_session(self.page)
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        self._touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": points}
        )

    def swipe(self, start, end):
        self.touch("Start", start)
        for share in np.linspace(0, 1, 9)[1:]:
            self.touch("Move", np.add(start, share * np.subtract(end, start)))
        self.touch("End")
        self.settle()

    def scrolls(self):
        """Whether the page overflows sideways, and whether it or its side panel does downwards."""
        return self.page.evaluate("probe.scrolls()")
