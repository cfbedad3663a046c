import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.app.driver import FROZEN
from tests.browser.tab import PHONE, QUIET, Tab
from tests.browser.test_recovery import do_some_work, work
from tests.browser.test_sharing import share
from tests.serving import Proxy, Server


def listed(tab):
    tab.click("My work")
    names = tab.page.locator("#works strong").all_inner_texts()
    tab.click("Close")
    return names


def open_work(tab, name, n=0):
    tab.click("My work")
    tab.page.locator("#works strong", has_text=re.compile(f"^(<b>)?{name}")).nth(n).click()
    tab.settle()


def open_lesson(tab, title):
    tab.unfold("Lessons")
    tab.button(title).click()
    expect(tab.page.locator("#lesson-title")).to_have_text(title)
    tab.page.wait_for_url(lambda url: ("overfit" in url) == title.startswith("Too good"))
    tab.settle()


def expect_points(tab, points):
    shown = "JSON.stringify(['x', 'y'].map(c => [...probe.model('points').data[c]]))"
    tab.until(f"window.Bokeh?.documents[0] && {shown} === JSON.stringify({points})")
    tab.settle()


def test_work_outlasts_the_browser(browser, server, tmp_path):
    def start():
        return browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=shutil.which("chromium"), args=QUIET
        )

    with start() as context:
        tab = Tab(context, server.url)
        assert listed(tab) == []
        do_some_work(tab)
        before = work(tab)
        tab.click("My work", "Rename table.csv")
        tab.type("New name for table.csv", "<b>Doses</b>")
    with start() as context:
        tab = Tab(context, server.url)
        assert (len(tab.points[0]), listed(tab)) == (12, ["<b>Doses</b>"])
        open_work(tab, "Doses")
        assert (work(tab), tab.problems) == (before, [])


def test_two_tabs_on_one_work_go_their_own_ways(visit):
    one = visit("?data=salary")
    one.tap(one.pixel(2, 9000))
    other = visit(beside=one)
    open_work(other, "Salary")
    other.tick("Best fit")
    one.tap(one.pixel(3, 9500))
    assert len(listed(one)) == 1
    other.tap(other.pixel(9, 1500))
    one.reload()
    assert (len(listed(one)), len(one.points[0])) == (2, 12)
    third = visit(beside=one)
    for n, tab in enumerate((other, one)):
        open_work(third, "Salary", n)
        assert third.points == tab.points
    assert one.points != other.points


@pytest.mark.parametrize("way", ["leave", "back", "list"])
def test_a_lesson_opens_beside_the_work(visit, way):
    tab = visit()
    do_some_work(tab)
    before = work(tab)
    open_lesson(tab, "Guess, score, reveal")
    tab.slider("Slope").focus()
    tab.press(*["ArrowRight"] * 110)
    if way == "leave":
        tab.unfold("Lessons")
        tab.click("Leave this lesson")
    elif way == "back":
        tab.page.go_back()
    else:
        open_work(tab, "table.csv")
    expect_points(tab, before[0])
    assert work(tab) == before
    assert sorted(listed(tab)) == ["Guess, score, reveal: Salary by experience", "table.csv"]


def test_back_and_forward_through_sets_links_and_lessons(visit):
    link = share(visit("?data=anscombe-2"))
    tab, seen = visit(), []

    def look():
        title = tab.page.locator("#lesson-title").text_content()
        return tab.page.url, title, tab.text("#plot-description")

    tab.tap(tab.pixel(8, 1))
    for move in (
        lambda: tab.open_set("Salary by experience"),
        lambda: tab.go(link),
        lambda: open_lesson(tab, "Break gradient descent"),
        lambda: open_lesson(tab, "Too good to be true"),
    ):
        seen.append(look())
        move()
    seen.append(look())
    assert len(set(seen)) == 5
    for go, places in ((tab.page.go_back, seen[-2::-1]), (tab.page.go_forward, seen[1:])):
        for place in places:
            go()
            expect(tab.page.locator("#lesson-title")).to_have_text(place[1])
            expect(tab.page.locator("#plot-description")).to_have_text(place[2])
            tab.settle()
            assert look() == place


def test_points_placed_by_hand_come_back_with_their_data_set(visit):
    tab = visit()
    tab.from_menu("Clear")
    for at in ((2, 8), (7, 9)):
        tab.tap(tab.pixel(*at))
    mine = tab.points
    tab.open_set("Anscombe 1")
    tab.open_set("Starter points")
    assert (tab.points, listed(tab)) == (mine, ["Starter points"])


def test_what_is_typed_goes_to_the_work_that_it_was_typed_in(visit, server):
    with Proxy(server.port) as proxy:
        tab = visit(proxy.url)
        tab.load([1, 2, 3], [1, 3, 2])
        tab.unfold("Your data")
        tab.click("Type in a table")
        expect(tab.page.get_by_label("x of a new point")).to_be_focused()
        tab.open_set("Salary by experience")
        tab.page.get_by_label("Salary of point 1", exact=True).fill("1234")
        proxy.cut()
        tab.page.go_back()
        tab.page.mouse.click(*tab.pixel(2, 9000))
        proxy.mend()
        expect_points(tab, [[1, 2, 3], [1, 3, 2]])
        tab.page.go_forward()
        tab.until("probe.count() == 10 && probe.model('points').data.y[0] == 1234")


def test_deleting_asks_and_takes_the_table_too(visit):
    tab = visit(**PHONE)
    tab.load([1, 2, 3], [1, 3, 2], "Secret,y")
    tab.click("My work", "Delete table.csv", "Cancel")
    tab.button("Delete table.csv").dblclick()
    tab.click("Delete", "Close", "Undo")
    assert (listed(tab), len(tab.points[0]), stored_tables(tab)) == ([], 12, 0)
    assert "table" not in tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert tab.scrolls()[0] is False


def stored_tables(tab):
    return tab.page.evaluate("""new Promise(done => {
      indexedDB.open('fitline').onsuccess = ({target: {result}}) => {
        const count = result.transaction('tables').objectStore('tables').count();
        count.onsuccess = () => done(count.result);
      }})""")


def test_forgetting_reaches_every_tab(visit, server):
    tab = visit()
    do_some_work(tab)
    other, away = visit("?data=salary", beside=tab), visit("?data=engel", beside=tab)
    other.click("Add an outlier")
    away.click("Add an outlier")
    away.page.goto(f"http://localhost:{server.port}/healthz")
    starter = visit().points
    tab.click("My work", "Forget everything on this computer")
    tab.button("Forget everything").click()
    for each in (tab, other):
        expect_points(each, starter)
    away.go(server.url)
    assert (away.points, listed(tab), stored_tables(tab)) == (starter, [], 0)


def test_edits_made_offline_outlast_their_tab(visit, server):
    with Proxy(server.port) as proxy:
        tab = visit(proxy.url)
        proxy.cut()
        expect(tab.page.locator("#connection")).to_contain_text("Reconnecting")
        tab.page.mouse.click(*tab.pixel(8, 1))
        points = tab.points
        proxy.mend()
        tab.page.close()
        again = visit(proxy.url, beside=tab)
        open_work(again, "Starter")
        assert (again.points, listed(again)) == (points, ["Starter points"])


def test_a_reload_that_fails_and_one_that_works(visit):
    with Server() as server:
        tab = visit(f"{server.url}?data=salary")
        tab.click("Add an outlier")
        points = tab.points
        server.kill()
        with pytest.raises(Exception, match="ERR_CONNECTION_REFUSED"):
            tab.page.reload()
        server.start()
        tab.page.wait_for_selector("body[data-ready]")  # Chromium tries again by itself
        tab.reload()
        assert tab.points == points


def test_reset_in_a_lesson_returns_to_the_teachers_scene(visit):
    teacher = visit()
    teacher.tap(teacher.pixel(8, 1))
    teacher.type("Type the slope", 0.3)
    teacher.click("Share")
    teacher.unfold("Make it a lesson")
    teacher.page.get_by_label("Title").fill("Mine")
    teacher.settle()
    tab = visit(teacher.page.locator("#share-link").input_value())
    tab.from_menu("Clear")
    tab.reload()
    tab.from_menu("Reset")
    assert (tab.points, tab.line()) == (teacher.points, teacher.line())


def test_a_lesson_is_shared_only_when_it_is_asked_for(visit):
    tab = visit()
    plain = share(tab)
    tab.unfold("Make it a lesson")
    tab.page.get_by_label("Title").fill("Mine")
    tab.tick("Lock the points")
    lesson = tab.page.locator("#share-link").input_value()
    tab.click("Close")
    assert share(tab) == plain != lesson
    tab.unfold("Make it a lesson")
    expect(tab.page.locator("#share-link")).to_have_value(lesson)
    tab.click("Close")
    tab.open_set("Anscombe 1")
    tab.click("Share")
    tab.unfold("Make it a lesson")
    tab.settle()
    expect(tab.page.get_by_label("Title")).to_have_value("")


@pytest.mark.parametrize("tab_was", ["open", "closed"])
@pytest.mark.parametrize("version", [1, 2])
def test_what_each_version_left_in_the_browser_is_taken_over(visit, server, tab_was, version):
    frozen = json.loads((FROZEN / f"browser-{version}.json").read_text())
    tab = visit()
    tab.page.goto(f"{server.url}healthz")
    tab.page.evaluate(
        """([{session, local, tables}, isOpen]) => new Promise(done => {
          sessionStorage.clear();
          if (isOpen) Object.assign(sessionStorage, session);
          Object.assign(localStorage, local);
          indexedDB.open('fitline').onsuccess = ({target: {result}}) => {
            const writing = result.transaction('tables', 'readwrite');
            for (const [name, text] of Object.entries(tables)) {
              const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0)).buffer;
              const table = local ? {bytes} : {blob: new Blob([bytes])};
              writing.objectStore('tables').put({...table, used: 0}, name);
            }
            writing.oncomplete = done;
          }})""",
        [frozen, tab_was == "open"],
    )
    tab.go(server.url)
    tab.click("My work")
    is_bare = (version, tab_was) == (1, "closed")
    works = {"doses.csv": frozen["table as read"]} if is_bare else frozen["works"]
    expect(tab.page.locator("#works li")).to_have_count(len(works))
    tab.click("Close")
    for name, points in works.items():
        open_work(tab, name)
        assert tab.points == points
    assert len(listed(tab)) == len(works)
