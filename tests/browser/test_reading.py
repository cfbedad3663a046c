"""Correcting how a file was read, and what a link or a picture takes with it."""

import struct

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.tab import PHONE
from tests.serving import Proxy

MARKS = "Term 1\nWho,Hours,Mark,Age\nAnn,1,50,15\nBob,2,0,16\nCy,3,ill,15\nDi,4,80,17\nEd,5,85,16\n"


def test_corrections_reach_the_plot_and_survive_a_reload(visit):
    tab = visit()
    tab.pick_file(MARKS + "Total,15,215,\n")
    said = tab.page.locator("#columns-left-out")
    expect(said).to_contain_text('row 5, where "Mark" is not a number ("ill")')
    tab.press("Enter")
    tab.type("Code for missing", "0")
    expect(said).to_contain_text('row 4, with no value for "Mark"')
    tab.page.get_by_label("Use row 3").press("Space")
    expect(said).to_contain_text("row 3, at your request")
    expect(tab.page.get_by_label("Use row 3")).to_be_focused()
    expect(tab.page.get_by_label("Leave out rows")).to_have_value("3")
    tab.click("Use these columns")
    assert tab.points == [[4, 5], [80, 85]]
    account = tab.text("#credit")
    assert account.startswith("4 rows were left out")
    tab.reload()
    assert tab.text("#credit") == account


def test_a_correction_typed_just_before_a_double_click_on_slow_wifi_is_used(visit, server):
    with Proxy(server.port, delay=0.15) as proxy:
        tab = visit(proxy.url)
        tab.pick_file(MARKS)
        tab.page.get_by_label("Leave out rows").fill("3-4")
        tab.button("Use these columns").dblclick()
        tab.until("probe.count() == 2")
        expect(tab.page.get_by_role("dialog")).to_have_count(0)
        tab.settle()
        assert (tab.points, tab.text("#toast .notice")) == ([[4, 5], [80, 85]], "")


def test_a_file_that_opened_at_once_can_be_corrected_even_if_it_has_changed_since(visit, tmp_path):
    (file := tmp_path / "doses.csv").write_text("10,20\n1,2\n2,5\n3,4\n")
    tab = visit()
    tab.page.locator("#file").set_input_files(file)
    tab.until("probe.count() == 4")
    file.write_text("gone")
    tab.unfold("Your data")
    tab.click("Correct how it was read…")
    tab.type("Names are in row", 1)
    tab.click("Use these columns")
    tab.until("probe.count() == 3")


def test_a_table_is_turned_on_a_phone(visit):
    tab = visit(**PHONE)
    tab.pick_file("1,2,3,4\n2,5,4,9\n")
    expect(tab.button("Use these columns")).to_be_disabled()
    tab.choose("Across each row")
    expect(tab.page.get_by_label("Values run")).to_have_value("across")
    assert tab.page.evaluate(
        "(d => d.scrollWidth <= d.clientWidth)(document.getElementById('columns'))"
    )
    tab.click("Use these columns")
    tab.until("probe.count() == 4")
    assert tab.points == [[1, 2, 3, 4], [2, 5, 4, 9]]


def test_a_link_from_an_own_table_opens_on_the_same_points(visit):
    tab = visit()
    tab.pick_file(MARKS)
    tab.click("Use these columns")
    tab.tap(tab.pixel_of(1))
    points = tab.points
    tab.click("Share")
    assert "3 rows of “Hours” and “Mark”" in tab.text("#share-about")
    assert "all 5 rows and 4 columns" in tab.text("#file-about")
    other = visit(tab.page.locator("#share-link").input_value())
    other.from_menu("Reset")
    assert other.points == points


@pytest.mark.parametrize(
    ("page", "topic", "figure"),
    [
        ("descent", "", "plot"),
        ("overfit", "", "plot"),
        ("overfit", "Bias and variance", "sample-plot"),
        ("overfit", "Junk inputs", "junk-plot"),
    ],
)
def test_the_picture_is_of_the_main_plot(visit, page, topic, figure):
    tab = visit(f"?page={page}")
    if topic:
        tab.choose(topic)
    tab.unfold("More")
    size = struct.unpack(">II", tab.download("Download the plot as PNG")[16:24])
    box = tab.page.locator(f"[data-figure={figure}]").bounding_box()
    assert size == approx((box["width"], box["height"]), abs=1.5)


def test_escape_from_a_half_typed_correction_cancels_quietly(visit):
    tab = visit()
    tab.pick_file(MARKS)
    tab.page.get_by_label("Leave out rows").press_sequentially("3")
    tab.press("Escape")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.click("Add an outlier")
    assert len(tab.points[0]) == 13
    assert "connection broke" not in "".join(tab.page.evaluate("probe.traffic.received"))
