from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.serving import Proxy, Server


def do_some_work(tab):
    tab.load([1, 2, 3, 4, 5], [2, 1, 4, 3, 7], "Dose,Effect")
    tab.drag(tab.pixel_of(1), tab.pixel(2, 6))
    tab.type("Type the slope", 0.75)
    tab.choose("Absolute")
    tab.tick("Best fit")


def work(tab):
    chosen = tab.page.get_by_role("radio", name="Absolute").is_checked()
    return tab.points, tab.line(), tab.view(), chosen, tab.get("best-squared", "visible")


def expect_away(tab):
    expect(tab.page.locator("#connection")).to_contain_text("out of date")
    expect(tab.page.locator("#mse")).to_have_css("font-style", "italic")
    expect(tab.page.locator("dl.live")).to_have_css("text-decoration-line", "line-through")


def test_a_reload_brings_back_work_history_and_page(visit):
    tab = visit("?data=engel")
    do_some_work(tab)
    before = work(tab)
    tab.reload()
    assert work(tab) == before
    tab.click("Undo", "Undo", "Undo")
    assert len(tab.points[0]) == 235
    tab.follow(tab.page.get_by_role("link", name="Descent"), "**/?page=descent*")
    tab.click("Step")
    line = tab.line()
    tab.reload()
    assert (tab.line(), tab.slider("Steps taken").input_value()) == (line, "1")


def test_a_restored_tab(visit, server):
    """Leaving for another site and coming back rebuilds the page from what the tab has kept."""
    tab = visit()
    do_some_work(tab)
    before = work(tab)
    tab.page.goto(f"http://localhost:{server.port}/healthz")
    tab.page.go_back()
    tab.settle()
    assert work(tab) == before


@pytest.fixture(params=["killed server", "cut network"])
def outage(request):
    with Server() as server, Proxy(server.port) as proxy:
        if request.param == "killed server":
            yield server.url, server.kill, server.start
        else:
            yield proxy.url, proxy.cut, proxy.mend
        assert list(Path(server.folder.name).iterdir()) == []


def test_work_and_edits_made_meanwhile_survive(visit, outage):
    url, begin, end = outage
    tab = visit(url)
    do_some_work(tab)
    begin()
    expect_away(tab)
    tab.page.mouse.click(*tab.pixel(4.5, 1))
    tab.page.mouse.click(*tab.pixel_of(0))
    tab.slider("Intercept").fill("1")
    points = tab.points
    assert len(points[0]) == 5
    end()
    tab.settle()
    assert (tab.points, tab.line()) == (points, (0.75, 1))
    assert work(tab)[3:] == (True, True)
    tab.assert_best_lines()
    expect(tab.page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("released", ["while away", "once back"])
def test_a_break_in_mid_drag(visit, outage, released):
    url, begin, end = outage
    tab = visit(url)
    start = tab.points
    tab.hold(tab.pixel_of(0), tab.pixel(1, 8))
    begin()
    expect_away(tab)
    tab.page.mouse.move(*tab.pixel(3, 9))
    if released == "while away":
        tab.page.mouse.up()
    end()
    expect(tab.page.locator("#connection")).to_be_empty()
    tab.page.evaluate("probe.caughtUp()")
    tab.assert_best_lines()
    tab.release()
    assert [column[0] for column in tab.points] == approx([3, 9], abs=0.03)
    tab.click("Undo")
    assert tab.points == start


def test_waking_after_an_hour_on_a_dead_socket(visit, server):
    with Proxy(server.port) as proxy:
        tab = visit(proxy.url)
        tab.page.clock.install()
        tab.reload()
        do_some_work(tab)
        proxy.fall_silent()
        tab.page.clock.fast_forward(3_600_000)
        tab.page.mouse.click(*tab.pixel(4.5, 1))
        tab.settle()
        assert len(tab.points[0]) == 6
        tab.assert_best_lines()


def test_a_table_that_the_browser_has_lost_is_reported(visit):
    tab = visit()
    do_some_work(tab)
    tab.page.evaluate("new Promise(done => indexedDB.deleteDatabase('fitline').onsuccess = done)")
    tab.reload()
    tab.expect_notice("no longer holds that table")
    assert len(tab.points[0]) == 12


def test_a_file_opened_while_away_is_imported_once(visit, outage):
    url, begin, end = outage
    tab = visit(url)
    do_some_work(tab)
    begin()
    expect_away(tab)
    tab.pick_file("a,b\n1,1\n2,3\n3,2\n")
    end()
    tab.until("probe.count() == 3")
    tab.settle()
    tab.tap(tab.pixel(2.5, 1.2))
    begin()
    expect_away(tab)
    end()
    tab.settle()
    assert len(tab.points[0]) == 4
    assert (
        "".join(tab.page.evaluate("probe.traffic.received")).count('"pull","name":"table.csv"') == 2
    )


def test_the_columns_being_chosen_outlast_a_break(visit, outage):
    url, begin, end = outage
    tab = visit(url)
    tab.pick_file("a,b,c,d\n1,2,3,9\n2,5,4,7\n3,4,8,1\n4,4,4,4\n")
    across, up = (tab.page.get_by_label(name) for name in ("x, across", "y, up"))
    across.select_option(label="c")
    tab.type("Leave out rows", 5)
    expect(tab.page.locator("#columns-left-out")).to_contain_text("row 5")
    for column in "db":  # with the file, and then with the table in use
        begin()
        expect(tab.page.locator("#connection")).to_contain_text("Reconnecting")
        up.select_option(label=column)
        end()
        tab.settle()
        assert [menu.locator("option:checked").text_content() for menu in (across, up)] == [
            "c",
            column,
        ]
        tab.click("Use these columns")
        assert tab.points == [[3, 4, 8], {"d": [9, 7, 1], "b": [2, 5, 4]}[column]]
        tab.unfold("Your data")
        tab.click("Choose other columns…")


def test_the_share_dialog_outlasts_a_break(visit, outage):
    url, begin, end = outage
    tab = visit(url)
    tab.click("Share")
    link = tab.page.locator("#share-link").input_value()
    begin()
    expect(tab.page.locator("#connection")).to_contain_text("Reconnecting")
    end()
    tab.settle()
    assert tab.page.locator("#share-link").input_value() == link != ""
