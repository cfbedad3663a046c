import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from fitline_app.features.lessons.ready import LESSONS
from tests.browser.test_recovery import do_some_work, work
from tests.serving import Server


def scan(image):
    pixels = cv2.imdecode(np.frombuffer(image.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0]


def share(tab):
    tab.click("Share")
    return tab.page.get_by_label("Link", exact=True).input_value()


def test_a_link_and_its_qr_code_carry_the_scene_to_another_server(visit, server):
    tab = visit(device_scale_factor=3)
    do_some_work(tab)
    before, link = work(tab), share(tab)
    assert scan(tab.page.get_by_alt_text("QR code")) == link
    with Server() as other:
        opened = visit(link.replace(server.url, other.url))
        assert work(opened) == before
        opened.from_menu("Clear")
        opened.reload()
        assert opened.points == [[], []]


def test_a_bundled_set_travels_as_its_name_and_edits(visit):
    tab = visit("?page=descent&data=king-county")
    tab.drag(tab.pixel_of(np.argmax(tab.points[1])), tab.pixel(2000, 7e6))
    link = share(tab)
    assert len(link) < 400
    opened = visit(link)
    assert opened.points == tab.points
    expect(opened.button("Play")).to_be_visible()


def test_big_data_is_saved_as_a_file_that_page_and_command_open(visit, tmp_path):
    tab = visit()
    tab.load(*np.random.default_rng(0).normal(size=(2, 3000)))
    tab.tick("Best fit")
    before = work(tab)
    tab.click("Share")
    expect(tab.page.locator("#share-about")).to_contain_text("too much data for a link")
    (file := tmp_path / "scene.fitline").write_bytes(tab.download("Save as a file"))
    other = visit()
    other.pick_file(file.read_bytes(), file.name)
    other.until("probe.count() == 3000")
    assert work(other) == before
    with Server(str(file)) as server:
        assert work(visit(server.output.split()[3])) == before


def test_a_lesson_link_locks_hides_and_stays_text(visit):
    teacher = visit("?data=salary")
    teacher.tick("Best fit")
    teacher.click("Share")
    teacher.unfold("Make it a lesson")
    teacher.page.get_by_label("Title").fill("<i>Pay</i>")
    teacher.page.get_by_label("Instructions").fill("<img src=x onerror=alert(1)>")
    for label in ("Lock the points", "Hide the answer", "Hide the data menu"):
        teacher.tick(label)
    tab = visit(teacher.page.get_by_label("Link", exact=True).input_value())
    assert tab.text(".lead") == "<i>Pay</i> <img src=x onerror=alert(1)>"
    for hidden in (
        tab.page.get_by_label("Best fit"),
        tab.page.get_by_label("Data", exact=True),
        tab.button("Clear"),
    ):
        expect(hidden).to_be_hidden()
    points = tab.points
    tab.drag(tab.pixel_of(0), tab.pixel(1, 9000))
    tab.tap(tab.pixel_of(1))
    tab.press("Delete")
    tab.expect_notice("locked")
    assert tab.points == points
    assert not tab.get("best-squared", "visible")
    tab.slide("Slope", 1000)
    assert tab.line()[0] == 1000


def test_embedded_scenes_work_side_by_side_in_a_course_page(visit, server):
    tab = visit()
    frames = []
    for title in ("Salary by experience", "Anscombe 1"):
        tab.open_set(title)
        tab.click("Share")
        frames.append(tab.page.locator("#embed-code").input_value())
        tab.click("Close")
    # The same machine under another name is another site.
    tab.page.goto(f"http://localhost:{server.port}/")
    tab.page.goto(f"http://localhost:{server.port}/healthz")
    tab.page.evaluate("html => (document.body.innerHTML = html)", "".join(frames))
    for n, count in enumerate((10, 11)):
        inside = tab.page.frame_locator("iframe").nth(n)
        expect(inside.locator("#plot-description")).to_contain_text(f"{count} points")
        expect(inside.get_by_role("slider", name="Slope")).to_be_visible()
        expect(inside.get_by_role("navigation")).to_be_hidden()


def test_a_bad_link_leaves_the_work_alone(visit, server):
    tab = visit()
    do_some_work(tab)
    before, link = work(tab), share(tab)
    tab.click("Close")
    for bad, words in ((link[:-9], "damaged"), (link + "A" * 30_000, "too long")):
        tab.go(bad)
        tab.expect_notice(words)
        assert work(tab) == before


@pytest.mark.parametrize("scene", LESSONS, ids=lambda scene: scene.data)
def test_each_lesson_opens_from_the_menu(visit, scene):
    tab = visit()
    tab.unfold("Lessons")
    tab.button(scene.lesson.title).click()
    expect(tab.page.locator(f"[data-page={scene.page}] #lesson-title")).to_have_text(
        scene.lesson.title
    )
    tab.settle()
    assert tab.scrolls() == [False, False]
    tab.unfold("Lessons")
    tab.button("Leave this lesson").click()
    expect(tab.page.locator("[data-page=fit] nav")).to_be_visible()
