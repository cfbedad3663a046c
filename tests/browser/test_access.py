from pathlib import Path

import pytest
from playwright.sync_api import expect

from fitline_app.features.fit.drawer import DRAWER

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def faults(tab):
    tab.page.evaluate(AXE.read_text())
    found = tab.page.evaluate("axe.run()")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], node["target"]) for each in serious for node in each["nodes"]]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("page", ["descent", "inputs", "overfit"])
def test_axe_on_the_lesson_pages(visit, page, theme):
    tab = visit(f"?page={page}&data=insurance", color_scheme=theme)
    assert faults(tab) == []
    for topic in ("Bias and variance", "Junk inputs") if page == "overfit" else ():
        tab.choose(topic)
        assert faults(tab) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_on_the_fit_page_with_everything_open(visit, theme):
    tab = visit("?data=penguins", color_scheme=theme)
    tab.click("Add an outlier")
    for each in DRAWER.values():
        tab.check(each.label)
        assert faults(tab) == []
    tab.check("Table")
    tab.select("Colour by", "Species")
    for name in ("y axis", "Slope"):
        tab.page.locator("summary", has_text=name).click()
        assert faults(tab) == []
    tab.unfold("More")
    assert faults(tab) == []
    tab.click("Share")
    tab.unfold("Make it a lesson")
    assert faults(tab) == []
    tab.click("Close")
    tab.unfold("Your data")
    tab.click("Choose other columns…")
    assert faults(tab) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_in_a_class(visit, theme):
    teacher = visit(color_scheme=theme)
    teacher.follow(teacher.button("Start a class"), "**/?page=class")
    student = visit(
        teacher.page.get_by_test_id("join-link").get_attribute("href"), color_scheme=theme
    )
    student.slide("Slope", 0.5)
    teacher.click("Reveal")
    expect(student.page.locator("#result")).to_be_visible()
    assert faults(teacher) == faults(student) == faults(visit("?join=", color_scheme=theme)) == []


def test_the_keyboard_does_what_a_pointer_does(visit):
    tab = visit()
    start, plot = tab.points, tab.page.get_by_role("application", name="Scatter plot")
    for _ in range(25):
        tab.page.keyboard.press("Tab")
        if plot.evaluate("plot => plot === document.activeElement"):
            break
    expect(plot).to_have_css("outline-style", "solid")
    tab.press("n", "n", "Shift+ArrowUp", "ArrowRight")
    assert [column[1] for column in tab.points] == [1.7, 3.1]
    assert (
        tab.page.locator("[aria-live=polite]")
        .text_content()
        .startswith("Point 2 of 12, x: 1.7, y: 3.1")
    )
    tab.assert_best_lines()
    tab.press("Enter")
    assert len(tab.points[0]) == 13
    tab.press("Delete", "n", "Delete")
    assert len(tab.points[0]) == 11
    tab.press(*["Control+z"] * 5)
    assert tab.points == start
    tab.press("Escape", "+")
    left = tab.view()[0]
    tab.press("d")
    assert tab.view()[:2] == pytest.approx([left + 1, left + 6])
    tab.press("0")
    slope = tab.line()[0]
    tab.slider("Slope").focus()
    tab.press("ArrowRight")
    assert tab.line()[0] > slope
    tab.press("?")
    expect(tab.page.get_by_role("dialog", name="Keys")).to_contain_text("Nudge the selected point")


@pytest.mark.parametrize("address", ["", "?data=king-county", "?page=descent", "?page=overfit"])
def test_presenting_fills_a_projector_with_large_type(visit, address):
    tab = visit(address, viewport={"width": 1024, "height": 768})
    if "page" not in address:
        tab.click("Add an outlier")
    width = tab.get("plot-x-axis", "major_label_text_font_size")
    tab.press("p")
    tab.until("document.fullscreenElement")
    tab.settle()
    assert float(tab.get("plot-x-axis", "major_label_text_font_size")[:-2]) >= 17
    expect(tab.page.locator("body")).to_have_css("font-size", "21px")
    assert tab.scrolls() == [False, False]
    tab.press("p")
    assert tab.get("plot-x-axis", "major_label_text_font_size") == width


@pytest.mark.parametrize("page", ["fit", "descent", "inputs", "overfit"])
def test_twice_the_zoom_needs_no_sideways_scrolling(visit, page):
    tab = visit(
        f"?page={page}&data=stack-loss",
        viewport={"width": 640, "height": 360},
        device_scale_factor=2,
    )
    assert not tab.scrolls()[0]


def test_reduced_motion_stills_the_busy_bar(visit):
    tab = visit(reduced_motion="reduce")
    tab.page.evaluate("document.body.toggleAttribute('data-busy')")
    expect(tab.page.locator("#busy")).to_have_css("animation-name", "none")
