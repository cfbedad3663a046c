import re
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.test_class import expect_guesses, guess, start_class
from tests.serving import Program, Server, free_port

ROOT = Path(__file__).parents[2]


class NameServer(socketserver.ThreadingUDPServer):
    """Stands in for Docker's: whatever the name, it answers with `addresses`."""

    def __init__(self, *addresses):
        super().__init__(("127.0.0.1", 0), None)
        self.addresses = addresses
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, request, asker):
        query, door = request
        head = query[:2] + struct.pack(">5H", 0x8180, 1, len(self.addresses), 0, 0)
        record = struct.pack(">3HIH", 0xC00C, 1, 1, 600, 4)
        answers = b"".join(record + socket.inet_aton(each) for each in self.addresses)
        door.sendto(head + query[12:] + answers, asker)

    def __exit__(self, *_):
        self.shutdown()
        super().__exit__()


def nginx(folder, names, replica_port):
    """deploy/nginx.conf, with loopback ports and a certificate of its own put in."""
    port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
    site = site.replace("127.0.0.11", f"127.0.0.1:{names.server_address[1]}")
    site = site.replace(":8000", f":{replica_port}")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "/etc/nginx/tls", str(folder)
    )
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    )
    subprocess.run(["openssl", *certificate.split()], cwd=folder, check=True, capture_output=True)
    spare = "".join(
        f"{kind}_temp_path {folder};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    whole = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {spare}\n{site} }}"
    )
    (folder / "nginx.conf").write_text(whole)
    return Program(["nginx", "-e", "stderr", "-c", str(folder / "nginx.conf")], port)


def test_two_replicas_behind_nginx_lose_nothing_when_one_is_killed(visit, redis, tmp_path):
    compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())
    env = compose["services"]["fitline-1"]["environment"] | {"FITLINE_REDIS_URL": redis.url}
    with ExitStack() as running:
        port, names = free_port(), running.enter_context(NameServer("127.0.0.2", "127.0.0.3"))
        replicas = [
            running.enter_context(Server(env=env, port=port, address=each))
            for each in names.addresses
        ]
        front = running.enter_context(nginx(tmp_path, names, port))
        tls = {"ignore_https_errors": True}
        teacher = visit(f"https://localhost:{front.port}/fitline", **tls)
        link = start_class(teacher)
        assert link.startswith(f"https://localhost:{front.port}/fitline/?join=")
        students = [visit(link, **tls) for _ in range(3)]
        for n, student in enumerate(students):
            guess(student, 1, n)
        # Each in turn, so that everyone's replica dies, whichever it was.
        for slope, replica in zip((0.5, 0.25), replicas, strict=True):
            replica.kill()
            for student in students:
                student.slider("Slope").fill(str(slope))
            expect_guesses(teacher, [(slope, n) for n in range(3)])
            replica.start()
        # Recreated, it has another address.
        running.enter_context(Server(env=env, port=port, address="127.0.0.4"))
        names.addresses = ["127.0.0.4"]
        for replica in replicas:
            replica.kill()
        students[0].slider("Slope").fill("2")
        expect_guesses(teacher, [(2, 0), (0.25, 1), (0.25, 2)])
        assert not re.search(link[-6:], front.output + "".join(each.output for each in replicas))


def test_a_full_server_says_so_and_keeps_serving_those_inside(visit, browser):
    with Server("--max-visitors", "1", workers=2) as server, browser.new_context() as outside:
        inside = visit(server.url)
        late = outside.new_page()
        late.goto(server.url)
        expect(late.locator("#connection")).to_contain_text("full")
        inside.drag(inside.pixel_of(0), inside.pixel(1, 9))
        inside.reload()
        inside.assert_best_lines()
        inside.page.close()
        expect(late.get_by_role("slider", name="Slope")).to_be_visible()


def test_a_first_visit_is_small_and_a_second_is_cached(visit):
    tab = visit()
    sizes = "performance.getEntries().filter(e => 'transferSize' in e).map(e => e.transferSize)"
    assert 300_000 < sum(tab.page.evaluate(sizes)) < 1_500_000
    tab.follow(tab.page.get_by_role("link", name="Descent"), "**/?page=descent")
    assert sum(tab.page.evaluate(sizes)) < 50_000


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(visit, tmp_path, origin):
    def uv(*arguments):
        subprocess.run(["uv", "--quiet", *arguments], cwd=tmp_path, check=True)

    source = f"fitline @ git+{ROOT.as_uri()}"
    if origin == "wheel":
        uv("build", "--wheel", "--out-dir", ".", ROOT)
        (source,) = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, "installed")
    uv("pip", "install", "--python", "installed", source)
    with Server(program=str(tmp_path / "installed/bin/fitline")) as server:
        tab = visit(f"{server.url}?data=penguins")
        assert len(tab.points[0]) == 342
        tab.load([1, 2, 3], [1, 3, 2])
        tab.assert_best_lines()
