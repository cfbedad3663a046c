"""Input that does not wait for its answers."""

import random

import pytest
from playwright.sync_api import expect

from fitline_app.model import saved
from tests.serving import Proxy


@pytest.fixture
def slow(server):
    with Proxy(server.port, delay=0.15) as proxy:
        yield proxy


def with_table(tab):
    tab.check("Table")
    return tab


def type_rows(tab, *rows):
    tab.page.get_by_label("x of a new point").focus()
    for x, y in rows:
        for text, key in ((x, "Tab"), (y, "Enter")):
            tab.page.keyboard.type(str(text), delay=40)
            tab.page.keyboard.press(key)


def test_rows_typed_without_a_pause(visit, slow):
    tab = with_table(visit(slow.url))
    rows = [(171 + n, 71 + n) for n in range(4)]
    type_rows(tab, *rows)
    tab.settle()
    assert list(zip(*tab.points, strict=True))[12:] == rows


def test_a_refused_row_comes_back_unless_another_is_being_typed(visit, slow):
    tab = with_table(visit(slow.url))
    box = tab.page.get_by_label("x of a new point")
    type_rows(tab, ("l7", 5))
    expect(box).to_have_value("l7")
    box.fill("")
    tab.page.get_by_label("y of a new point").fill("")
    type_rows(tab, ("oops", 5))
    tab.page.keyboard.type("18")
    tab.expect_notice('The row "oops", "5" was not added')
    expect(box).to_have_value("18")


def test_a_late_answer_leaves_the_cell_that_is_being_typed_in(visit, slow):
    tab = with_table(visit(slow.url))
    x = tab.points[0][4]
    tab.button("Remove point 1").click()
    tab.page.get_by_label("y of point 5", exact=True).click(click_count=3)
    tab.page.keyboard.type("1.234567\n", delay=120)
    tab.settle()
    assert (x, 1.234567) in zip(*tab.points, strict=True)


@pytest.mark.parametrize("delay", [0, 0.15])
def test_a_double_click_is_one_intent(visit, server, delay):
    def double_click(locator):
        locator.hover()
        for count in (1, 2):
            tab.page.mouse.down(click_count=count)
            tab.page.mouse.up(click_count=count)
            tab.page.wait_for_timeout(100)
        tab.settle()
        return len(tab.points[0])

    with Proxy(server.port, delay) as proxy:
        tab = with_table(visit(proxy.url))
        assert double_click(tab.button("Remove point 2")) == 11
        for axis in "xy":
            tab.page.get_by_label(f"{axis} of a new point").fill("3")
        assert double_click(tab.button("Add")) == 12
        assert double_click(tab.button("Undo").first) == 12  # Undo is meant to repeat
        tab.page.mouse.dblclick(*tab.pixel_of(3))
        tab.settle()
        assert len(tab.points[0]) == 11
        # The menu closes at the first click, which leaves the plot under the second.
        tab.unfold("Your data")
        assert double_click(tab.button("Type in a table")) == 11
        assert double_click(tab.button("Add an outlier")) == 12


def test_points_added_offline_are_all_kept(visit, slow):
    tab = with_table(visit(slow.url))
    slow.cut()
    type_rows(tab, (4, 9))
    tab.button("Add an outlier").click()
    tab.page.mouse.click(*tab.pixel(8, 1))
    slow.mend()
    tab.settle()
    assert len(tab.points[0]) == 15


def test_copying_waits_for_the_options_just_ticked(visit, slow):
    tab = visit(slow.url, permissions=["clipboard-read"])
    tab.click("Share")
    link = tab.page.locator("#share-link")
    plain = link.input_value()
    tab.unfold("Make it a lesson")
    tab.page.get_by_label("Lock the points").check()
    slow.cut()
    tab.button("Copy the link").click()
    expect(tab.page.locator("#share .notice")).to_contain_text("Not copied yet")
    slow.mend()
    notice = tab.page.locator("#share .notice")
    expect(notice).not_to_contain_text("Not copied yet")
    if "again" in notice.inner_text():
        tab.click("Copy the link")
    expect(notice).to_have_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == link.input_value() != plain


def play(tab, seed, between, meanwhile):
    """Each gesture is one that a user could make without seeing an answer."""
    draw, page = random.Random(seed), tab.page
    free = [tab.pixel(x + 0.5, y) for x in range(9) for y in (8.6, 9.4)]
    draw.shuffle(free)
    placed = [tab.pixel_of(n) for n in range(6)]

    def add():
        placed.append(free.pop())
        page.mouse.click(*placed[-1])

    def drag():
        page.mouse.move(*placed.pop(draw.randrange(len(placed))))
        page.mouse.down()
        placed.append(free.pop())
        page.mouse.move(*placed[-1], steps=3)
        meanwhile()
        page.mouse.up()

    def retype_and_undo():
        retype()
        tab.button("Undo").first.click()

    def retype():
        box = page.get_by_label("Type the intercept")
        box.fill(f"0.{draw.randrange(10**6)}")
        meanwhile()
        box.press("Enter")

    def remove():
        page.mouse.click(*placed.pop())

    def type_row():
        type_rows(tab, (draw.randrange(1, 9), 1.5))

    def switch():
        page.get_by_role("radio", name=draw.choice(["Squared", "Absolute"]), exact=True).click()

    moves = [add, drag, type_row] * 5 + [remove, retype, retype_and_undo, switch] * 3
    for move in draw.sample(moves, len(moves)):
        if placed or move not in (remove, drag):
            move()
        between()


@pytest.mark.parametrize("seed", range(4))
def test_random_input_ends_the_same_on_a_bad_network(visit, server, slow, seed):
    weather = random.Random(seed)

    def misbehave():
        weather.choice([slow.cut, slow.mend, slow.mend, slow.mend])()
        tab.page.wait_for_timeout(weather.choice([0, 0, 100, 400]))

    scenes = []
    for url in (server.url, slow.url):
        tab = with_table(visit(url))
        for name, value in (("slope", 0), ("intercept", 0.5)):
            tab.type(f"Type the {name}", value)
        play(tab, seed, *([misbehave] * 2 if url == slow.url else [tab.settle, lambda: None]))
        slow.mend()
        tab.settle()
        tab.assert_best_lines()
        shown = tab.points, tab.line()
        tab.click("Share")
        link = tab.page.locator("#share-link").input_value()
        scenes.append((saved.from_link(link.split("#scene=")[1])[0], shown))
    assert scenes[0] == scenes[1]
