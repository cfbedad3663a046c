"""The legend, the drawer and the axis menus, used by hand."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.browser.tab import PHONE
from tests.serving import Proxy

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def paste(tab, text):
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.press("Control+v")
    tab.expect_notice("Added")
    tab.settle()


def test_a_lab_report_from_a_blank_table(visit):
    tab = visit(**CLIPBOARD)
    tab.from_menu("Start a blank table")
    paste(tab, "L (m)\tT (s)\n0.2\t0.9\n0.4\t1.27\n0.6\t1.55\n")
    tab.select("Error bars (±)", "Typed in the table")
    tab.type("± of point 1", "0.02")
    tab.page.get_by_label("x of a new point").focus()
    tab.press(*"0.8", "Tab", *"1.8", "Tab", *"0.04", "Enter")
    tab.unfold("y axis")
    tab.select("Plot it as", "Square")
    tab.press("Escape")
    tab.unfold("Intercept")
    tab.click("Hold it at 0: through the origin")
    tab.check("Summary")
    x, period = np.array([[0.2, 0.4, 0.6, 0.8], [0.9, 1.27, 1.55, 1.8]])
    first, last = 2 * period[[0, 3]] * [0.02, 0.04]
    weights = np.array([first, (first + last) / 2, (first + last) / 2, last]) ** -2
    slope = (weights * x) @ period**2 / ((weights * x) @ x)
    assert tab.line("best-squared") == approx((slope, 0))
    tab.click("Copy as text")
    assert f"Estimate\t{slope:.5g}" in tab.page.evaluate("navigator.clipboard.readText()")
    assert tab.download("PNG figure")[1:4] == b"PNG"
    tab.type("Figure heading", "Pendulum")
    said = tab.text("#summary-panel")
    tab.reload()
    expect(tab.page.get_by_label("Figure heading")).to_have_value("Pendulum")
    assert tab.text("#summary-panel") == said


def test_two_wide_rows_are_pasted_onto_the_end(visit):
    tab = visit(**CLIPBOARD)
    tab.check("Table")
    paste(tab, "Ada\t3\t4\nBo\t5\t6")
    assert [column[12:] for column in tab.points] == [[3, 5], [4, 6]]


def test_a_row_of_the_legend_switches_its_line_and_takes_the_focus(visit):
    tab = visit()
    tab.tick("Best fit")
    tab.page.get_by_role("button", name="Absolute y =").click()
    tab.settle()
    x, predicted = tab.columns("misses", "x", "predicted")
    assert predicted == approx(np.polyval(tab.line("best-absolute"), x))
    assert tab.get("segments-glyph", "line_color")["value"] == "#0b7268"
    for name in ("the absolute-error line", "your line"):
        tab.tick(f"Show {name}")
    assert tab.get("squares-glyph", "fill_color")["value"] == "#b4450a"
    tab.send(do="set", field="loss", value="squared")
    tab.tick("Show the squared-error line")
    assert not any(
        tab.get(name, "visible") for name in ("your-line", "best-squared", "squares-mark")
    )
    assert len(tab.columns("handles", "x")[0]) == 0


def test_a_press_on_a_handle_moves_the_line_and_not_the_point_beside_it(visit):
    tab = visit()
    (x, _), (y, _) = tab.columns("handles", "x", "y")
    across, down = tab.pixel(x, y)
    tab.send(do="add-at", x=x + 4 / (tab.pixel(x + 1, y)[0] - across), y=y)
    points, line = tab.points, tab.line()
    tab.drag((across + 4, down), (across + 4, down - 60))
    assert tab.points == points
    assert tab.line() != line


@pytest.mark.parametrize(("part", "n"), [("slope", 0), ("intercept", 1)])
def test_a_handle_obeys_a_hold_under_the_pointer(visit, part, n):
    tab = visit()
    tab.unfold(part.title())
    tab.tick(f"Hold the {part}")
    tab.press("Escape")
    before, (x, y) = tab.line(), (column[1] for column in tab.columns("handles", "x", "y"))
    tab.hold(tab.pixel(x, y), tab.pixel(x, 9))
    assert (tab.line()[n], np.polyval(tab.line(), x)) == approx((before[n], 9), abs=0.03)
    tab.release()
    assert tab.line()[n] == tab.line("best-squared")[n] == before[n]


def test_points_are_added_and_dragged_on_log_axes(visit):
    tab = visit("?data=salary")
    for along in "xy":
        tab.unfold(f"{along} axis")
        tab.select("Plot it as", "Log, base 10")
    tab.press("Escape")
    tab.tap(tab.pixel(0.2, 3.9))
    tab.expect_notice("You added a point")
    assert len(tab.columns("selected", "x")[0]) == 1
    tab.drag(tab.pixel_of(10), tab.pixel(0.3, 4))
    assert [column[-1] for column in tab.points] == approx([0.3, 4], abs=0.01)
    assert tab.line("best-squared") == approx(oracle.least_squares(*tab.points))
    tab.check("Table")
    assert float(tab.page.get_by_label("Salary of point 11").input_value()) == approx(
        10_000, rel=0.02
    )


def test_a_tap_on_axes_that_are_about_to_change_adds_nothing(visit, server):
    with Proxy(server.port, 0.5) as proxy:
        tab = visit(f"{proxy.url}?data=salary")
        at = tab.pixel(2, 9000)
        tab.unfold("y axis")
        tab.page.get_by_role("combobox", name="Plot it as").select_option(label="Square root")
        tab.page.keyboard.press("Escape")
        tab.page.mouse.click(*at)
        tab.settle()
        assert len(tab.points[0]) == 10
        tab.tap(tab.pixel(2, 90))
        assert tab.points[1][10:] == approx([90], abs=0.5)


def test_the_keyboard_works_the_drawer_and_sees_where_it_is(visit):
    tab = visit()
    ring = "getComputedStyle(document.getElementById('plot'), '::after').borderTopStyle"
    assert tab.page.evaluate(ring) == "none"
    tab.page.get_by_label("Show your line").focus()
    tab.press("Tab", "Tab")
    assert tab.page.evaluate(ring) == "solid"
    tab.button("Check the fit").press("Enter")
    expect(tab.page.get_by_role("tab", name="Table")).to_be_focused()
    tab.button("Remove point 3").press("Enter")
    tab.settle()
    expect(tab.button("Remove point 3")).to_be_focused()
    tab.page.get_by_role("tab", name="Table").press("ArrowRight")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("Standard error")
    tab.button("Close the drawer").press("Enter")
    expect(tab.button("Check the fit")).to_be_focused()


def test_the_projector_view_has_show_all_the_data_menu_and_typed_values(visit):
    tab = visit(viewport={"width": 1024, "height": 768})
    tab.press("p")
    expect(tab.button("Show all")).to_be_hidden()
    tab.click("Zoom in", "Show all")
    assert tab.view() == [0, 10, 0, 10]
    tab.type("Type the slope", 0.5)
    tab.from_menu("Clear")
    assert (tab.line()[0], tab.points) == (0.5, [[], []])


def test_the_table_on_a_phone_and_a_row_name_on_hover(visit):
    phone = visit("?data=king-county", **PHONE)
    phone.check("Table")
    phone.type("Price ($) of point 2", "500000")
    assert (phone.points[1][1], phone.scrolls()[0]) == (500_000, False)
    tab = visit()
    tab.check("Table")
    tab.type("Name of point 2", "<b>Bo</b>")
    tab.page.mouse.move(*tab.pixel_of(1))
    expect(tab.page.locator("#tip")).to_contain_text("<b>Bo</b>")


@pytest.mark.parametrize("font", ["DejaVu Sans", "DejaVu Sans Mono", "DejaVu Serif"])
def test_no_text_of_a_figure_is_cut_or_covered_in_another_font(visit, font):
    tab = visit("?data=king-county")
    tab.tick("Best fit")
    tab.check("Summary")
    tab.type("Figure heading", "WHAT HOMES WERE WORTH, " * 5)
    tab.send(do="rename-axis", along="y", value="Momentum of the MOMENT, in mm (" * 2)
    svg = tab.download("SVG figure").decode().replace("Inter, Helvetica, Arial", font)
    page = tab.page.context.new_page()
    page.set_content(f'<body style="margin: 0">{svg}')
    edge = page.locator("svg").bounding_box()
    boxes = [each.bounding_box() for each in page.locator("text").all()]
    corners = np.array([(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes])
    assert corners.min() >= 0
    assert (corners[:, 2:] <= [edge["width"], edge["height"]]).all()
    overlap = (corners[:, None, :2] < corners[:, 2:] - 1).all(axis=2)
    assert (overlap & overlap.T).sum() == len(boxes) > 20
