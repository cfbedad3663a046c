import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.browser.tab import PHONE

NONSENSE = re.compile(r"NaN|\bnan\b|\binf\b|Infinity|\de-\d|\+ [-−]|undefined\b(?!\.)|None")


@pytest.mark.parametrize("data", ["starter", "king-county"])
def test_everything_fits_a_laptop_with_the_plot_largest(visit, data):
    tab = visit(f"?data={data}")
    assert not tab.get("best-squared", "visible")
    tab.click("Add an outlier")
    assert tab.scrolls() == [False, False]
    box = tab.page.locator("#plot").bounding_box()
    assert box["width"] * box["height"] > 0.5 * 1280 * 720


def test_plot_and_sliders_share_a_phone_screen(visit):
    tab = visit(**PHONE | {"viewport": {"width": 390, "height": 664}})
    for part in (
        tab.page.locator("#plot"),
        tab.slider("Slope"),
        tab.slider("Intercept"),
        tab.button("Undo"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    assert not tab.scrolls()[0]


def test_sliders_typing_and_handles_move_the_line(visit):
    tab = visit()
    box = tab.slider("Slope").bounding_box()
    middle = box["y"] + box["height"] / 2
    tab.hold((box["x"] + box["width"] / 2, middle), (box["x"] + box["width"] * 0.75, middle))
    assert tab.line()[0] == float(tab.slider("Slope").input_value()) == approx(1, abs=0.1)
    tab.release()
    tab.type("Type the slope", "0,5")
    tab.type("Type the intercept", "−1.25")
    assert tab.line() == (0.5, -1.25)
    assert tab.text("#equation") == "y = 0.5x − 1.25"
    mse, mae = oracle.mean_errors(*tab.points, tab.line())
    assert [tab.figure(f"#{name}") for name in ("mse", "rmse", "mae")] == approx(
        [mse, mse**0.5, mae], rel=1e-3
    )

    x, y = tab.columns("handles", "x", "y")
    tab.drag(tab.pixel(x[1], y[1]), tab.pixel(8, 9))
    assert np.polyval(tab.line(), [x[0], 8]) == approx([y[0], 9], abs=0.05)
    assert float(tab.slider("Slope").input_value()) == approx(tab.line()[0], abs=0.01)
    tab.click("Undo")
    tab.drag(tab.pixel(6, 1.75), tab.pixel(6, 2.75))
    assert tab.line() == approx((0.5, -0.25), abs=0.03)


def test_a_bad_typed_value_is_refused_and_nothing_changes(visit):
    tab = visit()
    line = tab.line()
    tab.type("Type the slope", "steep")
    tab.expect_notice('"steep" is not a number')
    assert tab.line() == line
    expect(tab.page.get_by_label("Type the slope")).to_have_value("−0.1")


@pytest.mark.parametrize("loss", ["Squared", "Absolute"])
def test_the_best_line_can_be_reached_by_slider_with_years_for_x(visit, loss):
    tab = visit()
    years = np.arange(1990, 2021)
    tab.load(years, np.round(354 + 1.9 * (years - 1990) + np.sin(years), 2))
    tab.tick("Show your line")
    tab.choose(loss)
    assert "found" not in tab.text("#verdict")
    slope, intercept = tab.line(f"best-{loss.lower()}")
    set_near = "(e, v) => { e.value = v; e.dispatchEvent(new Event('change', {bubbles: true})) }"
    tab.slider("Slope").evaluate(set_near, slope)
    tab.settle()
    tab.slider("Intercept").evaluate(set_near, intercept + (slope - tab.line()[0]) * 2005)
    expect(tab.page.locator("#verdict")).to_contain_text("You found it")
    expect(tab.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "100")


@pytest.mark.parametrize("data", ["starter", "king-county"])
def test_squares_are_square_in_pixels_after_resize_and_zoom(visit, data):
    tab = visit(f"?data={data}")
    sides = """() => {
        const glyph = probe.view('plot').views.get_one(probe.model('squares-mark')).glyph;
        return [...glyph.sleft].map((left, i) =>
            [Math.abs(glyph.sright[i] - left), Math.abs(glyph.stop[i] - glyph.sbottom[i])]);
    }"""
    for change in (
        lambda: None,
        lambda: tab.page.set_viewport_size({"width": 900, "height": 1000}),
        lambda: tab.click("Zoom in"),
    ):
        change()
        tab.settle()
        tab.settle()
        widths, heights = np.transpose(tab.page.evaluate(sides))
        assert heights.max() > 20
        assert widths == approx(heights, abs=0.05)
    x, predicted = tab.columns("misses", "x", "predicted")
    assert predicted == approx(np.polyval(tab.line(), x))
    assert 12 <= len(x) <= 14
    assert ("of 21,613" in tab.text("#status")) == (data == "king-county")


def test_best_fit_shows_both_lines_and_the_switch_swaps_them(visit):
    tab = visit("?data=king-county")
    tab.page.get_by_label("Best fit").click()
    tab.settle()
    assert tab.text("#squared-equation") == "y = 280.62x − 43,581"
    assert tab.text("#absolute-equation") == "y = 216.67x + 52,833"
    for chosen, other, mark in (
        ("absolute", "squared", "segments-mark"),
        ("squared", "absolute", "squares-mark"),
    ):
        tab.choose(chosen.title())
        assert tab.get(f"best-{chosen}", "line_width") > tab.get(f"best-{other}", "line_width")
        assert [name for name in ("squares-mark", "segments-mark") if tab.get(name, "visible")] == [
            mark
        ]
        mae = oracle.mean_errors(*tab.points, tab.line(f"best-{chosen}"))[1]
        assert tab.figure(f"#{chosen}-line-absolute") == approx(mae, abs=1)
    assert all(tab.get(name, "visible") for name in ("your-line", "best-squared", "best-absolute"))


def test_the_points_that_anchor_the_lines_can_be_marked(visit):
    tab = visit("?data=salary")
    tab.tick("Best fit")
    tab.unfold("More")
    tab.tick("Mark the points that anchor each best line")
    assert tab.columns("mean", "x", "y") == [5.5, 5670]
    x, y = tab.columns("through", "x", "y")
    assert len(x) >= 2
    assert np.polyval(tab.line("best-absolute"), x) == approx(y)


def test_an_outlier_tilts_one_line_and_leaves_ghosts(visit):
    tab = visit()
    old = {loss: tab.line(f"best-{loss}") for loss in ("squared", "absolute")}
    tab.click("Add an outlier")
    tab.assert_best_lines()
    moved = {loss: tab.line(f"best-{loss}")[0] - line[0] for loss, line in old.items()}
    assert abs(moved["squared"]) > max(0.1, 3 * abs(moved["absolute"]))
    names = ["your-line", *(f"{kind}-{loss}" for kind in ("best", "ghost") for loss in old)]
    drawn = [name for name in names if tab.get(name, "visible")]
    assert drawn == ["best-squared", "best-absolute", "ghost-squared"]
    assert tab.line("ghost-squared") == old["squared"]
    said = re.search(r"squared-error slope moved by ([+−][\d.]+\d)", tab.text("#status"))[1]
    assert float(said.replace("−", "-")) == approx(moved["squared"], abs=0.001)


def test_awkward_points_each_get_a_sentence(visit):
    tab = visit()
    tab.tick("Best fit")
    tab.unfold("More")
    tab.tick("Snap to grid")
    tab.press("Escape")
    tab.from_menu("Clear")
    steps = [
        ([], "No points yet", False),
        ([(2, 3)], "one point", False),
        ([(2, 8)], "same x", False),
        ([(2, 8), (8, 3)], "Two points", True),
        ([(5, 3)], "one height", True),
        ([(5, 3), (2, 8), (8, 8)], "Many lines tie", True),
    ]
    for taps, words, has_line in steps:
        for at in taps:
            tab.tap(tab.pixel(*at))
        assert words in tab.text("#status")
        assert tab.get("best-absolute", "visible") == has_line
        assert not NONSENSE.search(tab.text("main"))


def test_the_data_menu_names_axes_and_gives_credit(visit):
    tab = visit()
    tab.open_set("Palmer penguins")
    assert tab.page.evaluate("probe.model('plot-x-axis').axis_label.text") == "Flipper length (mm)"
    assert "Gorman" in tab.text("#credit")
    assert tab.page.url.endswith("?data=penguins")
    tab.open_set("Salary by experience")
    assert tab.line("best-squared") == approx((1021.212, 53.333), abs=1e-3)


def test_the_theme_reaches_the_plot_and_is_remembered(visit):
    tab = visit(color_scheme="dark")
    dark = tab.get("plot", "background_fill_color")
    tab.unfold("More")
    tab.click("Light or dark theme")
    tab.reload()
    assert (dark, tab.get("plot", "background_fill_color")) == ("#1b212b", "#ffffff")
