import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests import oracle
from tests.browser.tab import PHONE

PAGES = ["descent", "inputs", "overfit"]


@pytest.mark.parametrize("data", ["starter", "king-county"])
@pytest.mark.parametrize("page", PAGES)
def test_each_page_fits_both_screens(visit, page, data, tmp_path):
    for name, options in (("laptop", {}), ("phone", PHONE)):
        tab = visit(f"?page={page}&data={data}", **options)
        tab.page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        sideways, downwards = tab.scrolls()
        assert not sideways
        assert downwards == (name == "phone")
        expect(tab.page.locator(".figure:visible").first).to_be_visible()


def test_the_points_go_along_from_page_to_page(visit):
    tab = visit()
    tab.load([1, 2, 3, 4, 5, 6], [2, 1, 4, 3, 7, 6])
    tab.drag(tab.pixel_of(0), tab.pixel(1, 6))
    points = tab.points
    for name, page in (("Descent", "descent"), ("Overfitting", "overfit")):
        tab.follow(tab.page.get_by_role("link", name=name), f"**/?page={page}")
        assert tab.points == points
    tab.follow(tab.page.get_by_role("link", name="More inputs"), "**/?page=inputs")
    assert tab.columns("guesses", "x")[0].tolist() == points[1]


def test_dot_line_and_map_follow_each_other(visit):
    tab = visit("?page=descent")
    tab.hold(tab.pixel(*tab.line(), "map"), tab.pixel(1.2, 0.5, "map"))
    assert tab.line() == approx((1.2, 0.5), abs=0.05)
    tab.release()
    tab.slide("Slope", 0.4)
    assert tuple(tab.columns("map-dot", "x", "y")) == tab.line()
    ring = "[...probe.model('contours').data.xs[0]]"
    before = tab.page.evaluate(ring)
    tab.hold(tab.pixel_of(-1), tab.pixel(9, 2))
    assert np.ravel(tab.columns("map-best", "x", "y")) == approx(oracle.least_squares(*tab.points))
    assert tab.page.evaluate(ring) != before


def test_step_play_pause_and_scrub(visit):
    tab = visit("?page=descent")
    tab.type("Type the learning rate", 0.01)
    start, (x, y) = tab.line(), np.array(tab.points)
    tab.click("Step")
    misses = y - np.polyval(start, x)
    first = start[0] + 0.02 * np.mean(misses * x), start[1] + 0.02 * np.mean(misses)
    assert tab.line() == approx(first)
    assert tab.text("#next-slope").startswith(f"{first[0]:.4g} − 0.01 ×".replace("-", "−"))
    tab.button("Play").click()
    tab.until("probe.model('map-path').data.x.length > 5")
    tab.click("Pause")
    expect(tab.button("Play")).to_be_visible()
    losses = tab.columns("losses", "y")[0]
    assert (np.diff(losses) < 0).all()
    assert losses[-1] == approx(oracle.mean_errors(x, y, tab.line())[0])
    tab.slide("Steps taken", 1)
    assert tab.line() == approx(first)
    tab.click("Undo")
    assert tab.line() == start


def test_raw_square_feet_crawl_and_standardised_ones_converge(visit):
    tab = visit("?page=descent&data=king-county")
    tab.slide("Steps taken", 500)
    assert "Try Standardise x" in tab.text("#status")
    tab.tick("Standardise x")
    tab.button("Play").click()
    expect(tab.page.locator("#status")).to_contain_text("Settled")
    assert tab.line()[0] == approx(280.6, rel=0.05)
    tab.choose("Diverge")
    tab.button("Play").click()
    expect(tab.page.locator("#status")).to_contain_text("Diverged")
    assert "NaN" not in tab.text("main")


def test_ticking_inputs_and_predicting_a_case(visit):
    tab = visit("?page=inputs&data=stack-loss")
    tab.tick("Acid concentration")
    weights = [tab.figure(f"#weight-{n}") for n in range(3)]
    assert [tab.figure("#term-intercept"), *weights] == approx(
        [-39.920, 0.7156, 1.2953, -0.1521], abs=1e-3
    )
    assert "from 8.99 to 8.516" in tab.text("#last-tick")
    tab.choose("Absolute")
    for name, value in (
        ("Air flow", 70),
        ("Water temperature (°C)", 20),
        ("Acid concentration", 90),
    ):
        tab.type(f"{name} of your case", value)
    assert tab.text("#term-0") == "× 70 = 58.232"
    assert tab.figure("#term-total") == approx(
        -39.690 + 70 * 0.8319 + 20 * 0.5739 - 90 * 0.0609, abs=0.01
    )


def test_text_columns_and_inputs_that_repeat(visit):
    tab = visit("?page=inputs&data=penguins")
    tab.tick("Species")
    assert "Species is compared with “Adelie”" in tab.text("#status")
    before = tab.figure("#term-total")
    tab.page.get_by_label("Species of your case").select_option("Gentoo")
    tab.settle()
    assert tab.figure("#term-total") - before == approx(tab.figure("#weight-3"), abs=1)
    tab.pick_file("Metres,Price,Centimetres\n1,5,100\n2,6,200\n4,9,400\n5,9,500\n")
    tab.click("Use these columns")
    expect(tab.page.locator("#no-fit")).to_contain_text("Metres")
    expect(tab.page.locator("#no-fit")).to_contain_text("Centimetres")


def test_the_plane_rotates_and_sliders_place_another(visit):
    tab = visit("?page=inputs&data=stack-loss")
    before = tab.columns("space", "x")[0]
    x, y = tab.pixel(0, 0, "space-plot")
    tab.hold((x, y), (x + 80, y))
    assert tab.columns("space", "x")[0] != approx(before, abs=0.05)
    tab.release()
    flat = tab.text("#plane-error")
    tab.slide("Weight of Air flow", 0.67)
    tab.slide("Weight of Water temperature (°C)", 1.3)
    errors = [float(text.split()[-1]) for text in (flat, tab.text("#plane-error"))]
    assert errors == approx([98.54, 8.99], abs=0.02)
    assert len(tab.columns("your-plane", "x")[0]) == 4


def test_degree_over_draggable_points(visit):
    tab = visit("?page=overfit")
    tab.slide("Degree", 3)
    tab.hold(tab.pixel_of(4), tab.pixel(3.8, 8))
    x, y = np.array(tab.points)
    training = np.isin(x, tab.columns("misses", "x")[0])
    curve = np.polyfit(x[training], y[training], 3)
    at, drawn = tab.columns("curve", "x", "y")
    assert drawn == approx(np.polyval(curve, at), abs=1e-6)
    for name, rows in (("training", training), ("held-out", ~training)):
        error = np.sqrt(np.mean((y - np.polyval(curve, x))[rows] ** 2))
        assert tab.figure(f"#{name}-rmse") == approx(error, rel=1e-3)
    assert tab.columns("least-error", "x")[0] == np.argmin(tab.columns("held-out-error", "y")[0])


def test_bias_variance_and_junk_come_from_the_seed(visit):
    tab = visit("?page=overfit")
    tab.choose("Bias and variance")
    parts = [tab.figure(f"#{name}-part") for name in ("bias", "variance", "noise")]
    assert sum(parts) == approx(tab.figure("#expected-part"), abs=0.002)
    sample = tab.columns("sample", "y")[0].tolist()
    tab.reload()
    assert tab.columns("sample", "y")[0].tolist() == sample
    tab.click("Draw again")
    assert tab.columns("sample", "y")[0].tolist() != sample
    tab.choose("Your data")
    assert "Bias cannot be measured" in tab.text("#status")
    tab.choose("Junk inputs")
    none = tab.figure("#training-rmse"), tab.figure("#held-out-rmse")
    tab.slide("Junk inputs", 30)
    assert tab.figure("#training-rmse") < none[0]
    assert tab.figure("#held-out-rmse") > none[1]
