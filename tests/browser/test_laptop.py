"""`fitline` on a teacher's own computer, whose networks are made up on loopback."""

import os
import re
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_class import expect_size, start_class
from tests.serving import Program, free_port, is_listening, patched, wait_until

ROOT = Path(__file__).parents[2]
NETWORKS = """from fitline_app.hosts.server import network
network.networks = lambda: {"127.0.0.2": "Wi-Fi", "127.0.0.3": "Ethernet"}"""


def launch(folder, port, *words, machine=NETWORKS):
    note = folder / "opened"
    browser = f"sh -c 'printf $1 > {note}' - %s"
    env = os.environ | {"BROWSER": browser, "FITLINE_DATA_DIR": str(folder)}
    program = Program([*patched(machine), *words], port, "Fitline is at", env=env)
    return program, address_opened(folder)


def address_opened(folder):
    note = folder / "opened"
    return wait_until(lambda: note.exists() and note.read_text())


def test_one_button_lets_phones_in_and_another_shuts_them_out(visit, tmp_path):
    program, opened = launch(tmp_path, port := free_port(), "--port", str(port))
    with program:
        stranger = visit(f"{opened.split('#')[0]}#owner=guess")
        start_class(stranger)
        expect(stranger.button("Let phones in")).to_be_hidden()
        stranger.page.evaluate(
            "import(`./${document.body.dataset.static}/js/conversation.js`)"
            ".then(({send}) => send({do: 'let-phones-in', value: '127.0.0.2'}))"
        )
        stranger.expect_notice("Only the browser that Fitline opened")

        teacher = visit(f"{opened.split('#')[0]}?data=salary#owner=guess", beside=visit(opened))
        start_class(teacher)
        assert "owner" not in teacher.page.url
        assert "anyone on “Wi-Fi” at 127.0.0.2" in teacher.text("#door-about")
        assert not is_listening(port, "127.0.0.2")
        teacher.click("Let phones in")
        link = teacher.page.get_by_test_id("join-link")
        expect(link).to_contain_text(f"127.0.0.2:{port}")
        expect(teacher.page.get_by_text("firewall")).to_be_visible()
        assert teacher.scrolls() == [False, False]
        teacher.page.get_by_label("Network").select_option("127.0.0.3")
        expect(link).to_contain_text("127.0.0.3")
        student = visit(link.get_attribute("href"), **PHONE)
        expect_size(teacher, 1)
        expect(teacher.page.get_by_text("firewall")).to_be_hidden()
        assert not is_listening(port, "127.0.0.2")

        teacher.click("Shut phones out")
        expect(student.page.locator("#connection")).to_contain_text("Reconnecting")
        assert not is_listening(port, "127.0.0.3")
        expect(teacher.button("Let phones in")).to_be_visible()

        program.kill()
        (tmp_path / "opened").unlink()
        program.start()
        visit(address_opened(tmp_path), beside=teacher)
        teacher.button("Let phones in").click()
        expect(link).to_contain_text("127.0.0.2")


def test_a_second_fitline_takes_the_next_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as first:
        taken = first.getsockname()[1]
        usual_port = (
            "from fitline_app.hosts.server import settings\n"
            f"settings.from_arguments = lambda _: settings.Settings(port={taken})"
        )
        program, opened = launch(tmp_path, taken, machine=usual_port)
        with program:
            first.close()
            assert taken < int(re.search(r":(\d+)/", opened)[1]) < taken + 20


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_commands_are_written_to_work_in_a_clone(page):
    text = page.read_text()
    blocks = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", text, re.S))
    assert re.findall(r"`(?:fitline|python) [^`]*", text) == []
    assert re.findall(r"(?m)^(?:\$ |.*\| )?(?:fitline|python) .*", blocks) == []


OLD_BROWSERS = {
    "no static blocks": "window.Function = function () { throw new SyntaxError(); }",
    "no :has": "CSS.supports = () => false",
}


@pytest.mark.parametrize("fault", [*OLD_BROWSERS, "cannot parse BokehJS", "lost script"])
def test_a_page_that_cannot_start_says_why(browser, server, fault):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(OLD_BROWSERS.get(fault, ""))
        if fault == "lost script":
            page.route("**/bokeh.min.js", lambda route: route.abort())
        else:
            broken = {"body": "class { ? }" * (fault not in OLD_BROWSERS)}
            page.route(
                "**/bokeh.min.js", lambda r: r.fulfill(content_type="text/javascript", **broken)
            )
        page.goto(server.url)
        words = "did not arrive" if fault == "lost script" else "iOS 16.4"
        expect(page.get_by_text(words)).to_be_visible()
