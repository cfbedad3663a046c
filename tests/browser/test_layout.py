"""Every page and tab, on each kind of screen: no text is cut or covered, and no plot squeezed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from fitline_app.features.fit.drawer import DRAWER
from tests.browser.tab import PHONE

LAYOUT = Path(__file__).with_name("layout.js").read_text().rstrip(";\n")
SCREENS = {
    "phone": (390, 720),
    "embedded": (760, 640),
    "presenting": (1024, 768),
    "laptop": (1280, 720),
}


def opened(visit, screen, query, **options):
    width, height = SCREENS[screen]
    options |= (PHONE if screen == "phone" else {}) | {
        "viewport": {"width": width, "height": height}
    }
    tab = visit(query + "&embed" * (screen == "embedded"), **options)
    if screen == "presenting":
        tab.press("p")
    return tab


def faults(tab, where):
    tab.settle()
    return [f"{where}: {fault}" for fault in tab.page.evaluate(LAYOUT)]


@pytest.mark.parametrize("data", ["starter", "penguins", "king-county"])
@pytest.mark.parametrize("screen", SCREENS)
def test_every_page_and_tab(visit, screen, data):
    tab = opened(visit, screen, f"?data={data}")
    found = faults(tab, "at first")
    tab.tick("Best fit")
    found += faults(tab, "best fit")
    tab.page.locator("#plot").press("n")
    tab.click("Check the fit")
    for each in DRAWER.values():
        tab.choose(each.label, "tab")
        found += faults(tab, each.label)
    for page in ("descent", "inputs", "overfit"):
        tab = opened(visit, screen, f"?data={data}&page={page}")
        found += faults(tab, page)
    for topic in ("Bias and variance", "Junk inputs"):
        tab.choose(topic)
        found += faults(tab, topic)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("screen", SCREENS)
def test_every_tab_with_logs_error_bars_groups_and_a_band(visit, screen):
    tab, found = opened(visit, screen, "?data=penguins"), []
    tab.send(do="transform", along="y", value="ln")
    tab.send(do="use-column", use="sigma", value="2")
    tab.send(do="use-column", use="group", value="4")
    tab.send(do="set", field="confidence_band", value=True)
    tab.send(do="predict-back", value="4000")
    tab.send(do="select-next", by=1)
    for each in DRAWER.values():
        tab.check(each.label)
        found += faults(tab, each.label)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("screen", ["phone", "presenting", "laptop"])
def test_the_lessons_and_a_class(visit, screen):
    tab, found = opened(visit, screen, "?data=salary"), []
    for number in range(3):
        tab.send(do="open-lesson", number=number)
        found += faults(tab, f"lesson {number + 1}")
    teacher = visit("?data=penguins", viewport=tab.page.viewport_size)
    teacher.follow(teacher.button("Start a class"), "**/?page=class*")
    student = opened(
        visit,
        screen,
        "?" + teacher.page.get_by_test_id("join-link").get_attribute("href").split("?")[1],
    )
    student.type("Type the slope", 40)
    expect(teacher.page.locator("#entry-count")).to_have_text("1 guessed")
    teacher.click("Reveal")
    if screen == "presenting":
        teacher.press("p")
    expect(student.page.locator("#result")).to_be_visible()
    found += faults(teacher, "teacher") + faults(student, "student")
    assert not found, "\n".join(found)


def test_a_phone_has_the_score_on_screen_with_the_plot_and_sliders(visit):
    tab = opened(visit, "phone", "?data=penguins")
    for _ in range(2):
        tab.page.evaluate("scrollTo(0, 0)")
        for selector in ("#plot", "#slope", "#intercept", "#mse", "#meter"):
            expect(tab.page.locator(selector)).to_be_in_viewport(ratio=1)
        tab.tick("Best fit")


@pytest.mark.parametrize(
    ("style", "words"),
    [
        ("input.typed { width: 2rem !important }", "cut in its box"),
        ("#yours-row { width: 8rem; overflow: hidden }", "cut across"),
        (".caption { height: 0.6rem !important }", "cut short"),
        (".lead { margin-bottom: -2rem }", "overlap"),
        (".plot-box { flex: 0 0 9rem }", "squeezed"),
        (".boards { width: 20rem }", "squeezed"),
    ],
)
def test_each_kind_of_fault_is_noticed(visit, style, words):
    tab = visit("?data=king-county")
    tab.page.add_style_tag(content=style)
    tab.settle()
    assert words in " ".join(faults(tab, ""))
