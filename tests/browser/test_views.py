"""The browser's side of a view: what is left out goes back to how it was built."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx

from fitline_app.model import Frame
from tests.app import actions
from tests.app.driver import PAGES
from tests.serving import Proxy

SNAPSHOT = Path(__file__).with_name("snapshot.js").read_text().rstrip(";\n")
# Bokeh measures these.
UNSTEADY = re.compile(r"\.(inner|outer)_|\.reset_")
NOT_KEPT = ("play", "share", "choose-columns", "export", "figure")


def module(tab, name, call):
    path = f"`./${{document.body.dataset.static}}/js/{name}.js`"
    return tab.page.evaluate(f"import({path}).then(module => module.{call})")


def snapshot(tab):
    found = tab.page.evaluate(SNAPSHOT)
    found |= dict(enumerate(found.pop("elements")))
    return {key: value for key, value in found.items() if not UNSTEADY.search(str(key))}


@pytest.mark.parametrize("page", PAGES)
def test_after_any_actions_a_reload_changes_nothing(visit, page):
    draw, tab = random.Random(page), visit(f"?page={page}&data=stack-loss")
    for _ in range(4):
        for _ in range(40):
            opening = {"do": "open", "value": draw.choice(actions.SETS)}
            action = draw.choice([*actions.on_own_points(draw, Frame(0, 10, 0, 10)), opening])
            action.pop("held", None)
            # A run is kept only on its own page, and an outlier would fall at random.
            is_run = action["do"] in ("seek", "take-step") and page != "descent"
            if action["do"] not in (*NOT_KEPT, "add-outlier") and not is_run:
                module(tab, "conversation", f"send({json.dumps(action)})")
                tab.page.evaluate("probe.caughtUp()")
        tab.settle()
        reached = snapshot(tab)
        tab.reload()
        assert reached == snapshot(tab)


@pytest.mark.parametrize("data", ["starter", "king-county"])
def test_a_move_that_is_undone_before_its_answer_goes_back(visit, server, data):
    with Proxy(server.port) as proxy:
        tab = visit(f"{proxy.url}?data={data}")
        before = tab.points, tab.line(), tab.columns("handles", "y")[0].tolist()
        handle = tab.pixel(*(column[1] for column in tab.columns("handles", "x", "y")))
        proxy.cut()
        for x, y in (
            tab.pixel_of(max(range(len(before[0][1])), key=before[0][1].__getitem__)),
            handle,
        ):
            tab.page.mouse.move(x, y)
            tab.page.mouse.down()
            tab.page.mouse.move(x - 30, y + 30, steps=3)
            tab.page.mouse.up()
        assert tab.points != before[0]
        assert tab.line() != before[1]
        tab.page.keyboard.press("Control+z")
        tab.page.keyboard.press("Control+z")
        proxy.mend()
        tab.settle()
        assert (tab.points, tab.line(), tab.columns("handles", "y")[0].tolist()) == before


def test_points_added_offline_can_be_moved_and_none_takes_anothers_id(visit, server):
    with Proxy(server.port) as proxy:
        tab = visit(proxy.url)
        proxy.cut()
        expect(tab.page.locator("#connection")).to_contain_text("Reconnecting")
        tab.button("Add an outlier").click()
        for at in ((1, 9), (2, 9), (3, 9), (2, 9)):
            tab.page.mouse.click(*tab.pixel(*at))
        tab.page.mouse.move(*tab.pixel(1, 9))
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.pixel(1, 8), steps=3)
        proxy.mend()
        expect(tab.page.locator("#connection")).to_be_empty()
        tab.page.mouse.move(*tab.pixel(4, 8), steps=3)
        assert tab.points[0][-2] == approx(4, abs=0.03)
        tab.release()
        assert tab.columns("points", "id")[0][12:].tolist() == [-1, -2, -4]
        assert [*tab.points[0][-2:], *tab.points[1][-2:]] == approx([4, 3, 8, 9], abs=0.03)
        tab.assert_best_lines()


def test_an_outbox_stored_by_version_1_is_carried_out(visit):
    tab = visit()
    stored = [{"do": "aim", "through": [[0, 1], [2, 5]]}, {"do": "place", "id": -1, "x": 1, "y": 9}]
    outbox = [{"is": "act", "n": n, "action": each, "more": False} for n, each in enumerate(stored)]
    work = json.dumps({"kept": {}, "outbox": outbox})
    tab.page.evaluate("work => sessionStorage.setItem('fitline:work', work)", work)
    tab.reload()
    assert (tab.line(), tab.points[1][-1]) == ((2, 1), 9)


def test_the_docs_list_every_hook_into_bokeh(visit):
    text = (Path(__file__).parents[2] / "docs/architecture.md").read_text()
    paths = [path for group in module(visit(), "bokeh", "HOOKS").values() for path in group]
    assert [path for path in paths if f"`{path.replace('.prototype', '')}`" not in text] == []


@pytest.mark.parametrize("hook", ["_get_css_value", "_paint_overlays"])
def test_a_hook_that_is_gone_stops_the_page_and_is_named(browser, server, hook):
    def renamed(route):
        route.fulfill(
            body=route.fetch().text().replace(hook, "_renamed"), content_type="text/javascript"
        )

    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/bokeh.min.js", renamed)
        page.goto(server.url)
        expect(page.locator("body")).to_have_text(re.compile(f"cannot run on Bokeh .*{hook}"))
