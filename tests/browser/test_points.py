import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.browser.tab import PHONE


@pytest.mark.parametrize("data", ["starter", "engel", "king-county"])
def test_both_lines_and_the_score_follow_a_held_point(visit, data):
    tab = visit(f"?data={data}")
    tab.tick("Best fit")
    before, view = tab.line("best-squared"), tab.view()
    index = np.argmax(tab.points[1])
    start = tab.pixel_of(index)
    end = start[0] - 250, start[1] + 300
    tab.hold(start, end)
    assert tab.pixel_of(index) == approx(end, abs=1.5)
    assert tab.line("best-squared") != before
    tab.assert_best_lines()
    for line, selector in (("your-line", "#yours-line-absolute"), ("best-squared", "#mae")):
        mae = oracle.mean_errors(*tab.points, tab.line(line))[1]
        assert tab.figure(selector) == approx(mae, rel=1e-3)
    assert tab.view() == view
    tab.release()
    tab.assert_best_lines()
    assert tab.view() == view
    tab.click("Undo")
    assert tab.pixel_of(index) == start
    assert tab.line("best-squared") == approx(before)


def test_a_drag_may_follow_a_long_hold(visit):
    tab = visit()
    tab.page.mouse.move(*tab.pixel_of(1))
    tab.page.mouse.down()
    tab.page.wait_for_timeout(700)
    tab.page.mouse.move(*tab.pixel(2, 9), steps=4)
    tab.release()
    assert [column[1] for column in tab.points] == approx([2, 9], abs=0.03)


def test_quick_taps_each_add_or_remove(visit):
    tab = visit()
    spots = [tab.pixel(x, 1) for x in (5, 6, 7)]
    for spot in [*spots, spots[0], tab.pixel_of(0)]:
        tab.page.mouse.click(*spot)
    tab.settle()
    x, y = tab.points
    assert len(x) == 13
    assert (x[-2:], y[-2:]) == (approx([6, 7], abs=0.03), approx([1, 1], abs=0.03))
    tab.assert_best_lines()


def test_a_point_cannot_be_dragged_out_of_sight(visit):
    tab = visit()
    tab.drag(tab.pixel_of(0), (1200, 5))
    assert [column[0] for column in tab.points] == [10, 10]


def test_a_finger_drags_without_scrolling_and_taps_generously(visit):
    tab = visit(**PHONE)
    x, y = tab.pixel_of(1)
    tab.swipe((x + 6, y + 17), (x + 6, y - 150))
    assert tab.page.evaluate("scrollY") == 0
    assert tab.pixel_of(1) == approx((x, y - 167), abs=2)
    tab.assert_best_lines()
    for at, count in ((tab.pixel(8, 1), 13), (np.add(tab.pixel(8, 1), 13), 12)):
        tab.page.touchscreen.tap(*at)
        tab.settle()
        assert len(tab.points[0]) == count


def test_a_finger_on_empty_space_scrolls_the_page(visit):
    tab = visit(**PHONE)
    x, y = tab.pixel(8, 1)
    tab.swipe((x, y), (x, y - 200))
    assert tab.page.evaluate("scrollY") > 50
    assert len(tab.points[0]) == 12


def test_two_fingers_zoom(visit):
    tab = visit(**PHONE)
    x, y = tab.pixel(7, 2)
    tab.touch("Start", (x - 20, y), (x + 20, y))
    for spread in (25, 30, 40):
        tab.touch("Move", (x - spread, y), (x + spread, y))
    tab.touch("End")
    tab.settle()
    assert tab.view() == approx([3.5, 8.5, 1, 6], abs=0.1)
    assert len(tab.points[0]) == 12


def test_a_pen_drags(visit):
    tab = visit()
    pen = tab.page.context.new_cdp_session(tab.page)
    path = [("Pressed", tab.pixel_of(0)), ("Moved", tab.pixel(3, 8)), ("Released", tab.pixel(3, 8))]
    for phase, (x, y) in path:
        event = {"type": f"mouse{phase}", "x": x, "y": y, "button": "left", "pointerType": "pen"}
        pen.send(
            "Input.dispatchMouseEvent",
            event | {"buttons": int(phase != "Released"), "clickCount": 1},
        )
    tab.settle()
    assert [column[0] for column in tab.points] == approx([3, 8], abs=0.03)


def test_hover_shows_coordinates_and_the_miss(visit):
    tab = visit("?data=salary")
    tab.type("Type the slope", 1000)
    tab.type("Type the intercept", 0)
    tab.page.mouse.move(*tab.pixel(5, 4000))
    expect(tab.page.locator("#tip")).to_have_text("Experience (years): 5 Salary: 4000 Miss: −1000")
    tab.page.mouse.move(*tab.pixel(8, 1000))
    expect(tab.page.locator("#tip")).to_be_hidden()


def test_snap_to_grid(visit):
    tab = visit()
    tab.unfold("More")
    tab.tick("Snap to grid")
    tab.press("Escape")
    tab.drag(tab.pixel_of(0), tab.pixel(2.3, 7.8))
    tab.tap(tab.pixel(8.7, 1.2))
    x, y = tab.points
    assert (x[0], y[0], x[-1], y[-1]) == (2, 8, 9, 1)


def test_zoom_pan_and_show_all(visit):
    tab = visit("?data=king-county")
    whole, spot = tab.view(), tab.pixel(12_000, 2e6)
    tab.page.mouse.move(*spot)
    tab.page.mouse.wheel(0, -300)
    tab.until(f"probe.model('plot-x').start > {whole[0]}")
    tab.settle()
    assert tab.pixel(12_000, 2e6) == approx(spot, abs=6)
    zoomed = tab.view()
    tab.drag(spot, (spot[0] - 100, spot[1]))
    assert tab.view()[0] > zoomed[0]
    tab.click("Zoom in")
    assert np.ptp(tab.view()[:2]) == approx(np.ptp(zoomed[:2]) / 2)
    tab.click("Show all")
    assert tab.view() == whole
    assert len(tab.points[0]) == 21_613


def test_undo_redo_reset_clear_and_new_points(visit):
    tab = visit()
    start = tab.points
    expect(tab.button("Undo")).to_be_disabled()
    tab.drag(tab.pixel_of(0), tab.pixel(1, 9))
    moved = tab.points
    for button, points in (
        ("Undo", start),
        ("Redo", moved),
        ("Clear", [[], []]),
        ("Undo", moved),
        ("Reset", start),
    ):
        (tab.click if button.endswith("do") else tab.from_menu)(button)
        assert tab.points == points
    tab.from_menu("New points")
    scattered = tab.points
    tab.from_menu("New points")
    assert start != scattered != tab.points
    tab.assert_best_lines()


def test_two_visitors_and_two_tabs_share_nothing(visit):
    first = visit("?data=salary")
    others = [visit("?data=salary"), visit("?data=salary", beside=first)]
    start = first.points
    first.page.bring_to_front()
    first.drag(first.pixel_of(0), first.pixel(1, 9000))
    for other in others:
        other.page.bring_to_front()
        other.reload()
        assert other.points == start != first.points
